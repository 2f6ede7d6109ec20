// Ice: frost, crossed by stained cracks and dented by a few craters.
#include "globe_pattern.glsl"

void main() {
    GlobeHit hit = hitGlobe(gl_FragCoord.xy);
    Pattern p = patternAt(hit, hit.offset);
    float stain = 0.55 * smoothstep(-0.3, 0.7, broad(p, 0, 4, 0.6));
    Relief relief = Relief(vec4(0.0), vec4(0.0));
    int level = windowStart(p, 1);
    do {
        vec3 at = onLattice(p, level);
        vec4 n = noise(at);
        float age = p.finest - float(level), sharp = clamp(age - 1.0, 0.0, 1.0);
        // A crack follows where the noise is zero, and is never drawn thinner than a pixel.
        float width = max(0.03, 0.9 * exp2(-age * log2(levelRatio)));
        float crack = max(1.0 - abs(n.w) / width, 0.0) * (0.03 / width) * smoothstep(0.5, 1.4, length(n.xyz));
        vec4 pit = crater(at, latticeNormal(hit, level), 0.3);
        vec4 ground = vec4(n.xyz * (0.06 + 0.6 * crack * n.w / width), 0.35 * crack + 0.07 * n.w);
        gather(relief, level, windowed(p, level) * (ground + pit * vec4(vec3(0.3), -0.2) * sharp));
    } while (float(++level) < p.finest);
    vec4 sum = total(relief);
    vec3 albedo = mix(globeColor.rgb, globeAccent.rgb, clamp(stain + sum.w, -0.1, 1.2));
    finish(hit, albedo * lightOn(hit, tilted(hit.normal, sum.xyz)));
}
