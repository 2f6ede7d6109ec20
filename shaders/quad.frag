#include "depth.glsl"
#include "output.glsl"

noperspective in vec2 edge;
in vec4 color; // premultiplied

void main() {
    float cover = max(1.0 - dot(edge, edge), 0.0);
    blendColor(color * (cover * cover));
    writeDepth(1.0 / gl_FragCoord.w);
}
