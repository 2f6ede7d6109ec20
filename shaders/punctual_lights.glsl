// Point, spot and directional lights, as glTF defines them. See render/lights.go.
//
// A light's columns are: its place from the eye and 1, or the way to it and 0; its colour and
// 1 / its range squared; and the plane that gives a spot's strength from a direction.
// Most surfaces have one or two lights, which need no loop.
uniform mat4 punctualLight0;
uniform mat4 punctualLight1;
uniform int morePunctualLightCount;
uniform mat4 morePunctualLights[14];

// The light that one light sends to a point, and the unit vector toward the light.
vec3 punctualIncidence(mat4 source, vec3 pointFromEye, out vec3 toLight) {
    toLight = source[0].xyz - source[0].w * pointFromEye;
    float squared = clamp(dot(toLight, toLight), 1e-8, 1e37), inverseDistance = inversesqrt(squared);
    toLight *= inverseDistance;
    float reach = min(squared * source[1].w, 1.0), spot = clamp(dot(source[2], vec4(toLight, 1.0)), 0.0, 1.0) * inverseDistance;
    return min(source[1].rgb * ((1.0 - reach * reach) * spot * spot), 1e6);
}

// What a surface sends to the eye of one light's light.
vec3 litByPunctualLight(mat4 source, Surface s, vec3 viewDir, vec3 pointFromEye) {
    vec3 toLight, light = punctualIncidence(source, pointFromEye, toLight);
#if defined(PBR)
    return light * microfacets(reflectanceOf(s), s.normal, -viewDir, toLight);
#elif defined(GLOSS)
    return light * (s.albedo * max(dot(s.normal, toLight), 0.0) + highlight(s, reflect(viewDir, s.normal), toLight));
#else
    return light * s.albedo * max(dot(s.normal, toLight), 0.0);
#endif
}

// What the lights add to radiance.
vec3 punctualRadiance(Surface s, vec3 viewDir, vec3 pointFromEye) {
    vec3 sum = litByPunctualLight(punctualLight0, s, viewDir, pointFromEye);
#ifdef SECOND_PUNCTUAL_LIGHT
    sum += litByPunctualLight(punctualLight1, s, viewDir, pointFromEye);
#endif
#ifdef MORE_PUNCTUAL_LIGHTS
    for (int i = 0; i < morePunctualLightCount; i++) {
        sum += litByPunctualLight(morePunctualLights[i], s, viewDir, pointFromEye);
    }
#endif
    return sum;
}
