// What the GPU finds on a globe under one pixel, for transform feedback to record.
#include "globe.glsl"

layout(location = 0) in vec3 point; // in window pixels

out vec4 result;

void main() {
    GlobeHit hit = hitGlobe(point.xy);
    result = vec4(hit.offset, hit.cover);
    gl_Position = result;
}
