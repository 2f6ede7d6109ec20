// Package origin decides when and where the root of float32 coordinates moves.
//
// A [Frame] is one floating origin. Call [Frame.Update] once between frames with
// what the camera is doing; its [Strategy] may move the root, and [Frame.OnShift]
// tells you by how much. That is all most programs need. The rest is opt-in:
//
//   - [Lattice] and [CellPos] give positions as integer cells, for files and networks.
//   - [Frame.Request], [Frame.Track] and [Frame.Register] steer and delay shifts.
//   - [Chunks] keeps float32 data of your own in step, and [Stream] loads it.
//   - [Scopes] gives several worlds in one process their own frames.
//
// A shift is one move of a frame's root; seen from the renderer it is a rebase.
// An [Origin] is that root together with the cell that it stands in.
//
// Units are metres and seconds. Positions are in the space of the focus's
// anchor, which is the universe unless you name another. Root-relative
// positions have the type [hp.RootPos].
//
// # Goroutines
//
// Strategies, [Lattice], [CellPos] and [Origin] are immutable values, safe
// anywhere. A frame, with its trackers, chunks and streams, belongs to the
// goroutine that calls its Update, and callbacks run there. Any goroutine may
// call a frame's Origin, Root, Lattice, Shifts, Delay, Request and Hold.
package origin
