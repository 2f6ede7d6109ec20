// A star is a soft spot, wide enough not to twinkle as it crosses pixels.
noperspective in vec2 fromStar;
flat in vec3 color;

out vec4 fragment;

void main() {
    fragment = vec4(color * max(exp(-0.5 * dot(fromStar, fromStar)) - 0.02, 0.0), 0.0);
}
