// A gas giant: belts and zones, stirred at their edges.
#include "globe_pattern.glsl"

void main() {
    GlobeHit hit = hitGlobe(gl_FragCoord.xy);
    Pattern p = patternAt(hit, hit.offset);
    float latitude = dot(hit.point, globePole.xyz);
    vec4 storm = noise(onBroadLattice(p, 1));
    float stirred = latitude + 0.012 * broad(p, 2, 7, 0.55) * (1.2 + storm.w) + 0.012 * storm.w;

    // The bands are noise along a line through the poles. Which line follows from the seed.
    float line = floor(mod(broadPhases[0].x - evenFromLocal[2].x * coarsest + 0.001, 256.0));
    float bands = 0.0, weight = 0.62, cells = 6.0;
    for (int band = 1; band < 6; band++) {
        bands += weight * clamp(p.finest - float(band) - 0.5, 0.0, 1.0) * noise(vec3(stirred * cells, line, band)).w;
        weight *= 0.62;
        cells *= levelRatio;
    }
    float wisps = 0.0;
    int level = windowStart(p, 8);
    do {
        wisps += windowed(p, level) * noise(onLattice(p, level)).w;
    } while (float(++level) < p.finest);
    vec3 albedo = mix(globeColor.rgb, globeAccent.rgb, smoothstep(-0.7, 0.7, bands + 0.1 * wisps));
    albedo = mix(albedo, vec3(0.85), 0.5 * smoothstep(0.55, 0.95, -bands + 0.3 * storm.w));
    finish(hit, albedo * (1.0 - 0.35 * latitude * latitude * latitude * latitude) * lightOn(hit, hit.normal) * (0.6 + 0.4 * hit.facing));
}
