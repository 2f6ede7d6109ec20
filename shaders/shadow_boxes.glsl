// Where a point lies in the near and the far shadow box, and in their maps. Either stage may run it.
#include "frame.glsl"

#ifdef HIGH_QUALITY
const float normalBias = 2.2; // texels
#else
const float normalBias = 1.4;
#endif

const float nearShadowEdge = 0.97; // the part of the near box that is read

// From metres in light space, measured from a box's centre, to between -1 and 1 across the box.
// The point steps off its surface by a texel or two, so that the surface does not shade itself.
vec3 inShadowBox(vec3 position, vec3 normal, float scale) {
    vec3 at = position + normal * (normalBias * 2.0 * shadowTexel / scale);
    return vec3(at.xy * scale, at.z * shadowDepthScale);
}

vec3 inShadowMaps(vec3 inBox, bool isNear) {
    return inBox * vec3(0.25, 0.5, 0.5) + vec3(isNear ? 0.25 : 0.75, 0.5, 0.50001);
}
