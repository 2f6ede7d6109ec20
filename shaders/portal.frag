// A doorway, or a plain colour that is as far away as can be.
#include "depth.glsl"
#include "output.glsl"

uniform bool farthest;
uniform vec3 background; // sRGB
#ifdef FLOAT_TARGET
uniform sampler2D picture; // holds what is seen through the doorways
uniform bool starry;        // the background is a night sky, which takes bloom as any sky does
#endif

noperspective in float inverseDepth;

void main() {
#ifdef LOG_DEPTH
    float depth = logDepth(1.0 / max(inverseDepth, 1e-30));
#else
    float depth = clipFromView[3][2] * inverseDepth - clipFromView[2][2];
#endif
    gl_FragDepth = farthest ? 0.0 : clamp(depth, 0.0, 1.0);
#ifdef FLOAT_TARGET
    writeColor(farthest ? background : texelFetch(picture, ivec2(gl_FragCoord.xy), 0).rgb);
    if (farthest && starry) {
        writeLight(inverseToneMap(background), vec3(0.0));
    }
#else
    writeColor(background);
#endif
}
