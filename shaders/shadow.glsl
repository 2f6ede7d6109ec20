// Two shadow maps side by side in one texture, the near one on the left.
#include "frame.glsl"

uniform sampler2DShadow shadowMaps;

#ifdef HIGH_QUALITY
const float normalBias = 2.2; // texels
#else
const float normalBias = 1.4;
#endif

// How much of the sun reaches a surface. Both arguments are in light space.
float sunVisibility(vec3 position, vec3 normal) {
    vec3 inNear = position + nearShadowOffset;
    bool isNear = max(abs(inNear.x), abs(inNear.y)) * nearShadowScale < 0.97;
    float scale = isNear ? nearShadowScale : shadowScale;
    // Step off the surface by a texel or two, so that it does not shade itself.
    vec3 at = (isNear ? inNear : position) + normal * (normalBias * 2.0 * shadowTexel / scale);
    vec3 box = vec3(at.xy * scale, at.z * shadowDepthScale);
    vec3 uvz = box * vec3(0.25, 0.5, 0.5) + vec3(isNear ? 0.25 : 0.75, 0.5, 0.50001);
#ifdef HIGH_QUALITY
    vec3 across = vec3(0.3 * shadowTexel, 0.0, 0.0), along = vec3(0.0, 0.6 * shadowTexel, 0.0);
    float lit = 0.25 * (texture(shadowMaps, uvz - across - along) + texture(shadowMaps, uvz + across - along) +
                        texture(shadowMaps, uvz - across + along) + texture(shadowMaps, uvz + across + along));
#else
    float lit = texture(shadowMaps, uvz);
#endif
    vec3 reach = abs(position) * vec3(shadowScale, shadowScale, shadowDepthScale);
    return max(lit, clamp(max(max(reach.x, reach.y), reach.z) * 8.0 - 6.8, 0.0, 1.0));
}
