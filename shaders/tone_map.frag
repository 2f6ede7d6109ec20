// Turns the scene's samples into the picture; output.glsl says what they hold. Each sample is
// tone-mapped before they are averaged, or one bright sample would fill its pixel and the edge would be jagged.
#include "post.glsl"
#include "color.glsl"

uniform sampler2DMS colorLayer;
uniform sampler2D ambientOcclusion;
uniform sampler2D bloom;
uniform bool throughPortal; // a depth of 1 then marks the samples outside it

out vec4 fragment;

const float bloomStrength = 0.07; // of each level

// The occlusion of a sample on an edge is that of the pixel nearby whose depth is most like its own. Any
// other has its own pixel's. A software driver runs both sides of a branch, but it does leave a loop early.
float occlusionOf(ivec2 pixel, int sampleIndex, bool onEdge) {
    float depth = texelFetch(sceneDepth, pixel, sampleIndex).r + depthBias(), least = 1e30;
    ivec2 best = pixel;
    for (int k = 0; k < (onEdge ? 9 : 0); k++) {
        ivec2 other = clamp(pixel + ivec2((k + 1) % 3, (k / 3 + 1) % 3) - 1, area.xy, area.zw);
        float miss = abs(texelFetch(occluders, other, 0).r - depth);
        best = miss < least ? other : best;
        least = min(miss, least);
    }
    return texelFetch(ambientOcclusion, best, 0).r;
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec3 glare = bloomStrength * texture(bloom, 0.5 * (gl_FragCoord.xy - vec2(corner)) / vec2(textureSize(bloom, 0))).rgb;
    float count = 0.0;
    vec4 first = texelFetch(sceneColor, pixel, 0);
    vec4 shown = vec4(0.0); // linear, and weighted by how much of it shows through the layer
    vec3 layers = vec3(0.0);
    for (int i = 0; i < samples; i++) {
        if (throughPortal && texelFetch(sceneDepth, pixel, i).r == 1.0) {
            continue;
        }
        vec4 scene = texelFetch(sceneColor, pixel, i);
        float occlusion = occlusionOf(pixel, i, scene.a > 0.0 && scene != first), through = 1.0;
#ifdef COLOR_LAYER
        vec4 layer = texelFetch(colorLayer, pixel, i);
        layers += layer.rgb;
        through = 1.0 - layer.a;
        scene /= max(through, 1.0 / 255.0); // the layer has dimmed it as it has everything else
#endif
        vec3 light = min(scene.rgb, 6e4);
        light *= 1.0 - occlusion * clamp(scene.a / (luminance(light) + 1e-9), 0.0, 1.0);
        light += glare * clamp(1.0 + 1.05 * scene.a, 0.0, 1.0); // none on an exact colour, even once that has been rounded
        shown += vec4(toneCurve(light), 1.0) * through;
        count++;
    }
    if (count == 0.0) {
        discard;
    }
    fragment = vec4((layers + toSRGB(shown.rgb / max(shown.a, 1e-9)) * shown.a) / count, 1.0);
}
