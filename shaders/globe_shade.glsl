// What every globe's fragment shader shares: shadows, air and depth.
#include "globe.glsl"
#include "depth.glsl"
#include "atmosphere.glsl"
#include "shadow.glsl"
#include "output.glsl"
#include "eclipse.glsl"

flat in vec2 depthTerms;

// Writes a premultiplied colour at a depth in metres. What is too faint, past the far plane or
// clipped away is written as nothing, at the least depth: that is cheaper than to discard it.
void emit(vec4 color, float depth) {
    float projected = depthTerms.x / depth - depthTerms.y;
    bool seen = projected >= farthest && max(max(color.r, color.g), max(color.b, color.a)) >= 0.002;
#ifdef CLIP
    seen = seen && dot(clipPlane, vec4(eye.xyz + rayThrough(gl_FragCoord.xy) * depth, 1.0)) >= 0.0;
#endif
#ifdef LOG_DEPTH
    projected = logDepth(depth);
#endif
    blendColor(seen ? color : vec4(0.0));
    gl_FragDepth = seen ? projected : 0.0;
}

// How much of the sun gets past other globes, and past the objects near the camera.
float objectShadow(GlobeHit hit) {
    vec3 unstretched = hit.point + globePole.xyz * ((1.0 / globeShape.z - 1.0) * dot(hit.point, globePole.xyz));
    float sunlit = eclipse(unstretched, globeSun.xyz);
#ifdef SHADOWS
    vec3 posRoot = eye.xyz + rayThrough(gl_FragCoord.xy) * hit.depth;
    sunlit *= sunVisibility((lightFromRoot * vec4(posRoot, 1.0)).xyz, vec3(0.0, 0.0, 0.3));
#endif
    return sunlit;
}

// The air on a ray that rises with the given cosine, over the air straight up: a
// fit to the Chapman function that is exact at both ends.
float airmass(float rise) {
    float level = sqrt(1.5708 / max(globeAir.w, 1e-6));
    return level / (1.0 + (level - 1.0) * rise);
}

// The part of the sun's light that gets down to where the air has the given density.
vec3 daylight(float sunRise, float density) {
    return exp(-globeAir.rgb * (0.3 * density * airmass(max(sunRise, 0.0)))) * smoothstep(-0.16, 0.06, sunRise);
}

struct Air {
    vec3 glow;  // the light that it scatters toward the eye
    vec3 clear; // the part of what is behind that shows through
};

// One scattering in a column of air, lit as it is over one point of the globe.
Air scatter(float column, vec3 over, float density, vec3 viewDir) {
    vec3 clear = exp(-globeAir.rgb * max(column, 0.0));
    float ahead = dot(viewDir, globeSun.xyz);
    float phase = 0.3 + 0.12 * ahead * ahead + 0.012 / (1.03 - ahead);
    return Air(sunColor.g * vec3(0.85, 1.0, 1.25) * daylight(dot(over, globeSun.xyz), density) * (1.0 - clear) * phase, clear);
}

float densityAt(float height) {
    return exp(-max(height, 0.0) / max(globeAir.w, 1e-6));
}

// The air between the eye and the surface.
Air airBefore(GlobeHit hit) {
    float behind = densityAt(globeShape.y) * airmass(abs(hit.viewDir.z));
    return scatter(0.55 * (airmass(hit.facing) - behind), hit.point, 0.3, hit.viewDir);
}

// Writes the surface's colour, as far as it covers the pixel.
void finish(GlobeHit hit, vec3 surface) {
    emit(vec4(surface, 1.0) * (hit.cover * globeShape.w), hit.depth);
}

// finish, for a surface that sends out the given light.
void finishLit(GlobeHit hit, vec3 light) {
#ifdef HAZE
    Air air = airBefore(hit);
    finish(hit, toneMap(light * air.clear + air.glow));
#else
    finish(hit, toneMap(light));
#endif
}

// The light on a surface whose slope has turned its normal.
vec3 lightOn(GlobeHit hit, vec3 normal) {
    float rise = dot(hit.normal, globeSun.xyz);
    float direct = max(dot(normal, globeSun.xyz), 0.0) * clamp(rise * 14.0 + 0.4, 0.0, 1.0) * objectShadow(hit);
    vec3 around = skyAmbient * (0.012 + 0.3 * clamp(rise * 3.0, 0.0, 1.0));
#ifdef HAZE
    return sunColor * daylight(rise, 0.6) * (0.66 * direct + globeAir.rgb * 0.15) + around;
#else
    return sunColor * (0.66 * direct) + around;
#endif
}
