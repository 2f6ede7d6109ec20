// Averages the occlusion over four pixels of one surface, along a row or a column.
#include "post.glsl"

uniform sampler2D ambientOcclusion;
uniform ivec2 along;

out float occlusion;

const float steepest = 6.0; // the largest change of slope that still counts as one surface

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    float center = occluderAt(pixel);
    float before = center - occluderAt(pixel - along), after = occluderAt(pixel + along) - center;
    float slope = abs(before) < abs(after) ? before : after;
    vec2 sum = vec2(texelFetch(ambientOcclusion, pixel, 0).r, 1.0);
    for (int i = 0; i < 4; i++) {
        int offset = i < 2 ? i - 2 : i - 1;
        ivec2 other = pixel + offset * along;
        float miss = abs(occluderAt(other) - center - slope * float(offset)) / (center * pixelAngle * steepest * abs(float(offset)) + 1e-37);
        sum += vec2(texelFetch(ambientOcclusion, clamp(other, area.xy, area.zw), 0).r, 1.0) * (clamp(2.0 - miss, 0.0, 1.0) / abs(float(offset)));
    }
    occlusion = sum.x / sum.y;
}
