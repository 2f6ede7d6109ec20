// The one path from a point of a mesh to the screen, under every strategy.
#include "frame.glsl"

uniform usamplerBuffer instances; // drawlist.Instance, four texels each
uniform mat4 rootFromGroup;

struct Placement {
    mat3 axes;     // with position, the float32 rootFromModel
    vec3 position;
    vec4 color;    // sRGB
};

Placement place(int instance) {
    uvec4 head = texelFetch(instances, 4 * instance);
    uvec4 x = texelFetch(instances, 4 * instance + 1);
    uvec4 y = texelFetch(instances, 4 * instance + 2);
    uvec4 z = texelFetch(instances, 4 * instance + 3);
    mat3 axes = mat3(uintBitsToFloat(x.xyz), uintBitsToFloat(y.xyz), uintBitsToFloat(z.xyz));
    vec3 offset = uintBitsToFloat(head.xyz);
#ifdef GROUPED
    axes = mat3(rootFromGroup) * axes;
    vec3 position = (rootFromGroup * vec4(offset, 1.0)).xyz;
#else
    // Whole metres are subtracted as integers, so nothing large is ever rounded.
    precise vec3 position = vec3(ivec3(x.w, y.w, z.w) - rootCell) + (offset - rootOffset);
#endif
    return Placement(axes, position, unpackUnorm4x8(head.w));
}

// The matrix that takes normals where axes takes points, up to a positive factor.
mat3 normalMatrix(mat3 axes) {
    vec3 largest = max(max(abs(axes[0]), abs(axes[1])), abs(axes[2]));
    axes *= 1.0 / max(max(largest.x, largest.y), largest.z); // or a planet's products would overflow
    mat3 cofactors = mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
    return dot(axes[0], cofactors[0]) < 0.0 ? -cofactors : cofactors;
}

vec3 toRoot(Placement p, vec3 posModel) {
    return p.axes * posModel + p.position;
}

vec4 toView(vec3 posRoot) {
    return viewFromRoot * vec4(posRoot, 1.0);
}
