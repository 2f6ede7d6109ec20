// Colour spaces and the tone curve. Shaders write their pixels through output.glsl.

#ifdef FAST_SRGB
// Fits to the sRGB curves, for low quality on a software driver, which pays dearly for pow. The second is up to 6.3/255 off.
vec3 toLinear(vec3 c) {
    return c * (c * (c * 0.305 + 0.682) + 0.013);
}

vec3 toSRGB(vec3 x) {
    return 1.138 * sqrt(x) - 0.138 * x;
}
#else
vec3 toLinear(vec3 c) {
    return mix(c / 12.92, pow(max((c + 0.055) / 1.055, 0.0), vec3(2.4)), greaterThan(c, vec3(0.04045)));
}

vec3 toSRGB(vec3 x) {
    return mix(12.92 * x, 1.055 * pow(max(x, 0.0), vec3(1.0 / 2.4)) - 0.055, greaterThan(x, vec3(0.0031308)));
}
#endif

// From light to the linear values of the display. It has a short toe and a long shoulder, and reaches white at 3.42.
vec3 toneCurve(vec3 light) {
    return min(light * (0.75 + 2.3 * light) / (1.0 + light * (0.8 + 2.2 * light)), 1.0);
}

vec3 toneMap(vec3 light) {
    return toSRGB(toneCurve(light));
}

// The light that toneMap turns into an sRGB colour.
vec3 inverseToneMap(vec3 color) {
    vec3 x = toLinear(clamp(color, 0.0, 1.0)), a = 2.3 - 2.2 * x, b = 0.75 - 0.8 * x;
    return 2.0 * x / (b + sqrt(b * b + 4.0 * a * x));
}

float luminance(vec3 light) {
    return dot(light, vec3(0.2126, 0.7152, 0.0722));
}
