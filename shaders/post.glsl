// What the passes after the scene share. They read only the pixels of their own view.
#include "frame.glsl"
#include "depth.glsl"

uniform ivec4 area;  // the view's first and last pixels
uniform ivec2 corner; // the first pixel of its viewport
uniform int samples;

uniform sampler2DMS sceneColor; // see output.glsl
uniform sampler2DMS sceneDepth;
uniform sampler2D occluders;    // see occluders.frag

bool inArea(ivec2 pixel) {
    return pixel == clamp(pixel, area.xy, area.zw);
}

// A multiple of 1/distance, which is linear across a plane; or 0 where nothing can occlude.
float occluderAt(ivec2 pixel) {
    return inArea(pixel) ? texelFetch(occluders, clamp(pixel, area.xy, area.zw), 0).r : 0.0;
}
