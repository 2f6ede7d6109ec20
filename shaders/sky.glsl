// Places the vertices of the sky. Their depth comes from the depth range; see render/sky.go.
#include "frame.glsl"

// The vertex in a direction of the local space of the air.
vec4 inSky(vec3 direction) {
    vec3 inView = mat3(viewFromRoot) * (inverse(airFromRoot) * direction);
    return vec4(inView.xy * vec2(clipFromView[0][0], clipFromView[1][1]), 0.0, -inView.z);
}
