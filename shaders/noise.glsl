// Smooth noise for the high quality's clouds and sand. Integer hashing makes it the same on every driver.

const int noisePeriod = 200;

// A value in [-1, 1] that varies over about one unit, and repeats every noisePeriod.
float noise(vec2 p) {
    vec2 cell = floor(p), t = p - cell;
    t = t * t * (3.0 - 2.0 * t);
    vec4 sides = cell.xxyy + vec4(0.0, 1.0, 0.0, 1.0);
    uvec4 wrapped = uvec4(sides - float(noisePeriod) * floor((sides + 0.5) / float(noisePeriod)));
    uvec4 bits = wrapped.xyxy * 0x9e3779b1u ^ wrapped.zzww * 0x85ebca6bu;
    bits = (bits ^ bits >> 15) * 0x2c1b3c6du;
    vec4 corners = vec4(bits >> 16) / 32768.0 - 1.0;
    vec2 rows = mix(corners.xz, corners.yw, t.x);
    return mix(rows.x, rows.y, t.y);
}
