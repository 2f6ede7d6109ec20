uniform vec3 deep = vec3(0.01, 0.06, 0.09);
uniform float steepness = 0.06;

void surface(inout Surface s) {
    float pixel = length(fwidth(s.world));
    vec2 slope = vec2(0.0);
    for (int i = 0; i < 6; i++) {
        float wavelength = 3.0 * pow(0.6, float(i)), heading = 2.4 * float(i);
        vec3 along = vec3(cos(heading), 0.0, sin(heading));
        float angle = waveAngle(s.world, s.time, along, wavelength, 1.25 * sqrt(wavelength));
        float resolved = max(1.0 - 3.0 * pixel / wavelength, 0.0); // or far waves would sparkle
        slope += along.xz * (steepness * resolved * cos(angle + 2.0 * worldNoise(s.world, 2.0 * wavelength)));
    }
    s.normal = normalize(vec3(-slope.x, 1.0, -slope.y));
    s.albedo = deep;
    s.gloss = 1.0;
}
