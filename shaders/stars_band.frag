uniform sampler2D surfaceTexture;
uniform float strength;

in vec2 uv;

out vec4 fragment;

void main() {
    fragment = vec4(texture(surfaceTexture, uv).rgb * (0.5 * strength), 0.0);
    gl_FragDepth = 0.0;
}
