# Every key of version 1. Later releases must read this file, and the saves beside it, as they are.
$schema: ../../../../docs/scene.schema.json
version: 1
background: sky
stars: true
ground: none
ground_color: "#556b2f"
sun: [1, 2, 1]
ambient: 0.8
visibility: 20km
shadows: true
shadow_range: 50
gravity: [0, -2, 0]
player: true
origin: {strategy: grid, cell: 512, margin: 20}
camera: {parent: ferry, position: [0, 1.7, 4], look_at: [0, 1, 0], fov: 50, near: 1cm, far: 1au}
templates:
  - &lamp {shape: sphere, scale: 20cm, color: "#fd8", glow: 2, gloss: 0.5}
objects:
  - name: ferry
    position: [50000km, 100, 0]
    motion: {velocity: [4, 0, 0]}
    zone: {size: [20, 10, 20], center: [0, 4, 0], gravity: [0, -10, 0]}
    navigation: {polygons: [[[-9, 0, -9], [9, 0, -9], [9, 0, -1], [-9, 0, -1]]], color: "#0af"}
    children:
      - {name: deck, shape: cube, position: [0, -0.5, 0], scale: [20, 1, 20], solid: true, texture: planks, texture_size: 2}
      - {<<: *lamp, name: lamp, position: [1, 3, 0], unlit: true}
      - name: ball
        shape: sphere
        position: [-5, 0.5, 5]
        body: {mass: 2, friction: 0, rolling: 0, bounce: 0, velocity: [1, 0, 0], spin: [0, 90, 0]}
      - {name: mate, shape: cone, agent: {goals: [[-8, 0, -5], [8, 0, -5]], speed: 2, color: "#f00"}}
      - name: funnel
        position: [0, 2, -3]
        smoke: {life: 1s, color: "#888", opacity: 0.4, glow: false, rate: 8, size: 0.2, grow: 1, velocity: [0, 1, 0], wind: [1, 0, 0], spread: 0.1}
      - {name: rail, shape: cylinder, scale: [5cm, 1, 5cm], repeat: {count: 4, turn: [0, 90, 0], offset: [9, 0.5, 0], tilt: [0, 0, 5], repeat: {count: 2, step: [0, 1, 0]}}}
  - name: arm
    position: [50000km, 110, -20]
    rotation: [90, 90, 90]
    zone: {radius: 1}
    children: [{name: tip, position: [1, 2, 3]}]
  - name: gull
    shape: torus
    position: [50000km, 105, -10]
    motion: {spin: [0, 45, 0], orbit: {center: [10, 0, 0], axis: [0, 1, 0], period: 8, turn: true}}
    trail: {life: 500ms, color: "#fff", opacity: 1, glow: true, width: 5cm}
  - {name: lift, position: [0, 0, 0], motion: {swing: {offset: [0, 3, 0], angle: [0, 10, 0], period: 4, phase: 0.25}}}
  - {name: survey, model: survey.obj, up: z}
  - {name: climb, model: climb.csv}
  - {name: beacon, geo: {lat: 0, lon: 90, height: 863}}
  - name: moon
    position: [1au, 0, 0.001ly]
    globe: {surface: icy, radius: 1000km, flattening: 0.01, color: "#eef", accent: "#88a", air: "#9cf", air_height: 5km, seed: 3}
sites:
  - {name: bow, parent: ferry, position: [0, 2, -8], look_at: [0, 2, -9], fov: 70, near: 2cm, far: 10km}
  - {name: cellar, scope: cellar, position: [-9000km, 1.7, 0]}
inset: {name: vault, scope: vault, position: [7000km, 2, 5]}
tour:
  - {site: bow, flight: orbit, seconds: 3, glide: 1s, caption: The bow, split: [none, "grid:64m"], show: [graph, root]}
terrain: {seed: 7, height: 50, cell: 128, detail: 4, radius: 256, props: {cell: 64, radius: 64, spacing: 16}, shift: duplicate, budget: 2, borders: true}
scopes:
  - key: cellar
    position: [-9000km, 0, 0]
    frame: own
    background: "#101010"
    stars: false
    ground: plane
    ground_color: "#333"
    sun: [0, 1, 0]
    ambient: 0.3
    visibility: 100
    shadows: false
    shadow_range: 10
    objects: [{name: barrel, shape: cylinder, position: [7, 0.5, 0]}]
  - key: closet
    position: [-9000km, 0, -5]
    host: cellar
    doorways: [{from: cellar, position: [0, 1, 0], rotation: [0, 10, 0], width: 1, height: 2}]
  - {key: vault, position: [7000km, 0, 0], frame: pinned}
field: {count: 5, corner: [-100, 0.5, -200], spacing: 4, shape: cone, color: "#0f0"}
