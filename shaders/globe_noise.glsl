// Patterns on lattices that repeat after 256 cells. Each level's phase comes from
// float64, so a pattern is fixed to its globe at every scale.

const float coarsest = 1.5, levelRatio = 2.4; // as in scene/globe_list.go

uvec4 mixBits(uvec4 h) {
    h = (h ^ (h >> 15)) * 0x2c1b3c6du;
    return h ^ (h >> 13);
}

vec4 unitBits(uvec4 h) {
    return vec4(ivec4(h >> 8)) * (2.0 / 16777216.0) - 1.0;
}

const uvec3 primes = uvec3(0x9e3779b1u, 0x85ebca6bu, 0xc2b2ae35u);

// Four numbers from 0 to 1 for a cell.
vec4 random4(vec3 cell) {
    uvec3 c = uvec3(ivec3(cell) & 255) * primes;
    return unpackUnorm4x8(mixBits(mixBits(uvec4(c.x ^ c.y ^ c.z))).x);
}

// Smooth noise from -1 to 1 in w, and its gradient.
vec4 noise(vec3 p) {
    vec3 cell = floor(p), f = p - cell;
    uvec3 a = uvec3(ivec3(cell) & 255) * primes, b = uvec3((ivec3(cell) + 1) & 255) * primes;
    uvec4 face = uvec4(a.x, b.x, a.x, b.x) ^ uvec4(a.y, a.y, b.y, b.y);
    vec4 low = unitBits(mixBits(face ^ a.z)), rise = unitBits(mixBits(face ^ b.z)) - low;
    vec3 s = f * f * (3.0 - 2.0 * f);
    vec4 middle = low + rise * s.z;
    vec2 rows = mix(middle.xy, middle.zw, s.y), rises = mix(rise.xy, rise.zw, s.y);
    vec3 slope = vec3(rows.y - rows.x, mix(middle.z - middle.x, middle.w - middle.y, s.x), mix(rises.x, rises.y, s.x));
    return vec4(slope * 6.0 * f * (1.0 - f), mix(rows.x, rows.y, s.x));
}

// Several levels of noise, for what is painted once and never seen from close by.
float fractal(vec3 p, int count, float gain) {
    const mat3 turn = mat3(0.0, 0.8, 0.6, -0.8, 0.36, -0.48, -0.6, -0.48, 0.64);
    float sum = 0.0, weight = 0.6;
    for (int i = 0; i < count; i++) {
        sum += weight * noise(p).w;
        p = turn * p * 2.07 + 3.7;
        weight *= gain;
    }
    return sum;
}
