// Where a pixel's ray meets the plane. The ground's axes are level, with +Y up.
#include "frame.glsl"

uniform mat3 groundFromRoot;
uniform vec4 groundRoot; // the root from the ground's centre, and the ground's half-width

struct GroundHit {
    vec3 ray;      // along the ground's axes, of depth 1
    float inverseDepth; // 1 / depth; negative if the ray misses
    vec2 point;    // from the root, along the ground's X and Z: plain float32, like any vertex
};

GroundHit hitGround(vec2 pixel) {
    vec3 from = groundFromRoot * eye.xyz;
    vec3 ray = groundFromRoot * rayThrough(pixel);
    float height = from.y + groundRoot.y;
    float inverseDepth = -ray.y / (abs(height) < 1e-6 ? 1e-6 : height);
    return GroundHit(ray, inverseDepth, from.xz + ray.xz / max(inverseDepth, 1e-18));
}
