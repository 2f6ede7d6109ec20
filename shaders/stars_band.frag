#include "output.glsl"

uniform sampler2D surfaceTexture;
uniform float strength;

in vec2 uv;

void main() {
    blendColor(vec4(texture(surfaceTexture, uv).rgb * (0.5 * strength), 0.0));
    gl_FragDepth = 0.0;
}
