// Where the GPU puts one point, for transform feedback to record.
#include "place.glsl"

layout(location = 0) in vec3 point; // in the mesh's space
layout(location = 1) in int instance;

out vec4 result;

void main() {
    result = clipFromView * toView(toRoot(place(instance), point));
    gl_Position = result;
}
