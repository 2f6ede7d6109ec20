version: 1
objects:
  - {shape: sphere, position: [0, 1, 0], color: "#dca63e", metallic: 1, gloss: 0.7}
  - {shape: cube, position: [0, 1, 1], scale: [2, 2, 0.02], opacity: 0.3}
  - position: [0, 4, 0]
    rotation: [-90, 0, 0]
    light: {type: spot, color: "#ffd9a0", intensity: 8000, range: 12, angle: 30, softness: 0.5}
