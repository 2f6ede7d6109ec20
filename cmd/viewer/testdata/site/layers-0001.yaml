version: 1
objects:
    - name: dem.tif
      model: dem.tif
      crs: EPSG:32613
      height_offset: -17
    - name: pad.obj
      model: pad.obj
      crs: EPSG:32613
      height_offset: -17
    - name: walk.gpx
      model: walk.gpx
      crs: EPSG:32613
      height_offset: -17
    - name: fence.kml
      model: fence.kml
      crs: EPSG:32613
      height_offset: -17
    - name: photo.tif
      model: photo.tif
      crs: EPSG:32613
      height_offset: -17
