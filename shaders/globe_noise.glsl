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

// A point of a lattice. Several noises can share one.
struct Cell {
    ivec3 index;
    vec3 blend, slope; // the smooth step across the cell, and its derivative
};

Cell cellAt(vec3 p) {
    vec3 corner = floor(p), f = p - corner;
    return Cell(ivec3(corner), f * f * (3.0 - 2.0 * f), 6.0 * f * (1.0 - f));
}

// The first half of mixBits. It distributes over exclusive or, so each axis does it once for four corners.
uvec3 axisBits(ivec3 index) {
    uvec3 h = uvec3(index & 255) * primes;
    return h ^ (h >> 15);
}

// Smooth noise from -1 to 1 in w, and its gradient. Each shift, in whole cells, gives another noise.
vec4 noise(Cell c, int shift) {
    uvec3 a = axisBits(c.index + shift), b = axisBits(c.index + (shift + 1));
    uvec2 z = uvec2(a.z, b.z) ^ 0x80000000u; // so that a corner's bits read as a signed number
    uvec4 face = uvec4(a.x, b.x, a.x, b.x) ^ uvec4(a.y, a.y, b.y, b.y);
    vec4 low = vec4(ivec4((face ^ z.x) * 0x2c1b3c6du)), rise = vec4(ivec4((face ^ z.y) * 0x2c1b3c6du)) - low;
    vec4 middle = low + rise * c.blend.z;
    vec2 steps = middle.zw - middle.xy, rows = middle.xy + steps * c.blend.y, rises = rise.xy + (rise.zw - rise.xy) * c.blend.y;
    vec3 gradient = vec3(rows.y - rows.x, steps.x + (steps.y - steps.x) * c.blend.x, rises.x + (rises.y - rises.x) * c.blend.x);
    return vec4(gradient * c.slope, rows.x + gradient.x * c.blend.x) * (1.0 / 2147483648.0);
}

vec4 noise(vec3 p) {
    return noise(cellAt(p), 0);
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
