// Package viewer is the program behind the window, and what it shares with shots
// and recordings.
//
// A [Presenter] draws the HUD and the aids over a display, and follows the tour. Alone, it
// makes shots and recordings. A [Session] puts one on an App of render/window, and turns
// each frame's input into flight, commands and files.
package viewer
