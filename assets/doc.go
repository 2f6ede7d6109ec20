// Package assets holds meshes, textures, models and tracks as plain data. It
// makes primitives, reads glTF, OBJ, GPX and CSV files, and embeds the built-in
// scene files. It needs neither cgo nor OpenGL.
//
// Readers parse coordinates in float64 and re-centre them before they narrow, so
// a file keeps its precision wherever it lies. They never use the network.
package assets
