// Probes draw nothing, but some drivers, such as that of macOS, link no program without a fragment stage.
out vec4 fragment;

void main() {
    fragment = vec4(0.0);
}
