#include "light.glsl"

out vec4 fragment;

void main() {
    vec3 toward = normalize(rayThrough(gl_FragCoord.xy));
    float fromSun = 1.0 - dot(toward, sun);
    float disc = clamp((6e-5 - fromSun) * 6e4, 0.0, 1.0);
    vec3 light = skyColor(toward) + sunColor * (8.0 * disc + 0.6 / (1.0 + 900.0 * fromSun));
    fragment = vec4(develop(light), 1.0);
}
