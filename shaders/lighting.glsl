// How an object's surface answers light. Either stage may run it.
#include "atmosphere.glsl"

uniform vec3 material; // cutoff, gloss and glow

struct Surface {
    vec3 albedo; // linear
    float alpha;
    vec3 normal; // of unit length, along the root's axes
    float gloss;
    vec3 emission;
};

// The surface that the material's uniforms describe, for a base colour in sRGB.
Surface materialSurface(vec4 baseColor, vec3 normal) {
    Surface s;
    s.albedo = toLinear(baseColor.rgb);
    s.alpha = baseColor.a;
    s.normal = normal;
    s.gloss = material.y;
    s.emission = s.albedo * material.z;
    return s;
}

// The light that leaves a surface toward the eye. viewDir points away from the eye, and sunlit is 0 in shadow.
vec3 radiance(Surface s, vec3 viewDir, float sunlit) {
    vec3 light = s.albedo * irradiance(s.normal, sunlit) + s.emission;
#ifdef GLOSS
    vec3 reflected = reflect(viewDir, s.normal);
    float grazing = 1.0 - abs(dot(viewDir, s.normal));
    grazing *= grazing;
    float rise = dot(reflected, up);
#ifdef HAZE
    vec3 environment = mix(groundAmbient, skyColor(reflected), smoothstep(-0.25, 0.05, rise));
#else
    vec3 environment = mix(groundAmbient, skyAmbient, 0.5 + 0.5 * rise);
#endif
    light = mix(light, environment, s.gloss * (0.08 + 0.6 * grazing * grazing));
    float highlight = 1.0 / (1.0 + (1.0 - dot(reflected, sun)) * (4.0 + 160.0 * s.gloss * s.gloss));
    light += sunColor * (highlight * highlight * s.gloss * sunlit * clamp(8.0 * dot(s.normal, sun), 0.0, 1.0));
#endif
    return light;
}
