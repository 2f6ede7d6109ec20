#include "ground.glsl"
#include "output.glsl"
#include "depth.glsl"
#include "daylight.glsl"
#include "noise.glsl"
#include "shadow.glsl"
#include "eclipse.glsl"
#ifdef PUNCTUAL_LIGHTS
#include "lighting.glsl"
#endif

const int levels = 10;
const float finest = 0.01;      // metres between the lines of level 0
const float leastSpacing = 5.0; // pixels between lines that are just fading in

uniform vec4 groundPhases; // the root's X and Z modulo 100 m, and modulo 100 km
uniform vec3 groundColor; // sRGB

#ifdef HAZE
flat in vec3 sunlight;
flat in vec3 extinction;
#else
#define sunlight (sunColor * sunStrength)
#endif

// A point from the root, measured from somewhere that the lines of a level and of the next two all pass through.
vec2 inPhase(vec2 point, vec2 level) {
    return point + mix(mix(groundPhases.xy, groundPhases.zw, greaterThan(level, vec2(2.5))), groundRoot.xz, greaterThan(level, vec2(5.5)));
}

// The lines of a level in each metre. It is picked from a table, since an
// error in the last places of pow would move the lines whenever the root moved.
vec2 densityOf(vec2 level) {
    vec2 density = vec2(1.0 / finest);
    for (int k = 1; k < levels; k++) {
        const float densities[levels] = float[](1e2, 1e1, 1.0, 1e-1, 1e-2, 1e-3, 1e-4, 1e-5, 1e-6, 1e-7);
        density = mix(density, vec2(densities[k]), greaterThan(level, vec2(float(k) - 0.5)));
    }
    return density;
}

// How much of a pixel the lines cover, where cells counts them and a pixel spans `width` cells.
vec2 lines(vec2 cells, vec2 width) {
    return max(1.0 - abs(cells - round(cells)) / width, 0.0);
}

// The level, with a fraction, whose lines are leastSpacing apart on the screen.
vec2 levelFor(vec2 metresPerPixel) {
    return log2(metresPerPixel * (leastSpacing / finest)) * 0.30103;
}

// The strength of the grid. Each axis shows the three finest levels that it can resolve.
float grid(vec2 point, vec2 metresPerPixel) {
    vec2 wanted = levelFor(metresPerPixel);
    vec2 level = clamp(floor(wanted) + 1.0, 0.0, float(levels - 1));
    vec2 grown = clamp(level - wanted, 0.0, 1.0);
    vec2 density = densityOf(level);
    vec2 cells = inPhase(point, level) * density;
    vec2 width = metresPerPixel * density * 1.25;
    vec2 spare = float(levels - 1) - level; // how many coarser levels there are
    vec2 strength = lines(cells, width) * 0.65 * grown * grown;
    strength = max(strength, lines(cells * 0.1, width * 0.1) * (0.65 + 0.35 * grown) * min(spare, 1.0));
    strength = max(strength, lines(cells * 0.01, width * 0.01) * clamp(spare - 1.0, 0.0, 1.0));
    return max(strength.x, strength.y);
}

#ifdef HIGH_QUALITY
// One level's patches of light and dark. Its slanted lattice repeats in 1,000 of the level's cells.
float patches(vec2 point, int level) {
    vec2 cells = inPhase(point, vec2(level + 1)) * densityOf(vec2(level));
    return noise(mat2(0.8, 0.6, -0.6, 0.8) * cells) + 0.7 * noise(mat2(2.4, -1.0, 1.0, 2.4) * cells);
}

// The sand's tone, from about -1 to 1: three levels of patches, which come and go as the grid's do.
float mottle(vec2 point, vec2 metresPerPixel) {
    float wanted = clamp(levelFor(metresPerPixel.xy + metresPerPixel.yx).x, 0.0, float(levels) - 1.01);
    int level = int(wanted);
    float past = fract(wanted);
    return 0.4 * ((1.0 - past) * (1.0 - past) * patches(point, level) + patches(point, level + 1) + past * patches(point, level + 2));
}
#else
// A smooth wave of period 1, from -1 to 1.
vec2 wave(vec2 t) {
    t -= round(t);
    return t * (8.0 - 16.0 * abs(t));
}

// The sand's tone, from -1 to 1: drifts a few metres wide, which repeat in 100 m.
float mottle(vec2 point, vec2 metresPerPixel) {
    vec2 p = point + groundPhases.xy;
    vec2 drifts = wave(p * vec2(0.11, 0.17) + 0.4 * wave(p.yx * vec2(0.13, 0.07)));
    return 0.6 * drifts.x * drifts.y * max(1.0 - 0.6 * (metresPerPixel.x + metresPerPixel.y), 0.0);
}
#endif

void main() {
    GroundHit hit = hitGround(floor(gl_FragCoord.xy) + 0.5);
    float depth = 1.0 / max(hit.inverseDepth, 1e-18);

    // A pixel's footprint comes from the ray. The point's own derivatives would be rounding noise far from the root.
    mat3 groundFromView = groundFromRoot * transpose(mat3(viewFromRoot));
    vec3 across = groundFromView[0] * viewport.z, along = groundFromView[1] * viewport.w;
    vec2 slope = hit.ray.xz / (abs(hit.ray.y) < 1e-9 ? 1e-9 : hit.ray.y);
    vec2 metresPerPixel = depth * (abs(across.xz - slope * across.y) + abs(along.xz - slope * along.y));

    float dark = 0.64 * grid(hit.point, metresPerPixel) + 0.13 * mottle(hit.point, metresPerPixel);
    vec3 albedo = toLinear(groundColor) * (1.0 - dark * vec3(0.9, 1.05, 1.12));
    float sunlit = eclipse(hit.ray * groundFromRoot * depth, sun);
#ifdef SHADOWS
    vec3 posRoot = vec3(hit.point.x, -groundRoot.y, hit.point.y) * groundFromRoot;
    sunlit *= sunVisibility((lightFromRoot * vec4(posRoot, 1.0)).xyz, mat3(lightFromRoot) * up * 0.3);
#endif
    vec3 ambient = albedo * skyAmbient, light = ambient + albedo * sunlight * (sunlit * max(dot(up, sun), 0.0));
#ifdef PUNCTUAL_LIGHTS
    Surface matt;
    matt.albedo = albedo;
    matt.normal = up;
    light += punctualRadiance(matt, -up, hit.ray * groundFromRoot * depth);
#endif
    vec2 inside = groundRoot.w - abs(hit.point + groundRoot.xz); // metres from the square's edges
#ifdef HAZE
    float stretch = length(hit.ray);
    vec3 direction = inAir(hit.ray * groundFromRoot / stretch);
    // Seen edge on, the ground mirrors the low sky, which softens the horizon from any height.
    float steep = abs(hit.ray.y) / stretch;
    vec3 clear = transmittance(extinction * (stretch * depth)) * (steep / (steep + 0.008));
    light = mix(hazeColor(direction), light, clear);
    ambient *= clear;
#ifdef HIGH_QUALITY
    vec2 cover = clamp(inside / metresPerPixel, 0.0, 1.0);
    light = mix(skyAt(direction).rgb, light, cover.x * cover.x * cover.y * cover.y); // multisampling cannot smooth a discard
#endif
#endif
    writeLight(light, ambient);
    writeDepth(depth);

    if (min(inside.x, inside.y) < 0.0) {
        discard;
    }
#ifdef CLIP
    if (dot(clipPlane, vec4(eye.xyz + hit.ray * groundFromRoot * depth, 1.0)) < 0.0) {
        discard;
    }
#endif
}
