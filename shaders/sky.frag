#include "atmosphere.glsl"
#include "noise.glsl"
#include "output.glsl"

// Thin high cloud over a clear sky. It is laid out from the sun and the vertical, so the root has no part in it.
vec3 withClouds(vec3 clear, vec3 viewDir) {
    vec3 side = cross(up, sun);
    side *= inversesqrt(dot(side, side) + 1e-12);
    float rise = max(dot(viewDir, up), 0.0);
    vec2 p = vec2(dot(viewDir, side), dot(viewDir, cross(side, up))) / (rise + 0.12);
    p = mat2(0.5, 1.7, -0.9, 0.9) * p + vec2(61.0, 17.5);
    float banks = noise(p);
    p = p * vec2(2.9, 2.1) + banks * 0.7;
    float wisps = noise(p);
    p = mat2(2.2, 1.3, -1.3, 2.2) * p + wisps * 0.6;
    float cover = 0.55 * banks + 0.3 * wisps + 0.17 * noise(p) + 0.09 * noise(p * 2.7);
    cover = smoothstep(0.0, 0.8, cover - 0.7 * rise * (1.0 - 0.5 * rise) + 0.08) * smoothstep(0.02, 0.2, rise) * smoothstep(0.3, 0.5, zenith.b);
    return mix(clear, 0.6 * hazeColor(viewDir) + 0.22 * sunColor, 0.62 * cover);
}

void main() {
    vec3 viewDir = normalize(rayThrough(gl_FragCoord.xy));
    vec3 light = skyColor(viewDir);
#ifdef HIGH_QUALITY
    light = withClouds(light, viewDir);
#endif
    float fromSun = 1.0 - dot(viewDir, sun);
    float disc = clamp((6e-5 - fromSun) * 6e4, 0.0, 1.0);
    light += sunColor * (8.0 * disc + zenith.b / (1.0 + 300.0 * fromSun));
    writeLight(light, vec3(0.0));
}
