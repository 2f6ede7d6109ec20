// One triangle that covers the viewport, cut off at the horizon. On a plane,
// 1/depth is linear across the screen, so the triangle has the ground's own depth.
#include "ground.glsl"
#include "daylight.glsl"

#ifdef HAZE
// In flat air, these are the same for every point of the ground.
flat out vec3 sunlight;
flat out vec3 extinction;
#endif

#ifdef DEPTH_SLICED
uniform vec2 depthSlice; // see render/slices.go
#endif

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
    vec2 halfSize = 1.0 / (viewport.zw * vec2(clipFromView[0][0], clipFromView[1][1]));
    float inverseDepth = hitGround(viewport.xy + corner * halfSize).inverseDepth;
#ifdef DEPTH_SLICED
    gl_Position = vec4(corner, depthSlice.x * inverseDepth + depthSlice.y, 1.0);
#else
    gl_Position = vec4(corner, clipFromView[3][2] * inverseDepth - clipFromView[2][2], 1.0);
#endif
    gl_ClipDistance[0] = inverseDepth;
#ifdef HAZE
    sunlight = sunlightAt(inLightTable(0.0, airSun.z));
    extinction = extinctionTo(-up, airHeight / airScale);
#endif
}
