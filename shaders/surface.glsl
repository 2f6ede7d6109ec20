// What the two stages of the object shader share. VARYING is in or out.
#include "light.glsl"

// With multisampling, the centre of a pixel may lie outside its triangle. Colours and
// normals carried on to there would be far out of range on a sliver, and sparkle.
#if defined(BOX)
#define PER_FACE flat
#elif defined(FINE)
#define PER_FACE centroid
#else
#define PER_FACE
#endif

// At low quality the vertex stage does the lighting, unless a flat face needs more than its corners can give.
#if !defined(UNLIT) && !defined(CASTER)
#define LIT
#if !defined(FINE) && !defined(FACETED) && !defined(TWO_SIDED) && !(defined(BOX) && defined(GLOSS))
#define LIT_PER_VERTEX
#endif
#endif

#if !defined(CASTER) || defined(CUTOFF)
PER_FACE VARYING vec4 color; // sRGB; with LIT_PER_VERTEX, the light that leaves the surface in shadow
#endif
#ifdef UV
VARYING vec2 uv;
#endif
#ifdef TRIPLANAR
VARYING vec3 posTexture;
PER_FACE VARYING vec3 normalTexture;
#endif
#ifdef LIT_PER_VERTEX
#ifdef SHADOWS
PER_FACE VARYING vec3 sunshine; // what the sun adds to color
PER_FACE VARYING vec3 normalLight;
#endif
#ifdef HAZE
PER_FACE VARYING vec4 veil;
#endif
#elif defined(LIT)
PER_FACE VARYING vec3 normalRoot;
VARYING vec3 fromEye;
#endif
#if defined(LIT) && defined(SHADOWS)
VARYING vec3 posLight;
#endif

uniform vec4 material; // cutoff, gloss, glow, and half a ribbon's width

// The light that leaves a surface seen along a unit vector. sunlit is 0 in shadow.
vec3 radiance(vec3 albedo, vec3 normal, vec3 toward, float sunlit) {
    vec3 light = albedo * (irradiance(normal, sunlit) + material.z);
#ifdef GLOSS
    float gloss = material.y;
    vec3 mirrored = reflect(toward, normal);
    float grazing = 1.0 - abs(dot(toward, normal));
    grazing *= grazing;
    float rise = dot(mirrored, up);
#ifdef HAZE
    vec3 around = mix(below, skyColor(mirrored), smoothstep(-0.25, 0.05, rise));
#else
    vec3 around = mix(below, above, 0.5 + 0.5 * rise);
#endif
    light = mix(light, around, gloss * (0.08 + 0.6 * grazing * grazing));
    float glint = 1.0 / (1.0 + (1.0 - dot(mirrored, sun)) * (4.0 + 160.0 * gloss * gloss));
    light += sunColor * (glint * glint * gloss * sunlit * clamp(8.0 * dot(normal, sun), 0.0, 1.0));
#endif
    return light;
}

// The colour of the air in front of a surface, and how much of the surface is left where the world fades out.
vec4 veilOver(vec3 toward, float distance) {
#ifdef FADE
    float faded = smoothstep(0.76, 1.0, distance * length(toward - up * dot(toward, up)) * fade);
    return vec4(mix(hazeColor(toward), skyColor(toward), faded), 1.0 - faded);
#else
    return vec4(hazeColor(toward), 1.0);
#endif
}
