// The fragment stage's first half: what a surface is like at one pixel, before any light.
#include "varyings.glsl"
#include "lighting.glsl"
#ifdef MAPS
#include "maps.glsl"
#endif

uniform sampler2D surfaceTexture;

#ifdef TRIPLANAR
vec4 triplanar() {
    vec3 p = vec3(posTexture.x, -posTexture.y, posTexture.z); // an image's top is up
#ifdef FLAT_SHADED
    vec3 n = abs(cross(dFdx(p), dFdy(p)));
#else
    vec3 n = abs(normalTexture);
#endif
    n = n / (n.x + n.y + n.z + 1e-30) * vec3(0.99, 1.01, 1.0); // a face at 45 degrees must not be a tie
#if defined(HIGH_QUALITY) && !defined(BOX)
    n *= n;
    n *= n;
    n *= n;
    return (texture(surfaceTexture, p.zy) * n.x + texture(surfaceTexture, p.xz) * n.y + texture(surfaceTexture, p.xy) * n.z) /
           (n.x + n.y + n.z);
#else
    // One lookup, along the nearest axis. Each row picks a coordinate out of p.
    mat2x3 pick = n.y > max(n.x, n.z) ? mat2x3(1, 0, 0, 0, 0, 1) : n.x > n.z ? mat2x3(0, 0, 1, 0, 1, 0) : mat2x3(1, 0, 0, 0, 1, 0);
#ifdef BOX
    return texture(surfaceTexture, p * pick);
#else
    return textureGrad(surfaceTexture, p * pick, dFdx(p) * pick, dFdy(p) * pick);
#endif
#endif
}
#endif

// The material's texture at this pixel, in sRGB.
vec4 baseTexel() {
#if defined(UV)
    return texture(surfaceTexture, uv);
#elif defined(TRIPLANAR)
    return triplanar();
#else
    return vec4(1.0);
#endif
}

#if !defined(SHADOW_CASTER) || defined(CUTOFF)
// The colour of the object, its vertices and a texel together, in sRGB.
vec4 tinted(vec4 texel) {
#ifdef CENTROID_SCALE
    texel /= centroidScale;
#endif
    return color * texel;
}
#endif

#ifdef LIT_PER_PIXEL
// The unit normal of the side that is seen, along the root's axes.
vec3 surfaceNormal() {
#if defined(FLAT_SHADED)
    return normalize(cross(dFdx(fromEye) * gl_FragCoord.w, dFdy(fromEye) * gl_FragCoord.w) + 1e-18);
#elif defined(BOX)
    return normalRoot;
#else
    vec3 normal = normalRoot * inversesqrt(dot(normalRoot, normalRoot) + 1e-20);
#ifdef TWO_SIDED
    normal = gl_FrontFacing ? normal : -normal;
#endif
    return normal;
#endif
}

Surface readSurface(vec4 texel) {
    Surface s = materialSurface(tinted(texel), surfaceNormal());
#ifdef MAPS
    applyMaps(s);
#endif
    return s;
}
#endif
