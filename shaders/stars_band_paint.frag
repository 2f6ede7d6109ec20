// Paints the Milky Way as it is seen from the Sun, at twice its brightness.
#include "globe_noise.glsl"

uniform vec2 size;

out vec4 fragment;

void main() {
    vec2 uv = gl_FragCoord.xy / size;
    float turn = 6.2831853 * (uv.x - 0.5), rise = 0.6 * (2.0 * uv.y - 1.0);
    vec3 p = vec3(cos(turn), sin(turn), rise * 1.5);
    float inward = exp(-0.6 * turn * turn);
    float clouds = fractal(p * 5.0, 6, 0.62), dust = fractal(p * 7.0 + 20.0 + 0.5 * clouds, 6, 0.66);

    float disc = exp(-pow(abs(rise + 0.03 * clouds) / (0.1 + 0.06 * inward), 1.4)) * (0.2 + 0.3 * inward) * (1.0 + 0.55 * clouds);
    float bulge = exp(-length(vec2(turn / 0.26, rise / 0.15))) * (1.0 + 0.3 * clouds);
    vec3 light = mix(vec3(0.62, 0.72, 1.0), vec3(0.95, 0.88, 0.88), inward) * disc + vec3(1.0, 0.78, 0.52) * bulge * 0.9;
    float lane = exp(-pow(abs(rise - 0.02 * sin(3.0 * turn) + 0.06 * dust) / 0.06, 1.5)) * (0.5 + inward) * smoothstep(-0.5, 0.6, dust);
    light *= exp(-vec3(1.5, 1.9, 2.3) * lane);
    light += vec3(0.3, 0.06, 0.12) * disc * smoothstep(0.55, 0.9, noise(p * 19.0).w + 0.3 * clouds - 0.15);
    float grain = random4(vec3(gl_FragCoord.xy, floor(gl_FragCoord.x / 256.0) + 16.0 * floor(gl_FragCoord.y / 256.0))).x;
    fragment = vec4(light * (0.88 + 0.24 * grain) * (1.0 - smoothstep(0.35, 0.6, abs(rise))), 1.0);
}
