// The dark of space, over a sky that the camera is leaving.
#include "globe.glsl"

out vec4 fragment;

void main() {
    fragment = vec4(0.0, 0.0, 0.0, globeSun.w);
}
