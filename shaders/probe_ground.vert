// What the GPU finds on the ground under one pixel, for transform feedback to record.
#include "ground.glsl"

layout(location = 0) in vec3 point; // in window pixels

out vec4 result;

void main() {
    GroundHit hit = hitGround(point.xy);
    result = vec4(hit.point, 0.0, hit.inverseDepth);
    gl_Position = result;
}
