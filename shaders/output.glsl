// How a fragment shader writes to the picture. What it writes is either light, which is linear and
// pre-exposed and goes through the tone curve, or an sRGB colour, which comes out exactly as given.
//
//   writeLight(light, ambient)         An opaque surface. Ambient is the part of its light that things nearby can occlude.
//   blendLight(light, opacity, cover)  A blended draw. It hides `opacity` of what is behind it, and both are then scaled by
//                                      `cover`: glass is (light, 1, alpha), a glow (light, 0, 1), and air (its light, 1 - transmittance, 1).
//   writeColor(color)                  An opaque surface.
//   blendColor(color)                  A blended draw, with a premultiplied colour. It is exact only in an UNLIT variant.
#include "color.glsl"

#ifdef FLOAT_TARGET
// Both targets are read by tone_map.frag. The alpha of the first is the luminance of the ambient light,
// or -1 for an exact colour. A blended draw scales that down as it does the light, and adds nothing to it.
layout(location = 0) out vec4 fragment;
layout(location = 1) out vec4 layerFragment; // blended sRGB colours, which lie over the light

// Keeps NaN out of the target, and leaves room for sums below the largest half float.
vec3 storable(vec3 light) {
    return mix(vec3(0.0), min(light, 8192.0), greaterThan(light, vec3(0.0)));
}

void writeLight(vec3 light, vec3 ambient) {
    fragment = vec4(storable(light), luminance(storable(ambient)));
    layerFragment = vec4(0.0);
}

void blendLight(vec3 light, float opacity, float cover) {
    fragment = vec4(storable(light * cover), clamp(opacity * cover, 0.0, 1.0));
    layerFragment = vec4(0.0, 0.0, 0.0, fragment.a);
}

void writeColor(vec3 color) {
    fragment = vec4(storable(inverseToneMap(color)), -1.0);
    layerFragment = vec4(0.0);
}

void blendColor(vec4 color) {
#ifdef UNLIT
    fragment = vec4(0.0, 0.0, 0.0, clamp(color.a, 0.0, 1.0));
    layerFragment = color;
#else
    blendLight(inverseToneMap(color.rgb), color.a, 1.0);
#endif
}
#else
out vec4 fragment;

void writeLight(vec3 light, vec3 ambient) {
    fragment = vec4(toneMap(light), 1.0);
}

void blendLight(vec3 light, float opacity, float cover) {
    fragment = vec4(toneMap(light), opacity) * cover;
}

void writeColor(vec3 color) {
    fragment = vec4(color, 1.0);
}

void blendColor(vec4 color) {
    fragment = color;
}
#endif
