// Package earth puts data on the Earth where it belongs: elevation and imagery from rasters
// and from web map tiles, and the points, lines and polygons of vector files.
//
// Give a [Format] to a scene.Loader. All the rasters, tiles and draped shapes of a world make
// one surface, which is streamed with levels of detail and which rays meet like any other.
//
// Files are read by the system's GDAL and PROJ, which are opened when they are first needed.
// Without them, such a file gives an error that says how to install them. Web map tiles need neither.
package earth
