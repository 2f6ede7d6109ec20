// Depth is 1 at the near plane and falls toward 0. With clip control the projection gives
// near/distance, which a float buffer keeps to 1 part in ten million at any range. Without it, most
// of that would be lost in the mapping from [-1, 1]. So a draw is either cut into slices
// (render/slices.go), or each of its fragments writes its own depth, which is what LOG_DEPTH means.
#include "frame.glsl"

// What a fragment writes for a depth in metres.
float logDepth(float depth) {
#ifdef FLOAT_TARGET
    return near / depth; // as the slices have; the float's exponent is the logarithm
#else
    return 1.0 - log2(depth / near) / 110.0; // to 4 parts in a million, out to 2^110 nears
#endif
}

// What the far plane takes off each depth. Added back, it leaves a multiple of 1/distance.
float depthBias() {
#ifdef LOG_DEPTH
    return 0.0;
#else
    return clipFromView[2][2];
#endif
}

// Call this from every fragment shader that is tested against depth.
void writeDepth(float depth) {
#ifdef LOG_DEPTH
    gl_FragDepth = logDepth(depth);
#endif
}
