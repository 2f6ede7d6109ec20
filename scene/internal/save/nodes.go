package save

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"image/color"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/assets/rig"
	"example.com/farplane/hp"
	"example.com/farplane/scene/internal/core"
	"example.com/farplane/scene/internal/spatial"
)

type (
	// makeRecord stands for a run of added objects. Node records then say where each is and how it looks.
	// Records of the same kind with other keys come before it, and are those of the features' own nodes.
	makeRecord struct {
		Objects int `json:"objects,omitempty"`
	}
	// nodeRecord is a node that is no longer as it was loaded, or that the program added.
	nodeRecord struct {
		Key      Key        `json:"key"`
		Removed  bool       `json:"removed,omitempty"`
		Parent   Key        `json:"parent,omitzero"`
		Position mgl64.Vec3 `json:"position"`
		Rotation mgl64.Vec4 `json:"rotation"` // x, y, z, w
		Scale    mgl64.Vec3 `json:"scale"`
		Color    [4]uint8   `json:"color"`
		// Style is there for an object that was added, or whose mesh, material, parts or visibility has changed.
		Style *styleRecord `json:"style,omitempty"`
	}
	styleRecord struct {
		Name         string          `json:"name,omitempty"`
		Shape        string          `json:"shape,omitempty"`
		Mesh         json.RawMessage `json:"mesh,omitempty"`
		Material     json.RawMessage `json:"material,omitempty"`
		Parts        json.RawMessage `json:"parts,omitempty"`
		Deformation  json.RawMessage `json:"deformation,omitempty"`
		TextureSpace Key             `json:"texture_space,omitzero"`
		Invisible    bool            `json:"invisible,omitempty"`
	}
)

// deformed lists the objects that the program has posed. An animation poses its own from the time.
type deformed struct{ core.NodeMap[bool] }

// KeepDeformation has saves keep the pose of an object's rig.
func KeepDeformation(w *core.World, object hp.Transform) {
	if d := core.Shared[deformed](w); !d.NodeMap[object] {
		d.Set(object, true)
	}
}

func (w *Writer) listObjects() {
	before := len(w.added)
	for object := range w.World.Objects() {
		if name := w.World.Name(object); name == "" {
			w.listIfAdded(object)
		} else if _, listed := w.Key(object); !listed {
			for namesake := range w.World.Store.Named(name) { // in order, since Find gives the first
				w.listIfAdded(namesake)
			}
		}
	}
	w.Put("make", makeRecord{len(w.added) - before})
}

func (w *Writer) listIfAdded(node hp.Transform) {
	if w.Added(node) && !w.World.Store.Hidden(node) {
		w.List(node)
	}
}

func (r *Reader) makeObjects() error {
	const shortestRecord = 50 // bytes; each node has one
	return Each(r, "make", func(saved *makeRecord) error {
		if saved.Objects > len(r.Text)/shortestRecord-len(r.added) {
			return errors.New("it has more objects than records for them")
		}
		for range saved.Objects {
			object, err := r.World.AddEmpty("", hp.Transform{})
			if err != nil {
				return err
			}
			r.List(object)
		}
		return nil
	})
}

// changes says which parts of its style a node needs in its record.
type changes struct{ visibility, appearance, parts, deformation bool }

func (w *Writer) putNodes() {
	store, posed := &w.World.Store, core.Shared[deformed](w.World).NodeMap
	for m := range w.baseline.all {
		if !m.node.Alive() {
			w.Put("node", nodeRecord{Key: m.key, Removed: true})
			continue
		}
		c := changes{store.Visible(m.node) == m.invisible, store.AppearanceChanged(m.node), m.hasOtherParts(), posed[m.node]}
		if c != (changes{}) || m.node == w.World.DatumNode || w.baseline.moved(m) {
			w.putNode(m.node, m.key, c)
		}
	}
	for n, node := range w.added {
		w.putNode(node, Key{Kind: addedNode, N: n}, changes{true, true, len(node.Parts()) > 0, posed[node]})
	}
}

func (w *Writer) putNode(node hp.Transform, key Key, c changes) {
	pose := core.PoseOf(node)
	parent, parentKey := w.NearestListed(node.Parent())
	if parent != node.Parent() {
		parentFromNode, err := hp.Between(parent, node)
		w.Note(err)
		pose, err = hp.PoseOf(parentFromNode.Mat4())
		w.Note(err)
	}
	color := w.World.Store.Color(node)
	saved := nodeRecord{
		Key: key, Parent: parentKey, Color: [4]uint8{color.R, color.G, color.B, color.A},
		Position: pose.Position, Rotation: vec4Of(pose.Rotation), Scale: pose.Scale,
	}
	if c != (changes{}) {
		saved.Style = w.style(node, c)
	}
	w.Put("node", saved)
}

