uniform float k;

void surface(inout Surface s) {}
