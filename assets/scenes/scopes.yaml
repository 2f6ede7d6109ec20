# Doorways into other worlds, and a second view 10,000 km away.
# A gate in a meadow, 7,000 km out, opens on a hall that is not there, and the hall on a vault.
# Both share the meadow's frame. The inset is in a crypt 10,000 km away, in a pinned frame.
version: 1
ground_color: "#86a455"
sun: [-0.62, 0.5, 0.6]
shadows: true
shadow_range: 48
sites:
  - {name: meadow, position: [5000000.7, 1.7, 5000007.5], look_at: [5000000.5, 1.75, 5000000]} # straight ahead leads through both gates
  - {name: hall, scope: hall, position: [5000000.6, 1.7, 4999998.5], look_at: [5000000.2, 1.8, 4999988]}
  - {name: vault, scope: vault, position: [5000000.5, 1.7, 4999983.5], look_at: [5000000, 1.7, 4999988]}
  - {name: crypt, scope: crypt, position: [-4999999.3, 1.7, 5000008], look_at: [-5000000, 1.3, 5000000]}
tour:
  - {site: meadow, flight: orbit, seconds: 7, caption: "This gate opens on another scope: a hall that takes no room in the meadow."}
  - {site: hall, seconds: 6, caption: "The hall shares the meadow's frame, so walking in needs no rebase."}
  - {site: vault, seconds: 6, caption: "From the vault, a third scope, you look back through both doorways."}
  - {site: crypt, seconds: 6, caption: "The crypt of the inset is 10,000 km away, in a frame of its own."}
inset: {name: "crypt: pinned, 10,000 km away", scope: crypt, position: [-4999999.3, 1.7, 5000006.5], look_at: [-5000km, 1.3, 5000km]}

templates:
  - &stone {shape: cube, color: "#d8cdb8", texture: concrete, texture_size: 2}
  - &brick {shape: cube, color: "#d9a184", texture: brick, texture_size: 2}
  - &slate {shape: cube, color: "#55649a", texture: panels, texture_size: 2}
  - &tomb {shape: cube, color: "#7f8f86", texture: brick, texture_size: 2.5}
  - &gold {color: "#f2bd45", gloss: 0.8}
  - &gate
    children:
      - {<<: *stone, position: [-1.55, 1.9, 0], scale: [0.6, 3.8, 0.7], repeat: {count: 2, step: [3.1, 0, 0]}}
      - {<<: *stone, position: [0, 4.05, 0], scale: [4.3, 0.6, 0.9]}
      - {<<: *stone, position: [0, 4.47, 0], scale: [3.2, 0.25, 0.7]}
      - {<<: *stone, position: [0, 0.03, 0], scale: [4.3, 0.06, 1.5]}
  - children: &pine
      - {shape: cylinder, position: [0, 0.8, 0], scale: [0.4, 1.6, 0.4], color: "#5c422e"}
      - {shape: cone, position: [0, 3, 0], scale: [3.6, 3.6, 3.6], color: "#2c6040"}
      - {shape: cone, position: [0, 4.8, 0], scale: [2.6, 3.2, 2.6], color: "#3a7548"}

objects:
  - name: meadow
    position: [5000km, 0, 5000km]
    children:
      - {<<: *gate, name: gate}
      - {shape: sphere, <<: *gold, position: [0, 4.95, 0], scale: 0.7}
      - {<<: *stone, position: [0, 0.02, 1.5], scale: [1.6, 0.04, 0.8], repeat: {count: 12, step: [0, 0, 1.05]}}
      - {shape: cube, color: "#b9b2a6", texture: rock, texture_size: 3, position: [0, 1, 0], rotation: [0, 18, 0], scale: [1.1, 2.6, 0.6], repeat: {count: 10, turn: [0, 36, 0], offset: [0, 0, 11], tilt: [3, 0, 2]}}
      - {shape: cylinder, color: "#3f7a34", position: [-1.3, 0.15, 1.3], scale: [0.015, 0.3, 0.015], repeat: {count: 14, step: [-0.03, 0, 0.4], repeat: {count: 2, step: [2.9, 0, 0]}}}
      - {shape: sphere, color: "#f05a48", position: [-1.3, 0.33, 1.3], scale: 0.09, repeat: {count: 14, step: [-0.03, 0, 0.4], repeat: {count: 2, step: [2.9, 0, 0]}}}
      - {position: [-9, 0, -15], children: *pine}
      - {position: [-15, 0, -11], scale: 1.3, children: *pine}
      - {position: [-21, 0, -20], scale: 1.1, children: *pine}
      - {position: [8, 0, -17], scale: 1.4, children: *pine}
      - {position: [13, 0, -13], children: *pine}
      - {position: [-4, 0, 22], scale: 1.2, children: *pine}
      - {shape: cone, color: "#2f6444", position: [20, 5, 0], scale: [6, 11, 6], repeat: {count: 41, turn: [0, 137.5, 0], offset: [0, 0, 130], step: [0.9, 0, -1.3], repeat: {count: 3, step: [11, -1, 17]}}}
      - {shape: sphere, color: "#6f9450", position: [0, -12, 0], scale: [620, 110, 420], repeat: {count: 9, turn: [0, 43, 0], offset: [0, 0, 900], step: [20, -2, 0]}}

