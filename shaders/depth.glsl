// Depth is 1 at the near plane and falls toward 0. With clip control the projection
// gives near/distance, which a float buffer keeps to 1 part in ten million at any
// range. Without it, half of that would be lost in the mapping from [-1, 1], so
// each fragment writes a logarithm instead: 4 parts in a million, out to 2^110 nears.
#include "frame.glsl"

float logDepth(float depth) {
    return 1.0 - log2(depth / near) / 110.0;
}

// Call this from every fragment shader that is tested against depth.
void writeDepth(float depth) {
#ifdef LOG_DEPTH
    gl_FragDepth = logDepth(depth);
#endif
}

#if defined(LOG_DEPTH) && defined(HIGH_QUALITY)
// A depth that is written once for a pixel is the same in all its samples, so the line where two
// surfaces meet would not be smoothed. This makes the shader run for each sample. It takes
// 1/depth at the pixel's centre, which on a plane is linear across the screen.
void writeSampleDepth(float inverseDepth) {
    inverseDepth += dot(vec2(dFdx(inverseDepth), dFdy(inverseDepth)), gl_SamplePosition - 0.5);
    writeDepth(1.0 / max(inverseDepth, 1e-30));
}
#endif
