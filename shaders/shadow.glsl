// Two shadow maps side by side in one texture, the near one on the left.
#include "shadow_boxes.glsl"

uniform sampler2DShadow shadowMaps;

float readShadowMaps(vec3 uvz) {
#ifdef HIGH_QUALITY
    vec3 across = vec3(0.3 * shadowTexel, 0.0, 0.0), along = vec3(0.0, 0.6 * shadowTexel, 0.0);
    return 0.25 * (texture(shadowMaps, uvz - across - along) + texture(shadowMaps, uvz + across - along) +
                   texture(shadowMaps, uvz - across + along) + texture(shadowMaps, uvz + across + along));
#else
    return texture(shadowMaps, uvz);
#endif
}

// Shadows fade out toward the faces of the far box.
float fadedOut(vec3 inFar) {
    vec3 reach = abs(inFar);
    return clamp(max(max(reach.x, reach.y), reach.z) * 8.0 - 6.8, 0.0, 1.0);
}

// How much of the sun reaches a surface. Both arguments are in light space.
float sunVisibility(vec3 position, vec3 normal) {
    vec3 inNear = position + nearShadowOffset;
    bool isNear = max(abs(inNear.x), abs(inNear.y)) * nearShadowScale < nearShadowEdge;
    vec3 inBox = inShadowBox(isNear ? inNear : position, normal, isNear ? nearShadowScale : shadowScale);
    return max(readShadowMaps(inShadowMaps(inBox, isNear)), fadedOut(position * vec3(shadowScale, shadowScale, shadowDepthScale)));
}

// sunVisibility, for a point that the vertex stage has put through inShadowBox for both boxes.
float sunVisibilityInBoxes(vec3 inNear, vec3 inFar) {
    bool isNear = max(abs(inNear.x), abs(inNear.y)) < nearShadowEdge;
    return max(readShadowMaps(inShadowMaps(isNear ? inNear : inFar, isNear)), fadedOut(inFar));
}
