// Package viewer is the program behind the window, and what it shares with shots
// and recordings.
//
// A [Presenter] dresses the frame loop with the HUD and the aids, and follows the
// tour. A [Session] adds a user: it turns each frame's input into flight, commands
// and files, and needs no window. [Run] gives a session one, and [Record] writes a
// presenter's frames as a GIF.
package viewer
