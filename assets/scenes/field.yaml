# A million cubes at 50,000 km: the field that viewer bench times.
version: 1
ground: none
background: "#333366"
camera: {position: [50005000, 20, 50005000], look_at: [50005098.4807753, 2.6351822, 50005000], near: 0.1, far: 2000}
field: {count: 1000000, corner: [50000km, 0.5, 50000km], spacing: 10}
