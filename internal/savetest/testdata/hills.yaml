version: 1
ground: none
origin: {strategy: grid, cell: 16}
camera: {position: [0, 9, 14]}
terrain: {seed: 7, height: 4, cell: 32, detail: 2, radius: 40, solid: true}
objects: [{name: cairn, shape: cube, position: [1, 6, 0], texture: checker, motion: {spin: [0, 9, 0]}}]
