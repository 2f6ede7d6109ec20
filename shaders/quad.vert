// Soft quads that face the camera: particles, trails and guide lines.
#include "place.glsl"

uniform bool inViewSpace;

layout(location = 0) in vec3 cornerPosition;
layout(location = 1) in vec3 cornerSpread;
layout(location = 2) in vec2 cornerEdge;
layout(location = 3) in vec4 cornerColor;

noperspective out vec2 edge;
out vec4 color;

void main() {
    vec4 posView = inViewSpace ? vec4(cornerPosition, 1.0) : toView(cornerPosition);
    posView.xyz += cornerSpread;
    gl_Position = clipFromView * posView;
#ifdef CLIP
    gl_ClipDistance[0] = inViewSpace ? 1.0 : dot(clipPlane, vec4(cornerPosition, 1.0));
#endif
    edge = cornerEdge;
    color = cornerColor;
}
