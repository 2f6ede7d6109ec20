// The sun's disc, which is no smaller than a pixel, and its glare in the lens.
#include "frame.glsl"
#include "output.glsl"

uniform float sunReach;
uniform vec3 sunDisc; // the share of sunlight that reaches the eye, times the exposure

in vec3 fromSun;

void main() {
    float squared = dot(fromSun, fromSun), radius = max(0.00465, pixelAngle);
    float disc = clamp(0.5 + (radius * radius - squared) / (2.0 * radius * pixelAngle), 0.0, 1.0);
#ifdef FLOAT_TARGET
    float light = 400.0 * disc; // bloom makes the glare
#else
    float light = 40.0 * disc + max(1.0 - squared / (sunReach * sunReach), 0.0) / (0.25 + squared * (1e4 + 2e7 * squared));
#endif
    float aboveHorizon = step(-airLimb.y, normalize(airSun + fromSun).z);
    blendLight(sunDisc * (light * aboveHorizon), 0.0, 1.0);
}
