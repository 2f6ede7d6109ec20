package core

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/scene/internal/geom"
	"example.com/farplane/scene/internal/optics"
)

// Move takes one universe position to another, and all else along with it.
type Move struct {
	From mgl64.Vec3 `json:"from"`
	To   mgl64.Vec3 `json:"to"`
}

// Of returns where a move takes a position.
func (m Move) Of(p mgl64.Vec3) mgl64.Vec3 { return p.Sub(m.From).Add(m.To) }

// A MoveFollower is an extension that remembers universe positions.
type MoveFollower interface {
	// FollowMove is called just before the whole world is moved.
	FollowMove(m Move)
}

// MoveTo moves the whole world so that the camera is at a universe position.
func (w *World) MoveTo(camera mgl64.Vec3) error {
	if err := w.Usable(); err != nil {
		return err
	}
	from, err := w.Camera.UniversePosition()
	if err != nil || !geom.InRange(camera) {
		return cmp.Or(err, geom.ErrOutOfRange)
	}
	m := Move{from, camera}
	if err := w.MoveNodes(m); err != nil {
		return err
	}
	moveCamera := func(c *optics.Camera) {
		if c.Parent == (hp.Transform{}) {
			c.Position = m.Of(c.Position)
		}
	}
	moveCamera(w.Camera)
	for i := range *w.Sites {
		moveCamera(&(*w.Sites)[i].Camera)
	}
	if inset := *w.Inset; inset != nil {
		moveCamera(&inset.Camera)
	}
	w.Teleport(*w.Camera)
	return nil
}

// MoveNodes moves every top-level node, the datum among them.
func (w *World) MoveNodes(m Move) error {
	for follower := range All[MoveFollower](w).Each {
		follower.FollowMove(m)
	}
	for n := range w.Store.Nodes.All() {
		if n.Parent() == (hp.Transform{}) {
			x, y, z, _ := w.Store.Nodes.Peek(n.Index())
			if err := n.SetPosition(m.Of(mgl64.Vec3{x, y, z})); err != nil {
				return err
			}
		}
	}
	return nil
}
