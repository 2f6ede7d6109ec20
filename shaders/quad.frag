#include "depth.glsl"

noperspective in vec2 edge;
in vec4 color; // premultiplied

out vec4 fragment;

void main() {
    float cover = max(1.0 - dot(edge, edge), 0.0);
    fragment = color * (cover * cover);
    writeDepth(1.0 / gl_FragCoord.w);
}
