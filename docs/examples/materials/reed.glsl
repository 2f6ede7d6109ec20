// Bends a shape in the wind, more the higher up it is. Gusts are fixed to the world, so neighbours sway together.
uniform vec3 wind = vec3(0.4, 0.0, 0.15); // how far the tip leans, in metres

void vertex(inout Vertex v) {
    float height = v.local.y + 0.5;
    float gust = 0.6 + 0.4 * sin(waveAngle(v.world, v.time, wind, 6.0, 2.5)) + 0.5 * worldNoise(v.world, 0.4);
    v.offset = wind * (gust * height * height);
    v.color.rgb *= 0.55 + 0.45 * height;
}
