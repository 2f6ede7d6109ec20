#define VARYING out
#include "surface.glsl"
#include "place.glsl"

uniform mat4 textureFromRoot;
uniform int firstInstance;

#ifndef BOX
layout(location = 0) in vec3 meshPosition;
layout(location = 1) in vec3 meshNormal;
layout(location = 2) in vec2 meshUV;
layout(location = 3) in vec4 meshColor;
#endif

const float thinnestRibbon = 3.0; // pixels

// The matrix that takes normals where axes takes points, up to a positive factor.
mat3 normalMatrix(mat3 axes) {
    vec3 largest = max(max(abs(axes[0]), abs(axes[1])), abs(axes[2]));
    axes *= 1.0 / max(max(largest.x, largest.y), largest.z); // or a planet's products would overflow
    mat3 cofactors = mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
    return dot(axes[0], cofactors[0]) < 0.0 ? -cofactors : cofactors;
}

void main() {
#ifdef BOX
    // No more than three faces of a box can be seen, and they meet at one corner.
    // So a box is seven vertices with no attributes: bit k of the number says that the
    // vertex is away from that corner along axis k. See render/boxes.go.
#ifdef NO_BASE_VERTEX
    Placement p = place(firstInstance + (gl_VertexID >> 3));
#else
    Placement p = place(gl_VertexID >> 3);
#endif
    mat3 normals = normalMatrix(p.axes);
    vec3 facing = step(0.0, (eye.xyz - eye.w * p.position) * normals) * 2.0 - 1.0;
    vec3 away = vec3((ivec3(gl_VertexID) >> ivec3(0, 1, 2)) & 1);
    if (facing.x * facing.y * facing.z < 0.0) {
        away = away.yxz; // a second mirroring keeps the winding
    }
    vec3 posModel = facing * (0.5 - away);
    vec3 normalModel = facing * (1.0 - away); // right at the last vertex of each triangle
    vec4 tint = p.color;
#else
    Placement p = place(firstInstance + gl_InstanceID);
    mat3 normals = normalMatrix(p.axes);
    vec3 posModel = meshPosition;
    vec3 normalModel = meshNormal;
    vec4 tint = p.color * meshColor;
#endif

    vec3 posRoot = toRoot(p, posModel);
    vec4 posView = toView(posRoot);
#ifdef RIBBON
    vec3 ray = posView.xyz / max(max(abs(posView.x), abs(posView.y)), abs(posView.z));
    vec3 side = cross(mat3(viewFromRoot) * (p.axes * normalModel), ray);
    float halfWidth = max(material.w, 0.5 * thinnestRibbon * pixelAngle * abs(posView.z));
    posView.xyz += side * (halfWidth * inversesqrt(dot(side, side) + 1e-20));
    posView.xyz *= 0.998; // or one that lies on the ground would sink into it
#endif
    gl_Position = clipFromView * posView;
#ifdef CLIP
    gl_ClipDistance[0] = dot(clipPlane, vec4(posRoot, 1.0));
#endif

    vec3 normal = normals * normalModel;
    normal *= inversesqrt(dot(normal, normal) + 1e-37);
#ifdef LIT_PER_VERTEX
    float reach = max(max(abs(posView.x), abs(posView.y)), abs(posView.z)) + 1e-18; // so that no square overflows
    float distance = reach * length(posView.xyz / reach);
    vec3 toward = posView.xyz * mat3(viewFromRoot) / (distance + 1e-18);
    vec3 albedo = toLinear(tint.rgb);
#ifdef SHADOWS
    tint.rgb = radiance(albedo, normal, toward, 0.0);
    sunshine = radiance(albedo, normal, toward, 1.0) - tint.rgb;
    normalLight = mat3(lightFromRoot) * normal;
#else
    tint.rgb = radiance(albedo, normal, toward, 1.0);
#endif
#ifdef HAZE
    veil = veilOver(toward, distance);
#endif
#elif defined(LIT)
    normalRoot = normal;
    fromEye = posView.xyz * mat3(viewFromRoot);
#endif
#if defined(LIT) && defined(SHADOWS)
    posLight = (lightFromRoot * vec4(posRoot, 1.0)).xyz;
#endif
#if !defined(CASTER) || defined(CUTOFF)
    color = tint;
#endif
#ifdef UV
    uv = meshUV;
#endif
#ifdef TRIPLANAR
    posTexture = (textureFromRoot * vec4(posRoot, 1.0)).xyz;
    normalTexture = mat3(textureFromRoot) * normal;
#endif
}
