// The fragment stage's use of a material's maps, other than its base colour.
#include "varyings.glsl"
#include "lighting.glsl"

uniform sampler2D roughnessMap;
uniform sampler2D normalMap;
uniform sampler2D occlusionMap;
uniform sampler2D emissiveMap;
uniform vec2 mapStrengths; // of the normal and the occlusion

#ifdef NORMAL_MAP
// Bends the normal of the side that is seen.
vec3 mappedNormal(vec3 seen) {
    float side = gl_FrontFacing ? 1.0 : -1.0;
#ifndef TWO_SIDED
    side = 1.0;
#endif
    vec3 normal = side * seen;
#ifdef TANGENTS
    vec3 tangent = tangentRoot.xyz;
    float handedness = tangentRoot.w < 0.0 ? -1.0 : 1.0;
#else
    // How the surface runs with U, and against V, which points down the image.
    vec3 across = dFdx(fromEye) * gl_FragCoord.w, along = dFdy(fromEye) * gl_FragCoord.w;
    vec2 uvAcross = dFdx(mapUVs[0].zw), uvAlong = dFdy(mapUVs[0].zw);
    float area = uvAcross.x * uvAlong.y - uvAlong.x * uvAcross.y;
    vec3 tangent = (across * uvAlong.y - along * uvAcross.y) * sign(area);
    float handedness = area * dot(cross(across, along), normal) > 0.0 ? -1.0 : 1.0;
#endif
    tangent -= normal * dot(normal, tangent);
    tangent *= inversesqrt(dot(tangent, tangent) + 1e-36);
    vec3 bent = texture(normalMap, mapUVs[0].zw).xyz * 2.0 - 1.0;
    bent = mapStrengths.x * (bent.x * tangent + bent.y * handedness * cross(normal, tangent)) + bent.z * normal;
    return side * bent * inversesqrt(dot(bent, bent) + 1e-20);
}
#endif

void applyMaps(inout Surface s) {
#ifdef ROUGHNESS_MAP
    vec4 texel = texture(roughnessMap, mapUVs[0].xy);
#ifdef SPECULAR_GLOSSINESS
    s.specular *= toLinear(texel.rgb);
    s.gloss *= texel.a;
#else
    s.gloss = 1.0 - (1.0 - s.gloss) * texel.g;
    s.metallic *= texel.b;
#endif
#endif
#ifdef NORMAL_MAP
    s.normal = mappedNormal(s.normal);
#endif
#ifdef OCCLUSION_MAP
    s.occlusion = mix(1.0, texture(occlusionMap, mapUVs[1].xy).r, mapStrengths.y);
#endif
#ifdef EMISSIVE_MAP
    s.emission += emissive * (toLinear(texture(emissiveMap, mapUVs[1].zw).rgb) - 1.0);
#endif
}
