// A living world: seas, continents, ice caps and weather.
#include "globe_pattern.glsl"

// The cover of cloud. Winds draw it out along the flow of a broad noise.
float clouds(GlobeHit hit, Pattern p, float latitude) {
    vec4 pressure = noise(onLattice(p, 1) + 40.0), eddy = noise(onLattice(p, 2) + 90.0);
    vec3 wind = cross(hit.point, pressure.xyz * patternFromLocal[1] * 0.045 + eddy.xyz * patternFromLocal[0] * 0.008);
    Pattern blown = Pattern(p.even + patternFromLocal[0] * wind, p.odd + patternFromLocal[1] * wind, p.finest);
    float fronts = broad(blown, 2, 4, 0.62), puffs = broad(p, 5, 9, 0.66);
    return smoothstep(0.12, 0.95, 0.35 * pressure.w + 0.6 * fronts + 0.36 * puffs + 0.12 * cos(latitude * 8.0) + 0.08);
}

void main() {
    GlobeHit hit = hitGlobe(gl_FragCoord.xy);
    Pattern p = patternAt(hit, hit.offset);
    float latitude = abs(dot(hit.point, globePole.xyz));
    float height = broad(p, 0, 10, 0.5) - 0.14;
    float land = clamp(0.5 + height * 0.8 * exp2(min(p.finest, 13.0)), 0.0, 1.0);

    Relief relief = Relief(vec4(0.0), vec4(0.0));
    for (int level = max(int(p.finest) - window + 1, 3); float(level) < p.finest && (land > 0.0 || latitude > 0.9); level++) {
        gather(relief, level, windowed(p, level) * noise(onLattice(p, level) + 64.0));
    }
    vec4 hills = total(relief);
    float dry = 0.75 * noise(onLattice(p, 1) + 128.0).w + 0.13 * hills.w + 0.75 - 3.2 * abs(latitude - 0.38) + 0.3 * height;
    vec3 ground = mix(globeColor.rgb, vec3(0.46, 0.31, 0.15), smoothstep(0.0, 0.9, dry)) * (1.0 + 0.16 * hills.w);
    vec3 sea = globeAccent.rgb + vec3(0.0, 0.07, 0.075) * exp2(min(height, 0.0) * 60.0);
    float ice = smoothstep(0.925, 0.94, latitude + 0.07 * height + 0.008 * hills.w * land);
    vec3 normal = tilted(hit.normal, hills.xyz * max(land, 2.0 * ice) * (0.025 + 0.12 * clamp(height, 0.0, 0.6)));
    vec3 level = lightOn(hit, hit.normal);
    vec3 light = mix(mix(sea, ground, land), vec3(0.74, 0.78, 0.82) * (1.0 + 0.06 * hills.w), ice) * lightOn(hit, normal);

    float glint = 1.0 / (1.0 + 45.0 * (1.0 - dot(reflect(hit.viewDir, hit.normal), globeSun.xyz)));
    light += level * (0.55 * glint * glint * (1.0 - land));
    // The clouds are painted on, so they clear as the eye comes down through them.
    float cover = clouds(hit, p, latitude) * smoothstep(0.0005, 0.004, globeShape.y);
    finishLit(hit, mix(light * (1.0 - 0.5 * cover), level * 1.05, cover));
}
