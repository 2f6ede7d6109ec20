# The 100,000 km plane: three places, and a ladder of stations to watch the error grow.
version: 1
shadows: true
camera: {position: [283000, 1.7, 283006], look_at: [283000, 1.2, 283000]}
objects:
  - name: yard
    position: [283km, 0, 283km]
    children:
      - {shape: cube, position: [0, 0.5, 0], color: "#c8553d", rotation: [0, 30, 0]}
      - {shape: cube, position: [-4, 1.5, -4], scale: [4, 3, 3], color: "#d9a07a", texture: brick, texture_size: 2}
      - {shape: sphere, position: [2, 0.6, 0], scale: 1.2, color: "#2d6fb5", gloss: 0.8}
      - {shape: cylinder, position: [4, 2, -3], scale: [0.6, 4, 0.6], color: "#eeeeee", texture: panels}
      - {position: [4, 4, -3], smoke: {velocity: [0, 1, 0], wind: [-0.3, 0, 0], spread: 0.15, grow: 2}}
      - {shape: cone, position: [-2, 0.5, 1], color: "#f2b134"}
      - {shape: cube, position: [-3, 0.4, 2.5], scale: [0.04, 0.8, 0.04], color: "#ffffff", repeat: {count: 30, step: [0.2, 0, 0]}}
      - {shape: torus, position: [0, 2, 0], motion: {spin: [40, 20, 0], orbit: {center: [1, 0, -1], period: 4}}, trail: {}, gloss: 0.5}
