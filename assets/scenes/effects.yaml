# Smoke, trails, shadows and physics that survive a rebase.
# A desert forge, which also has sparks, textures fixed to the world, things to pick, and agents
# on a navigation mesh.
version: 1
shadows: true
shadow_range: 48
sun: [-0.84, 0.36, 0.34]
player: true

templates:
  - &stone {shape: cube, color: "#d9c7a8"}
  - &brick {shape: cube, color: "#e0b090", texture: brick, texture_size: 1.6, solid: true}
  - &iron {shape: cube, color: "#33363d"}
  - &crate {name: crate, shape: cube, scale: 0.8, color: "#e0b070", texture: planks, texture_size: 1.6, body: {}}
  - &brazier
    name: brazier
    children:
      - {<<: *stone, position: [0, 0.5, 0], scale: [0.6, 1, 0.6], solid: true}
      - {shape: cone, color: "#33363d", position: [0, 1.1, 0], rotation: [180, 0, 0], scale: [1, 0.5, 1]}
      - {position: [0, 1.4, 0], smoke: {rate: 30, life: 0.8, size: 0.6, velocity: [0, 1.2, 0], spread: 0.25, color: "#ff6a14", opacity: 0.8, glow: true}}
      - {position: [0, 1.5, 0], smoke: {rate: 14, life: 2, size: 0.07, velocity: [0, 1.8, 0], wind: [0.4, -0.4, 0], spread: 0.6, color: "#ffc050", opacity: 1, glow: true}}
  - &cypress
    name: cypress
    children:
      - {shape: cone, color: "#3f6238", position: [0, 3.4, 0], scale: [1.6, 6, 1.6]}
      - {<<: *iron, color: "#5a4030", position: [0, 0.3, 0], scale: [0.25, 0.6, 0.25]}
  - &robot
    children:
      - {<<: *iron, position: [0, 0.14, 0], scale: [0.6, 0.24, 0.6]}
      - {shape: cylinder, color: "#f3efe6", position: [0, 0.55, 0], scale: [0.5, 0.6, 0.5]}
      - {shape: sphere, color: "#f3efe6", position: [0, 0.87, 0], scale: 0.49}
      - {shape: cube, color: "#36d6ff", glow: 1.5, position: [0, 0.93, -0.19], scale: [0.28, 0.08, 0.14]}

