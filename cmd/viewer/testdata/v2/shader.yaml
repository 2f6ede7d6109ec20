version: 1
ground: none
objects:
  - shape: sphere
    position: [0, 400, 0]
    shader: &tinted {file: tint.glsl, params: {tint: "#4080ff"}, period: 100m, cycle: 60s, margin: 0.5}
terrain: {radius: 300, water: *tinted}
