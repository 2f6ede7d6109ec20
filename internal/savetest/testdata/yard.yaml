version: 1
shadows: true
split: [none, grid]
origin: {strategy: distance, threshold: 2}
camera: {position: [0, 1.7, 14]}
objects:
  - {name: post, shape: cube, position: [3, 1, -2], solid: true, light: {intensity: 300}}
  - {name: pond, shape: cylinder, position: [-3, 0, 2], shader: {file: tint.glsl, params: {k: 2}}}
  - {name: fence, shape: cube, position: [-5, 1, -4], repeat: {count: 3, step: [2, 0, 0]}}
  - {name: shed, shape: cube, position: [6, 1, 0], hidden: true, children: [{shape: cone, position: [0, 1, 0]}]}
  - {name: kite, shape: cone, position: [0, 5, -5], motion: {spin: [0, 30, 0], velocity: [1, 0, 0]}, smoke: {rate: 6, life: 1s, spread: 1}, trail: {life: 300ms}}
  - {name: arm, model: arm.gltf, position: [-6, 0, -3]}
  - {name: other arm, model: arm.gltf, position: [4, 0, -6], solid: mesh, animation: slide}
  - {name: moon, position: [0, 3e7, -2e8], globe: {radius: 9000km}}
  - name: lawn
    navigation: {polygons: [[[-4, 0, -4], [4, 0, -4], [4, 0, 4], [-4, 0, 4]]], color: "#0af"}
    children: [{name: hen, shape: cone, agent: {goals: [[-3, 0, 0], [3, 0, 1]], color: "#f00"}}]
scopes:
  - key: cellar
    frame: own
    background: "#101010"
    objects: [{name: barrel, shape: cylinder, position: [1, 0.5, 0]}]
    doorways: [{position: [2, 1.5, 9], width: 2, height: 3}]
sites:
  - {name: gate, position: [0, 2, 12]}
  - {name: rider, parent: kite, position: [0, 1, 6]}
inset: {name: below, scope: cellar, position: [0, 2, 8]}
tour:
  - {site: gate, flight: orbit, seconds: 0.4, caption: The gate}
  - {site: rider, flight: drift, seconds: 0.5, glide: 200ms, split: [eye]}
field: {count: 3, corner: [-8, 0.5, -9], spacing: 3}
