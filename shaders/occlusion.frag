// Ground-truth ambient occlusion (Jimenez and others, 2016). Each pixel cuts its hemisphere with two planes through
// the eye, finds the horizons in each, and integrates the cosine-weighted light that they hide.
//
// Lengths are in units of the pixel's own depth, so a mountain range is treated as a bolt is, and nothing depends
// on the root. A block of 4x4 pixels shares out 32 planes, and occlusion_blur.frag averages just one such block.
#include "post.glsl"

uniform float radius; // pixels

out float occlusion;

const int steps = 6;
const float halfPi = 1.5707963;
const float leastSine = 0.06; // the facets of a curved surface do not occlude one another
const float depthError = 1e-5; // as a part of the depth

vec3 viewRay(ivec2 pixel) {
    return vec3((vec2(pixel) + 0.5 - viewport.xy) * viewport.zw, -1.0);
}

// The change of 1/depth over one step, on the side where the surface runs straighter.
float slope(ivec2 pixel, ivec2 along, float center) {
    float before = occluderAt(pixel - along), after = occluderAt(pixel + along);
    float bendBefore = abs(2.0 * before - occluderAt(pixel - 2 * along) - center);
    float bendAfter = abs(2.0 * after - occluderAt(pixel + 2 * along) - center);
    return (bendBefore < bendAfter ? center - before : after - center) / center;
}

// The cosine of the angle from the eye to the horizon, on one side of a pixel. Level is that of the tangent plane.
float horizonCosine(ivec2 pixel, float center, vec3 normal, vec2 heading, float first, float level) {
    vec3 ray = viewRay(pixel), toEye = -normalize(ray);
    float highest = level, reach = radius * pixelAngle;
    for (int i = 0; i < steps; i++) {
        float part = (float(i) + first) / float(steps);
        ivec2 other = pixel + ivec2(round(heading * (1.0 + radius * part * part)));
        vec3 toOther = viewRay(other) * (center / max(occluderAt(other), 1e-6 * center)) - ray;
        float distance = length(toOther);
        toOther /= distance;
        float weight = smoothstep(leastSine, 2.0 * leastSine, dot(toOther, normal)) * (1.0 - smoothstep(0.4, 1.0, distance / reach));
        highest = max(highest, mix(level, dot(toOther, toEye), weight));
    }
    return min(highest, 1.0);
}

// The cosine-weighted light between the eye and an angle h, in a plane where the normal is at the angle n.
float lightUpTo(float h, float n) {
    return 0.25 * (cos(n) + 2.0 * h * sin(n) - cos(2.0 * h - n));
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    float center = occluderAt(pixel);
    occlusion = 0.0;
    if (center == 0.0) {
        return;
    }
    vec3 ray = viewRay(pixel), toEye = -normalize(ray);
    vec2 gradient = vec2(slope(pixel, ivec2(1, 0), center), slope(pixel, ivec2(0, 1), center)) / viewport.zw;
    vec3 normal = normalize(vec3(-gradient, 1.0 - dot(gradient, ray.xy)));

    ivec2 cell = (pixel - corner) & 3;
    int turn = 4 * ((cell.x + cell.y) & 3) + cell.x, phase = 4 * ((cell.y - cell.x) & 3) + ((cell.y + 2 * (cell.x >> 1)) & 3);
    float angle = halfPi * (float(turn) + 0.5) / 16.0;
    vec2 heading = vec2(cos(angle), sin(angle));
    float hidden = 0.0;
    for (int side = 0; side < 4; side++) {
        vec3 across = normalize(vec3(heading, 0.0) - toEye * dot(heading, toEye.xy));
        vec2 inPlane = vec2(dot(normal, across), max(dot(normal, toEye), 1e-6));
        float n = atan(inPlane.x, inPlane.y), level = -sin(n);
        float horizon = horizonCosine(pixel, center, normal, heading, (float((phase + 4 * side) & 15) + 0.5) / 16.0, level);
        hidden += horizon > level ? length(inPlane) * (lightUpTo(n + halfPi, n) - lightUpTo(acos(horizon), n)) : 0.0;
        heading = vec2(-heading.y, heading.x);
    }
    // Through a long enough lens, the depths of neighbours differ by little more than their rounding.
    occlusion = 0.5 * hidden * smoothstep(2.0 * depthError, 8.0 * depthError, pixelAngle);
}
