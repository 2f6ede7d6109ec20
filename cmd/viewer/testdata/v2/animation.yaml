version: 1
objects:
  - {model: arm.gltf, animation: slide}
  - {model: arm.gltf, position: [3, 0, 0], animation: {clip: [bend, 1], speed: 0.5, start: 250ms, loop: false, weights: {wide: 1}}}