func (w *Writer) style(node hp.Transform, c changes) *styleRecord {
	store := &w.World.Store
	saved := &styleRecord{Invisible: !store.Visible(node)}
	if w.Added(node) {
		saved.Name = store.Name(node)
	}
	if c.parts {
		saved.Parts = Value(w, node.Parts())
	}
	if pose, posed := store.Primitive(node).Deformation(); posed && c.deformation {
		saved.Deformation = Value(w, pose)
	}
	if !c.appearance {
		return saved
	}
	a := store.Appearance(node)
	if saved.Material = Value(w, a.Material); a.Mesh != nil {
		saved.Mesh = Value(w, a.Mesh)
	} else if a.Shape != assets.NoShape {
		saved.Shape = a.Shape.String()
	}
	saved.TextureSpace, _ = w.Key(a.TextureSpace)
	w.check(&a)
	return saved
}

// check refuses a mesh or a material that has been changed in place, and would now be refused on loading.
func (w *Writer) check(a *spatial.Appearance) {
	if key := (checked{a.Mesh, a.Material}); !w.checked[key] {
		w.checked[key] = true
		w.Note(a.Check())
	}
}

type checked struct {
	mesh     *assets.Mesh
	material assets.Material
}

func (r *Reader) restoreNodes() error {
	// Nodes wait at the top level for their new parents, since a parent may be their child until its own turn.
	type adoption struct{ child, parent hp.Transform }
	var adoptions []adoption
	var removed []hp.Transform
	lost := 0
	err := Each(r, "node", func(saved *nodeRecord) error {
		node, found := r.Node(saved.Key)
		parent, parentFound := r.Node(saved.Parent)
		switch {
		case saved.Key == Key{} || node == r.World.DatumNode && (saved.Removed || saved.Parent != Key{}):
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
		r.Warn("%d of its objects are no longer in the scene, perhaps because a model has changed", lost)
	}
	return nil
}

func (r *Reader) restoreNode(node hp.Transform, saved *nodeRecord) error {
	store := &r.World.Store
	if err := node.SetLocal(hp.Pose{Position: saved.Position, Rotation: quatOf(saved.Rotation), Scale: saved.Scale}); err != nil {
		return err
	}
	c := color.NRGBA{saved.Color[0], saved.Color[1], saved.Color[2], saved.Color[3]}
	if !store.Hidden(node) && store.Color(node) != c {
		store.SetColor(node, c)
	}
	if saved.Style == nil {
		return nil
	}
	return r.restoreStyle(node, saved.Style)
}

func (r *Reader) restoreStyle(node hp.Transform, saved *styleRecord) (err error) {
	store := &r.World.Store
	a := spatial.Appearance{Color: store.Color(node)}
	a.TextureSpace, _ = r.Node(saved.TextureSpace) // one that is gone means the world
	if saved.Shape != "" {
		a.Shape, err = assets.ParseShape(saved.Shape)
	}
	var parts []mgl32.Mat4
	var pose rig.Pose
	if err := cmp.Or(err,
		ReadValue(r, saved.Mesh, &a.Mesh), ReadValue(r, saved.Material, &a.Material), ReadValue(r, saved.Parts, &parts), ReadValue(r, saved.Deformation, &pose),
	); err != nil {
		return err
	}
	if saved.Name != "" && store.Name(node) == "" {
		store.SetName(node, saved.Name)
	}
	if store.SetVisible(node, !saved.Invisible); saved.Parts != nil {
		err = node.SetParts(parts)
	}
	if err == nil && saved.Material != nil {
		err = store.SetAppearance(node, &a)
	}
	if saved.Deformation != nil {
		r.posed = append(r.posed, posedObject{node, pose})
	}
	return err
}

type posedObject struct {
	object hp.Transform
	pose   rig.Pose
}

// restoreDeformations comes after the animations, since the program has had the last word.
func (r *Reader) restoreDeformations() error {
	for _, p := range r.posed {
		if err := r.World.Deform(p.object, p.pose); err != nil {
			return fmt.Errorf("the pose of a rig cannot be restored: %w; use an earlier save", err)
		}
		KeepDeformation(r.World, p.object)
	}
	return nil
}
