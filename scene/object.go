package scene

import (
	"cmp"
	"errors"
	"image/color"
	"iter"

	"example.com/farplane/assets"
	"example.com/farplane/hp"
)

// Object describes a thing to add to a world. With neither a shape nor a mesh it
// is an empty node, for others to hang from.
//
// If the object's transform is given parts ([hp.Transform.SetParts]), its shape or
// mesh is drawn once for each of them.
type Object struct {
	Name     string
	Parent   hp.Transform // zero for the top level
	Pose     hp.Pose      // in the parent's space
	Shape    assets.Shape
	Mesh     *assets.Mesh // used in place of Shape
	Color    color.NRGBA  // sRGB; zero means light grey
	Material assets.Material
	// TextureSpace is the node that a triplanar texture is fixed to, such as the
	// ship that the object is part of. Zero means the world.
	TextureSpace hp.Transform
}

var defaultColor = color.NRGBA{200, 200, 200, 255}

// Add puts an object in the world and returns its transform.
func (w *World) Add(o Object) (hp.Transform, error) { return w.add(o, false) }

// add is Add, and can fix the object's texture to the object itself.
func (w *World) add(o Object, ownTextureSpace bool) (hp.Transform, error) {
	node, err := w.nodes.Add(o.Parent, o.Pose)
	if err != nil {
		return hp.Transform{}, err
	}
	if ownTextureSpace {
		o.TextureSpace = node
	}
	look, err := w.looks.acquire(&o)
	if err != nil {
		return hp.Transform{}, errors.Join(err, node.Remove())
	}
	w.adopt(node, record{look: look, color: cmp.Or(o.Color, defaultColor)})
	if o.Name != "" {
		w.names[node.Index()] = o.Name
		if first, taken := w.named[o.Name]; !taken || !first.Alive() {
			w.named[o.Name] = node
		}
	}
	return node, nil
}

// addHidden makes a top-level node for the world's own use. Objects does not list it.
func (w *World) addHidden() hp.Transform {
	node, _ := w.nodes.Add(hp.Transform{}, hp.Pose{}) // the identity at the top level is never refused
	w.adopt(node, record{})
	return node
}

// Objects yields every object.
func (w *World) Objects() iter.Seq[hp.Transform] {
	return func(yield func(hp.Transform) bool) {
		for n := range w.nodes.All() {
			if !w.record(n.Index()).hidden() && !yield(n) {
				return
			}
		}
	}
}

// Find returns the first object that was given a name.
func (w *World) Find(name string) (object hp.Transform, found bool) {
	object, found = w.named[name]
	return object, found && object.Alive()
}

// Name returns an object's name, or "" if it has none.
func (w *World) Name(object hp.Transform) string {
	if !w.owns(object) {
		return ""
	}
	return w.names[object.Index()]
}

// SetColor changes an object's colour.
func (w *World) SetColor(object hp.Transform, c color.NRGBA) error {
	if !w.owns(object) {
		return hp.ErrStale
	}
	r := w.record(object.Index())
	r.color = cmp.Or(c, defaultColor)
	if r.slot.cell != 0 {
		w.cells.all[r.slot.cell].version = w.epoch
	}
	if r.space != 0 && w.spaces.all[r.space].parts != nil {
		w.spaces.all[r.space].parts.cell.version = w.epoch
	}
	return nil
}

// owns reports whether n is a living node of this world.
func (w *World) owns(n hp.Transform) bool {
	return n.Index() != 0 && n.Alive() && w.nodes.At(n.Index()) == n
}
