// The dark of space, over a sky that the camera is leaving.
#include "globe.glsl"
#include "output.glsl"

void main() {
    blendColor(vec4(0.0, 0.0, 0.0, globeSun.w));
}
