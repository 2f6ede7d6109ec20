// What stays the same for a whole pass. render/frame.go mirrors this layout.
// Directions are along the root's axes, and colours are linear.
layout(std140) uniform Frame {
    mat4 viewFromRoot;
    mat4 clipFromView;
    mat4 lightFromRoot;  // metres from the centre of the nearest shadow box
    vec4 eye;            // in root space; in a shadow pass, the direction of the sun with w = 0
    vec4 clipPlane;      // in root space
    ivec3 rootCell;      // zero, unless the root is subtracted here
    float pixelAngle;    // the tangent that one pixel spans
    vec3 rootOffset;
    float near;
    vec3 sun;
    float fade;          // 1 / the distance at which all has faded into the sky, or 0
    vec3 up;
    float shadowTexel;   // as a part of a shadow box's width
    vec3 sunColor;
    float shadowScale;   // 1 / the far box's half-width
    vec3 skyAmbient;
    float shadowDepthScale;
    vec3 groundAmbient;
    float nearShadowScale;
    vec3 farShadowOffset;  // from the nearest box's coordinates to the far one's
    vec4 viewport;         // its centre in window pixels, and the tangent that a pixel spans across and up

    // The air that is being drawn in; see drawlist.Atmosphere.
    mat3 airFromRoot;
    vec3 airSun;
    float airHeight;
    vec3 airRows;
    float airTop;
    vec3 airRayleigh;
    float airAerosol;
    vec3 airNight;
    float airAmbient;
    vec2 airSunward;
    vec2 airLimb;
    vec2 airScaleHeights;
    float airExposure;     // takes sunColor to the light on a white matt surface
    float airGlow;         // the same, for what the air scatters
    float airScale;        // radii in a metre
    float skyStrength;
};

// The ray through a point of the window, along the root's axes. Its depth is 1.
vec3 rayThrough(vec2 pixel) {
    return vec3((pixel - viewport.xy) * viewport.zw, -1.0) * mat3(viewFromRoot);
}
