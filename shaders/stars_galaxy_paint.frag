// Paints the galaxy's disc as it is seen from its north, out to 60,000 light years.
#include "globe_noise.glsl"

uniform vec2 size;

out vec4 fragment;

// A driver's cosine may stray past -1, and the power of a negative number is NaN.
float crest(float cosine, float sharpness) {
    return pow(max(0.5 + 0.5 * cosine, 0.0), sharpness);
}

void main() {
    vec2 p = gl_FragCoord.xy / size * 2.0 - 1.0;
    float r = length(p), wind = 3.4 * log(r + 0.06);
    vec2 unwound = mat2(cos(0.3 * wind), -sin(0.3 * wind), sin(0.3 * wind), cos(0.3 * wind)) * p;
    float clouds = fractal(vec3(unwound * 9.0, 0.5), 6, 0.66), dust = fractal(vec3(unwound * 15.0, 9.5), 6, 0.7);

    // Two great arms and two lesser ones, each with dust along its inner edge.
    float phase = 2.0 * (atan(p.y, p.x) - wind) + 0.9 * clouds * r + 0.3 * clouds + 1.2;
    float arms = crest(cos(phase), 3.0) + 0.55 * crest(-cos(phase), 5.0) * smoothstep(0.15, 0.4, r);
    float lanes = crest(cos(2.0 * phase - 1.7 + 1.6 * dust), 3.0);
    float young = smoothstep(0.06, 0.25, r) * exp(-2.3 * r);

    vec3 light = mix(vec3(1.0, 0.78, 0.52), vec3(0.6, 0.66, 0.9), smoothstep(0.05, 0.5, r)) * 1.1 * exp(-5.0 * r) * (1.0 + 0.25 * clouds);
    light += vec3(0.5, 0.68, 1.0) * young * (0.1 + 1.25 * arms) * max(1.0 + 0.9 * clouds, 0.0);
    light *= exp(-vec3(1.0, 1.35, 1.75) * (1.2 * lanes + 0.35) * smoothstep(-0.35, 0.6, dust) * smoothstep(0.03, 0.14, r));
    float knots = fractal(vec3(p * 70.0, 3.5), 2, 0.7);
    light += vec3(1.0, 0.3, 0.5) * young * arms * 2.0 * smoothstep(0.5, 0.9, knots + 0.3 * clouds);
    vec4 grain = random4(vec3(gl_FragCoord.xy, floor(gl_FragCoord.x / 256.0) + 16.0 * floor(gl_FragCoord.y / 256.0)));
    light *= 0.88 + 0.24 * grain.x + 1.3 * step(0.985, grain.y) * grain.z * smoothstep(0.1, 0.4, r);
    fragment = vec4((1.0 - exp(-1.3 * light)) * (1.0 - smoothstep(0.7, 1.0, r)), 1.0);
}
