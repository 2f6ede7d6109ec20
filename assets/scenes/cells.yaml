# Endless land, streamed in as you fly.
# It has two groupings: ground in 256 m chunks, and props in 192 m ones.
version: 1
ground: none
sun: [-0.35, 0.5, 0.8]
visibility: 9km
origin: {strategy: grid, cell: 1024}
terrain:
  seed: 7
  height: 600
  cell: 256
  radius: 3km
  props: {cell: 192, radius: 1100}
  shift: in_place
  budget: 16
  borders: true
sites:
  - {name: lake, position: [5003150, 110, 4999900], look_at: [5002850, 85, 4999780]}
  - {name: zero, position: [1900, 130, 900], look_at: [1700, 95, 600]}
  - {name: far, position: [50001500, 160, 49998800], look_at: [50001600, 120, 49998500]}
tour:
  - {site: lake, flight: drift, seconds: 6, caption: "Endless land, 7,000 km out. White lines are chunks, and the gold one is the origin cell", split: [grid]}
  - {site: lake, flight: sprint, seconds: 12, caption: "At each gold line the origin shifts, and the chunks follow over the next frames", split: [grid]}
  - {site: far, flight: drift, seconds: 8, caption: "70,000 km out, plain float32 moves the land in steps of 4 m", split: [none, grid]}
