// Package stream is what a scene.Source works with: data too large to hold at
// once, cut into tiles that are loaded and drawn as the camera needs them.
//
// For each view and frame, the source is given a [Selection]. It asks the selection what is
// in view and how large an error would look, requests the [Tile] values that it wants, and
// draws those that are loaded. A [Tree] does all that for a hierarchy of levels of detail.
// One [Loader] serves all the sources of a world: it loads the most urgent tiles first,
// cancels those that no view wants any more, and keeps to one memory budget.
//
// Only [Tile.Load] runs on other goroutines. All else belongs to the world's.
package stream
