package scene

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"image/color"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/hp"
	"example.com/farplane/scene/internal/geom"
	"example.com/farplane/scene/internal/savefile"
	"example.com/farplane/scene/internal/spatial"
)

// savedNode is a node that is no longer as it was loaded, or that the program added.
type savedNode struct {
	Key      nodeKey    `json:"key"`
	Removed  bool       `json:"removed,omitempty"`
	Parent   nodeKey    `json:"parent,omitzero"`
	Position mgl64.Vec3 `json:"position"`
	Rotation mgl64.Vec4 `json:"rotation"` // x, y, z, w
	Scale    mgl64.Vec3 `json:"scale"`
	Color    [4]uint8   `json:"color"`
	// Style is there for an object that was added, or whose mesh, material or visibility has changed.
	Style *savedStyle `json:"style,omitempty"`
}

type savedStyle struct {
	Name         string          `json:"name,omitempty"`
	Shape        string          `json:"shape,omitempty"`
	Mesh         json.RawMessage `json:"mesh,omitempty"`
	Material     json.RawMessage `json:"material,omitempty"`
	Parts        json.RawMessage `json:"parts,omitempty"`
	TextureSpace nodeKey         `json:"texture_space,omitzero"`
	Invisible    bool            `json:"invisible,omitempty"`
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
		if m.node.Stale() {
			s.Put("node", savedNode{Key: m.key, Removed: true})
		} else if restyled := w.store.AppearanceChanged(m.node) || !w.store.Visible(m.node); restyled || m.node == w.stage || w.moved(m) {
			s.putNode(m.node, m.key, restyled)
		}
	}
	for n, node := range s.keys.added {
		s.putNode(node, nodeKey{Kind: addedNode, N: n}, true)
	}
}

// moved reports whether a member's pose, colour or parent has changed. A stamp holds only
// the parent's index, which an added node may have taken over from a removed one.
func (w *World) moved(m member) bool {
	parent := m.node.Parent()
	return w.stamp(m.node, poseOf(m.node)) != m.stamp || parent != hp.Transform{} && !w.store.Marked(parent)
}

func (s *saver) putNode(node hp.Transform, key nodeKey, styled bool) {
	pose := poseOf(node)
	parent, parentKey := s.keys.nearestListed(node.Parent())
	if parent != node.Parent() {
		parentFromNode, err := hp.Between(parent, node)
		s.Note(err)
		pose, err = hp.PoseOf(parentFromNode.Mat4())
		s.Note(err)
	}
	c := s.world.store.Color(node)
	saved := savedNode{
		Key: key, Parent: parentKey, Color: [4]uint8{c.R, c.G, c.B, c.A},
		Position: pose.Position, Rotation: pose.Rotation.V.Vec4(pose.Rotation.W), Scale: pose.Scale,
	}
	if styled {
		saved.Style = s.style(node, key.Kind == addedNode)
	}
	s.Put("node", saved)
}

// style leaves out the mesh and the material of a loaded object if they are as they were loaded.
func (s *saver) style(node hp.Transform, added bool) *savedStyle {
	store := &s.world.store
	saved := &savedStyle{Name: store.Name(node), Invisible: !store.Visible(node)}
	if !added && !store.AppearanceChanged(node) {
		return saved
	}
	a := store.Appearance(node)
	if saved.Material = s.values.Encode(a.Material); a.Mesh != nil {
		saved.Mesh = s.values.Encode(a.Mesh)
	} else if a.Shape != assets.NoShape {
		saved.Shape = a.Shape.String()
	}
	if parts := node.Parts(); added && len(parts) > 0 {
		saved.Parts = s.values.Encode(parts)
	}
	saved.TextureSpace, _ = s.keys.key(a.TextureSpace)
	return saved
}

func (s *saver) camera(c Camera) savedCamera {
	_, err := c.lens(1, 1)
	if c.Parent.Stale() {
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
	if !found || parent.Stale() {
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
	if !w.store.Hidden(node) && w.store.Color(node) != c {
		w.store.SetColor(node, c)
	}
	if saved.Style == nil {
		return nil
	}
	return r.restoreStyle(node, saved.Style)
}

func (r *resumer) restoreStyle(node hp.Transform, saved *savedStyle) (err error) {
	store := &r.world.store
	a := spatial.Appearance{Color: store.Color(node)}
	a.TextureSpace, _ = r.keys.node(saved.TextureSpace) // one that is gone means the world
	if saved.Shape != "" {
		a.Shape, err = assets.ParseShape(saved.Shape)
	}
	var parts []mgl32.Mat4
	if err := cmp.Or(err,
		savefile.Decode(r.values, saved.Mesh, &a.Mesh), savefile.Decode(r.values, saved.Material, &a.Material), savefile.Decode(r.values, saved.Parts, &parts),
	); err != nil {
		return err
	}
	if saved.Name != "" && store.Name(node) == "" {
		store.SetName(node, saved.Name)
	}
	if store.SetVisible(node, !saved.Invisible); saved.Material == nil {
		return nil
	}
	if parts != nil {
		err = node.SetParts(parts)
	}
	return cmp.Or(err, store.SetAppearance(node, &a))
}
