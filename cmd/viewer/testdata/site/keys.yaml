version: 1
crs: EPSG:32613
objects:
  - {name: dem, model: dem.tif, crs: "EPSG:32613", height_offset: 5}
  - {name: pad, model: pad.obj, height_offset: -17}
  - {name: walk, model: walk.gpx, crs: "EPSG:32613", height_offset: 100, up: y}
  - {name: tiles, model: tileset.json, crs: "EPSG:32613", height_offset: 200}
  - {name: mixed, model: mixed.kml, height_offset: 7}
  - {name: mast, shape: cube, height_offset: 3, geo: {lat: 39.7405, lon: -104.9895, height: 1615}}
