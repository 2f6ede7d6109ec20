// Sun, sky and haze.
#include "frame.glsl"

// Cheap fits to the sRGB curves; a software driver pays dearly for pow.
vec3 toLinear(vec3 c) {
    return c * (c * (c * 0.305 + 0.682) + 0.013);
}

// The tone curve, which has a short toe and a long shoulder, and then sRGB.
vec3 develop(vec3 light) {
    vec3 x = light * (0.75 + 2.3 * light) / (1.0 + light * (0.8 + 2.2 * light));
    x = min(x, 1.0);
    return 1.138 * sqrt(x) - 0.138 * x;
}

// The light that falls on a matt surface. sunlit is 0 in shadow.
vec3 irradiance(vec3 normal, float sunlit) {
    vec3 ambient = mix(below, above, 0.5 + 0.5 * dot(normal, up));
    return ambient + sunColor * (0.62 * sunlit * max(dot(normal, sun), 0.0));
}

// The colour of the haze along a unit vector: golden toward the sun, cool away from it.
vec3 hazeColor(vec3 toward) {
    float glow = 0.5 + 0.5 * dot(toward, sun);
    return horizon * (1.0 + vec3(1.5, 0.7, -0.1) * (glow * glow));
}

// Red fades first with height and blue last, so the sky passes through pale cyan and not violet.
vec3 skyColor(vec3 toward) {
    float thinness = 6.0 + 60.0 * max(0.5 - zenith.b, 0.0); // from space, the air is a narrow band
    float rise = dot(toward, up);
    float low = 1.0 / (1.0 + thinness * max(rise, -0.15 * rise));
    return mix(zenith, hazeColor(toward), low * mix(vec3(-0.05, 0.42, 1.0), vec3(1.0), low));
}

vec3 throughHaze(vec3 light, vec3 toward, float distance) {
    return mix(hazeColor(toward), light, 1.0 / (1.0 + haze * distance));
}
