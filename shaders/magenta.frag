// Stands in for a user's material that cannot be built.
#include "depth.glsl"

out vec4 fragment;

void main() {
    fragment = vec4(1.0, 0.0, 1.0, 1.0);
    writeDepth(1.0 / gl_FragCoord.w);
}
