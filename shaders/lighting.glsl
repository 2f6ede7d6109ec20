// How an object's surface answers light. Either stage may run it.
#include "color.glsl"
#include "daylight.glsl"

uniform vec3 material; // cutoff, gloss and glow
#ifdef PBR
#include "pbr.glsl"
uniform vec4 reflectance; // that of a dielectric head-on, and how metallic the surface is
uniform vec3 emissive;
#endif

struct Surface {
    vec3 albedo; // linear
    float alpha;
    vec3 normal; // of unit length, along the root's axes
    float gloss;
    vec3 emission;
#ifdef PBR
    vec3 specular; // of the part that is not metal
    float metallic;
    float occlusion;
#endif
};

// The surface that the material's uniforms describe, for a base colour in sRGB.
Surface materialSurface(vec4 baseColor, vec3 normal) {
    Surface s;
    s.albedo = toLinear(baseColor.rgb);
    s.alpha = baseColor.a;
    s.normal = normal;
    s.gloss = material.y;
    s.emission = s.albedo * material.z;
#ifdef PBR
    s.emission += emissive;
    s.specular = reflectance.rgb;
    s.metallic = reflectance.a;
    s.occlusion = 1.0;
#endif
    return s;
}

#ifdef PBR
Reflectance reflectanceOf(Surface s) {
    float scattered = (1.0 - s.metallic) * (1.0 - max(max(s.specular.r, s.specular.g), s.specular.b));
    return Reflectance(s.albedo * scattered, mix(s.specular, s.albedo, s.metallic), 1.0 - s.gloss);
}
#else
// The cheap highlight of the simple model, for a unit vector toward a light.
float highlight(Surface s, vec3 reflected, vec3 toLight) {
    float peak = 1.0 / (1.0 + (1.0 - dot(reflected, toLight)) * (4.0 + 160.0 * s.gloss * s.gloss));
    return peak * peak * s.gloss * clamp(8.0 * dot(s.normal, toLight), 0.0, 1.0);
}
#endif

// The light that leaves a surface toward the eye. viewDir points away from the eye, and sunlit is 0 in shadow.
vec3 radiance(Surface s, Daylight daylight, vec3 viewDir, float sunlit) {
#ifdef PBR
    Reflectance r = reflectanceOf(s);
    return s.emission + s.occlusion * environmentLight(daylight, r, s.normal, -viewDir) +
           daylight.sun * sunlit * microfacets(r, s.normal, -viewDir, sun);
#else
    vec3 light = s.albedo * irradiance(daylight, s.normal, sunlit) + s.emission;
#ifdef GLOSS
    vec3 reflected = reflect(viewDir, s.normal);
    float grazing = 1.0 - abs(dot(viewDir, s.normal));
    grazing *= grazing;
    float rise = dot(reflected, daylight.up);
#ifdef HAZE
    vec3 environment = mix(daylight.below, mirroredSky(daylight, reflected), smoothstep(-0.25, 0.05, rise));
#else
    vec3 environment = ambientOn(daylight, reflected);
#endif
    light = mix(light, environment, s.gloss * (0.08 + 0.6 * grazing * grazing));
    light += daylight.sun * (sunlit / sunStrength * highlight(s, reflected, sun));
#endif
    return light;
#endif
}

#ifdef PUNCTUAL_LIGHTS
#include "punctual_lights.glsl"
#endif
