// What a globe's vertex stage hands on. The fragment stage needs two numbers of the
// projection, and with the whole matrix it would have too many inputs for render/software.go.
flat out vec2 depthTerms;

void emitVertex(vec4 position) {
    gl_Position = position;
    depthTerms = vec2(clipFromView[3][2], clipFromView[2][2]);
}
