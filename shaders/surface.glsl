// What the two stages of the object shader pass between them. VARYING is in or out.

#if defined(BOX)
#define PER_FACE flat
#else
#define PER_FACE
#endif

#if defined(UV) || defined(TRIPLANAR)
#define TEXTURED
#endif

// Where nothing varies across a face, the vertex stage does all the work.
#if defined(UNLIT) || defined(CASTER) || (defined(BOX) && !defined(TEXTURED) && !defined(SHADOWS) && !defined(HAZE) && !defined(GLOSS))
#define SHADED_EARLY
#endif

#if !defined(CASTER) || defined(CUTOFF)
PER_FACE VARYING vec4 color; // sRGB
#endif
#ifdef UV
VARYING vec2 uv;
#endif
#ifdef TRIPLANAR
VARYING vec3 posTexture;
PER_FACE VARYING vec3 normalTexture;
#endif
#ifndef SHADED_EARLY
PER_FACE VARYING vec3 normalRoot;
VARYING vec3 fromEye;
#ifdef SHADOWS
VARYING vec3 posLight;
#endif
#endif

uniform vec4 material; // cutoff, gloss, glow, and half a ribbon's width
