// A polygon that is already on the screen. The fragment stage gives it its depth,
// so the near plane does not cut a doorway that the camera is about to pass through.
layout(location = 0) in vec3 corner; // X and Y from -1 to 1, and 1 / depth

noperspective out float inverseDepth;

void main() {
    gl_Position = vec4(corner.xy, 0.5, 1.0);
    inverseDepth = corner.z;
}
