// Reads the tables of an atmosphere; see drawlist.Atmosphere. Directions are unit vectors of its local
// space, where +Z is up at the eye, and lengths are in radii. Heights are measured from the eye's, which
// comes from float64, so none is the small difference of two radii.
#include "frame.glsl"

#ifdef HAZE
uniform sampler2D airLightTable;
uniform sampler2D airViewTable;

// As in scene/internal/atmosphere.
const vec2 lightTableSize = vec2(127.0, 41.0), viewTableSize = vec2(64.0, 48.0); // of one block
const float twilight = 0.15;

// Where the light table has a height, and a sun at some cosine from the vertical.
vec2 inLightTable(float height, float sunUp) {
    float rise = sunUp + sqrt(height * (height + 2.0)) / (1.0 + height);
    vec2 at = vec2(0.5 + 0.5 * (1.0 + twilight) * rise / (abs(rise) + twilight), sqrt(height / airTop));
    return (0.5 + min(at, 1.0) * (lightTableSize - 1.0)) / (lightTableSize * vec2(1.0, 2.0));
}

// The sunlight on a white matt surface that faces the sun.
vec3 sunlightAt(vec2 inTable) {
    return sunColor * airExposure * textureLod(airLightTable, inTable, 0.0).rgb;
}

// The sky's light on a white matt surface that faces up.
vec3 skylightAt(vec2 inTable) {
    return sunColor * (airGlow * airAmbient) * textureLod(airLightTable, inTable + vec2(0.0, 0.5), 0.0).rgb;
}

// A direction's column in the view table, and its row from the horizon, which is negative below it.
vec2 inViewTable(vec3 direction) {
    float aside = length(direction.xy) + 1e-12;
#ifdef FLAT_AIR
    float s = direction.z / (1.0 + aside);
#else
    float s = (aside * airLimb.y + direction.z * airLimb.x) / max(1.0 + aside * airLimb.x - direction.z * airLimb.y, 1e-6);
#endif
    vec2 squares = vec2(0.5 - 0.5 * dot(direction.xy, airSunward) / aside, s / (s < 0.0 ? -airRows.x : airRows.y + airRows.z * s));
    vec2 at = 0.5 + sqrt(clamp(squares, 0.0, 1.0)) * (viewTableSize - 1.0);
    return vec2(at.x, s < 0.0 ? -at.y : at.y);
}

vec4 readViewTable(vec2 at, float block) {
    vec4 texel = textureLod(airViewTable, (at + vec2(0.0, block * viewTableSize.y)) / (viewTableSize * vec2(1.0, 3.0)), 0.0);
    const float airglow = 0.15; // the part of the night's light that thick air shines with
    return vec4(sunColor * airGlow * texel.rgb + airNight * (airglow * texel.a), texel.a);
}

// The colour that a far thing fades to.
vec3 hazeColor(vec3 direction) {
    return readViewTable(inViewTable(direction), 1.0).rgb;
}

// The light of the sky and, in alpha, how much it hides of what is beyond.
vec4 skyAt(vec3 direction) {
    vec2 at = inViewTable(direction);
#ifdef FLAT_AIR
    // Where there is no ground, a pale image of the low sky stands in for it. Straight down, all headings are alike.
    float down = max(-at.y - 0.5, 0.0) / viewTableSize.y;
    down *= 2.0 - down;
    vec4 sky = readViewTable(vec2(mix(at.x, 0.7 * viewTableSize.x, down * down), max(at.y, 0.5 + 20.0 * down)), 2.0);
    return vec4(sky.rgb, at.y < 0.0 ? 1.0 : sky.a) * skyStrength;
#else
    return readViewTable(vec2(at.x, max(at.y, 0.5)), 2.0) * skyStrength;
#endif
}

// Takes the lengths of air at the ground's density that match a path, for the molecules and for the haze.
vec3 opticalDepth(vec2 columns) {
    columns = max(columns, 0.0);
    return airRayleigh * columns.x + airAerosol * columns.y;
}

