// A square around the sun, large enough for its glare.
#include "sky.glsl"

uniform float sunReach; // the tangent of its half-width

out vec3 fromSun;

void main() {
    vec3 side = vec3(-airSunward.y, airSunward.x, 0.0);
    vec2 corner = (vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0) * sunReach;
    fromSun = side * corner.x + cross(airSun, side) * corner.y;
    gl_Position = inSky(airSun + fromSun);
}
