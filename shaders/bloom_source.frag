// The light that is too bright for the display, at half the size of the view.
#include "post.glsl"

out vec4 fragment;

const float threshold = 1.2; // where the glare starts, slowly
const float brightest = 400.0; // so that one sample of a highlight cannot flood the picture

vec3 excess(vec4 scene) {
    vec3 light = min(scene.rgb, 6e4);
    float peak = max(max(light.r, light.g), light.b), over = max(peak - threshold, 0.0);
    over *= over / (over + threshold);
    return scene.a < 0.0 ? vec3(0.0) : light * (over / (1.0 + over / brightest) / max(peak, threshold));
}

void main() {
    vec3 sum = vec3(0.0);
    for (int k = 0; k < 4; k++) {
        ivec2 pixel = corner + 2 * ivec2(gl_FragCoord.xy) + ivec2(k & 1, k >> 1);
        for (int i = 0; i < samples && inArea(pixel); i++) {
            sum += excess(texelFetch(sceneColor, pixel, i));
        }
    }
    fragment = vec4(sum / float(4 * samples), 0.0);
}
