// Calls a user's functions. It is compiled among the user's names, so it takes plain arguments.
#ifdef VERTEX_STAGE
void callVertex(vec3 world, float time, vec4 ray, vec3 sun, vec3 up,
                inout vec3 local, out vec3 offset, inout vec3 normal, inout vec2 uv, inout vec4 color, out vec4 custom) {
    Vertex v = Vertex(world, time, ray.xyz, ray.w, sun, up, local, vec3(0.0), normal, uv, color, vec4(0.0));
    vertex(v);
    local = v.local;
    offset = v.offset;
    normal = v.normal;
    uv = v.uv;
    color = v.color;
    custom = v.custom;
}
#else
void callSurface(vec3 world, float time, vec4 ray, vec3 sun, vec3 up, vec3 local, vec2 uv, vec4 custom,
                 inout vec3 albedo, inout float alpha, inout vec3 normal, inout float gloss, inout float metallic, inout vec3 emission) {
    Surface s = Surface(world, time, ray.xyz, ray.w, sun, up, local, uv, custom, albedo, alpha, normal, gloss, metallic, emission);
    surface(s);
    albedo = s.albedo;
    alpha = s.alpha;
    normal = s.normal;
    gloss = s.gloss;
    metallic = s.metallic;
    emission = s.emission;
}
#endif
