#include "ground.glsl"
#include "depth.glsl"
#include "light.glsl"
#include "shadow.glsl"

const int levels = 10;
const float finest = 0.01;      // metres between the lines of level 0
const float leastSpacing = 7.0; // pixels between lines that are just fading in

// For each level: the root's X and Z modulo the spacing two levels up, which serves
// the two below it as well; then 1 / the level's own spacing.
uniform vec3 gridLevels[levels];
uniform vec3 groundColor; // sRGB

out vec4 fragment;

// How much of a pixel the lines cover, where cells counts them and a pixel spans `width` cells.
vec2 lines(vec2 cells, vec2 width) {
    return max(1.0 - abs(cells - round(cells)) / width, 0.0);
}

// The strength of the grid. Each axis shows the three finest levels that it can resolve.
float grid(vec2 point, vec2 metresPerPixel) {
    vec2 wanted = log2(metresPerPixel * (leastSpacing / finest)) * 0.30103;
    vec2 level = clamp(floor(wanted) + 1.0, 0.0, float(levels - 1));
    vec2 grown = clamp(level - wanted, 0.0, 1.0);
    vec3 x = gridLevels[int(level.x)], z = gridLevels[int(level.y)];
    vec2 density = vec2(x.z, z.z);
    vec2 cells = (point + vec2(x.x, z.y)) * density;
    vec2 width = metresPerPixel * density * 1.1;
    vec2 spare = float(levels - 1) - level; // how many coarser levels there are
    vec2 strength = lines(cells, width) * 0.5 * grown;
    strength = max(strength, lines(cells * 0.1, width * 0.1) * (0.5 + 0.5 * grown) * min(spare, 1.0));
    strength = max(strength, lines(cells * 0.01, width * 0.01) * clamp(spare - 1.0, 0.0, 1.0));
    return max(strength.x, strength.y);
}

void main() {
    GroundHit hit = hitGround(gl_FragCoord.xy);
    float depth = 1.0 / max(hit.closeness, 1e-18);

    // A pixel's footprint comes from the ray. The point's own derivatives would be rounding noise far from the root.
    mat3 groundFromView = groundFromRoot * transpose(mat3(viewFromRoot));
    vec3 across = groundFromView[0] * viewport.z, along = groundFromView[1] * viewport.w;
    vec2 slope = hit.ray.xz / (abs(hit.ray.y) < 1e-9 ? 1e-9 : hit.ray.y);
    vec2 metresPerPixel = depth * (abs(across.xz - slope * across.y) + abs(along.xz - slope * along.y));

    vec3 albedo = toLinear(groundColor) * (1.0 - 0.45 * grid(hit.point, metresPerPixel));
    float sunlit = 1.0;
#ifdef SHADOWS
    vec3 posRoot = vec3(hit.point.x, -groundRoot.y, hit.point.y) * groundFromRoot;
    sunlit = sunlight((lightFromRoot * vec4(posRoot, 1.0)).xyz, mat3(lightFromRoot) * up * 0.3);
#endif
    vec3 light = albedo * irradiance(up, sunlit);
#ifdef HAZE
    float stretch = length(hit.ray);
    light = throughHaze(light, hit.ray * groundFromRoot / stretch, stretch * depth);
#endif
    fragment = vec4(develop(light), 1.0);
    writeDepth(depth);

    vec2 fromCentre = abs(hit.point + groundRoot.xz);
    if (max(fromCentre.x, fromCentre.y) > groundRoot.w) {
        discard;
    }
#ifdef CLIP
    if (dot(clipPlane, vec4(eye.xyz + hit.ray * groundFromRoot * depth, 1.0)) < 0.0) {
        discard;
    }
#endif
}
