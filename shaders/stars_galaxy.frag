// The galaxy from outside: a painted disc, and the glow of the bulge that stands out of it.
#include "globe.glsl"
#include "output.glsl"

uniform sampler2D surfaceTexture;
uniform float strength;

const float radius = 60000.0; // light years
const vec3 center = vec3(26000.0, 0.0, 0.0);

void main() {
    vec3 from = (globeCenter.xyz - center) / radius, ray = normalize(localRay(gl_FragCoord.xy));
    float descent = from.z < 0.0 ? ray.z : -ray.z;
    vec2 at = from.xy + ray.xy * (max(abs(from.z), 0.01) / max(descent, 1e-4));
    vec3 light = texture(surfaceTexture, 0.5 + 0.5 * clamp(at, -1.0, 1.0)).rgb * smoothstep(0.0, 0.03, descent);

    const vec3 squash = vec3(11.0, 15.0, 20.0);
    vec3 along = normalize(ray * squash), start = from * squash;
    float miss = length(start + along * max(-dot(start, along), 0.0));
    vec3 bulge = vec3(1.0, 0.84, 0.62) * (1.1 * exp(-1.5 * miss) + 0.1 * exp(-0.3 * miss));
    blendColor(vec4((light + (1.0 - light) * (1.0 - exp(-1.4 * bulge))) * strength, 0.0));
}
