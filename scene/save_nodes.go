package scene

import (
	"errors"
	"fmt"
	"image/color"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/scene/internal/geom"
	"example.com/farplane/scene/internal/savefile"
)

// savedNode is a node that is no longer as it was loaded.
type savedNode struct {
	Key      nodeKey    `json:"key"`
	Removed  bool       `json:"removed,omitempty"`
	Parent   nodeKey    `json:"parent,omitzero"`
	Position mgl64.Vec3 `json:"position"`
	Rotation mgl64.Vec4 `json:"rotation"` // x, y, z, w
	Scale    mgl64.Vec3 `json:"scale"`
	Color    [4]uint8   `json:"color"`
}

type savedCamera struct {
	Parent   nodeKey    `json:"parent,omitzero"`
	Position mgl64.Vec3 `json:"position"`
	Rotation mgl64.Vec4 `json:"rotation"`
	FOV      float64    `json:"fov"`
	Near     float64    `json:"near"`
	Far      float64    `json:"far"`
	Focus    float64    `json:"focus"`
	Scope    string     `json:"scope,omitempty"`
}

func (s *saver) putNodes() {
	w := s.world
	for m := range w.baseline.all(w) {
		if !m.node.Alive() {
			s.Put("node", savedNode{Key: m.key, Removed: true})
			continue
		}
		pose := poseOf(m.node)
		if m.node != w.stage && w.stamp(m.node, pose) == m.stamp {
			continue
		}
		parent, parentKey := s.keys.nearestListed(m.node.Parent())
		if parent != m.node.Parent() {
			parentFromNode, err := hp.Between(parent, m.node)
			s.Note(err)
			pose, err = hp.PoseOf(parentFromNode.Mat4())
			s.Note(err)
		}
		c := w.store.Color(m.node)
		s.Put("node", savedNode{
			Key: m.key, Parent: parentKey, Color: [4]uint8{c.R, c.G, c.B, c.A},
			Position: pose.Position, Rotation: pose.Rotation.V.Vec4(pose.Rotation.W), Scale: pose.Scale,
		})
	}
}

func (s *saver) camera(c Camera) savedCamera {
	_, err := c.lens(1, 1)
	if !c.Parent.Alive() {
		err = errors.New("the object that carried a camera was removed; give that camera another parent")
	}
	s.Note(err)
	parent, key := s.keys.nearestListed(c.Parent)
	if parent != c.Parent {
		s.Note(c.Attach(parent))
	}
	return savedCamera{key, c.Position, c.Rotation.V.Vec4(c.Rotation.W), c.FOV, c.Near, c.Far, c.Focus, c.Scope}
}

func quatOf(v mgl64.Vec4) mgl64.Quat { return mgl64.Quat{V: v.Vec3(), W: v.W()} }

func (r *resumer) camera(saved *savedCamera) (Camera, error) {
	parent, found := r.keys.node(saved.Parent)
	if !found || !parent.Alive() {
		return Camera{}, errors.New("the object that carries a camera is not in the scene, perhaps because a model has changed")
	}
	c := Camera{
		Parent: parent, Position: saved.Position, Rotation: quatOf(saved.Rotation),
		FOV: saved.FOV, Near: saved.Near, Far: saved.Far, Focus: saved.Focus, Scope: saved.Scope,
	}
	_, err := c.lens(1, 1)
	if r.world.checkScope(c.Scope) != nil {
		r.warn("a camera is in the scope %.40q, which the program has to add again", c.Scope)
	}
	return c, err
}

// repeatMoves carries along what has no record of its own.
func (r *resumer) repeatMoves(moves []move) error {
	for i, m := range moves {
		if i == maxMoves || !geom.InRange(m.From.Mul(0.25)) || !geom.InRange(m.To) {
			return errors.New("the save's datum is out of range; use an earlier save")
		}
		if err := r.world.moveTopLevel(m); err != nil {
			return err
		}
	}
	return nil
}

func (r *resumer) restoreNodes() error {
	// Nodes wait at the top level for their new parents, since a parent may be their child until its own turn.
	type adoption struct{ child, parent hp.Transform }
	var adoptions []adoption
	var removed []hp.Transform
	lost := 0
	err := savefile.Each(r.Records, "node", func(saved *savedNode) error {
		node, found := r.keys.node(saved.Key)
		parent, parentFound := r.keys.node(saved.Parent)
		switch {
		case saved.Key == nodeKey{} || node == r.world.stage && (saved.Removed || saved.Parent != nodeKey{}):
			return errors.New("it changes what cannot change")
		case !found || !parentFound:
			lost++
			return nil
		case saved.Removed:
			removed = append(removed, node)
			return nil
		case parent != node.Parent():
			adoptions = append(adoptions, adoption{node, parent})
			if err := node.SetParent(hp.Transform{}, hp.KeepLocal); err != nil {
				return err
			}
		}
		return r.restoreNode(node, saved)
	})
	if err != nil {
		return err
	}
	for _, a := range adoptions {
		if err := a.child.SetParent(a.parent, hp.KeepLocal); err != nil {
			return fmt.Errorf("the parents in the save cannot be restored: %w; use an earlier save", err)
		}
	}
	for _, node := range removed {
		_ = node.Remove() // it may have gone with its parent
	}
	if lost > 0 {
		r.warn("%d of its objects are no longer in the scene, perhaps because a model has changed", lost)
	}
	return nil
}

func (r *resumer) restoreNode(node hp.Transform, saved *savedNode) error {
	w := r.world
	if err := node.SetLocal(hp.Pose{Position: saved.Position, Rotation: quatOf(saved.Rotation), Scale: saved.Scale}); err != nil {
		return err
	}
	c := color.NRGBA{saved.Color[0], saved.Color[1], saved.Color[2], saved.Color[3]}
	if w.store.Hidden(node) || w.store.Color(node) == c {
		return nil
	}
	return w.SetColor(node, c)
}
