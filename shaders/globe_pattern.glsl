// A globe's pattern at one pixel: broad features that are always there, and a
// window of finer levels that follows the size of the pixel.
#include "globe_shade.glsl"
#include "globe_noise.glsl"

const int window = 6;

struct Pattern {
    vec3 even, odd; // the offset from the point below the eye, along the axes of each kind of level
    float finest;   // the level whose cells are about two pixels wide
};

Pattern patternAt(GlobeHit hit, vec3 offset) {
    float a = length(hit.across), b = length(hit.along);
    float pixel = max(max(a, b) * 0.45, min(a, b));
    float finest = min(log2(1.0 / (1.6 * coarsest * pixel + 1e-30)) / log2(levelRatio), 27.0);
    return Pattern(evenFromLocal * offset, oddFromLocal * offset, hit.cover > 0.0 ? finest : 0.0);
}

vec3 onLattice(Pattern p, int level) {
    vec4 phase = phases[level];
    return phase.xyz + ((level & 1) == 0 ? p.even : p.odd) * phase.w;
}

// onLattice for a level that is a constant.
vec3 onBroadLattice(Pattern p, int level) {
    vec4 phase = level < 4 ? broadPhases[level & 3] : phases[level];
    return phase.xyz + ((level & 1) == 0 ? p.even : p.odd) * phase.w;
}

// How well the pixel resolves a level, from 0 to 1.
float resolved(Pattern p, int level) {
    return clamp(p.finest - float(level), 0.0, 1.0);
}

// One level of noise, as far as the pixel resolves it.
float octave(Pattern p, int level) {
    return resolved(p, level) * noise(onBroadLattice(p, level)).w;
}

// The sum of the levels from first to last, each gain times the one before.
float broad(Pattern p, int first, int last, float gain) {
    float sum = 0.0, weight = 1.0;
    for (int level = first; level <= last; level++) {
        sum += weight * octave(p, level);
        weight *= gain;
    }
    return sum;
}

// The first level of the window, and no less than a given one.
int windowStart(Pattern p, int least) {
    return max(int(p.finest) - window + 1, least);
}

// The weight of a level in the window: it fades in at one end and out at the other.
float windowed(Pattern p, int level) {
    float age = p.finest - float(level);
    return clamp(min(age, float(window) - age), 0.0, 1.0);
}

// Slopes in local space and a tint in w, gathered from the levels of the window.
struct Relief {
    vec4 even, odd;
};

void gather(inout Relief relief, int level, vec4 amount) {
    float odd = float(level & 1);
    relief.even += amount * (1.0 - odd);
    relief.odd += amount * odd;
}

vec4 total(Relief relief) {
    return vec4(relief.even.xyz * evenFromLocal + relief.odd.xyz * oddFromLocal, relief.even.w + relief.odd.w);
}

vec3 tilted(vec3 normal, vec3 slope) {
    return normalize(normal - slope + normal * dot(normal, slope));
}

// The slope and tint of a bowl with a raised rim. A cell holds one ball, and the surface cuts through some of them.
vec4 crater(vec3 p, vec3 normal, float share) {
    vec3 cell = floor(p);
    vec4 r = random4(cell);
    float size = 0.16 + 0.3 * r.w * r.w;
    vec3 from = (p - cell - 0.5 - (r.xyz - 0.5) * (1.0 - 2.0 * size)) / size;
    float aloft = dot(from, normal), room = 1.0 - aloft * aloft;
    from = (from - normal * aloft) * inversesqrt(max(room, 1e-4));
    float x = length(from) + 1e-6, outer = max(1.0 - x, 0.0) * 2.5;
    float slope = mix(2.6 * x * x, -0.5 * outer * outer, smoothstep(0.54, 0.64, x));
    float tint = mix(-0.3, outer, smoothstep(0.3, 0.62, x));
    float fresh = fract(r.x * 37.0 + r.y * 11.0);
    return vec4(from * (slope / x), tint * fresh) * ((0.35 + 0.65 * fresh) * smoothstep(0.1, 0.4, room) * step(fract(r.z * 23.0), share));
}

vec3 latticeNormal(GlobeHit hit, int level) {
    return (level & 1) == 0 ? evenFromLocal * hit.point : oddFromLocal * hit.point;
}
