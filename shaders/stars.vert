// One small triangle for each star. The stars have places in the galaxy, from a
// few light years to many thousands away, so they stream past a camera that leaves.
#include "globe.glsl"
#include "globe_noise.glsl"

uniform float strength;

noperspective out vec2 fromStar; // in widths of its spot
flat out vec3 color;

void main() {
    int star = gl_VertexID / 3, corner = gl_VertexID - 3 * star;
    vec4 a = unitBits(mixBits(mixBits(uvec4(4 * star + ivec4(1, 2, 3, 4)) * primes.x)));
    float rank = (float(star) + 1.0) / 9000.0;

    // The faint and the far crowd toward the galaxy's plane.
    float lightYears = 8.0 * exp2(5.5 * (a.z + 1.0) * (0.5 + 0.5 * sqrt(rank)));
    float rise = a.x * mix(1.0, 0.03 + 0.5 * a.x * a.x, smoothstep(100.0, 3000.0, lightYears));
    vec3 place = lightYears * vec3(sqrt(1.0 - rise * rise) * vec2(cos(3.14159265 * a.y), sin(3.14159265 * a.y)), rise);
    vec3 toward = (place - globeCenter.xyz) / lightYears;
    float flux = min(0.05 * pow(rank, -0.62) / dot(toward, toward), 14.0) * strength;

    vec3 tint = a.w < 0.0 ? mix(vec3(1.0), vec3(0.62, 0.76, 1.0), -a.w) : mix(vec3(1.0), vec3(1.0, 0.72, 0.48), a.w * a.w);
    color = tint * min(pow(flux, 0.62), 1.6);
    float spot = 0.62 + 0.22 * sqrt(flux); // pixels
    fromStar = 2.8 * vec2[](vec2(-1.732, -1.0), vec2(1.732, -1.0), vec2(0.0, 2.0))[corner];

    vec3 inView = normalize(toward) * localFromView;
    vec2 onScreen = (inView.xy / -inView.z + fromStar * spot * viewport.zw) * vec2(clipFromView[0][0], clipFromView[1][1]);
    gl_Position = inView.z < -0.01 && flux > 0.001 ? vec4(onScreen, farthest, 1.0) : vec4(2.0, 2.0, farthest, 1.0);
}
