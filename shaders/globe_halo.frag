// The air on rays that miss a globe. Its surface is blended over this.
#include "globe_shade.glsl"

uniform float strength;

vec4 halo(vec3 viewDir) {
    float column = densityAt(globeShape.y) * airmass(abs(viewDir.z));
    vec3 lowest = vec3(0.0, 0.0, globeShape.y + 1.0);
    if (viewDir.z < 0.0) {
        lowest = lowest.z * vec3(-viewDir.z * viewDir.xy, dot(viewDir.xy, viewDir.xy));
        column = 2.0 * densityAt(length(lowest) - 1.0) * airmass(0.0) - column;
    }
    Air air = scatter(0.55 * column, normalize(lowest + 1e-12), 0.3 * densityAt(length(lowest) - 1.0), viewDir);
    vec3 seen = toneMap(air.glow);
    return vec4(seen, min(max(1.0 - air.clear.g, seen.b * seen.b * 3.0), 1.0));
}

void main() {
    GlobeHit hit = hitGlobe(gl_FragCoord.xy);
    float farSide = globeShape.x * (globeShape.y + 2.0);
    emit(halo(hit.viewDir) * (hit.cover < 1.0 ? strength * globeShape.w : 0.0), farSide);
}
