// Point, spot and directional lights, as glTF defines them. See render/lamps.go.
//
// A lamp's columns are: its place from the eye and 1, or the way to it and 0; its colour and
// 1 / its range squared; and the plane that gives a spot's strength from a direction.
// Most surfaces have one or two lamps, which need no loop.
uniform mat4 firstLamp;
uniform mat4 secondLamp;
uniform int moreLampCount;
uniform mat4 moreLamps[14];

// The light that one lamp sends to a point, and the unit vector toward the lamp.
vec3 lampLight(mat4 lamp, vec3 pointFromEye, out vec3 toLamp) {
    toLamp = lamp[0].xyz - lamp[0].w * pointFromEye;
    float squared = clamp(dot(toLamp, toLamp), 1e-8, 1e37), inverseDistance = inversesqrt(squared);
    toLamp *= inverseDistance;
    float reach = min(squared * lamp[1].w, 1.0), spot = clamp(dot(lamp[2], vec4(toLamp, 1.0)), 0.0, 1.0) * inverseDistance;
    return min(lamp[1].rgb * ((1.0 - reach * reach) * spot * spot), 1e6);
}

// What a surface sends to the eye of one lamp's light.
vec3 litByLamp(mat4 lamp, Surface s, vec3 viewDir, vec3 pointFromEye) {
    vec3 toLamp, light = lampLight(lamp, pointFromEye, toLamp);
#if defined(PBR)
    return light * microfacets(reflectanceOf(s), s.normal, -viewDir, toLamp);
#elif defined(GLOSS)
    return light * (s.albedo * max(dot(s.normal, toLamp), 0.0) + highlight(s, reflect(viewDir, s.normal), toLamp));
#else
    return light * s.albedo * max(dot(s.normal, toLamp), 0.0);
#endif
}

// What the lamps add to radiance.
vec3 lampRadiance(Surface s, vec3 viewDir, vec3 pointFromEye) {
    vec3 sum = litByLamp(firstLamp, s, viewDir, pointFromEye);
#ifdef SECOND_LAMP
    sum += litByLamp(secondLamp, s, viewDir, pointFromEye);
#endif
#ifdef MORE_LAMPS
    for (int i = 0; i < moreLampCount; i++) {
        sum += litByLamp(moreLamps[i], s, viewDir, pointFromEye);
    }
#endif
    return sum;
}
