// The depth of what can occlude ambient light, from one sample of each pixel. An exact colour cannot:
// it is a guide, a marker or the view through a doorway.
#include "post.glsl"

out float occluder;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    float depth = texelFetch(sceneDepth, pixel, 0).r;
    occluder = depth > 0.0 && depth < 1.0 && texelFetch(sceneColor, pixel, 0).a >= 0.0 ? depth + depthBias() : 0.0;
}
