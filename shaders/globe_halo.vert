// The ring of air around a globe's disc. From inside the air, that is the whole sky.
#include "globe_cone.glsl"
#include "globe_vertex.glsl"

const float airReach = 15.0; // scale heights; what is above adds nothing that can be seen

void main() {
    float top = airReach * globeAir.w;
    vec2 outer = globeShape.y > top ? widened(coneAround(top), 2.0) : vec2(0.0, -1.0);
    emitVertex(between(widened(coneAround(0.0), -2.0), outer));
}
