// What both stages need to run a user's material. Its own code is put first by custom.go.
#include "varyings.glsl"

uniform mat4 worldFromRoot; // less the whole periods between the world's origin and the root
uniform vec3 cameraInRoot;  // also in a shadow pass
uniform vec3 sunInWorld;
uniform vec3 upInWorld;
uniform float wrappedTime;

#ifdef CUSTOM_SURFACE
VARYING vec3 customWorld;
VARYING vec3 customLocal;
VARYING vec2 customUV;
VARYING vec4 customData;
VARYING vec3 customFromEye;
#ifndef LIT
VARYING vec3 customNormal;
#endif
#endif

// The whole periods in a point. With them taken out, the point is the same for any root.
vec3 wholePeriods(vec3 world) {
    return worldPeriod * floor(world / worldPeriod + 0.5);
}

// A vector's direction and length, with no square that could overflow.
vec4 directionAndLength(vec3 v) {
    float scale = max(max(abs(v.x), abs(v.y)), abs(v.z)) + 1e-30;
    float scaled = length(v / scale) + 1e-30;
    return vec4(v / scale / scaled, scale * scaled);
}

vec3 unit(vec3 v) {
    return v * inversesqrt(dot(v, v) + 1e-30);
}
