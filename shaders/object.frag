// Meshes and shapes: surface.glsl describes the surface, and lighting.glsl lights it.
#define VARYING in
#include "surface.glsl"
#include "depth.glsl"
#include "shadow.glsl"
#ifdef CUSTOM_SURFACE
#include "custom_surface.glsl"
#endif

#ifndef SHADOW_CASTER
out vec4 fragment;
#endif

// Each form of shade returns the pixel's colour in sRGB, and the surface's alpha.
#if defined(LIT_PER_PIXEL)
vec4 shade(vec4 texel) {
    vec3 ray = fromEye * gl_FragCoord.w; // of about unit length, however far away
    float rayLength = length(ray), distance = rayLength / gl_FragCoord.w;
    vec3 viewDir = ray / rayLength;
    Surface s = readSurface(texel);
#ifdef CUSTOM_SURFACE
    customSurface(s);
#endif

    float sunlit = 1.0;
#ifdef SHADOWS
    sunlit = sunVisibility(posLight, mat3(lightFromRoot) * s.normal);
#endif
    vec3 light = radiance(s, viewDir, sunlit);
#ifdef HAZE
    vec4 fog = fogAt(viewDir, distance);
    light = mix(fog.rgb, light, fog.a / (1.0 + haze * distance));
#endif
    return vec4(toneMap(light), s.alpha);
}
#elif defined(LIT_PER_VERTEX)
vec4 shade(vec4 texel) {
    vec3 light = color.rgb;
#ifdef SHADOWS
    light += directLight * sunVisibility(posLight, normalLight);
#endif
#if defined(UV) || defined(TRIPLANAR)
    light *= toLinear(texel.rgb);
#endif
#ifdef HAZE
    light = mix(fog.rgb, light, fog.a * gl_FragCoord.w / (gl_FragCoord.w + haze)); // depth stands in for distance
#endif
    return vec4(toneMap(light), color.a * texel.a);
}
#elif defined(CUSTOM_SURFACE)
vec4 shade(vec4 texel) {
    return customColor(color * texel);
}
#elif !defined(SHADOW_CASTER) || defined(CUTOFF)
vec4 shade(vec4 texel) {
    return color * texel;
}
#else
vec4 shade(vec4 texel) {
    return texel;
}
#endif

void main() {
    vec4 shaded = shade(baseTexel());
#ifndef SHADOW_CASTER
    fragment = vec4(shaded.rgb, 1.0);
#ifdef DEPTH_PER_SAMPLE
    writeSampleDepth(1.0 / interpolateAtOffset(viewDepth, vec2(0.0)));
#else
    writeDepth(1.0 / gl_FragCoord.w);
#endif
#endif
#ifdef CUTOFF
    if (shaded.a < material.x) {
        discard;
    }
#endif
#ifdef POINTS
    // Round, but never so as to lose the only pixels of a small one.
    if (length(gl_PointCoord - 0.5) * pointPixels > max(0.5 * pointPixels, 1.0)) {
        discard;
    }
#endif
}
