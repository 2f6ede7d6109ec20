package scene

import (
	"cmp"
	"errors"
	"image/color"

	"example.com/farplane/hp"
	"example.com/farplane/scene/internal/motion"
	"example.com/farplane/scene/nav"
	"example.com/farplane/scene/paint"
	"example.com/farplane/scene/physics"
)

// Animate has an object follow a motion in its parent's space, until it is removed.
// At the top level, the motion is measured from [World.Datum].
func (w *World) Animate(object hp.Transform, m physics.Motion) error {
	if !w.store.Owns(object) {
		return hp.ErrStale
	}
	if err := m.Check(); err != nil {
		return err
	}
	return w.addBuiltIn(Scripted, shared[motion.Movers](w).Animate(w, object, m), recipe{kind: "motion", object: object, args: m})
}

// AddAgent has an object walk as an agent does, in its parent's space, until it is
// removed. At the top level that is measured from [World.Datum]. Unless the colour
// is zero, the agent's route is drawn in it.
func (w *World) AddAgent(object hp.Transform, a *nav.Agent, route color.NRGBA) error {
	if !w.store.Owns(object) {
		return hp.ErrStale
	}
	if a == nil {
		return errors.New("scene: the agent is nil; make one with nav.NewAgent")
	}
	agent := shared[motion.Movers](w).Walk(w, object, w.stage, a, route)
	if _, err := w.AddSystem(Scripted, agent); err != nil {
		return err
	}
	return agent.Step(w.time, 0)
}

// ShowNavigation draws a navigation mesh that lies in an object's space, or in the
// world's if that is zero: its edges in the colour given, and a faint wash inside them.
func (w *World) ShowNavigation(space hp.Transform, mesh *nav.Mesh, c color.NRGBA) error {
	if space = cmp.Or(space, w.stage); !w.store.Owns(space) {
		return hp.ErrStale
	}
	if mesh == nil {
		return errors.New("scene: the navigation mesh is nil; make one with nav.NewMesh")
	}
	_, err := w.AddSystem(Scripted, &motion.Floor{World: w, Space: space, Polygons: mesh.Polygons(), Color: paint.Premultiply(cmp.Or(c, defaultColor))})
	return err
}
