// The vertex stage's first half: one vertex in its mesh's own space, and the instance that places it.
#include "place.glsl"

uniform int firstInstance;

struct Vertex {
    vec3 position;
    vec3 normal;
    vec2 uv;
    vec4 color; // sRGB
};

// The matrix that takes normals where axes takes points, up to a positive factor.
mat3 normalMatrix(mat3 axes) {
    vec3 largest = max(max(abs(axes[0]), abs(axes[1])), abs(axes[2]));
    axes *= 1.0 / max(max(largest.x, largest.y), largest.z); // or a planet's products would overflow
    mat3 cofactors = mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
    return dot(axes[0], cofactors[0]) < 0.0 ? -cofactors : cofactors;
}

#ifdef BOX
// No more than three faces of a box can be seen, and they meet at one corner. So a box is
// seven vertices with no attributes: bit k of the number says that the vertex is away
// from that corner along axis k. See render/boxes.go.
int instanceIndex() {
#ifdef NO_BASE_VERTEX
    return firstInstance + (gl_VertexID >> 3);
#else
    return gl_VertexID >> 3;
#endif
}

Vertex readVertex(Placement p) {
    vec3 facing = step(0.0, (eye.xyz - eye.w * p.position) * normalMatrix(p.axes)) * 2.0 - 1.0;
    vec3 away = vec3((ivec3(gl_VertexID) >> ivec3(0, 1, 2)) & 1);
    if (facing.x * facing.y * facing.z < 0.0) {
        away = away.yxz; // a second mirroring keeps the winding
    }
    // The normal is right at the last vertex of each triangle, which flat inputs are taken from.
    return Vertex(facing * (0.5 - away), facing * (1.0 - away), vec2(0.0), vec4(1.0));
}
#else
layout(location = 0) in vec3 meshPosition;
layout(location = 1) in vec3 meshNormal;
layout(location = 2) in vec2 meshUV;
layout(location = 3) in vec4 meshColor;

int instanceIndex() {
    return firstInstance + gl_InstanceID;
}

Vertex readVertex(Placement p) {
    return Vertex(meshPosition, meshNormal, meshUV, meshColor);
}
#endif
