// Gives ribbons, lines and points their width on the screen.
#include "varyings.glsl"
#include "vertex.glsl"

uniform vec2 primitiveWidth; // the least in pixels, and in metres

#ifdef WIDE_LINE
layout(location = 4) in vec4 meshToOtherEnd; // see render/lines.go
#endif

// Scales a vector of any length to one whose square cannot overflow.
vec3 shortened(vec3 v) {
    return v / (max(max(abs(v.x), abs(v.y)), abs(v.z)) + 1e-30);
}

vec3 widen(vec3 posView, Placement p, Vertex v) {
#if defined(RIBBON)
    vec3 side = cross(mat3(viewFromRoot) * (p.axes * v.normal), shortened(posView));
    float halfWidth = 0.5 * max(primitiveWidth.y, primitiveWidth.x * pixelAngle * abs(posView.z));
    posView += side * (halfWidth * inversesqrt(dot(side, side) + 1e-20));
    posView *= 0.998; // or one that lies on the ground would sink into it
#elif defined(WIDE_LINE)
    vec3 along = mat3(viewFromRoot) * (p.axes * meshToOtherEnd.xyz);
    vec2 side = cross(shortened(along), shortened(posView)).xy * meshToOtherEnd.w;
    // An end behind the eye is brought in front of it, or the quad would be twisted.
    float front = -0.5 * near;
    if (posView.z > front && posView.z + along.z < front) {
        posView = vec3(posView.xy + along.xy * ((front - posView.z) / along.z), front);
    }
    posView.xy += side * (0.5 * primitiveWidth.x * pixelAngle * posView.z * inversesqrt(dot(side, side) + 1e-30));
#elif defined(POINTS)
    pointPixels = max(primitiveWidth.x, primitiveWidth.y / (pixelAngle * abs(posView.z) + 1e-30));
    gl_PointSize = pointPixels;
#endif
    return posView;
}
