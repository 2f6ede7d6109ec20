// A hoop around the camera in the galaxy's plane, to carry the Milky Way.
#include "globe.glsl"

const float segments = 64.0, halfHeight = 0.6;

// The hoop is cut away behind the globe that looks largest: where the cosine of a direction's
// angle from -Z, in that globe's local space, is above hiddenAbove.
uniform mat3 occluderFromView;
uniform float hiddenAbove;

out vec2 uv;

void main() {
    uv = vec2(float(gl_VertexID >> 1) / segments, gl_VertexID & 1);
    float turn = 6.2831853 * (fract(uv.x) - 0.5);
    vec3 inView = vec3(cos(turn), sin(turn), halfHeight * (2.0 * uv.y - 1.0)) * localFromView;
    gl_Position = vec4(inView.xy * vec2(clipFromView[0][0], clipFromView[1][1]), 0.0, -inView.z);
    gl_Position.z = farthest * gl_Position.w;
    // This is convex, so between vertices it errs on the side of drawing.
    vec3 local = occluderFromView * inView;
    gl_ClipDistance[0] = local.z + hiddenAbove * length(local);
}
