uniform vec3 tint;

void surface(inout Surface s) {
    s.albedo = tint;
}
