// Stands in for a user's material that cannot be built.
#include "depth.glsl"
#include "output.glsl"

void main() {
    writeColor(vec3(1.0, 0.0, 1.0));
    writeDepth(1.0 / gl_FragCoord.w);
}
