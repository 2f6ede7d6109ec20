// Cratered rock: pale highlands and dark, smoother plains.
#include "globe_pattern.glsl"

void main() {
    GlobeHit hit = hitGlobe(gl_FragCoord.xy);
    Pattern p = patternAt(hit, hit.offset);
    float highland = smoothstep(-0.42, 0.02, broad(p, 0, 4, 0.52));
    Relief relief = Relief(vec4(0.0), vec4(0.0));
    int level = windowStart(p, 1);
    do {
        vec3 at = onLattice(p, level), normal = latticeNormal(hit, level);
        float weight = windowed(p, level), sharp = clamp(p.finest - float(level) - 1.0, 0.0, 1.0);
        vec4 pits = crater(at, normal, 0.45 + 0.55 * highland) + crater(at.yzx + 0.5, normal.yzx, 0.3 + 0.6 * highland).zxyw;
        gather(relief, level, weight * (noise(at) * vec4(vec3(0.03 + 0.03 * highland), 0.08) + pits * vec4(vec3(0.5), 0.3) * sharp));
    } while (float(++level) < p.finest);
    vec4 sum = total(relief);
    vec3 albedo = mix(globeAccent.rgb, globeColor.rgb, highland) * max(1.0 + sum.w, 0.3);
    // Dust sends light back the way it came, so a full moon is bright to its edge.
    finish(hit, albedo * lightOn(hit, tilted(hit.normal, sum.xyz)) / (0.6 + 0.5 * max(hit.facing, dot(hit.normal, globeSun.xyz))));
}
