// What every globe's fragment shader shares: shadows, air and depth.
#include "globe.glsl"
#include "depth.glsl"
#include "atmosphere.glsl"
#include "shadow.glsl"

out vec4 fragment;

// Gives the fragment a depth in metres, and drops it if that is past the far plane.
void setDepth(float depth) {
    float projected = clipFromView[3][2] / depth - clipFromView[2][2];
#ifdef LOG_DEPTH
    gl_FragDepth = logDepth(depth);
#else
    gl_FragDepth = projected;
#endif
    if (projected < farthest) {
        discard;
    }
#ifdef CLIP
    if (dot(clipPlane, vec4(eye.xyz + rayThrough(gl_FragCoord.xy) * depth, 1.0)) < 0.0) {
        discard;
    }
#endif
}

// How much of the sun gets past the objects near the camera.
float objectShadow(GlobeHit hit) {
#ifdef SHADOWS
    vec3 posRoot = eye.xyz + rayThrough(gl_FragCoord.xy) * hit.depth;
    return sunVisibility((lightFromRoot * vec4(posRoot, 1.0)).xyz, vec3(0.0, 0.0, 0.3));
#else
    return 1.0;
#endif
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

// The air along a ray that misses, to blend over what is behind it.
vec4 halo(vec3 viewDir) {
    float column = densityAt(globeShape.y) * airmass(abs(viewDir.z));
    vec3 lowest = vec3(0.0, 0.0, globeShape.y + 1.0);
    if (viewDir.z < 0.0) {
        lowest = lowest.z * vec3(-viewDir.z * viewDir.xy, dot(viewDir.xy, viewDir.xy));
        column = 2.0 * densityAt(length(lowest) - 1.0) * airmass(0.0) - column;
    }
    Air air = scatter(0.55 * column, normalize(lowest + 1e-12), 0.3 * densityAt(length(lowest) - 1.0), viewDir);
    vec3 seen = toneMap(air.glow);
    return vec4(seen, min(max(1.0 - air.clear.g, seen.b * seen.b * 3.0), 1.0));
}

// Writes the surface's colour where it covers the pixel, and the air's around that.
void finish(GlobeHit hit, vec3 surface, vec4 around) {
    fragment = mix(around, vec4(surface, 1.0), hit.cover) * globeShape.w;
    // The air has the depth of the globe's far side.
    setDepth(hit.cover > 0.0 ? hit.depth : globeShape.x * (globeShape.y + 2.0));
    if (max(fragment.a, fragment.b) < 0.002) {
        discard;
    }
}

// finish, for a surface that sends out the given light.
void finishLit(GlobeHit hit, vec3 light) {
#ifdef HAZE
    Air air = airBefore(hit);
    finish(hit, toneMap(light * air.clear + air.glow), halo(hit.viewDir));
#else
    finish(hit, toneMap(light), vec4(0.0));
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
