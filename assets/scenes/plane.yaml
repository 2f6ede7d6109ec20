# The 100,000 km plane: three places, and monuments ever further out.
version: 1
shadows: true
shadow_range: 64
sun: [0.14, 0.33, 0.93]
visibility: 9km
split: [none, grid]

templates:
  # Paints. Colour is free; each new shape, material or repeat costs a draw.
  - &iron {shape: cube, color: "#33363d"}
  - &steel {shape: cube, color: "#a9adb3"}
  - &white {shape: cube, color: "#f1ebdd"}
  - &red {shape: cube, color: "#b5352a"}
  - &green {shape: cube, color: "#17604f"}
  - &navy {shape: cube, color: "#1f3555"}
  - &gold {shape: cube, color: "#dca63e"}
  - &wood {shape: cube, color: "#7a5538"}
  - &stone {shape: cube, color: "#a39a92"}
  - &rock {shape: cube, color: "#a35a3e"}
  - &brass {shape: cylinder, color: "#f0bf5c", metallic: 1, gloss: 0.62}
  - &polished {shape: cylinder, color: "#c8ccd2", metallic: 1, gloss: 0.55}
  - &glass {shape: cube, color: "#bfe0e6", opacity: 0.3, gloss: 0.9}
  - &black {shape: cylinder, color: "#2c2e34", gloss: 0.7}
  - &drum {shape: cylinder, color: "#f1ebdd"}
  - &leaf {shape: sphere, color: "#55743f"}
  - &lamp {shape: cube, color: "#ffd489", glow: 1.5}

  - &gear # 1 m across, facing +Z; the slight tilt keeps the rim's overlapping faces apart
    children:
      - {<<: *gold, scale: [0.056, 0.1, 0.05], repeat: {count: 24, turn: [0, 0, 15], offset: [0, 0.48, 0]}}
      - {<<: *gold, scale: [0.121, 0.08, 0.07], repeat: {count: 24, turn: [0, 0, 15], offset: [0, 0.42, 0], tilt: [0, 1, 0]}}
      - {<<: *iron, scale: [0.045, 0.8, 0.04]}
      - {<<: *iron, rotation: [0, 0, 60], scale: [0.045, 0.8, 0.04]}
      - {<<: *iron, rotation: [0, 0, 120], scale: [0.045, 0.8, 0.04]}
      - {<<: *brass, rotation: [90, 0, 0], scale: [0.17, 0.14, 0.17]}
  - &railing # 3 m along +X
    children:
      - {<<: *white, position: [0.15, 0.37, 0], scale: [0.05, 0.74, 0.035], repeat: {count: 19, step: [0.15, 0, 0]}}
      - {<<: *white, position: [1.5, 0.62, -0.035], scale: [3, 0.045, 0.04]}
      - {<<: *white, position: [1.5, 0.18, -0.035], scale: [3, 0.045, 0.04]}
      - &post
        children:
          - {<<: *green, position: [0, 0.4, -0.015], scale: [0.09, 0.8, 0.09]}
          - {<<: *gold, position: [0, 0.815, -0.015], scale: [0.12, 0.03, 0.12]}
          - {<<: *gold, position: [0, 0.845, -0.015], scale: [0.06, 0.03, 0.06]}
      - {<<: *post, position: [3, 0, 0]}
  - &mesa # about 1 m across: scale it
    children:
      - {shape: cone, color: "#a8704a", position: [0, 0.15, 0], scale: [1.5, 0.32, 1.3]}
      - {shape: cone, color: "#a8704a", position: [-0.42, 0.08, 0], scale: [0.7, 0.18, 0.7]}
      - {<<: *rock, position: [0, 0.19, 0], rotation: [3, 35, 2], scale: [0.42, 0.38, 0.36]}
      - {<<: *rock, position: [0.16, 0.16, 0.08], rotation: [0, 60, 5], scale: [0.24, 0.34, 0.26]}
      - {<<: *rock, position: [-0.08, 0.2, 0.05], rotation: [-3, -25, -3], scale: [0.25, 0.42, 0.32]}
      - {<<: *rock, position: [-0.42, 0.16, 0], rotation: [0, 40, -2], scale: [0.05, 0.36, 0.06]}
      - {<<: *rock, position: [-0.37, 0.13, 0], rotation: [0, 25, 4], scale: [0.07, 0.26, 0.07]}
  - &cactus
    children:
      - {<<: *drum, color: "#55743f", position: [0, 1.4, 0], scale: [0.36, 2.8, 0.36]}
      - {<<: *leaf, position: [0, 2.8, 0], scale: 0.36}
      - {<<: *leaf, position: [0, 1.35, 0], scale: [1.1, 0.26, 0.26]}
      - {<<: *leaf, position: [-0.46, 1.8, 0], scale: [0.27, 1.1, 0.27]}
      - {<<: *leaf, position: [0.46, 1.65, 0], scale: [0.27, 0.8, 0.27]}
  - &crate
    children:
      - {<<: *wood, color: "#b98a55", position: [0, 0.3, 0], scale: 0.56}
      - {<<: *wood, position: [0, 0.04, 0], scale: [0.6, 0.08, 0.6]}
      - {<<: *wood, position: [0, 0.56, 0], scale: [0.6, 0.08, 0.6]}
      - {<<: *wood, position: [0, 0.3, 0], rotation: [0, 0, 48], scale: [0.07, 0.68, 0.58]}

  # The engine shunts 0.4 m each way, so a wheel of radius 0.45 m turns 51 degrees.
  - &axle
    motion: {swing: {angle: [0, 0, -51], period: 16}}
    children:
      - {<<: *red, position: [0, 0, -0.55], scale: [0.04, 0.34, 0.04], repeat: {count: 12, turn: [0, 0, 30], offset: [0, 0.22, 0], repeat: {count: 2, step: [0, 0, 1.1]}}}
      - {<<: *steel, position: [0, 0, -0.55], scale: [0.119, 0.07, 0.07], repeat: {count: 24, turn: [0, 0, 15], offset: [0, 0.415, 0], tilt: [0, 1, 0], repeat: {count: 2, step: [0, 0, 1.1]}}}
      - {<<: *brass, rotation: [90, 0, 0], scale: [0.2, 1.2, 0.2]}
      - {<<: *steel, position: [0, -0.2, 0], scale: [0.07, 0.07, 1.36]}

  # Block figures, 0.4 m high.
  - &zero
    children:
      - {<<: *white, position: [-0.09, 0, 0], scale: [0.06, 0.4, 0.04]}
      - {<<: *white, position: [0.09, 0, 0], scale: [0.06, 0.4, 0.04]}
      - {<<: *white, position: [0, 0.17, 0], scale: [0.12, 0.06, 0.04]}
      - {<<: *white, position: [0, -0.17, 0], scale: [0.12, 0.06, 0.04]}
  - &one
    children:
      - {<<: *white, position: [0.03, 0, 0], scale: [0.06, 0.4, 0.04]}
      - {<<: *white, position: [-0.04, 0.17, 0], scale: [0.08, 0.06, 0.04]}
  - &five
    children:
      - {<<: *white, position: [0, -0.17, 0], scale: [0.24, 0.06, 0.04], repeat: {count: 3, step: [0, 0.17, 0]}}
      - {<<: *white, position: [-0.09, 0.085, 0], scale: [0.06, 0.11, 0.04]}
      - {<<: *white, position: [0.09, -0.085, 0], scale: [0.06, 0.11, 0.04]}
  - &thousand {children: [{<<: *zero, position: [-0.31, 0, 0]}, *zero, {<<: *zero, position: [0.31, 0, 0]}]}
  - &sign {position: [0, 1.72, 0.075]}
  - &monument
    children:
      - {<<: *stone, position: [0, 0.06, 0.2], scale: [3.1, 0.12, 1.7]}
      - {<<: *stone, position: [0, 0.18, 0.1], scale: [2.8, 0.12, 0.9]}
      - {<<: *white, position: [-1.12, 1.2, 0], scale: [0.2, 1.92, 0.26], repeat: {count: 2, step: [2.24, 0, 0]}}
      - {<<: *red, position: [0, 2.21, 0], scale: [2.7, 0.1, 0.42]}
      - {<<: *navy, position: [0, 1.63, 0], scale: [2.04, 1.06, 0.12]}
      - {<<: *gold, position: [0, 1.07, 0], scale: [2.04, 0.06, 0.18]}
      - {<<: *red, position: [-0.96, 0.64, 0], scale: [0.03, 0.8, 0.03], repeat: {count: 25, step: [0.08, 0, 0]}}
      - {<<: *gold, position: [-1.3, 0.125, 0.85], scale: [0.02, 0.01, 0.2], repeat: {count: 27, step: [0.1, 0, 0]}}
      - {<<: *gear, position: [0, 2.7, 0], scale: 0.76, motion: {spin: [0, 0, -15]}}
      - {<<: *iron, position: [0, 2.5, -0.09], scale: [0.08, 0.48, 0.08]}
      - position: [0, 1.17, 0.075] # "km"
        children:
          - {<<: *gold, position: [-0.22, 0.14, 0], scale: [0.04, 0.28, 0.04]}
          - {<<: *gold, position: [-0.15, 0.14, 0], rotation: [0, 0, -52], scale: [0.04, 0.15, 0.036]}
          - {<<: *gold, position: [-0.14, 0.06, 0], rotation: [0, 0, 45], scale: [0.04, 0.15, 0.032]}
          - {<<: *gold, position: [0.11, 0.17, 0], scale: [0.24, 0.04, 0.04]}
          - {<<: *gold, position: [0.01, 0.075, 0], scale: [0.04, 0.15, 0.04], repeat: {count: 3, step: [0.1, 0, 0]}}

