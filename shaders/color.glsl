// Colour spaces and tone mapping. Every lit pixel goes through toneMap.

// Cheap fits to the sRGB curves; a software driver pays dearly for pow.
vec3 toLinear(vec3 c) {
    return c * (c * (c * 0.305 + 0.682) + 0.013);
}

// The tone curve, which has a short toe and a long shoulder, and then sRGB.
vec3 toneMap(vec3 light) {
    vec3 x = light * (0.75 + 2.3 * light) / (1.0 + light * (0.8 + 2.2 * light));
    x = min(x, 1.0);
    return 1.138 * sqrt(x) - 0.138 * x;
}
