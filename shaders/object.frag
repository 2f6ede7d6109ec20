#define VARYING in
#include "surface.glsl"
#include "depth.glsl"
#include "shadow.glsl"

uniform sampler2D surfaceTexture;

#ifndef CASTER
out vec4 fragment;
#endif

#ifdef TRIPLANAR
vec4 triplanar() {
    vec3 p = vec3(posTexture.x, -posTexture.y, posTexture.z); // an image's top is up
#ifdef FACETED
    vec3 n = abs(cross(dFdx(p), dFdy(p)));
#else
    vec3 n = abs(normalTexture);
#endif
    n = n / (n.x + n.y + n.z + 1e-30) * vec3(0.99, 1.01, 1.0); // a face at 45 degrees must not be a tie
#if defined(FINE) && !defined(BOX)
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

#if defined(LIT_PER_VERTEX)
vec3 shade(vec3 texel) {
    vec3 light = color.rgb;
#ifdef SHADOWS
    light += sunshine * sunlight(posLight, normalLight);
#endif
#if defined(UV) || defined(TRIPLANAR)
    light *= toLinear(texel);
#endif
#ifdef HAZE
    light = mix(veil.rgb, light, veil.a * gl_FragCoord.w / (gl_FragCoord.w + haze)); // depth stands in for distance
#endif
    return develop(light);
}
#elif defined(LIT)
vec3 shade(vec3 texel) {
    vec3 scaled = fromEye * gl_FragCoord.w; // of about unit length, however far away
    float stretch = length(scaled);
    vec3 toward = scaled / stretch;
#if defined(FACETED)
    vec3 normal = normalize(cross(dFdx(fromEye) * gl_FragCoord.w, dFdy(fromEye) * gl_FragCoord.w) + 1e-18);
#elif defined(BOX)
    vec3 normal = normalRoot;
#else
    vec3 normal = normalRoot * inversesqrt(dot(normalRoot, normalRoot) + 1e-20);
#ifdef TWO_SIDED
    normal = gl_FrontFacing ? normal : -normal;
#endif
#endif

    float sunlit = 1.0;
#ifdef SHADOWS
    sunlit = sunlight(posLight, mat3(lightFromRoot) * normal);
#endif
    vec3 light = radiance(toLinear(color.rgb * texel), normal, toward, sunlit);
#ifdef HAZE
    float distance = stretch / gl_FragCoord.w;
    vec4 air = veilOver(toward, distance);
    light = mix(air.rgb, light, air.a / (1.0 + haze * distance));
#endif
    return develop(light);
}
#elif !defined(CASTER)
vec3 shade(vec3 texel) {
    return color.rgb * texel;
}
#endif

void main() {
#if defined(UV)
    vec4 texel = texture(surfaceTexture, uv);
#elif defined(TRIPLANAR)
    vec4 texel = triplanar();
#else
    vec4 texel = vec4(1.0);
#endif
#ifndef CASTER
    fragment = vec4(shade(texel.rgb), 1.0);
    writeDepth(1.0 / gl_FragCoord.w);
#endif
#ifdef CUTOFF
    if (color.a * texel.a < material.x) {
        discard;
    }
#endif
}
