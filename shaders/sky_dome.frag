#include "output.glsl"

in vec3 light;

void main() {
    writeLight(light, vec3(0.0));
}