scopes:
  - key: hall
    position: [5000km, 0, 5000km]
    ground: none
    background: "#ffe9c4"
    sun: [-0.5, 0.8, 0.3]
    ambient: 1.3
    shadows: true
    shadow_range: 24
    doorways:
      - {position: [0, 1.9, 0], width: 2.6, height: 3.8}
    objects:
      - *gate
      - {shape: cube, color: "#f0e2c8", texture: tiles, texture_size: 3, position: [0, -0.1, -6], scale: [12, 0.2, 12]}
      - {shape: cube, color: "#a8262c", position: [0, 0.01, -6], scale: [1.8, 0.02, 10.5]}
      - {<<: *brick, position: [-6, 3, -6], scale: [0.4, 6, 12], repeat: {count: 2, step: [12, 0, 0]}}
      - {<<: *brick, position: [-3.8, 3, -0.1], scale: [4.6, 6, 0.2], repeat: {count: 2, step: [7.6, 0, 0], repeat: {count: 2, step: [0, 0, -11.8]}}}
      - {<<: *brick, position: [0, 5, -0.1], scale: [3, 2, 0.2], repeat: {count: 2, step: [0, 0, -11.8]}}
      - {shape: cube, color: "#6b452c", position: [0, 6.1, -0.4], scale: [12, 0.3, 0.5], repeat: {count: 9, step: [0, 0, -1.4]}}
      - {shape: cylinder, color: "#f4eee2", gloss: 0.3, position: [-2.3, 3, -3], scale: [0.5, 6, 0.5], repeat: {count: 3, step: [0, 0, -3], repeat: {count: 2, step: [4.6, 0, 0]}}}
      - {shape: torus, <<: *gold, position: [-2.3, 0.1, -3], scale: 0.85, repeat: {count: 3, step: [0, 0, -3], repeat: {count: 2, step: [4.6, 0, 0]}}}
      - {<<: *gate, position: [0, 0, -12]}

  - key: vault
    host: hall
    position: [5000km, 0, 4999988]
    ground: none
    background: "#070b24"
    stars: true
    sun: [0.4, 0.6, 0.7]
    doorways:
      - {from: hall, position: [0, 1.9, 0], width: 2.6, height: 3.8}
    objects:
      - *gate
      - {<<: *slate, position: [0, -0.1, -6], scale: [12, 0.2, 12], gloss: 0.4}
      - {<<: *slate, position: [-3.8, 2.5, -0.1], scale: [4.6, 5, 0.2], repeat: {count: 2, step: [7.6, 0, 0]}}
      - {shape: cube, color: "#57e0ff", unlit: true, position: [0, 1.5, -7], scale: [0.08, 3, 0.08], repeat: {count: 11, turn: [0, 24, 0], offset: [0, 0, -4.5]}, rotation: [0, -120, 0]}
      - {shape: cylinder, color: "#2a3466", position: [0, 0.4, -7], scale: [1.4, 0.8, 1.4]}
      - {shape: sphere, color: "#8ff0ff", glow: 2, position: [0, 2, -7], scale: 0.8}
      - {shape: torus, <<: *gold, position: [0, 2, -7], scale: [2.2, 0.5, 2.2], rotation: [65, 25, 0]}

  - key: crypt
    frame: pinned
    position: [-5000km, 0, 5000km]
    ground: none
    background: "#040806"
    sun: [0.5, 0.55, 0.65]
    ambient: 0.6
    objects:
      - {shape: cube, color: "#5d6862", texture: tiles, texture_size: 3, position: [0, -0.1, 1], scale: [9, 0.2, 20]}
      - {<<: *tomb, position: [-4, 2, 1], scale: [0.4, 4, 20], repeat: {count: 2, step: [8, 0, 0]}}
      - {<<: *tomb, position: [0, 4.1, 1], scale: [9, 0.2, 20]}
      - {<<: *tomb, position: [0, 2, -8.8], scale: [7.6, 4, 0.3], repeat: {count: 2, step: [0, 0, 19.6]}}
      - {<<: *tomb, position: [-2.4, 2, 3], scale: [0.6, 4, 0.6], repeat: {count: 4, step: [0, 0, -3.5], repeat: {count: 2, step: [4.8, 0, 0]}}}
      - {<<: *tomb, position: [0, 3.75, 3], scale: [8, 0.5, 0.5], repeat: {count: 4, step: [0, 0, -3.5]}}
      - {shape: cone, color: "#ff9a30", glow: 3, position: [-1.95, 2.3, 3.2], scale: [0.16, 0.4, 0.16], repeat: {count: 4, step: [0, 0, -3.5], repeat: {count: 2, step: [3.9, 0, 0]}}}
      - {<<: *stone, name: tomb, position: [0, 0.4, 0], scale: [1.3, 0.8, 2.4]}
      - {<<: *stone, position: [0, 0.87, 0], scale: [1.5, 0.14, 2.6], rotation: [0, 14, 0]}
      - {shape: cube, color: "#5cff9c", glow: 1.2, position: [0, 1.75, 0], scale: 0.42, rotation: [35, 20, 45]}
