// Cascaded shadow maps, two to a row in one texture. Light space is that of the nearest box.
#include "frame.glsl"

uniform sampler2DShadow shadowMaps;

#ifdef HIGH_QUALITY
const float normalBias = 2.2; // texels
#else
const float normalBias = 1.4;
#endif
const float boxEdge = 0.97; // the part of a box's half-width that is read

// Looks a point up in the map at a column and a row. It is in its box's own space, and scale is 1 / that one's half-width and half-depth.
float readShadowMap(vec3 position, vec3 normal, vec2 scale, vec2 cell) {
#ifdef CASCADES
    const vec2 cellSize = vec2(0.5, 1.0 / 3.0);
#else
    const vec2 cellSize = vec2(0.5, 1.0);
#endif
    // Step off the surface by a texel or two, so that it does not shade itself.
    float texel = 2.0 * shadowTexel / scale.x;
    vec3 at = position + normal * (normalBias * texel);
    vec3 uvz = vec3((at.xy * (0.5 * scale.x) + 0.5 + cell) * cellSize, (at.z + 0.3 * texel) * (0.5 * scale.y) + 0.5000003);
#ifdef HIGH_QUALITY
    vec3 across = vec3(0.6 * shadowTexel * cellSize.x, 0.0, 0.0), along = vec3(0.0, 0.6 * shadowTexel * cellSize.y, 0.0);
    return 0.25 * (texture(shadowMaps, uvz - across - along) + texture(shadowMaps, uvz + across - along) +
                   texture(shadowMaps, uvz - across + along) + texture(shadowMaps, uvz + across + along));
#else
    return texture(shadowMaps, uvz);
#endif
}

float fromAxis(vec3 position) {
    return max(abs(position.x), abs(position.y));
}

#ifdef CASCADES
struct Cascade {
    vec4 offset; // from light space to its box's own
    vec4 scale;  // as for readShadowMap, and then its column and row
};

layout(std140) uniform Cascades {
    Cascade cascades[6];
};

float readCascade(int i, vec3 position, vec3 normal) {
    return readShadowMap(position + cascades[i].offset.xyz, normal, cascades[i].scale.xy, cascades[i].scale.zw);
}

float readNearest(vec3 position, vec3 normal) {
    int nearest = 0;
    for (int i = 0; i < 5; i++) { // each box lies inside the next
        nearest += int(fromAxis(position + cascades[i].offset.xyz) * cascades[i].scale.x >= boxEdge);
    }
    float lit = readCascade(nearest, position, normal);
#ifdef HIGH_QUALITY
    // Where two boxes overlap, one gives way to the other with no seam.
    float outward = fromAxis(position + cascades[nearest].offset.xyz) * cascades[nearest].scale.x;
    lit = mix(lit, readCascade(min(nearest + 1, 5), position, normal), smoothstep(0.86, boxEdge, outward));
#endif
    return lit;
}
#else
float readNearest(vec3 position, vec3 normal) {
    bool isNear = fromAxis(position) * nearShadowScale < boxEdge;
    return readShadowMap(isNear ? position : position + farShadowOffset, normal,
                         vec2(isNear ? nearShadowScale : shadowScale, shadowDepthScale), vec2(isNear ? 0.0 : 1.0, 0.0));
}
#endif

// How much of the sun reaches a surface past the objects. Both arguments are in light space.
float sunVisibility(vec3 position, vec3 normal) {
    vec3 reach = abs(position + farShadowOffset) * vec3(shadowScale, shadowScale, shadowDepthScale);
    return max(readNearest(position, normal), clamp(max(max(reach.x, reach.y), reach.z) * 8.0 - 6.8, 0.0, 1.0));
}
