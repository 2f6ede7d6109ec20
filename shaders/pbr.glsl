// The physically based reflectance of glTF: GGX microfacets over a Lambertian base.
// Light is in units of irradiance over pi, so a white matt surface that faces it gives back 1.
#include "daylight.glsl"

struct Reflectance {
    vec3 diffuse;
    vec3 specular; // head-on
    float roughness;
};

float fifthPower(float x) {
    float square = x * x;
    return square * square * x;
}

// The part of one light that leaves toward the eye. All three vectors are of unit length.
vec3 microfacets(Reflectance r, vec3 normal, vec3 toEye, vec3 toLight) {
    vec3 halfway = toEye + toLight;
    halfway *= inversesqrt(dot(halfway, halfway) + 1e-12);
    float nl = max(dot(normal, toLight), 0.0), nv = abs(dot(normal, toEye)), nh = dot(normal, halfway);
#ifdef LIT_PER_VERTEX
    float alpha = max(r.roughness * r.roughness, 0.15); // a smaller highlight would flicker from vertex to vertex
#else
    float alpha = max(r.roughness * r.roughness, 0.008); // the sun is a disc, not a point
#endif
    float spread = alpha / (max(1.0 - nh * nh, 0.0) + nh * nh * alpha * alpha);
    float visibility = 0.5 / (mix(2.0 * nl * nv, nl + nv, alpha) + 1e-6); // a fit to height-correlated Smith
    float grazing = fifthPower(1.0 - clamp(dot(toEye, halfway), 0.0, 1.0));
    return nl * (r.diffuse * (1.0 - grazing) + mix(r.specular, vec3(1.0), grazing) * (spread * spread * visibility));
}

// The sky and the ground, blurred as a surface of some roughness mirrors them.
vec3 environment(Daylight light, vec3 direction, float roughness) {
    float rise = dot(direction, light.up), blur = roughness * roughness;
#ifdef HAZE
    vec3 sky = mirroredSky(light, direction);
    vec3 ground = mix(1.4 * light.below, sky, 1.0 / (1.0 + 30.0 * abs(rise)));
#else
    vec3 sky = light.above * (1.4 - 0.8 * rise), ground = light.below;
#endif
    float edge = 0.02 + blur;
    vec3 sharp = mix(ground, sky, clamp(0.5 + 0.5 * rise / edge, 0.0, 1.0));
    return mix(sharp, ambientOn(light, direction), blur);
}

// The light of the environment that leaves toward the eye.
vec3 environmentLight(Daylight light, Reflectance r, vec3 normal, vec3 toEye) {
    float smoothness = 1.0 - r.roughness;
    // Schlick's curve, which a rough surface follows less far.
    vec3 mirrored = r.specular + max(smoothness * smoothness - r.specular, 0.0) * fifthPower(1.0 - min(abs(dot(normal, toEye)), 1.0));
    vec3 direction = normalize(mix(reflect(-toEye, normal), normal, r.roughness * r.roughness) + 1e-9);
    return r.diffuse * ambientOn(light, normal) * (1.0 + r.specular - mirrored) + mirrored * environment(light, direction, r.roughness);
}