objects:
  - name: halt # 400 km out, where float32 moves in steps of 31 mm
    position: [283km, 0, 283km]
    children:
      - name: track
        children:
          - {shape: cube, color: "#a08a6c", position: [0, 0.02, 0], scale: [400, 0.04, 2.4]}
          - {<<: *wood, position: [-30, 0.08, 0], scale: [0.22, 0.08, 1.8], repeat: {count: 125, step: [0.6, 0, 0]}}
          - {<<: *steel, color: "#77787e", position: [0, 0.16, 0.55], scale: [400, 0.08, 0.07]}
          - {<<: *steel, color: "#77787e", position: [0, 0.16, -0.55], scale: [400, 0.08, 0.07]}
          - {<<: *wood, position: [29, 3, -2.6], scale: [0.16, 6, 0.16], repeat: {count: 6, step: [19, 0, 0]}}
          - {<<: *wood, position: [29, 5.1, -2.6], scale: [0.1, 0.1, 1.5], repeat: {count: 6, step: [19, 0, 0], repeat: {count: 2, step: [0, 0.5, 0]}}}
      - name: engine
        position: [0, 0.2, 0]
        motion: {swing: {offset: [0.4, 0, 0], period: 16}}
        children:
          - {<<: *axle, position: [-0.6, 0.45, 0]}
          - {<<: *axle, position: [1.4, 0.45, 0]}
          - {<<: *axle, position: [0.4, 0.45, 0]}
          - position: [0.4, 0.45, 0] # the coupling rods turn with the wheels, and back about their pins
            motion: {swing: {angle: [0, 0, -51], period: 16}}
            children:
              - position: [0, -0.2, 0]
                motion: {swing: {angle: [0, 0, 51], period: 16}}
                children: [&rod {<<: *gold, position: [0, 0, 0.64], scale: [2.2, 0.09, 0.03]}, {<<: *rod, position: [0, 0, -0.64]}]
          - {<<: *iron, position: [0.1, 0.62, 0], scale: [4.3, 0.66, 0.86]}
          - {<<: *red, position: [0.1, 0.99, 0], scale: [4.5, 0.08, 1.7]}
          - {<<: *red, position: [-2.1, 0.79, 0], scale: [0.14, 0.32, 1.64]}
          - {<<: *red, position: [2.27, 0.79, 0], scale: [0.14, 0.32, 1.64]}
          - {<<: *steel, position: [2.42, 0.76, 0], scale: [0.2, 0.14, 0.2]}
          - {<<: *lamp, color: "#ff4a30", position: [2.33, 1.6, 0.55], scale: [0.1, 0.16, 0.14]}
          - {<<: *red, position: [-1.35, 0.36, 0], rotation: [0, -36, 0], scale: [0.04, 0.7, 0.045], repeat: {count: 13, turn: [0, 6, 0], offset: [-1.04, 0, 0], tilt: [0, 0, -36]}}
          - {<<: *red, position: [-1.35, 0.07, 0], rotation: [0, -32, 0], scale: [0.07, 0.05, 0.35], repeat: {count: 5, turn: [0, 16, 0], offset: [-1.24, 0, 0], tilt: [1, 0, 0]}}
          - {<<: *polished, position: [-1.55, 0.6, 0.62], rotation: [0, 0, 90], scale: [0.44, 0.66, 0.44]}
          - {<<: *polished, position: [-1.55, 0.6, -0.62], rotation: [0, 0, 90], scale: [0.44, 0.66, 0.44]}
          - {<<: *brass, position: [-1.55, 0.6, 0.62], rotation: [0, 0, 90], scale: [0.32, 0.74, 0.32]}
          - {<<: *brass, position: [-1.55, 0.6, -0.62], rotation: [0, 0, 90], scale: [0.32, 0.74, 0.32]}
          - {<<: *black, color: "#17604f", position: [-0.15, 1.6, 0], rotation: [0, 0, 90], scale: [1.1, 2.3, 1.1]}
          - {<<: *brass, position: [-1.26, 1.6, 0], scale: [1.13, 0.06, 1.13], repeat: {count: 4, step: [0.72, 0, 0], tilt: [0, 0, 90]}}
          - {<<: *black, position: [-1.6, 1.6, 0], rotation: [0, 0, 90], scale: [1.16, 0.62, 1.16]}
          - {<<: *polished, color: "#8d929c", position: [-1.92, 1.6, 0], rotation: [0, 0, 90], scale: [0.86, 0.08, 0.86]}
          - {<<: *brass, position: [-1.96, 1.6, 0], rotation: [0, 0, 90], scale: [0.24, 0.08, 0.24]}
          - {<<: *gold, position: [-1.92, 1.6, 0], scale: 0.04, repeat: {count: 20, turn: [18, 0, 0], offset: [0, 0.5, 0]}}
          - {<<: *black, position: [-1.5, 2.5, 0], scale: [0.3, 0.8, 0.3]}
          - {<<: *black, shape: cone, position: [-1.5, 2.7, 0], rotation: [180, 0, 0], scale: [0.72, 0.8, 0.72]}
          - {<<: *brass, position: [-1.5, 3.13, 0], scale: [0.76, 0.08, 0.76]}
          - position: [-1.5, 3.15, 0]
            smoke: {rate: 5.5, life: 3.2, size: 0.52, grow: 0.75, velocity: [0.25, 0.8, 0], wind: [0.6, -0.17, 0.1], spread: 0.16, color: "#ffffff", opacity: 1}
          - {<<: *red, position: [-1.88, 2.33, 0], scale: [0.3, 0.34, 0.32]}
          - {<<: *gold, position: [-1.88, 2.52, 0], scale: [0.36, 0.04, 0.38]}
          - {<<: *lamp, shape: cylinder, position: [-2.04, 2.34, 0], rotation: [0, 0, 90], scale: [0.25, 0.04, 0.25]}
          - {<<: *brass, position: [-0.55, 2.24, 0], scale: [0.46, 0.4, 0.46]}
          - {<<: *brass, shape: sphere, position: [-0.55, 2.44, 0], scale: [0.46, 0.36, 0.46]}
          - {<<: *brass, position: [0.25, 2.2, 0], scale: [0.34, 0.3, 0.34]}
          - {<<: *brass, shape: sphere, position: [0.25, 2.35, 0], scale: [0.34, 0.26, 0.34]}
          - {<<: *brass, position: [0.75, 2.4, 0], scale: [0.07, 0.6, 0.07]}
          - {<<: *gold, position: [-0.4, 1.55, 0.78], scale: [2.8, 0.04, 0.045]}
          - {<<: *gold, position: [-0.4, 1.55, -0.78], scale: [2.8, 0.04, 0.045]}
          - {<<: *gold, position: [-1.78, 1.28, -0.78], scale: [0.035, 0.51, 0.035], repeat: {count: 7, step: [0.42, 0, 0], repeat: {count: 2, step: [0, 0, 1.56]}}}
          - {<<: *green, position: [1.65, 1.48, 0], scale: [1.3, 0.9, 1.6]}
          - {<<: *gold, position: [1.65, 1.95, 0], scale: [1.34, 0.04, 1.64]}
          - {<<: *gold, position: [1.65, 1.5, 0], scale: [0.62, 0.3, 1.62]}
          - {<<: *red, position: [1.65, 1.5, 0], scale: [0.54, 0.22, 1.64]}
          - {<<: *green, position: [1.06, 2.32, -0.74], scale: [0.12, 0.7, 0.12], repeat: {count: 3, step: [0.59, 0, 0], repeat: {count: 2, step: [0, 0, 1.48]}}}
          - {<<: *green, position: [1.06, 2.32, 0], scale: [0.08, 0.7, 0.6]}
          - {<<: *glass, position: [1.06, 2.32, -0.49], scale: [0.02, 0.7, 0.38], repeat: {count: 2, step: [0, 0, 0.98]}}
          - {<<: *green, position: [1.65, 2.72, 0], scale: [1.3, 0.1, 1.6]}
          - {<<: *drum, color: "#b5352a", position: [1.68, 2.78, 0], rotation: [0, 0, 90], scale: [0.24, 1.7, 1.9]}
      - {<<: *railing, position: [-5.05, 0, 2], scale: [0.8, 0.9, 1]}
      - {<<: *railing, position: [-1.05, 0, 2.6], scale: [0.8, 0.9, 1]}
      - name: winch
        position: [-2.2, 0, 2.33]
        rotation: [0, -22, 0]
        children:
          - {<<: *wood, position: [0.15, 0.04, -0.05], scale: [1.1, 0.08, 0.4]}
          - {<<: *green, position: [0, 0.3, -0.09], scale: [0.1, 0.44, 0.1]}
          - {<<: *green, position: [0.56, 0.28, -0.09], scale: [0.08, 0.4, 0.1]}
          - {<<: *gear, position: [0, 0.44, 0], scale: 0.57, motion: {spin: [0, 0, 14]}}
          - {<<: *gear, position: [0.56, 0.44, 0], rotation: [0, 0, 7.5], scale: 0.57, motion: {spin: [0, 0, -14]}}
      - {<<: *crate, position: [0.1, 0, 3.55], rotation: [0, -15, 0], scale: 0.8}
      - {<<: *crate, position: [1.3, 0, 3.3], rotation: [0, -50, 0]}
      - name: depot
        position: [-5.6, 0, -13.2]
        children:
          - {<<: *stone, position: [0, 0.15, 1], scale: [9.6, 0.3, 7]}
          - {shape: cube, color: "#f5d9b8", texture: planks, texture_size: 2, position: [0, 1.9, 0], scale: [8, 3.2, 4]}
          - {<<: *white, position: [0, 3.5, 0], scale: [1, 0.48, 1], children: [{<<: *white, rotation: [45, 0, 0], scale: [7.9, 2.8, 2.8]}]}
          - {<<: *red, color: "#9c4430", position: [0, 4, 1.15], rotation: [27, 0, 0], scale: [9.04, 0.12, 2.7]}
          - {<<: *red, color: "#7c3527", position: [-4.4, 4.08, 1.18], rotation: [27, 0, 0], scale: [0.08, 0.08, 2.74], repeat: {count: 17, step: [0.55, 0, 0]}}
          - {<<: *red, color: "#9c4430", position: [0, 4, -1.15], rotation: [-27, 0, 0], scale: [9, 0.12, 2.7]}
          - {<<: *red, color: "#9c4430", position: [2.2, 4.9, 0], scale: [0.55, 1.2, 0.55]}
          - {<<: *white, position: [-4.3, 1.65, 4.1], scale: [0.12, 2.7, 0.12], repeat: {count: 5, step: [2.15, 0, 0]}}
          - {<<: *green, position: [0, 3.2, 3.2], rotation: [9, 0, 0], scale: [9.2, 0.08, 2.5]}
          - {<<: *white, position: [-4.5, 2.86, 4.4], scale: [0.2, 0.26, 0.03], repeat: {count: 37, step: [0.25, 0, 0]}}
          - {<<: *white, position: [-3, 1.8, 2], scale: [1.1, 1.5, 0.08], repeat: {count: 4, step: [2, 0, 0]}}
          - {<<: *navy, position: [-3.24, 1.47, 2.04], scale: [0.41, 0.59, 0.04], repeat: {count: 2, step: [0.48, 0, 0], repeat: {count: 2, step: [0, 0.66, 0], repeat: {count: 4, step: [2, 0, 0]}}}}
          - {<<: *crate, position: [2.9, 0.3, 3.3], scale: 1.3}
      - name: windpump
        position: [3.9, 0, -22]
        children:
          - {<<: *wood, rotation: [0, 45, 0], scale: [0.14, 8, 0.14], repeat: {count: 4, turn: [0, 90, 0], offset: [0.75, 3.9, 0], tilt: [0, 0, 9]}}
          - {<<: *wood, position: [0, 1.6, 0], scale: [1.7, 0.1, 1.7]}
          - {<<: *wood, position: [0, 3.4, 0], scale: [1.3, 0.1, 1.3]}
          - {<<: *wood, position: [0, 5.2, 0], scale: [1.4, 0.12, 1.4]}
          - position: [0, 7.8, 0]
            rotation: [0, 12, 0]
            children:
              - {<<: *iron, position: [0, 0, -0.9], scale: [0.14, 0.14, 3.4]}
              - {<<: *red, position: [0, 0, -2.9], scale: [0.04, 1, 1.5]}
              - position: [0, 0, 0.8]
                motion: {spin: [0, 0, -40]}
                children:
                  - {<<: *white, scale: [0.32, 1.1, 0.03], repeat: {count: 16, turn: [0, 0, 22.5], offset: [0, 1.25, 0], tilt: [0, -25, 0]}}
                  - {<<: *red, scale: [0.42, 0.3, 0.03], repeat: {count: 16, turn: [0, 0, 22.5], offset: [0, 1.95, 0], tilt: [0, -25, 0]}}
                  - {<<: *iron, scale: [0.07, 1.4, 0.07], repeat: {count: 8, turn: [0, 0, 45], offset: [0, 0.75, -0.12]}}
      - name: tank
        position: [17.8, 0, -2.9]
        children:
          - {<<: *wood, scale: [0.2, 3.6, 0.2], repeat: {count: 4, turn: [0, 90, 0], offset: [1, 1.8, 1]}}
          - {<<: *wood, scale: [0.1, 3.6, 0.06], repeat: {count: 4, turn: [0, 90, 0], offset: [0, 1.9, 1.03], tilt: [0, 0, 33]}}
          - {<<: *wood, scale: [0.1, 3.6, 0.06], repeat: {count: 4, turn: [0, 90, 0], offset: [0, 1.9, 0.96], tilt: [0, 0, -33]}}
          - {<<: *wood, position: [0, 3.68, 0], scale: [3, 0.16, 3]}
          - {<<: *wood, color: "#9a6240", scale: [0.34, 2.2, 0.1], repeat: {count: 22, turn: [0, 16.364, 0], offset: [0, 4.86, 1.25]}}
          - {<<: *drum, color: "#33363d", position: [0, 4.1, 0], scale: [2.68, 0.07, 2.68], repeat: {count: 3, step: [0, 0.75, 0]}}
          - {<<: *green, shape: cone, position: [0, 6.41, 0], scale: [3.1, 0.9, 3.1]}
      - {<<: *cactus, position: [16, 0, 3.6], rotation: [0, -70, 0]}
      - {<<: *cactus, position: [-12, 0, 22], rotation: [0, 70, 0], scale: 1.3}
      - {<<: *mesa, position: [2700, 0, -250], rotation: [0, -80, 0], scale: [700, 700, 640]}
      - {<<: *mesa, position: [5800, 0, -2600], rotation: [0, -50, 0], scale: [1500, 1100, 1200]}
      - {<<: *mesa, position: [1800, 0, -4800], rotation: [0, 160, 0], scale: [900, 800, 900]}
      - {<<: *mesa, position: [-2600, 0, 900], rotation: [0, 100, 0], scale: [1100, 900, 900]}

  - name: observatory # near the north-west corner
    position: [-49900km, 0, -49900km]
    children:
      - {shape: cylinder, color: "#f0dcbc", texture: tiles, texture_size: 3, position: [0, 0.05, 0], scale: [13.6, 0.1, 13.6]}
      - {<<: *drum, color: "#1f3555", position: [0, 0.14, 0], scale: [4.4, 0.08, 4.4]}
      - {<<: *gold, scale: [0.025, 0.02, 0.16], repeat: {count: 72, turn: [0, 5, 0], offset: [0, 0.19, 2.05]}}
      - {<<: *gold, scale: [0.04, 0.02, 1.2], repeat: {count: 12, turn: [0, 30, 0], offset: [0, 0.19, 1.3]}}
      - {<<: *drum, scale: [0.12, 0.7, 0.12], repeat: {count: 97, turn: [0, 3, 0], offset: [0, 0.45, 6.55]}}
      - {<<: *white, scale: [0.7, 0.1, 0.24], repeat: {count: 49, turn: [0, 6, 0], offset: [0, 0.84, 6.55], tilt: [0, 0, 0.3]}}
      - name: orrery
        children:
          - {<<: *black, shape: cone, position: [0, 0.68, 0], scale: [1, 1, 1]}
          - {<<: *brass, position: [0, 1.3, 0], scale: [0.1, 1.4, 0.1]}
          - {<<: *gear, position: [0, 0.85, 0], rotation: [90, 0, 0], scale: 1.4, motion: {spin: [0, 10, 0]}}
          - {<<: *gear, position: [0, 0.85, 1.385], rotation: [90, 7.5, 0], scale: 1.4, motion: {spin: [0, -10, 0]}}
          - {<<: *black, position: [0, 0.5, 1.385], scale: [0.12, 0.64, 0.12]}
          - {shape: sphere, color: "#ff9a30", glow: 1.8, position: [0, 2.1, 0], scale: 0.56}
          - {<<: *gold, position: [0, 2.1, 0], rotation: [0, -38, 0], scale: [0.206, 0.06, 0.07], repeat: {count: 60, turn: [0, 0, 6], offset: [0, 1.92, 0], tilt: [0, 1, 0]}}
          - {<<: *gold, position: [0, 2.1, 0], rotation: [0, -38, 0], scale: [0.025, 0.12, 0.025], repeat: {count: 72, turn: [0, 0, 5], offset: [0, 2, 0]}}
          - motion: {spin: [0, 42, 0]}
            rotation: [0, 170, 0]
            children:
              - {<<: *gold, position: [0.27, 1.5, 0], scale: [0.54, 0.03, 0.03]}
              - {<<: *brass, position: [0.54, 1.78, 0], scale: [0.025, 0.6, 0.025]}
              - {<<: *black, shape: sphere, color: "#e8d9b5", position: [0.54, 2.1, 0], scale: 0.15}
          - motion: {spin: [0, 24, 0]}
            rotation: [0, -50, 0]
            children:
              - {<<: *gold, position: [0.45, 1.35, 0], scale: [0.9, 0.03, 0.03]}
              - {<<: *brass, position: [0.9, 1.7, 0], scale: [0.025, 0.74, 0.025]}
              - {<<: *black, shape: sphere, color: "#2f78c4", position: [0.9, 2.1, 0], scale: 0.24}
              - {<<: *black, shape: sphere, color: "#f1ebdd", position: [1.09, 2.1, 0], scale: 0.07, motion: {orbit: {center: [-0.19, 0, 0], period: 3}}}
          - motion: {spin: [0, 13, 0]}
            rotation: [0, 150, 0]
            children:
              - {<<: *gold, position: [0.62, 1.2, 0], scale: [1.24, 0.03, 0.03]}
              - {<<: *brass, position: [1.24, 1.62, 0], scale: [0.025, 0.88, 0.025]}
              - {<<: *black, shape: sphere, color: "#c4502e", position: [1.24, 2.1, 0], scale: 0.18}
          - motion: {spin: [0, 7, 0]}
            rotation: [0, -25, 0]
            children:
              - {<<: *gold, position: [0.78, 1.05, 0], scale: [1.56, 0.03, 0.03]}
              - {<<: *brass, position: [1.56, 1.54, 0], scale: [0.025, 1.02, 0.025]}
              - {<<: *black, shape: sphere, color: "#d9b77c", position: [1.56, 2.1, 0], scale: 0.3}
              - {<<: *white, shape: torus, position: [1.56, 2.1, 0], rotation: [25, 0, 15], scale: [0.56, 0.1, 0.56]}
      - name: dome
        position: [21.5, 0, -7.5]
        rotation: [0, -25, 0]
        children:
          - {<<: *drum, color: "#cdbb9f", position: [0, 0.25, 0], scale: [10.4, 0.5, 10.4]}
          - {shape: cylinder, color: "#f3dfc0", texture: brick, texture_size: 3, position: [0, 2.7, 0], scale: [7.6, 4.4, 7.6]}
          - {<<: *drum, scale: [0.42, 4, 0.42], repeat: {count: 18, turn: [0, 20, 0], offset: [0, 2.5, 4.55]}}
          - {<<: *drum, position: [0, 4.75, 0], scale: [9.9, 0.5, 9.9]}
          - {<<: *navy, rotation: [0, 10, 0], scale: [0.8, 2.2, 0.2], repeat: {count: 9, turn: [0, 40, 0], offset: [0, 2.4, 3.75]}}
          - {<<: *black, shape: sphere, color: "#3f8c80", position: [0, 5.2, 0], scale: 7.5}
          - {<<: *drum, color: "#1f3555", position: [0, 5.2, 0], rotation: [0, 0, 90], scale: [7.56, 1.3, 7.56]}
          - {<<: *drum, position: [-0.72, 5.2, 0], scale: [7.8, 0.14, 7.8], repeat: {count: 2, step: [1.44, 0, 0], tilt: [0, 0, 90]}}
          - {<<: *brass, position: [0, 8.3, 3.1], rotation: [45, 0, 0], scale: [0.8, 3.4, 0.8]}
          - {<<: *black, position: [0, 9.5, 4.3], rotation: [45, 0, 0], scale: [0.95, 0.6, 0.95]}
      - {<<: *leaf, color: "#35553a", position: [-3, 2.4, -9], scale: [1.2, 6.4, 1.2], repeat: {count: 5, step: [2.2, 0, -5]}}
      - position: [-2.2, 0.1, -5.6] # a brazier
        children:
          - {<<: *black, position: [0, 0.5, 0], scale: [0.1, 1, 0.1]}
          - {<<: *brass, shape: cone, position: [0, 1.05, 0], rotation: [180, 0, 0], scale: [0.7, 0.35, 0.7]}
          - {position: [0, 1.25, 0], smoke: {rate: 20, life: 0.7, size: 0.35, velocity: [0, 0.7, 0], spread: 0.15, color: "#ff8a2a", glow: true, opacity: 0.8}}
          - {position: [0, 1.6, 0], smoke: {rate: 7, size: 0.25, grow: 0.9, velocity: [0, 0.7, 0], wind: [0.15, 0, 0.05], spread: 0.08, opacity: 0.35}}
      - {<<: *mesa, position: [300, 0, -5200], scale: [1600, 1300, 1500]}
      - {<<: *mesa, position: [6000, 0, -5000], rotation: [0, -70, 0], scale: [1800, 900, 1400]}

  - name: launchpad # near the south-east corner
    position: [49900km, 0, 49900km]
    children:
      - {shape: cube, color: "#f2e4cc", texture: concrete, texture_size: 4, position: [11.5, 0.05, -10], scale: [27, 0.1, 24.6]}
      - name: pipes
        position: [0.8, 0.1, 0.8]
        rotation: [0, -8, 0]
        children:
          - {<<: *polished, position: [0, 0.35, 0], rotation: [0, 0, 90], scale: [0.2, 3.4, 0.2]}
          - {<<: *black, position: [-1.2, 0.35, 0], scale: [0.3, 0.05, 0.3], repeat: {count: 4, step: [0.8, 0, 0], tilt: [0, 0, 90]}}
          - {<<: *gold, position: [-1.2, 0.35, 0], scale: [0.09, 0.025, 0.025], repeat: {count: 8, turn: [45, 0, 0], offset: [0, 0.125, 0], repeat: {count: 4, step: [0.8, 0, 0]}}}
          - {<<: *navy, position: [-1.7, 0.26, 0], scale: [0.3, 0.52, 0.36], repeat: {count: 2, step: [3.4, 0, 0]}}
          - &valve
            position: [-0.8, 0.72, 0]
            motion: {swing: {angle: [0, 120, 0], period: 11}}
            children:
              - {<<: *brass, position: [0, -0.15, 0], scale: [0.06, 0.36, 0.06]}
              - {<<: *red, shape: torus, scale: 0.42}
              - {<<: *red, scale: [0.025, 0.02, 0.16], repeat: {count: 5, turn: [0, 72, 0], offset: [0, 0, 0.1]}}
          - {<<: *valve, position: [0, 0.72, 0]}
          - {<<: *valve, position: [0.8, 0.72, 0]}
      - name: radar
        position: [-0.4, 0.1, -1.7]
        children:
          - {shape: cube, color: "#ffffff", texture: hazard, texture_size: 0.6, position: [0, 0.12, 0], scale: [0.9, 0.24, 0.9]}
          - {<<: *navy, position: [0, 0.6, 0], scale: [0.5, 0.72, 0.5]}
          - {<<: *lamp, position: [-0.14, 0.8, 0.25], scale: 0.05, repeat: {count: 3, step: [0.14, 0, 0]}}
          - position: [0, 1.05, 0]
            rotation: [0, 5, 0]
            motion: {spin: [0, 30, 0]}
            children:
              - {<<: *gear, rotation: [90, 0, 0], scale: 0.7}
              - {<<: *steel, position: [0, 0.25, 0], scale: [0.08, 0.7, 0.08]}
              - {<<: *white, position: [0, 0.65, 1.05], rotation: [0, -40, 0], scale: [0.025, 0.6, 0.025], repeat: {count: 21, turn: [0, 4, 0], offset: [0, 0, -1]}}
              - {<<: *red, position: [0, 0.35, 1.05], rotation: [0, -36, 0], scale: [0.145, 0.04, 0.04], repeat: {count: 10, turn: [0, 8, 0], offset: [0, 0, -1], tilt: [0, 0, 1], repeat: {count: 3, step: [0, 0.3, 0]}}}
              - {<<: *steel, position: [0, 0.5, 0.35], rotation: [-20, 0, 0], scale: [0.03, 0.03, 0.7]}
              - {<<: *red, position: [0, 0.63, 0.7], scale: 0.1}
      - name: rocket
        position: [12.5, 0, -17]
        children:
          - {shape: cube, color: "#ffffff", texture: hazard, texture_size: 2, position: [1.5, 0.5, 0], scale: [10, 0.8, 6]}
          - {<<: *black, shape: cone, position: [0, 1.9, 0], scale: [1.7, 2, 1.7]}
          - {<<: *black, color: "#f1ebdd", position: [0, 8, 0], scale: [2, 12, 2]}
          - {<<: *black, position: [0, 7, 0], scale: [2.04, 0.5, 2.04], repeat: {count: 3, step: [0, 3.2, 0]}}
          - {<<: *black, shape: sphere, color: "#c8402e", position: [0, 14, 0], scale: [1.98, 6.4, 1.98]}
          - {<<: *black, color: "#f1ebdd", scale: [0.9, 5, 0.9], repeat: {count: 4, turn: [0, 90, 0], offset: [1.4, 4, 0]}}
          - {<<: *black, shape: cone, color: "#c8402e", scale: [0.9, 1.4, 0.9], repeat: {count: 4, turn: [0, 90, 0], offset: [1.4, 7.2, 0]}}
          - {<<: *red, scale: [0.9, 2, 0.08], repeat: {count: 4, turn: [0, 90, 0], offset: [2, 2, 0], tilt: [0, 0, 22]}}
          - {position: [-1, 11.5, 0.4], smoke: {rate: 9, size: 0.4, grow: 1.8, velocity: [-1, -0.1, 0], wind: [0.1, -0.3, 0], spread: 0.15}}
          - {position: [-0.5, 1.2, 1.5], smoke: {rate: 8, life: 6, size: 1.2, grow: 2.6, velocity: [-1.1, 0.1, 0], spread: 0.35, opacity: 0.7}}
          - position: [4.6, 0.9, 0] # the service tower
            children:
              - {<<: *red, scale: [0.2, 16, 0.2], repeat: {count: 4, turn: [0, 90, 0], offset: [1.1, 8, 1.1]}}
              - {<<: *red, scale: [0.1, 2.9, 0.1], repeat: {count: 4, turn: [0, 90, 0], offset: [0, 1, 1.1], tilt: [0, 0, 48], repeat: {count: 8, step: [0, 2, 0]}}}
              - {<<: *steel, position: [0, 2, 0], scale: [2.6, 0.12, 2.6], repeat: {count: 8, step: [0, 2, 0]}}
              - {<<: *white, position: [-2.45, 8, 0], scale: [2.4, 0.35, 0.7], repeat: {count: 2, step: [0, 4, 0]}}
              - {<<: *white, position: [0, 17.5, 0], scale: [0.12, 3, 0.12]}
      - {<<: *black, shape: sphere, color: "#f1ebdd", position: [21, 3.3, -7], scale: 5, repeat: {count: 2, step: [3, 0, 5.2]}}
      - {<<: *steel, position: [21, 1.6, -7], scale: [0.2, 3.2, 0.2], repeat: {count: 6, turn: [0, 60, 0], offset: [2.4, 0, 0], repeat: {count: 2, step: [3, 0, 5.2]}}}
      - {<<: *steel, position: [-1, 7, -32], scale: [0.2, 14, 0.2], repeat: {count: 2, step: [32, 0, 10]}}
      - {<<: *lamp, position: [-1, 14, -32], scale: [1.6, 0.6, 0.3], repeat: {count: 2, step: [32, 0, 10]}}
      - {<<: *mesa, position: [-300, 0, -4800], scale: [1500, 1100, 1000]}
      - {<<: *mesa, position: [6200, 0, -4400], rotation: [0, -60, 0], scale: [2000, 900, 1400]}

  # The ladder: one monument, at seven distances from the centre along the line (0.8, 0, 0.6).
  - {position: [0, 0, 0], children: [*monument, {<<: *sign, children: [*zero]}]}
  - {position: [800, 0, 600], children: [*monument, {<<: *sign, children: [*one]}]}
  - position: [8km, 0, 6km]
    children: [*monument, {<<: *sign, children: [{<<: *one, position: [-0.16, 0, 0]}, {<<: *zero, position: [0.12, 0, 0]}]}]
  - position: [80km, 0, 60km]
    children: [*monument, {<<: *sign, children: [{<<: *one, position: [-0.31, 0, 0]}, {<<: *zero, position: [-0.03, 0, 0]}, {<<: *zero, position: [0.28, 0, 0]}]}]
  - position: [800km, 0, 600km]
    children: [*monument, {<<: *sign, children: [{<<: *one, position: [-0.52, 0, 0]}, {<<: *thousand, position: [0.17, 0, 0]}]}]
  - position: [8000km, 0, 6000km]
    children: [*monument, {<<: *sign, children: [{<<: *one, position: [-0.68, 0, 0]}, {<<: *zero, position: [-0.4, 0, 0]}, {<<: *thousand, position: [0.33, 0, 0]}]}]
  - position: [40000km, 0, 30000km]
    children: [*monument, {<<: *sign, children: [{<<: *five, position: [-0.68, 0, 0]}, {<<: *zero, position: [-0.37, 0, 0]}, {<<: *thousand, position: [0.37, 0, 0]}]}]

