// Morph targets and then a skin, applied to a vertex in its mesh's own space. Joint
// matrices are relative to the object, so they hold only short distances. See render/deform.go.
#include "place.glsl"

uniform samplerBuffer poses; // drawlist.List.Poses
uniform ivec3 pose;          // drawlist.Pose: the first element, the joints and the morph targets

#ifdef MORPHED
uniform samplerBuffer morphTargets; // each target's positions, then normals, then tangents
uniform ivec2 morphLayout;          // the vertices, and how many of those three arrays there are

void morph(int vertex, inout vec3 position, inout vec3 normal, inout vec3 tangent) {
    for (int i = 0; i < pose.z; i++) {
        vec2 target = texelFetch(poses, pose.x + 3 * pose.y + i).xy;
        int at = int(target.x) * morphLayout.y * morphLayout.x + vertex;
        position += target.y * texelFetch(morphTargets, at).xyz;
        if (morphLayout.y > 1) {
            normal += target.y * texelFetch(morphTargets, at + morphLayout.x).xyz;
        }
        if (morphLayout.y > 2) {
            tangent += target.y * texelFetch(morphTargets, at + 2 * morphLayout.x).xyz;
        }
    }
}
#endif

#ifdef SKINNED
uniform usamplerBuffer influences; // rig.Mesh.Influences: a joint and the bits of a weight, the strongest first
uniform int influencesPerVertex;

void skin(int vertex, inout vec3 position, inout vec3 normal, inout vec3 tangent) {
    mat3x4 rows = mat3x4(0.0);
    int at = vertex * influencesPerVertex, last = at + influencesPerVertex - 1;
    uvec2 influence = texelFetch(influences, at).xy;
    do {
        int joint = pose.x + 3 * int(influence.x);
        rows += uintBitsToFloat(influence.y) * mat3x4(texelFetch(poses, joint), texelFetch(poses, joint + 1), texelFetch(poses, joint + 2));
        influence = texelFetch(influences, min(++at, last)).xy;
    } while (at <= last && uintBitsToFloat(influence.y) > 0.0);
    mat3 axes = transpose(mat3(rows));
    position = vec4(position, 1.0) * rows;
    normal = normalMatrix(axes) * normal;
    tangent = axes * tangent;
}
#endif

void deform(int vertex, inout vec3 position, inout vec3 normal, inout vec3 tangent) {
#ifdef MORPHED
    morph(vertex, position, normal, tangent);
#endif
#ifdef SKINNED
    skin(vertex, position, normal, tangent);
#endif
}
