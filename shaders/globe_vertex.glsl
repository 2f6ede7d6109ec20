// What a globe's vertex stage hands on. With the whole matrices that
// these come from, the fragment stage would have too many inputs for render/software.go.
flat out vec2 depthTerms;
#ifdef HAZE
flat out vec2 densitiesAtEye;
#endif
#ifdef SHADOWS
flat out mat3 lightFromView;
flat out vec3 eyeInLight;
#endif
#ifdef CLIP
flat out vec4 clipPlaneInView;
#endif

void emitVertex(vec4 position) {
    gl_Position = position;
    depthTerms = vec2(clipFromView[3][2], clipFromView[2][2]);
#ifdef HAZE
    densitiesAtEye = exp(-airHeight / airScaleHeights);
#endif
#ifdef SHADOWS
    lightFromView = mat3(lightFromRoot) * transpose(mat3(viewFromRoot));
    eyeInLight = (lightFromRoot * eye).xyz;
#endif
#ifdef CLIP
    clipPlaneInView = vec4(mat3(viewFromRoot) * clipPlane.xyz, dot(clipPlane, eye));
#endif
}
