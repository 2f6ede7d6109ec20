// Copies an image to the window, pixel for pixel.
uniform sampler2D surfaceTexture;
uniform ivec2 topLeft; // in window pixels, whose y runs upward

out vec4 fragment;

void main() {
    fragment = texelFetch(surfaceTexture, (ivec2(gl_FragCoord.xy) - topLeft) * ivec2(1, -1), 0);
}
