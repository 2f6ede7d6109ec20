// One triangle that covers the viewport, as far away as can be.
#include "frame.glsl"

void main() {
#ifdef LOG_DEPTH
    const float farthest = -1.0;
#else
    const float farthest = 0.0;
#endif
    gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0, farthest, 1.0);
}
