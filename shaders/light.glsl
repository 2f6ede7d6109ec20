// Sun, sky and haze.
#include "frame.glsl"

// Cheap fits to the sRGB curves; a software driver pays dearly for pow.
vec3 toLinear(vec3 c) {
    return c * (c * (c * 0.305 + 0.682) + 0.013);
}

// The tone curve, and then sRGB.
vec3 develop(vec3 light) {
    vec3 x = light * (1.0 + 0.9 * light) / (1.0 + light * (0.62 + 0.9 * light));
    x = min(x, 1.0);
    return 1.138 * sqrt(x) - 0.138 * x;
}

// The light that falls on a matt surface. sunlit is 0 in shadow.
vec3 irradiance(vec3 normal, float sunlit) {
    vec3 ambient = mix(below, above, 0.5 + 0.5 * dot(normal, up));
    return ambient + sunColor * (0.62 * sunlit * max(dot(normal, sun), 0.0));
}

// The colour of the haze along a unit vector, brighter toward the sun.
vec3 hazeColor(vec3 toward) {
    float glow = max(dot(toward, sun), 0.0);
    glow *= glow;
    return horizon + sunColor * (0.22 * glow * glow);
}

vec3 skyColor(vec3 toward) {
    float low = 1.0 / (1.0 + 7.0 * abs(dot(toward, up)));
    return mix(zenith, hazeColor(toward), low * (0.45 + 0.55 * low));
}

vec3 throughHaze(vec3 light, vec3 toward, float distance) {
    return mix(hazeColor(toward), light, 1.0 / (1.0 + haze * distance));
}
