version: 1
ground: none
gravity: [0, -9.81, 0]
camera: {position: [0, 900, 30]}
terrain: {radius: 256, solid: true}
objects:
  - position: [0, 900, 0]
    motion: {spin: [0, 0, 30]}
    zone: {radius: 20, centrifugal: true}
    children:
      - {shape: torus, scale: 20, solid: mesh}
      - {name: ball, shape: sphere, position: [2, 0, 0], body: {}}
