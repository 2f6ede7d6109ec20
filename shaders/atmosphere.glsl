// Sun, sky and haze.
#include "frame.glsl"
#include "color.glsl"

const float sunStrength = 0.62; // the share of sunColor that a white matt surface gives back

// The light that falls on a matt surface. sunlit is 0 in shadow.
vec3 irradiance(vec3 normal, float sunlit) {
    vec3 ambient = mix(groundAmbient, skyAmbient, 0.5 + 0.5 * dot(normal, up));
    return ambient + sunColor * (sunStrength * sunlit * max(dot(normal, sun), 0.0));
}

// The colour of the haze along a unit vector: golden toward the sun, cool away from it.
vec3 hazeColor(vec3 viewDir) {
    float glow = 0.5 + 0.5 * dot(viewDir, sun);
    return horizon * (1.0 + vec3(1.5, 0.7, -0.1) * (glow * glow));
}

// Red fades first with height and blue last, so the sky passes through pale cyan and not violet.
vec3 skyColor(vec3 viewDir) {
    float thinness = 6.0 + 60.0 * max(0.5 - zenith.b, 0.0); // from space, the air is a narrow band
    float rise = dot(viewDir, up);
    float low = 1.0 / (1.0 + thinness * max(rise, -0.15 * rise));
    return mix(zenith, hazeColor(viewDir), low * mix(vec3(-0.05, 0.42, 1.0), vec3(1.0), low));
}

vec3 applyHaze(vec3 light, vec3 viewDir, float distance) {
    return mix(hazeColor(viewDir), light, 1.0 / (1.0 + haze * distance));
}

// The colour of the fog in front of a surface and, in alpha, how much of the surface is left where the world fades out.
vec4 fogAt(vec3 viewDir, float distance) {
#ifdef FADE
    float faded = smoothstep(0.76, 1.0, distance * length(viewDir - up * dot(viewDir, up)) * fade);
    return vec4(mix(hazeColor(viewDir), skyColor(viewDir), faded), 1.0 - faded);
#else
    return vec4(hazeColor(viewDir), 1.0);
#endif
}
