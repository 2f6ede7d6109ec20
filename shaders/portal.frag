// The depth of a doorway, or a plain colour that is as far away as can be.
#include "depth.glsl"
#include "output.glsl"

uniform bool farthest;
uniform vec3 background; // sRGB

noperspective in float inverseDepth;

void main() {
#ifdef LOG_DEPTH
    float depth = logDepth(1.0 / max(inverseDepth, 1e-30));
#else
    float depth = clipFromView[3][2] * inverseDepth - clipFromView[2][2];
#endif
    gl_FragDepth = farthest ? 0.0 : clamp(depth, 0.0, 1.0);
    writeColor(background);
}
