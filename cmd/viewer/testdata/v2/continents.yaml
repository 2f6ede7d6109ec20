version: 1
background: "#000000"
ground: none
camera: {position: [20000km, 0, 0], look_at: [0, 0, 0]}
objects:
  - {name: earth, globe: {surface: earth, radius: 6378.137km}}
