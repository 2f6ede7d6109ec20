// Waves on the lakes. The renderer adds the sky's reflection, the sun, shadows and haze.
void surface(inout Surface s) {
    float gust = worldNoise(s.world, 17.0), pixel = length(fwidth(s.world)), wavelength = 11.0, crest = 0.0;
    vec3 slope = vec3(0);
    for (int i = 0; i < 6; i++, wavelength *= 0.56) {
        vec3 way = vec3(sin(2.4 * i), 0, cos(2.4 * i));
        float angle = waveAngle(s.world, s.time, way, wavelength, 1.25 * sqrt(wavelength)) + 4.0 * gust + crest;
        float seen = max(1.0 - 2.5 * pixel / wavelength, 0.0); // waves finer than a pixel would shimmer
        slope += way * cos(angle) * 0.05 * seen;
        crest += sin(angle) * 0.6 * seen;
    }
    s.normal = normalize(s.up - slope * (1.0 + 0.6 * gust) - 0.08 * min(pixel, 1.0) * s.view); // far waves show the sides that face us
    s.albedo *= 0.6 + 0.06 * crest;
    s.gloss = 0.95;
}
