// How a fragment shader writes to the picture. What it writes is either light, which is linear and
// pre-exposed and goes through the tone curve, or an sRGB colour, which comes out exactly as given.
#include "color.glsl"

out vec4 fragment;

// Writes light in a blended draw. It hides `opacity` of what is behind it, and both are then
// scaled by `cover`: glass is (light, 1, alpha), a glow (light, 0, 1), and air (its light, 1 - transmittance, 1).
void blendLight(vec3 light, float opacity, float cover) {
    fragment = vec4(toneMap(light), opacity) * cover;
}

// Writes the light of an opaque surface. `ambient` is the part of it that things nearby can occlude.
void writeLight(vec3 light, vec3 ambient) {
    fragment = vec4(toneMap(light), 1.0);
}

// Writes a premultiplied sRGB colour in a blended draw.
void blendColor(vec4 color) {
    fragment = color;
}

// Writes the sRGB colour of an opaque surface.
void writeColor(vec3 color) {
    fragment = vec4(color, 1.0);
}
