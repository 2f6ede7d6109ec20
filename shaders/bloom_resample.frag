// Halves or doubles one level of the bloom, with four filtered taps.
uniform sampler2D bloom;
uniform vec2 scaleAndSpread; // texels for each pixel, and from the centre to each tap

out vec4 fragment;

void main() {
    vec2 texel = 1.0 / vec2(textureSize(bloom, 0));
    vec2 center = gl_FragCoord.xy * scaleAndSpread.x * texel, a = scaleAndSpread.y * texel, b = vec2(a.x, -a.y);
    fragment = 0.25 * (texture(bloom, center + a) + texture(bloom, center - a) + texture(bloom, center + b) + texture(bloom, center - b));
}