objects:
  - name: forge # 400 km out, where float32 moves in steps of 31 mm
    position: [283km, 0, 283km]
    children:
      - {<<: *brick, name: terrace, position: [0, 1.5, 15], scale: [8, 3, 4]}
      - {<<: *stone, solid: true, position: [5, 0.15, 13.6], scale: [2, 0.3, 1.2], repeat: {count: 9, step: [0, 0.3, 0.3]}}
      - {name: court, shape: cube, color: "#d8cdb8", texture: tiles, texture_size: 4, position: [0, 0, -3], scale: [22, 0.1, 18], solid: true}
      # The arcade and the kiln.
      - {<<: *brick, name: arcade, position: [-10.5, 2, -12.6], scale: [0.9, 4, 0.9], repeat: {count: 8, step: [3, 0, 0]}}
      - {<<: *stone, position: [-10.5, 4.1, -12.6], scale: [1.2, 0.24, 1.2], repeat: {count: 8, step: [3, 0, 0]}}
      - {<<: *stone, name: arches, position: [-9, 4.2, -12.6], scale: [0.42, 0.5, 0.9], repeat: {count: 9, turn: [0, 0, 20], offset: [1.3, 0, 0], tilt: [1, 0, 0], repeat: {count: 7, step: [3, 0, 0], tilt: [0, 0, 10]}}}
      - {<<: *stone, position: [0, 5.85, -12.6], scale: [22.6, 0.4, 1.3]}
      - {<<: *brick, name: colonnade, position: [-11.8, 1.8, -9], scale: [0.7, 3.6, 0.7], repeat: {count: 6, step: [0, 0, 2.8]}}
      - {<<: *stone, position: [-11.8, 3.75, -2], scale: [1, 0.34, 15.4]}
      - {<<: *brick, name: kiln, position: [14.5, 2, -9], scale: [5, 4, 5]}
      - {<<: *stone, position: [14.5, 4.1, -9], scale: [5.5, 0.3, 5.5]}
      - {shape: cube, name: furnace, color: "#ff5a14", glow: 1.2, position: [14.5, 1, -6.5], scale: [1.6, 1.6, 0.1]}
      - {<<: *iron, position: [13.7, 1, -6.45], scale: [0.12, 1.9, 0.16], repeat: {count: 6, step: [0.32, 0, 0]}}
      - {<<: *stone, position: [14.5, 2.05, -6.45], scale: [2.3, 0.34, 0.4]}
      - {<<: *brick, name: chimney, position: [14.5, 6.5, -9], scale: [1.4, 5, 1.4]}
      - {<<: *iron, position: [14.5, 9.1, -9], scale: [1.7, 0.3, 1.7]}
      - {position: [14.5, 9.3, -9], smoke: {rate: 7, life: 7, size: 1, grow: 3, velocity: [-0.4, 1.1, 0], wind: [-0.5, -0.14, -0.1], spread: 0.2, color: "#f2ece4", opacity: 0.7}}
      - {<<: *cypress, position: [-15, 0, -14]}
      - {<<: *cypress, position: [-17.5, 0, -10], scale: 1.25}
      - {<<: *cypress, position: [-6, 0, -19], scale: 1.4}
      - {<<: *cypress, position: [20, 0, -14], scale: 1.1}
      - {shape: cone, name: hills, color: "#b07c58", position: [-900, 30, -1500], scale: [800, 130, 600], repeat: {count: 4, step: [640, -14, -90]}}
      # The orrery, whose moons leave trails.
      - name: orrery
        position: [0, 0, -3]
        children:
          - {shape: cylinder, color: "#d9c7a8", position: [0, 0.25, 0], scale: [4, 0.5, 4], solid: true}
          - {shape: cylinder, color: "#2a8fa8", gloss: 0.8, position: [0, 0.5, 0], scale: [3.5, 0.04, 3.5]}
          - {shape: cone, color: "#33363d", position: [0, 1.6, 0], scale: [0.7, 2.2, 0.7]}
          - {name: sun, shape: sphere, color: "#f0b040", gloss: 0.9, glow: 0.25, position: [0, 3.1, 0], scale: 1.2}
          - {name: ring, shape: torus, color: "#c08a30", position: [0, 3.1, 0], rotation: [25, 0, 0], scale: [2.3, 0.4, 2.3], motion: {spin: [0, 30, 0]}}
          - {name: ruby, shape: sphere, color: "#ff4060", glow: 1, scale: 0.3, position: [2.6, 4, 0], motion: {orbit: {center: [-2.6, -0.9, 0], axis: [-0.9, 2.6, 0], period: 4}}, trail: {life: 3, width: 0.16, color: "#ff3a5c", opacity: 1}}
          - {name: sapphire, shape: sphere, color: "#30a0ff", glow: 1, scale: 0.3, position: [-3.4, 4.2, 0], motion: {orbit: {center: [3.4, -1.1, 0], axis: [1.1, 3.4, 0.8], period: 5.5}}, trail: {life: 4, width: 0.16, color: "#1c8cff", opacity: 1}}
      - {<<: *brazier, position: [-6, 0.05, -3]}
      - {<<: *brazier, position: [6, 0.05, -3]}
      - {<<: *crate, position: [6.5, 0.45, 5], rotation: [0, 15, 0]}
      - {<<: *crate, position: [7.6, 0.45, 4.6], rotation: [0, -20, 0]}
      - {name: ball, shape: sphere, color: "#d8402c", gloss: 0.7, scale: 0.7, position: [-4.5, 2.5, 4.6], body: {bounce: 0.8, velocity: [0.2, 0, 0]}}
      - name: paths # with holes for the orrery and the braziers
        position: [0, 0.05, -3]
        navigation:
          color: "#0aa0c8"
          polygons:
            - [[-10, 0, 2.6], [10, 0, 2.6], [10, 0, 6.6], [-10, 0, 6.6]]
            - [[-10, 0, -8], [10, 0, -8], [10, 0, -2.6], [-10, 0, -2.6]]
            - [[-10, 0, -2.6], [-7, 0, -2.6], [-7, 0, 2.6], [-10, 0, 2.6]]
            - [[-5, 0, -2.6], [-2.6, 0, -2.6], [-2.6, 0, 2.6], [-5, 0, 2.6]]
            - [[2.6, 0, -2.6], [5, 0, -2.6], [5, 0, 2.6], [2.6, 0, 2.6]]
            - [[7, 0, -2.6], [10, 0, -2.6], [10, 0, 2.6], [7, 0, 2.6]]
        children:
          - {<<: *robot, name: courier, agent: {goals: [[-3, 0, 5.5], [1, 0, -6], [8.5, 0, -1]], color: "#ff9a00"}}
          - {<<: *robot, name: porter, agent: {goals: [[4, 0, 4.5], [-8.5, 0, 4], [-6, 0, -6]], speed: 1.1, color: "#f0308c"}}
          - {<<: *robot, name: sweeper, agent: {goals: [[8.5, 0, -6], [5.5, 0, 5.8]], speed: 0.8, color: "#7040e0"}}

sites:
  - {name: terrace, position: [283001.5, 4.7, 283013.15], look_at: [283001.8, 3.1, 282996], fov: 52}
  - {name: court, position: [282993, 1.75, 283004], look_at: [283002, 2.8, 282995]}
  - {name: arcade, position: [282996.6, 1.7, 282985.2], look_at: [283000, 2.2, 282997]}
  - {name: above, position: [283000, 24, 283009], look_at: [283000, 0, 282997]}
tour:
  - {site: terrace, flight: orbit, seconds: 6, caption: "Smoke, trails, shadows, bodies and agents, 400 km out. Each keeps positions that a rebase could upset."}
  - {site: court, seconds: 8, split: [grid, camera], caption: "On the right the root moves on every frame. The two halves stay the same."}
  - {site: arcade, seconds: 7, split: [none, camera], caption: "With no rebase at all, on the left, edges and shadows shake."}
  - {site: above, flight: orbit, seconds: 8, caption: "The agents find their way over a navigation mesh, whatever the root does."}
