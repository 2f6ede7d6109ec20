version: 1
crs: auto
objects:
  - {name: survey, model: ../v1/survey.obj, crs: "EPSG:32632", height_offset: 47.5}
  - {name: climb, model: ../v1/climb.csv, hidden: true}
