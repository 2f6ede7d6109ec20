package scene

import (
	"cmp"
	"errors"
	"image/color"

	"example.com/farplane/assets"
	"example.com/farplane/assets/rig"
	"example.com/farplane/hp"
	"example.com/farplane/scene/internal/core"
	"example.com/farplane/scene/internal/save"
)

// SetColor changes an object's colour.
func (w *World) SetColor(object hp.Transform, c color.NRGBA) error {
	if !w.core.Owns(object) {
		return hp.ErrStale
	}
	w.core.Store.SetColor(object, cmp.Or(c, core.DefaultColor()))
	return nil
}

// SetMesh gives an object another mesh, in place of its mesh or shape. With nil it draws nothing itself,
// and forgets its material; to hide it for a while, use [World.SetVisible].
func (w *World) SetMesh(object hp.Transform, mesh *assets.Mesh) error {
	if !w.core.Owns(object) {
		return hp.ErrStale
	}
	a := w.core.Store.Appearance(object)
	a.Shape, a.Mesh = assets.NoShape, mesh
	return w.core.Store.SetAppearance(object, &a)
}

// SetMaterial gives an object that has a mesh or a shape another material.
func (w *World) SetMaterial(object hp.Transform, m assets.Material) error {
	if !w.core.Owns(object) {
		return hp.ErrStale
	}
	if w.core.Store.Primitive(object) == nil {
		return errors.New("scene: the object has no mesh or shape to take a material; give it one first, or set that of its children")
	}
	a := w.core.Store.Appearance(object)
	a.Material = m
	return w.core.Store.SetAppearance(object, &a)
}

// UpdateMesh tells the world that a mesh was changed in place, for all objects that have it.
// Any of its data may have changed, lengths too. If it is refused, mend it before the next frame.
func (w *World) UpdateMesh(mesh *assets.Mesh) error {
	if mesh == nil {
		return errors.New("scene: the mesh is nil; give the one that was changed")
	}
	if err := w.core.Usable(); err != nil {
		return err
	}
	save.KeepMesh(&w.core, mesh)
	return w.core.Store.UpdateMesh(mesh)
}

// Deform poses an object whose mesh has a Rig, and copies the pose. Culling, shadows and picking
// follow it until the object is given another mesh. If the mesh has no
// Rig, the error is [rig.ErrRigid].
func (w *World) Deform(object hp.Transform, pose rig.Pose) error {
	if !w.core.Owns(object) {
		return hp.ErrStale
	}
	save.KeepDeformation(&w.core, object)
	return w.core.Deform(object, pose)
}

// Deformation returns an object's pose, if it has one. It is valid until the next Deform, and must not be changed.
func (w *World) Deformation(object hp.Transform) (pose rig.Pose, deformed bool) {
	if !w.core.Owns(object) {
		return pose, false
	}
	return w.core.Store.Primitive(object).Deformation()
}

// SetVisible shows or hides an object or a source, with all that hangs from it. What is hidden
// casts no shadow and cannot be picked, but still moves and collides.
func (w *World) SetVisible(object hp.Transform, visible bool) error {
	if !w.core.Owns(object) {
		return hp.ErrStale
	}
	w.core.Store.SetVisible(object, visible)
	return nil
}

// Visible reports whether an object is drawn: neither it nor any of its ancestors is hidden.
func (w *World) Visible(object hp.Transform) bool {
	return w.core.Visible(object)
}

// Describe returns an object as it is now, in the form that Add takes.
func (w *World) Describe(object hp.Transform) (Object, error) {
	if !w.core.Owns(object) {
		return Object{}, hp.ErrStale
	}
	a := w.core.Store.Appearance(object)
	return Object{
		Name: w.core.Store.Name(object), Parent: object.Parent(), Pose: core.PoseOf(object),
		Shape: a.Shape, Mesh: a.Mesh, Color: a.Color, Material: a.Material, TextureSpace: a.TextureSpace,
	}, nil
}
