// Where the GPU puts one point, for transform feedback to record.
#include "deform.glsl"

layout(location = 0) in vec3 point; // in the mesh's space
layout(location = 1) in int instance;
layout(location = 2) in int vertex; // one more than the vertex that the point is deformed as, or 0

out vec4 result;

void main() {
    vec3 position = point, normal = vec3(0.0), tangent = vec3(0.0);
    if (vertex > 0) {
        deform(vertex - 1, position, normal, tangent);
    }
    result = clipFromView * toView(toRoot(place(instance), position));
    gl_Position = result;
}
