// Eye-dome lighting: black, as opaque as the pixel lies behind those around it.
#include "frame.glsl"
#include "output.glsl"

uniform sampler2D surfaceTexture; // the depth buffer
uniform vec4 area;                // its first and last pixels that belong to this view
uniform vec2 radiusAndBias;       // in pixels; and what the far plane takes off each depth

const float strength = 0.35, darkest = 0.3;

float depthAt(vec2 offset) {
    return texelFetch(surfaceTexture, ivec2(clamp(gl_FragCoord.xy + offset * radiusAndBias.x, area.xy, area.zw)), 0).r;
}

// How much nearer four depths are than one, as parts of its distance. A depth of 1 masks what is outside a portal.
vec4 nearer(vec4 depths, float depth) {
#if defined(LOG_DEPTH) && !defined(FLOAT_TARGET)
    vec4 ratio = (depths - depth) * (110.0 * log(2.0)); // see depth.glsl
#else
    vec4 ratio = (depths - depth) / (depths + radiusAndBias.y + 1e-37);
#endif
    return max(ratio, 0.0) * vec4(lessThan(depths, vec4(1.0)));
}

void main() {
    float depth = depthAt(vec2(0.0));
    vec4 sides = vec4(depthAt(vec2(1, 0)), depthAt(vec2(-1, 0)), depthAt(vec2(0, 1)), depthAt(vec2(0, -1)));
    vec4 corners = vec4(depthAt(vec2(1, 1)), depthAt(vec2(-1, 1)), depthAt(vec2(1, -1)), depthAt(vec2(-1, -1)));
    // A slope, which is the same at any distance and in a picture of any size.
    float slope = dot(nearer(sides, depth) + nearer(corners, depth) * sqrt(0.5), vec4(0.125)) / (radiusAndBias.x * pixelAngle);
    // With several samples to a pixel, the one that was copied may lie beside the object.
    blendColor(vec4(0.0, 0.0, 0.0, depth > 0.0 ? (1.0 - darkest) * (1.0 - exp(-strength * slope)) : 0.0));
}
