// The fragment stage of a user's material.
#include "custom.glsl"
#include "lighting.glsl"

void customSurface(inout Surface s) {
    // Each block of 2x2 pixels wraps as one, so that derivatives, and so mipmaps, are right across the wrap.
    vec2 inBlock = vec2(ivec2(gl_FragCoord.xy) & 1);
    vec3 world = customWorld - wholePeriods(customWorld - dFdx(customWorld) * inBlock.x - dFdy(customWorld) * inBlock.y);
    vec3 normal = unit(s.normal * inverse(mat3(worldFromRoot)));
    float metallic = 0.0;
#ifdef PBR
    metallic = s.metallic;
#endif
    callSurface(world, wrappedTime, directionAndLength(customFromEye), sunInWorld, upInWorld, customLocal, customUV, customData,
                s.albedo, s.alpha, normal, s.gloss, metallic, s.emission);
#ifdef PBR
    s.metallic = clamp(metallic, 0.0, 1.0);
#endif
    s.normal = unit(normal * mat3(worldFromRoot));
    s.albedo = max(s.albedo, 0.0);
    s.gloss = clamp(s.gloss, 0.0, 1.0);
    s.emission = max(s.emission, 0.0);
}

#ifndef LIT
// customSurface for what is drawn with no light. The colours are sRGB.
vec4 customColor(vec4 baseColor) {
#ifdef FLAT_SHADED
    vec3 normal = unit(cross(dFdx(customFromEye) * gl_FragCoord.w, dFdy(customFromEye) * gl_FragCoord.w) * mat3(worldFromRoot));
#else
    vec3 normal = gl_FrontFacing ? customNormal : -customNormal;
#endif
    Surface s = materialSurface(baseColor, normal);
    s.albedo = srgbToLinear(baseColor.rgb);
    s.emission = vec3(0.0);
    customSurface(s);
    vec3 c = s.albedo + s.emission; // the exact curves, on any driver
    return vec4(mix(12.92 * c, 1.055 * pow(c, vec3(1.0 / 2.4)) - 0.055, greaterThan(c, vec3(0.0031308))), s.alpha);
}
#endif
