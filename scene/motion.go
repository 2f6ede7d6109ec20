package scene

import (
	"image/color"

	"example.com/farplane/hp"
	"example.com/farplane/scene/internal/motion"
	"example.com/farplane/scene/nav"
	"example.com/farplane/scene/physics"
)

// Animate has an object follow a motion in its parent's space, in place of any that it had. At the top level, the
// motion is measured from [World.Datum]. It starts now, or as many seconds later as its Start says, and from the
// object's own position and rotation where it gives none. If the object is then moved or given another
// parent, the motion goes on from there. The zero Motion stops it where it is, and stops an agent too.
func (w *World) Animate(object hp.Transform, m physics.Motion) error {
	return motion.Animate(&w.core, object, m)
}

// AddAgent has an object walk as an agent does, in its parent's space, in place of any
// motion. At the top level that is measured from [World.Datum]. Unless the colour
// is zero, the agent's route is drawn in it.
func (w *World) AddAgent(object hp.Transform, a *nav.Agent, route color.NRGBA) error {
	return motion.AddAgent(&w.core, object, a, route)
}

// ShowNavigation draws a navigation mesh that lies in an object's space, or in the
// world's if that is zero: its edges in the colour given, and a faint wash inside them.
func (w *World) ShowNavigation(space hp.Transform, mesh *nav.Mesh, c color.NRGBA) error {
	return motion.ShowNavigation(&w.core, space, mesh, c)
}