// exp(-depth), to within 0.025. A software driver pays dearly for the real one.
vec3 transmittance(vec3 depth) {
    return 1.0 / (1.0 + depth * (1.0 + depth * (0.45 + 0.27 * depth)));
}

// The columns from a point out to space, as parts of the density there, for a ray that rises with some cosine. This is
// the Chapman function, by Ren and MacKenzie's fit to the scaled complementary error function.
vec2 chapman(float rise) {
    vec2 level = sqrt(1.5707963 / airScaleHeights), x = abs(rise) * level;
    return airScaleHeights * level * 2.911 / (1.911 * x + sqrt(x * x + 2.911 * 2.911));
}

#ifdef FLAT_AIR
vec2 columnsTo(vec3 direction, float distance) {
    float end = max(airHeight + distance * direction.z, 0.0);
    vec2 rise = max(abs(end - airHeight) / airScaleHeights, 0.004);
    return distance * exp(-min(end, airHeight) / airScaleHeights) * (1.0 - exp(-rise)) / rise;
}
#else
// The height of the point that is some way along a ray.
float heightAlong(vec3 direction, float distance) {
    float radius = 1.0 + airHeight, along = radius * direction.z + distance;
    // Both are the square of its radius, less 1. The first is exact near the ground, and the second from afar.
    float power = airHeight < 1.0 ? airHeight * (airHeight + 2.0) + distance * (along + radius * direction.z)
                                  : radius * radius * dot(direction.xy, direction.xy) + along * along - 1.0;
    return power / (1.0 + sqrt(max(1.0 + power, 0.0)));
}

vec2 columnsTo(vec3 direction, float distance) {
    float nearest = -(1.0 + airHeight) * direction.z, lowest = heightAlong(direction, nearest);
    // What lies under the level of the ground is seen through air like that at the eye.
    bool lands = nearest > 0.0 && lowest < 0.0;
    float above = lands ? min(airHeight * (airHeight + 2.0) / (nearest + sqrt(abs(lowest * (lowest + 2.0)))), distance) : distance;
    float end = max(heightAlong(direction, above), 0.0);
    vec2 here = exp(-airHeight / airScaleHeights), fromEye = here * chapman(direction.z);
    vec2 fromEnd = exp(-end / airScaleHeights) * chapman((above - nearest) / (1.0 + end));
    vec2 across = 2.0 * exp(-max(lowest, 0.0) / airScaleHeights) * chapman(0.0);
    vec2 columns = nearest <= 0.0 ? fromEye - fromEnd : lands || above < nearest ? fromEnd - fromEye : across - fromEye - fromEnd;
    return columns + here * (distance - above);
}
#endif

// From here on, directions are along the root's axes, and distances are in metres.

vec3 inAir(vec3 viewDir) {
#ifdef FLAT_AIR
    return airFromRoot * viewDir;
#else
    return normalize(airFromRoot * viewDir + 1e-18);
#endif
}

float inRadii(vec3 viewDir, float distance) {
    return min(length(airFromRoot * viewDir) * distance * airScale, 1e6);
}

// The mean optical depth for each metre between the eye and a point. It varies slowly, so a vertex can hand it on.
vec3 extinctionTo(vec3 viewDir, float distance) {
    distance = max(distance, 1e-5 / airScale); // any shorter path is lost in rounding
    return opticalDepth(columnsTo(inAir(viewDir), inRadii(viewDir, distance))) / distance;
}

// The colour of the haze in front of a surface and, in alpha, how much of the surface is left where the world fades out.
vec4 fogAt(vec3 viewDir, float distance) {
    vec3 direction = inAir(viewDir);
#ifdef FADE
    float faded = smoothstep(0.76, 1.0, distance * length(direction.xy) * fade);
    return vec4(mix(hazeColor(direction), skyAt(direction).rgb, faded), 1.0 - faded);
#else
    return vec4(hazeColor(direction), 1.0);
#endif
}
#endif
