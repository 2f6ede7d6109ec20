// A star: granules and a few spots, darker and redder toward the limb.
#include "globe_pattern.glsl"

void main() {
    GlobeHit hit = hitGlobe(gl_FragCoord.xy);
    Pattern p = patternAt(hit, hit.offset);
    float granules = 0.0;
    int level = windowStart(p, 4);
    do {
        granules += windowed(p, level) * noise(onLattice(p, level)).w;
    } while (float(++level) < p.finest);
    float spots = smoothstep(1.05, 1.3, broad(p, 2, 5, 0.55));
    float heat = sqrt(hit.facing) * (0.85 + 0.1 * granules) * (1.0 - 0.9 * spots);
    // A small disc is all dazzle. As it fills the view, the eye adapts.
    float dazzle = 1.0 + 20.0 * clamp(4.8 - p.finest, 0.0, 1.0);
    finish(hit, mix(globeAccent.rgb, globeColor.rgb, heat * heat) * (0.25 + 2.6 * heat * heat) * dazzle);
}
