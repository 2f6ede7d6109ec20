// A star is a soft spot, wide enough not to twinkle as it crosses pixels.
#include "output.glsl"

noperspective in vec2 fromStar;
flat in vec3 color;

void main() {
    blendColor(vec4(color * max(exp(-0.5 * dot(fromStar, fromStar)) - 0.02, 0.0), 0.0));
}
