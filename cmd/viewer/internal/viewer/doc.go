// Package viewer is the program behind the window, and what it shares with shots
// and recordings.
//
// A [Presenter] draws the HUD and the aids over the frame loop, and follows the
// tour. A [Session] adds a user: it turns each frame's input into flight, commands
// and files, and needs no window. [Run] runs a session in a window of render/window,
// and [Record] writes a presenter's frames as a GIF.
package viewer
