// Stands in for a user's material that cannot be built.
#include "depth.glsl"
#include "output.glsl"

void main() {
#ifdef BLEND
    blendColor(vec4(1.0, 0.0, 1.0, 1.0));
#else
    writeColor(vec3(1.0, 0.0, 1.0));
#endif
    writeDepth(1.0 / gl_FragCoord.w);
}
