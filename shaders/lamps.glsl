// Point, spot and directional lights, as glTF defines them. See render/lamps.go.
uniform int lampCount;
// Three for each: its place from the eye and 1, or the way to it and 0; its colour and
// 1 / its range squared; and the plane that gives a spot's strength from a direction.
uniform vec4 lamps[48];

// The light that one lamp sends to a point, and the unit vector toward the lamp.
vec3 lampLight(int lamp, vec3 pointFromEye, out vec3 toLamp) {
    vec4 place = lamps[3 * lamp], color = lamps[3 * lamp + 1], cone = lamps[3 * lamp + 2];
    toLamp = place.xyz - place.w * pointFromEye;
    float squared = clamp(dot(toLamp, toLamp), 1e-8, 1e37);
    toLamp *= inversesqrt(squared);
    float reach = min(squared * color.w, 1.0), spot = clamp(dot(cone, vec4(toLamp, 1.0)), 0.0, 1.0);
    return min(color.rgb * ((1.0 - reach * reach) * spot * spot / squared), 1e6);
}

// The light of all lamps on a matt surface.
vec3 lampIrradiance(vec3 normal, vec3 pointFromEye) {
    vec3 sum = vec3(0.0), toLamp;
    for (int i = 0; i < lampCount; i++) {
        vec3 light = lampLight(i, pointFromEye, toLamp);
        sum += light * max(dot(normal, toLamp), 0.0);
    }
    return sum;
}
