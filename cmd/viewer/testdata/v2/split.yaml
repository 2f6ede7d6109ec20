version: 1
split: [none, grid]
