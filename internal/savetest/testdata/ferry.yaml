version: 1
gravity: [0, -3, 0]
player: true
camera: {parent: ferry, position: [0, 1.7, 8]}
objects:
  - name: ferry
    position: [0, 2, 0]
    motion: {velocity: [0.5, 0, 0], spin: [0, 3, 0]}
    zone: {size: [20, 10, 20], center: [0, 4, 0], gravity: [0, -10, 0]}
    children:
      - {name: deck, shape: cube, position: [0, -0.5, 0], scale: [20, 1, 20], solid: true}
      - {name: ball, shape: sphere, position: [-2, 1, 0], body: {bounce: 0.5, velocity: [1, 0, 0]}, trail: {life: 200ms}}
      - {name: drum, position: [4, 4, -4], motion: {spin: [0, 0, 40]}, zone: {radius: 2, centrifugal: true}}
  - {name: buoy, shape: sphere, position: [14, 3, -9], body: {}}
