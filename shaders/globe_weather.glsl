// The clouds of a living world.
#include "globe_pattern.glsl"

// The cover of cloud. Winds draw it out along the flow of a broad noise.
float clouds(GlobeHit hit, Pattern p, vec4 pressure, vec4 eddy, float puffs, float latitude) {
    vec3 wind = cross(hit.point, pressure.xyz * oddFromLocal * 0.045 + eddy.xyz * evenFromLocal * 0.008);
    Pattern blown = Pattern(p.even + evenFromLocal * wind, p.odd + oddFromLocal * wind, p.finest);
    float fronts = octave(blown, 2) + 0.62 * (octave(blown, 3) + 0.62 * octave(blown, 4));
    return smoothstep(0.12, 0.95, 0.35 * pressure.w + 0.6 * fronts + 0.36 * puffs + 0.12 * cos(latitude * 8.0) + 0.08);
}

// Writes a surface that sends out `light`, with the sun's glint on its water and its clouds over it.
void finishUnderClouds(GlobeHit hit, vec3 light, float water, float cover) {
    float glint = 1.0 / (1.0 + 45.0 * (1.0 - dot(reflect(hit.viewDir, hit.normal), globeSun.xyz)));
    float grazing = (1.0 - hit.facing) * (1.0 - hit.facing);
    grazing *= grazing;
#ifdef HAZE
    light = mix(light, hazeBefore(hit), 0.6 * grazing * grazing * water); // which is much like the low sky that water mirrors
#endif
    light += sunlightOn(hit, globeSun.xyz) * ((0.2 + 1.5 * grazing) * glint * glint * water * clamp(30.0 * dot(hit.normal, globeSun.xyz), 0.0, 1.0));
    // The clouds are painted on, so they clear as the eye comes down through them.
    cover *= smoothstep(0.0005, 0.004, globeShape.y);
    finish(hit, mix(light * (1.0 - 0.5 * cover), lightOnClouds(hit) * 0.95, cover));
}
