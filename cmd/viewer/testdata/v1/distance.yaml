version: 1
origin: {strategy: distance, threshold: 2km}
camera: {scope: a}
scopes: [{key: a}]