sites:
  - {name: halt, position: [282995.7, 1.7, 283004.75], look_at: [282999.55, 1.8, 283000]}
  - {name: observatory, position: [-49900002.5, 1.7, -49899996.6], look_at: [-49900km, 1.9, -49900km]}
  - {name: launchpad, position: [49899997.6, 1.7, 49900003.9], look_at: [49900012.5, 4.6, 49899983]}
  - {name: 0km, position: [-1.2, 1.6, 3.6], look_at: [0, 1.45, 0]}
  - {name: 1km, position: [798.8, 1.6, 603.6], look_at: [800, 1.45, 600]}
  - {name: 10km, position: [7998.8, 1.6, 6003.6], look_at: [8km, 1.45, 6km]}
  - {name: 100km, position: [79998.8, 1.6, 60003.6], look_at: [80km, 1.45, 60km]}
  - {name: 1000km, position: [799998.8, 1.6, 600003.6], look_at: [800km, 1.45, 600km]}
  - {name: 10000km, position: [7999998.8, 1.6, 6000003.6], look_at: [8000km, 1.45, 6000km]}
  - {name: 50000km, position: [39999998.8, 1.6, 30000003.6], look_at: [40000km, 1.45, 30000km]}
  - {name: above, position: [0, 80000km, 75000km], look_at: [0, 0, 12000km]}

