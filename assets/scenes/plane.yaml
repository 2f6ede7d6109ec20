# The 100,000 km plane: three places, and a ladder of stations to watch the error grow.
version: 1
shadows: true
shadow_range: 72
sun: [-0.84, 0.37, 0.4]
visibility: 9km

templates:
  # Paints. Colour is free; each new shape, material or repeat costs a draw.
  - &iron {shape: cube, color: "#33363d"}
  - &steel {shape: cube, color: "#a9adb3"}
  - &white {shape: cube, color: "#f1ebdd"}
  - &red {shape: cube, color: "#b5352a"}
  - &green {shape: cube, color: "#1d6b58"}
  - &navy {shape: cube, color: "#1f3555"}
  - &gold {shape: cube, color: "#dca63e"}
  - &wood {shape: cube, color: "#7a5538"}
  - &stone {shape: cube, color: "#cdbb9f"}
  - &rock {shape: cube, color: "#b4694a"}
  - &brass {shape: cylinder, color: "#dca63e", gloss: 0.7}
  - &black {shape: cylinder, color: "#2c2e34", gloss: 0.7}
  - &drum {shape: cylinder, color: "#f1ebdd"}
  - &leaf {shape: sphere, color: "#55743f"}
  - &lamp {shape: cube, color: "#ffd489", glow: 1.5}

  - &gear # 1 m across, facing +Z
    children:
      - {<<: *gold, scale: [0.066, 0.1, 0.06], repeat: {count: 24, turn: [0, 0, 15], offset: [0, 0.48, 0]}}
      - {<<: *gold, shape: torus, rotation: [90, 0, 0], scale: 0.92}
      - {<<: *red, scale: [0.05, 0.8, 0.04]}
      - {<<: *red, rotation: [0, 0, 60], scale: [0.05, 0.8, 0.04]}
      - {<<: *red, rotation: [0, 0, 120], scale: [0.05, 0.8, 0.04]}
      - {<<: *brass, rotation: [90, 0, 0], scale: [0.17, 0.14, 0.17]}
  - &railing # 3 m along +X
    children:
      - {<<: *white, position: [0.125, 0.39, 0], scale: [0.035, 0.78, 0.035], repeat: {count: 23, step: [0.125, 0, 0]}}
      - {<<: *white, position: [1.5, 0.66, 0], scale: [3, 0.04, 0.06]}
      - {<<: *white, position: [1.5, 0.18, 0], scale: [3, 0.04, 0.06]}
      - {<<: *green, position: [0, 0.44, 0], scale: [0.09, 0.88, 0.09]}
      - {<<: *green, position: [3, 0.44, 0], scale: [0.09, 0.88, 0.09]}
      - {<<: *gold, shape: sphere, position: [0, 0.92, 0], scale: 0.1}
      - {<<: *gold, shape: sphere, position: [3, 0.92, 0], scale: 0.1}
  - &mesa # about 1 m across: scale it
    children:
      - {shape: cone, color: "#bd7f58", position: [0, 0.14, 0], scale: [1.9, 0.3, 1.5]}
      - {<<: *rock, position: [0, 0.19, 0], rotation: [0, 20, 0], scale: [0.55, 0.38, 0.4]}
      - {<<: *rock, position: [0.1, 0.17, 0.08], rotation: [0, 55, 0], scale: [0.42, 0.34, 0.44]}
      - {<<: *rock, position: [-0.08, 0.2, 0], rotation: [0, -15, 0], scale: [0.33, 0.41, 0.42]}
      - {<<: *rock, position: [-0.37, 0.15, -0.1], rotation: [0, 40, 3], scale: [0.05, 0.32, 0.07]}
  - &cactus
    children:
      - {<<: *leaf, position: [0, 1.3, 0], scale: [0.42, 3.6, 0.42]}
      - {<<: *leaf, position: [0, 1.35, 0], scale: [1.1, 0.26, 0.26]}
      - {<<: *leaf, position: [-0.48, 1.85, 0], scale: [0.27, 1.2, 0.27]}
      - {<<: *leaf, position: [0.48, 1.7, 0], scale: [0.27, 0.9, 0.27]}

  # The engine shunts 0.6 m each way, so a wheel of radius 0.45 m turns 76.4 degrees.
  - &axle
    motion: {swing: {angle: [0, 0, -76.4], period: 16}}
    children:
      - {<<: *red, position: [0, 0, -0.55], scale: [0.04, 0.34, 0.04], repeat: {count: 12, turn: [0, 0, 30], offset: [0, 0.22, 0], repeat: {count: 2, step: [0, 0, 1.1]}}}
      - &tyre {<<: *steel, shape: torus, position: [0, 0, 0.55], rotation: [90, 0, 0], scale: 0.9}
      - {<<: *tyre, position: [0, 0, -0.55]}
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
      - {<<: *stone, position: [0, 0.06, 0.2], scale: [3.3, 0.12, 1.7]}
      - {<<: *stone, position: [0, 0.18, 0.1], scale: [2.9, 0.12, 1.1]}
      - {<<: *white, position: [-1.12, 1.2, 0], scale: [0.2, 1.92, 0.26], repeat: {count: 2, step: [2.24, 0, 0]}}
      - {<<: *red, position: [0, 2.21, 0], scale: [2.7, 0.1, 0.42]}
      - {<<: *navy, position: [0, 1.6, 0], scale: [2.04, 1, 0.12]}
      - {<<: *gold, position: [0, 1.07, 0], scale: [2.04, 0.06, 0.18]}
      - {<<: *red, position: [-0.96, 0.64, 0], scale: [0.03, 0.8, 0.03], repeat: {count: 25, step: [0.08, 0, 0]}}
      - {<<: *railing, position: [-1.5, 0.12, 0.92], scale: [1, 0.6, 1]}
      - {<<: *gear, position: [0, 2.7, 0], scale: 0.8, motion: {spin: [0, 0, -15]}}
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
          - {shape: cube, color: "#9a8672", position: [0, 0.02, 0], scale: [400, 0.04, 2.4]}
          - {<<: *wood, position: [-20, 0.08, 0], scale: [0.22, 0.08, 1.8], repeat: {count: 130, step: [0.6, 0, 0]}}
          - {<<: *steel, position: [0, 0.16, 0.55], scale: [400, 0.08, 0.07]}
          - {<<: *steel, position: [0, 0.16, -0.55], scale: [400, 0.08, 0.07]}
          - {<<: *wood, position: [-39, 3, 3], scale: [0.16, 6, 0.16], repeat: {count: 9, step: [26, 0, 0]}}
          - {<<: *wood, position: [-39, 5.1, 3], scale: [0.1, 0.1, 1.5], repeat: {count: 9, step: [26, 0, 0], repeat: {count: 2, step: [0, 0.5, 0]}}}
      - name: engine
        position: [0, 0.2, 0]
        motion: {swing: {offset: [0.6, 0, 0], period: 16}}
        children:
          - {<<: *axle, position: [-0.6, 0.45, 0]}
          - {<<: *axle, position: [1.4, 0.45, 0]}
          - <<: *axle
            position: [0.4, 0.45, 0]
          - position: [0.4, 0.45, 0] # the coupling rods turn with the wheels, and back about their pins
            motion: {swing: {angle: [0, 0, -76.4], period: 16}}
            children:
              - position: [0, -0.2, 0]
                motion: {swing: {angle: [0, 0, 76.4], period: 16}}
                children: [&rod {<<: *white, position: [0, 0, 0.64], scale: [2.2, 0.09, 0.03]}, {<<: *rod, position: [0, 0, -0.64]}]
          - {<<: *iron, position: [0.1, 0.62, 0], scale: [4.3, 0.66, 0.86]}
          - {<<: *red, position: [0.1, 0.99, 0], scale: [4.5, 0.08, 1.7]}
          - {<<: *red, position: [-2.1, 0.79, 0], scale: [0.14, 0.32, 1.64]}
          - {<<: *red, position: [-2.17, 0.36, 0], scale: [0.04, 0.74, 0.04], repeat: {count: 11, step: [0, 0, 0.07], turn: [0, 12, 0], offset: [-0.26, 0, -0.0], tilt: [0, 0, -38]}, rotation: [0, 0, 0], name: pilot}
          - {<<: *black, position: [-1.55, 0.6, 0.62], rotation: [0, 0, 90], scale: [0.44, 0.66, 0.44]}
          - {<<: *black, position: [-1.55, 0.6, -0.62], rotation: [0, 0, 90], scale: [0.44, 0.66, 0.44]}
          - {<<: *brass, position: [-1.55, 0.6, 0.62], rotation: [0, 0, 90], scale: [0.32, 0.74, 0.32]}
          - {<<: *brass, position: [-1.55, 0.6, -0.62], rotation: [0, 0, 90], scale: [0.32, 0.74, 0.32]}
          - {<<: *black, color: "#1d6b58", position: [-0.15, 1.6, 0], rotation: [0, 0, 90], scale: [1.1, 2.3, 1.1]}
          - {<<: *brass, position: [-1.26, 1.6, 0], scale: [1.13, 0.06, 1.13], repeat: {count: 4, step: [0.72, 0, 0], tilt: [0, 0, 90]}}
          - {<<: *black, position: [-1.6, 1.6, 0], rotation: [0, 0, 90], scale: [1.16, 0.62, 1.16]}
          - {<<: *black, color: "#565a63", position: [-1.92, 1.6, 0], rotation: [0, 0, 90], scale: [0.86, 0.08, 0.86]}
          - {<<: *brass, position: [-1.96, 1.6, 0], rotation: [0, 0, 90], scale: [0.24, 0.08, 0.24]}
          - {<<: *gold, position: [-1.92, 1.6, 0], scale: 0.04, repeat: {count: 20, turn: [18, 0, 0], offset: [0, 0.5, 0]}}
          - {<<: *black, position: [-1.5, 2.5, 0], scale: [0.3, 0.8, 0.3]}
          - {<<: *black, shape: cone, position: [-1.5, 2.7, 0], rotation: [180, 0, 0], scale: [0.72, 0.8, 0.72]}
          - {<<: *brass, position: [-1.5, 3.13, 0], scale: [0.76, 0.08, 0.76]}
          - position: [-1.5, 3.15, 0]
            smoke: {rate: 9, life: 4.5, size: 0.45, grow: 1.5, velocity: [0.1, 1.1, 0], wind: [0.55, -0.2, 0.2], spread: 0.2, color: "#fff6ea", opacity: 0.8}
          - {<<: *red, position: [-1.93, 2.36, 0], scale: [0.3, 0.36, 0.34]}
          - {<<: *lamp, position: [-2.08, 2.36, 0], scale: [0.04, 0.24, 0.22]}
          - {<<: *brass, position: [-0.55, 2.24, 0], scale: [0.46, 0.4, 0.46]}
          - {<<: *brass, shape: sphere, position: [-0.55, 2.44, 0], scale: [0.46, 0.36, 0.46]}
          - {<<: *brass, position: [0.25, 2.2, 0], scale: [0.34, 0.3, 0.34]}
          - {<<: *brass, shape: sphere, position: [0.25, 2.35, 0], scale: [0.34, 0.26, 0.34]}
          - {<<: *brass, position: [0.75, 2.4, 0], scale: [0.07, 0.6, 0.07]}
          - {<<: *gold, position: [-0.4, 1.55, 0.78], scale: [2.8, 0.03, 0.03]}
          - {<<: *gold, position: [-0.4, 1.55, -0.78], scale: [2.8, 0.03, 0.03]}
          - {<<: *gold, position: [-1.78, 1.28, -0.78], scale: [0.025, 0.51, 0.025], repeat: {count: 7, step: [0.42, 0, 0], repeat: {count: 2, step: [0, 0, 1.56]}}}
          - {<<: *green, position: [1.65, 1.48, 0], scale: [1.3, 0.9, 1.6]}
          - {<<: *gold, position: [1.65, 1.95, 0], scale: [1.34, 0.04, 1.64]}
          - {<<: *gold, position: [1.65, 1.5, 0], scale: [0.62, 0.3, 1.62]}
          - {<<: *red, position: [1.65, 1.5, 0], scale: [0.54, 0.22, 1.64]}
          - {<<: *green, position: [1.06, 2.32, -0.74], scale: [0.12, 0.7, 0.12], repeat: {count: 3, step: [0.59, 0, 0], repeat: {count: 2, step: [0, 0, 1.48]}}}
          - {<<: *green, position: [1.06, 2.32, 0], scale: [0.08, 0.7, 0.6]}
          - {<<: *green, position: [1.65, 2.72, 0], scale: [1.3, 0.1, 1.6]}
          - {<<: *drum, position: [1.68, 2.78, 0], rotation: [0, 0, 90], scale: [0.24, 1.7, 1.9]}
      - {<<: *railing, position: [-4.4, 0, 2.5]}
      - name: winch
        position: [-1.55, 0, 3.55]
        rotation: [0, -35, 0]
        children:
          - {<<: *stone, position: [0.1, 0.04, -0.05], scale: [1.3, 0.08, 0.5]}
          - {<<: *iron, position: [0, 0.33, -0.1], scale: [0.1, 0.5, 0.1]}
          - {<<: *iron, position: [0.59, 0.46, -0.1], scale: [0.08, 0.76, 0.08]}
          - {<<: *gear, position: [0, 0.52, 0], scale: 0.78, motion: {spin: [0, 0, 14]}}
      - name: depot
        position: [8, 0, -8.5]
        children:
          - {<<: *stone, position: [0, 0.15, 1], scale: [10, 0.3, 7]}
          - {shape: cube, color: "#e9c58f", texture: planks, texture_size: 2, position: [0, 1.9, 0], scale: [8, 3.2, 4]}
          - {shape: cube, color: "#e9c58f", texture: planks, texture_size: 2, position: [0, 3.5, 0], scale: [7.96, 1, 1.9], children: []}
          - {<<: *red, position: [0, 4.1, 1.2], rotation: [28, 0, 0], scale: [9, 0.12, 2.8]}
          - {<<: *red, position: [0, 4.1, -1.2], rotation: [-28, 0, 0], scale: [8.98, 0.12, 2.8]}
          - {<<: *white, position: [-4.3, 1.65, 4.1], scale: [0.12, 2.7, 0.12], repeat: {count: 5, step: [2.15, 0, 0]}}
          - {<<: *green, position: [0, 3.2, 3.2], rotation: [9, 0, 0], scale: [9.2, 0.08, 2.5]}
          - {<<: *white, position: [-4.5, 2.86, 4.4], scale: [0.14, 0.26, 0.03], repeat: {count: 46, step: [0.2, 0, 0]}}
          - {<<: *white, position: [-2.7, 1.9, 0], scale: [1.1, 1.5, 4.08], repeat: {count: 4, step: [1.8, 0, 0]}}
          - {<<: *navy, position: [-2.7, 1.9, 0], scale: [0.9, 1.3, 4.14], repeat: {count: 4, step: [1.8, 0, 0]}}
      - name: windpump
        position: [6, 0, -15]
        children:
          - {<<: *steel, rotation: [0, 45, 0], scale: [0.1, 10.1, 0.1], repeat: {count: 4, turn: [0, 90, 0], offset: [0.9, 5, 0], tilt: [0, 0, 8.5]}}
          - {<<: *wood, position: [0, 8.6, 0], scale: [1.3, 0.08, 1.3]}
          - position: [0, 10.2, 0]
            rotation: [0, -62, 0]
            children:
              - {<<: *iron, position: [0, 0, -0.8], scale: [0.12, 0.12, 2.8]}
              - {<<: *red, position: [0, 0, -2.5], scale: [0.04, 1, 1.5]}
              - position: [0, 0, 0.6]
                motion: {spin: [0, 0, -40]}
                children:
                  - {<<: *white, scale: [0.36, 1.2, 0.03], repeat: {count: 18, turn: [0, 0, 20], offset: [0, 1.3, 0], tilt: [0, 25, 0]}}
                  - {<<: *red, scale: [0.42, 0.25, 0.03], repeat: {count: 18, turn: [0, 0, 20], offset: [0, 2.025, 0], tilt: [0, 25, 0]}}
                  - {<<: *iron, scale: [0.05, 1.5, 0.05], repeat: {count: 6, turn: [0, 0, 60], offset: [0, 0.8, -0.1]}}
      - name: tank
        position: [-2.5, 0, -11]
        children:
          - {<<: *wood, scale: [0.2, 3.6, 0.2], repeat: {count: 4, turn: [0, 90, 0], offset: [1, 1.8, 1]}}
          - {<<: *wood, scale: [0.1, 3.6, 0.06], repeat: {count: 4, turn: [0, 90, 0], offset: [0, 1.9, 1.03], tilt: [0, 0, 33]}}
          - {<<: *wood, scale: [0.1, 3.6, 0.06], repeat: {count: 4, turn: [0, 90, 0], offset: [0, 1.9, 0.96], tilt: [0, 0, -33]}}
          - {<<: *wood, position: [0, 3.68, 0], scale: [3, 0.16, 3]}
          - {shape: cube, color: "#a8623c", scale: [0.34, 2.2, 0.1], repeat: {count: 22, turn: [0, 16.364, 0], offset: [0, 4.86, 1.25]}}
          - {<<: *drum, color: "#33363d", position: [0, 4.1, 0], scale: [2.68, 0.07, 2.68], repeat: {count: 3, step: [0, 0.75, 0]}}
          - {<<: *green, shape: cone, position: [0, 6.41, 0], scale: [3.1, 0.9, 3.1]}
      - {<<: *cactus, position: [9, 0, 6.2]}
      - {<<: *cactus, position: [-6.5, 0, -9], rotation: [0, -30, 0], scale: 0.9}
      - {<<: *cactus, position: [34, 0, 11], rotation: [0, 70, 0], scale: 1.3}
      - {<<: *mesa, position: [2400, 0, 150], rotation: [0, -80, 0], scale: [900, 620, 700]}
      - {<<: *mesa, position: [4800, 0, -1100], rotation: [0, -50, 0], scale: [900, 800, 900]}
      - {<<: *mesa, position: [200, 0, -2000], scale: [520, 560, 520]}
      - {<<: *mesa, position: [1700, 0, -5200], rotation: [0, 160, 0], scale: [2200, 900, 1500]}
      - {<<: *mesa, position: [-2600, 0, 900], rotation: [0, 100, 0], scale: [1100, 700, 900]}

  - name: observatory # near the north-west corner
    position: [-49900km, 0, -49900km]
    children:
      - {shape: cylinder, color: "#e3d5bd", texture: tiles, texture_size: 3, position: [0, 0.05, 0], scale: [13.6, 0.1, 13.6]}
      - {<<: *drum, color: "#1f3555", position: [0, 0.14, 0], scale: [4.4, 0.08, 4.4]}
      - {<<: *gold, scale: [0.025, 0.02, 0.16], repeat: {count: 72, turn: [0, 5, 0], offset: [0, 0.19, 2.05]}}
      - {<<: *gold, scale: [0.04, 0.02, 1.2], repeat: {count: 12, turn: [0, 30, 0], offset: [0, 0.19, 1.3]}}
      - {<<: *drum, scale: [0.12, 0.7, 0.12], repeat: {count: 120, turn: [0, 3, 0], offset: [0, 0.45, 6.55]}}
      - {<<: *white, scale: [0.7, 0.1, 0.24], repeat: {count: 60, turn: [0, 6, 0], offset: [0, 0.85, 6.55]}}
      - name: orrery
        children:
          - {<<: *black, shape: cone, position: [0, 0.68, 0], scale: [1, 1, 1]}
          - {<<: *brass, position: [0, 1.3, 0], scale: [0.1, 1.4, 0.1]}
          - {<<: *gear, position: [0, 0.85, 0], rotation: [90, 0, 0], scale: 1.4, motion: {spin: [0, 10, 0]}}
          - {<<: *gear, position: [0.55, 0.85, 1.27], rotation: [90, 0, 0], scale: 1.4, motion: {spin: [0, -10, 0]}}
          - {<<: *black, position: [0.55, 0.5, 1.27], scale: [0.12, 0.64, 0.12]}
          - {shape: sphere, color: "#ffb43c", glow: 1.1, position: [0, 2.1, 0], scale: 0.56}
          - {<<: *gold, scale: [0.2, 0.025, 0.05], position: [0, 2.1, 0], rotation: [62, 40, 0], repeat: {count: 60, turn: [0, 6, 0], offset: [0, 0, 1.9]}}
          - motion: {spin: [0, 42, 0]}
            rotation: [0, 200, 0]
            children:
              - {<<: *gold, position: [0.27, 1.5, 0], scale: [0.54, 0.03, 0.03]}
              - {<<: *brass, position: [0.54, 1.78, 0], scale: [0.025, 0.6, 0.025]}
              - {<<: *brass, shape: sphere, color: "#e8d9b5", position: [0.54, 2.1, 0], scale: 0.15}
          - motion: {spin: [0, 24, 0]}
            rotation: [0, -50, 0]
            children:
              - {<<: *gold, position: [0.45, 1.35, 0], scale: [0.9, 0.03, 0.03]}
              - {<<: *brass, position: [0.9, 1.7, 0], scale: [0.025, 0.74, 0.025]}
              - {<<: *brass, shape: sphere, color: "#2f78c4", position: [0.9, 2.1, 0], scale: 0.24}
              - {<<: *brass, shape: sphere, color: "#f1ebdd", position: [1.09, 2.1, 0], scale: 0.07, motion: {orbit: {center: [-0.19, 0, 0], period: 3}}}
          - motion: {spin: [0, 13, 0]}
            rotation: [0, 250, 0]
            children:
              - {<<: *gold, position: [0.62, 1.2, 0], scale: [1.24, 0.03, 0.03]}
              - {<<: *brass, position: [1.24, 1.62, 0], scale: [0.025, 0.88, 0.025]}
              - {<<: *brass, shape: sphere, color: "#c4502e", position: [1.24, 2.1, 0], scale: 0.18}
          - motion: {spin: [0, 7, 0]}
            rotation: [0, 10, 0]
            children:
              - {<<: *gold, position: [0.78, 1.05, 0], scale: [1.56, 0.03, 0.03]}
              - {<<: *brass, position: [1.56, 1.54, 0], scale: [0.025, 1.02, 0.025]}
              - {<<: *brass, shape: sphere, color: "#d9b77c", position: [1.56, 2.1, 0], scale: 0.3}
              - {<<: *white, shape: torus, position: [1.56, 2.1, 0], rotation: [25, 0, 15], scale: [0.56, 0.1, 0.56]}
      - name: dome
        position: [7.5, 0, -14]
        rotation: [0, -55, 0]
        children:
          - {<<: *drum, color: "#cdbb9f", position: [0, 0.25, 0], scale: [10.4, 0.5, 10.4]}
          - {shape: cylinder, color: "#f3dfc0", texture: brick, texture_size: 3, position: [0, 2.7, 0], scale: [7.6, 4.4, 7.6]}
          - {<<: *drum, scale: [0.42, 4, 0.42], repeat: {count: 18, turn: [0, 20, 0], offset: [0, 2.5, 4.55]}}
          - {<<: *drum, position: [0, 4.75, 0], scale: [9.9, 0.5, 9.9]}
          - {<<: *navy, rotation: [0, 10, 0], scale: [0.8, 2.2, 0.2], repeat: {count: 9, turn: [0, 40, 0], offset: [0, 2.4, 3.75]}}
          - {<<: *black, shape: sphere, color: "#4fa592", position: [0, 5.2, 0], scale: 7.5}
          - {<<: *drum, color: "#1f3555", position: [0, 5.2, 0], rotation: [0, 0, 90], scale: [7.56, 1.3, 7.56]}
          - {<<: *drum, position: [-0.72, 5.2, 0], scale: [7.8, 0.14, 7.8], repeat: {count: 2, step: [1.44, 0, 0], tilt: [0, 0, 90]}}
          - {<<: *brass, position: [0, 8.3, 3.1], rotation: [45, 0, 0], scale: [0.8, 3.4, 0.8]}
          - {<<: *black, position: [0, 9.5, 4.3], rotation: [45, 0, 0], scale: [0.95, 0.6, 0.95]}
      - {<<: *leaf, color: "#3d5f3a", position: [-3, 2.6, -9], scale: [1.3, 6.4, 1.3], repeat: {count: 5, step: [0.6, 0, -5]}}
      - {<<: *leaf, color: "#3d5f3a", position: [10, 2.6, -2], scale: [1.3, 6.4, 1.3], repeat: {count: 5, step: [5, 0, -2.6]}}
      - position: [5.2, 0.1, -1.4] # a brazier
        children:
          - {<<: *black, position: [0, 0.5, 0], scale: [0.1, 1, 0.1]}
          - {<<: *brass, shape: cone, position: [0, 1.05, 0], rotation: [180, 0, 0], scale: [0.7, 0.35, 0.7]}
          - {position: [0, 1.25, 0], smoke: {rate: 20, life: 0.7, size: 0.35, velocity: [0, 0.7, 0], spread: 0.15, color: "#ff8a2a", glow: true, opacity: 0.8}}
          - {position: [0, 1.6, 0], smoke: {rate: 7, size: 0.25, grow: 0.9, velocity: [0, 0.7, 0], wind: [0.15, 0, 0.05], spread: 0.08, opacity: 0.35}}
      - {<<: *mesa, position: [-200, 0, -4200], scale: [2200, 1100, 1500]}
      - {<<: *mesa, position: [3600, 0, -900], rotation: [0, -70, 0], scale: [1300, 700, 900]}

  - name: launchpad # near the south-east corner
    position: [49900km, 0, 49900km]
    children:
      - {shape: cube, color: "#cfc8bc", texture: concrete, texture_size: 4, position: [8, 0.05, -14], scale: [20, 0.1, 36]}
      - {<<: *railing, position: [-1.8, 0.1, 1.3]}
      - name: radar
        position: [1.3, 0.1, 0]
        children:
          - {shape: cube, color: "#ffffff", texture: hazard, texture_size: 0.6, position: [0, 0.12, 0], scale: [0.9, 0.24, 0.9]}
          - {<<: *navy, position: [0, 0.6, 0], scale: [0.5, 0.72, 0.5]}
          - {<<: *lamp, position: [-0.14, 0.8, 0.25], scale: 0.05, repeat: {count: 3, step: [0.14, 0, 0]}}
          - position: [0, 1.05, 0]
            rotation: [0, -50, 0]
            motion: {spin: [0, 30, 0]}
            children:
              - {<<: *gear, rotation: [90, 0, 0], scale: 0.7}
              - {<<: *steel, position: [0, 0.25, 0], scale: [0.08, 0.7, 0.08]}
              - {<<: *white, position: [0, 0.65, 1.05], rotation: [0, -40, 0], scale: [0.025, 0.6, 0.025], repeat: {count: 21, turn: [0, 4, 0], offset: [0, 0, -1]}}
              - {<<: *red, position: [0, 0.35, 1.05], rotation: [0, -36, 0], scale: [0.145, 0.04, 0.04], repeat: {count: 10, turn: [0, 8, 0], offset: [0, 0, -1], repeat: {count: 3, step: [0, 0.3, 0]}}}
              - {<<: *steel, position: [0, 0.5, 0.35], rotation: [-20, 0, 0], scale: [0.03, 0.03, 0.7]}
              - {<<: *red, position: [0, 0.63, 0.7], scale: 0.1}
      - name: rocket
        position: [9, 0, -24]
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
      - {<<: *black, shape: sphere, color: "#f1ebdd", position: [23, 3.3, -15], scale: 5, repeat: {count: 2, step: [6.5, 0, 2]}}
      - {<<: *steel, position: [23, 1.6, -15], scale: [0.2, 3.2, 0.2], repeat: {count: 6, turn: [0, 60, 0], offset: [2.4, 0, 0], repeat: {count: 2, step: [6.5, 0, 2]}}}
      - {<<: *steel, position: [-9, 7, -36], scale: [0.2, 14, 0.2], repeat: {count: 2, step: [36, 0, 0]}}
      - {<<: *lamp, position: [-9, 14, -36], scale: [1.6, 0.6, 0.3], repeat: {count: 2, step: [36, 0, 0]}}
      - {<<: *mesa, position: [-900, 0, -3800], scale: [1500, 700, 1000]}
      - {<<: *mesa, position: [5200, 0, -2400], rotation: [0, -60, 0], scale: [2000, 900, 1400]}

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
  - {name: halt, position: [282995.4, 1.7, 283005.2], look_at: [282999.5, 1.95, 283000]}
  - {name: observatory, position: [-49900001.8, 1.8, -49899996], look_at: [-49900km, 1.95, -49900km]}
  - {name: launchpad, position: [49899998.6, 1.7, 49900004.2], look_at: [49900000.1, 2.4, 49900km]}
  - {name: 0km, position: [-0.9, 1.6, 4], look_at: [0, 1.45, 0]}
  - {name: 1km, position: [799.1, 1.6, 604], look_at: [800, 1.45, 600]}
  - {name: 10km, position: [7999.1, 1.6, 6004], look_at: [8km, 1.45, 6km]}
  - {name: 100km, position: [79999.1, 1.6, 60004], look_at: [80km, 1.45, 60km]}
  - {name: 1000km, position: [799999.1, 1.6, 600004], look_at: [800km, 1.45, 600km]}
  - {name: 10000km, position: [7999999.1, 1.6, 6000004], look_at: [8000km, 1.45, 6000km]}
  - {name: 50000km, position: [39999999.1, 1.6, 30000004], look_at: [40000km, 1.45, 30000km]}
  - {name: above, position: [0, 80000km, 75000km], look_at: [0, 0, 12000km]}
