// The vertex stage of a user's material.
#include "custom.glsl"
#include "vertex.glsl"

// Runs the user's vertex function, if there is one, and feeds the surface function, if there is one.
void customVertex(Placement p, inout Vertex v, inout vec3 posRoot, inout vec3 normalRoot) {
    mat3 worldAxes = mat3(worldFromRoot);
    vec4 data = vec4(0.0);
#ifdef CUSTOM_VERTEX
    mat3 rootFromWorld = inverse(worldAxes);
    vec3 world = (worldFromRoot * vec4(posRoot, 1.0)).xyz, normal = unit(normalRoot * rootFromWorld), offset;
    callVertex(world - wholePeriods(world), wrappedTime, directionAndLength(worldAxes * (posRoot - cameraInRoot)), sunInWorld, upInWorld,
               v.position, offset, normal, v.uv, v.color, data);
    posRoot = toRoot(p, v.position) + rootFromWorld * offset;
    normalRoot = unit(normal * worldAxes);
#endif
#ifdef CUSTOM_SURFACE
    customWorld = (worldFromRoot * vec4(posRoot, 1.0)).xyz;
    customLocal = v.position;
    customUV = v.uv;
    customData = data;
    customFromEye = worldAxes * (posRoot - cameraInRoot);
#ifndef LIT
    customNormal = normalRoot;
#endif
#endif
}
