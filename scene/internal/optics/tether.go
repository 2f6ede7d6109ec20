package optics

import (
	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
)

// Tether keeps a camera in the world when the object that carries it is removed. The zero Tether is ready.
type Tether struct {
	line []link // the camera's parent and its ancestors, as last seen
	lost []link // the same for the last parent that was removed, since a driver may go on naming it
}

type link struct {
	node, parent hp.Transform
	pose         hp.Pose
}

// Hold gives a camera whose parent was removed the nearest ancestor that is left, and keeps it where it was in
// the universe. It can do so only if it has seen the camera on that parent, so call it before and after each change.
func (t *Tether) Hold(c *Camera) {
	if c.Parent.Stale() {
		if len(t.line) > 0 && t.line[0].node == c.Parent {
			t.line, t.lost = t.lost[:0], t.line
		}
		for _, l := range t.lost {
			if l.node == c.Parent && l.node.Stale() {
				scaled := mgl64.Diag3(l.pose.Scale).Mul3x1(c.Position)
				c.Parent, c.Position = l.parent, l.pose.Position.Add(l.pose.Rotation.Rotate(scaled))
				c.Rotation = l.pose.Rotation.Mul(Filled(*c).Rotation)
			}
		}
	}
	t.line = t.line[:0]
	for node := c.Parent; node.Alive(); node = node.Parent() {
		pose, _ := node.Local() // it is alive
		t.line = append(t.line, link{node, node.Parent(), pose})
	}
}
