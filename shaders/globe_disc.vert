// The disc that a globe's surface covers.
#include "globe_cone.glsl"
#include "globe_vertex.glsl"

void main() {
    emitVertex(between(vec2(0.0, 1.0), widened(coneAround(0.0), 2.0)));
}