tour:
  - {site: halt, seconds: 6, split: [none, grid], caption: "One scene, drawn twice, 400 km from the centre of the world. The left shakes. The right does not."}
  - {site: halt, seconds: 9, split: [none, grid], show: [lattice, magnifier], caption: "A GPU's float32 has about seven digits, so out here every corner snaps to a lattice of 31 mm. The magnifier shows what is lost."}
  - {site: 1km, seconds: 5, split: [none, grid], show: [graph], caption: "One monument, further and further out. At 1 km the step of 0.06 mm is too fine to see."}
  - {site: 100km, seconds: 4, split: [none, grid], show: [graph], caption: "At 100 km the step is 8 mm, and edges tremble."}
  - {site: 1000km, seconds: 4, split: [none, grid], show: [graph], caption: "At 1,000 km it is over 6 cm, and details vanish."}
  - {site: 10000km, seconds: 4, split: [none, grid], show: [graph], caption: "At 10,000 km it is half a metre, and shapes collapse."}
  - {site: observatory, flight: orbit, seconds: 8, split: [grid], show: [root], caption: "The cure: keep positions in float64, and give the GPU only small offsets from a nearby point, the root."}
  - {site: 10km, flight: sprint, seconds: 9, split: [grid], show: [cells, root], caption: "Moving the root is a rebase. The grid strategy cuts space into cells of 1,024 m, and the root follows you from cell to cell. Nothing jumps."}
  - {site: above, flight: still, seconds: 4, split: [grid], caption: "The whole plane, 100,000 km across. Now to a far corner."}
  - {site: launchpad, seconds: 6, split: [none, grid], caption: "Over 70,000 km out, the step is 4 m. With the root nearby, every bolt holds still."}
  - {site: launchpad, flight: orbit, seconds: 4, split: [grid], caption: "Steady everywhere. Go and see for yourself."}
