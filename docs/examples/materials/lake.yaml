version: 1
ground: none
camera: {position: [0, 2.2, 9], look_at: [0, 0.6, 0]}
objects:
  - name: lake
    shape: cube
    position: [0, -0.5, 0]
    scale: [20km, 1, 20km]
    shader: {file: water.glsl, params: {deep: "#12404e", steepness: 0.08}}
  - name: reeds
    shape: cone
    color: "#9cb547"
    position: [-4.5, 0.8, 1]
    scale: [0.05, 1.8, 0.05]
    repeat: {count: 14, step: [0.19, 0.01, 0.11], repeat: {count: 9, step: [-0.13, -0.03, 0.23]}}
    shader: {file: reed.glsl, margin: 14}
  - name: jetty
    shape: cube
    texture: planks
    texture_size: 2
    position: [3, 0.6, 2]
    scale: [1.8, 0.12, 12]
  - name: posts
    shape: cylinder
    color: "#5b4630"
    position: [2.05, 0.3, -3.7]
    scale: [0.2, 1.5, 0.2]
    repeat: {count: 5, step: [0, 0, 2.6], repeat: {count: 2, step: [1.9, 0, 0]}}
