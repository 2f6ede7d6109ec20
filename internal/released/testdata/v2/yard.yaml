version: 1
gravity: [0, -6, 0]
camera: {position: [0, 1.7, 6]}
objects:
  - {name: post, shape: cube, position: [3, 1, -2], texture: brick, light: {intensity: 300}}
  - {name: sign, shape: cube, position: [-3, 1, -2], light: {intensity: 200}}
  - {name: stump, shape: cylinder, position: [5, 1, -2], children: [{name: moss, shape: sphere}]}
  - {name: kite, shape: cone, position: [0, 5, -9], motion: {spin: [0, 30, 0]}, smoke: {rate: 4, life: 1s, spread: 1}}
  - {name: pebble, shape: sphere, position: [9, 40, -9], body: {}}
  - {name: arm, model: arm.gltf, position: [-6, 0, -9]}
  - {name: comet, position: [0, 3e7, -2e8], globe: {radius: 1000km}}
sites: [{name: gate, position: [0, 2, 12]}]
