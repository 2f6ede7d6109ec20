// The rectangle of the picture that a globe covers, as far away as can be.
#include "globe.glsl"
#include "globe_vertex.glsl"

void main() {
    emitVertex(vec4(mix(globeBounds.xy, globeBounds.zw, vec2(gl_VertexID & 1, gl_VertexID >> 1)), farthest, 1.0));
}
