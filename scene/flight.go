package scene

import "example.com/farplane/scene/internal/flight"

// Leg is one part of a scene's tour.
//
//	Site     where it is; "" for where the tour began
//	Flight   the name of the flight that is flown there
//	Seconds  how long it lasts
//	Glide    how many of those go on flying from the leg before; with 0 the camera jumps
//	Caption  text to show
//	Split    the strategies to show side by side, if any
//	Show     the aids to show: graph, magnifier, root, cells or lattice
type Leg = flight.Leg

// Flights returns the names that Fly takes.
func Flights() []string { return flight.Names() }

// Fly makes a scripted flight the camera's [Driver]. It starts from where the camera
// is now. An empty name ends the flight, if there is one.
func (w *World) Fly(name string) error { return w.FlyAt(name, 0) }

// FlyAt is Fly at a mean speed in metres a second, or with 0 at the flight's own. The course is the same at any speed.
func (w *World) FlyAt(name string, speed float64) error { return flight.Fly(&w.core, name, speed) }

// Flight returns the name of the flight that has the camera, or "".
func (w *World) Flight() string { return flight.Name(&w.core) }

// Leg returns the leg that the tour is on, if the tour is being flown.
func (w *World) Leg() (leg Leg, touring bool) { return flight.CurrentLeg(&w.core) }
