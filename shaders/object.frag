#define VARYING in
#include "surface.glsl"
#include "depth.glsl"
#include "light.glsl"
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

#ifndef SHADED_EARLY
vec3 shade(vec3 albedo) {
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
#ifdef HAZE
    light = throughHaze(light, toward, stretch / gl_FragCoord.w);
#ifdef FADE
    float levelDistance = length(scaled - up * dot(scaled, up)) / gl_FragCoord.w;
    light = mix(light, skyColor(toward), smoothstep(0.76, 1.0, levelDistance * fade));
#endif
#endif
    return develop(light);
}
#endif

void main() {
#if !defined(CASTER) || defined(CUTOFF)
    vec4 surface = color;
#if defined(UV)
    surface *= texture(surfaceTexture, uv);
#elif defined(TRIPLANAR)
    surface *= triplanar();
#endif
#endif

#ifndef CASTER
#ifndef SHADED_EARLY
    surface.rgb = shade(toLinear(surface.rgb));
#endif
    fragment = vec4(surface.rgb, 1.0);
    writeDepth(1.0 / gl_FragCoord.w);
#endif
#ifdef CUTOFF
    if (surface.a < material.x) {
        discard;
    }
#endif
}
