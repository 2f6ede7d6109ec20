package spatial

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"example.com/farplane/assets"
	"example.com/farplane/assets/rig"
	"example.com/farplane/hp"
	"example.com/farplane/scene/drawlist"
	"example.com/farplane/scene/internal/geom"
)

// deformation is the pose of an object's mesh. Such an object has a primitive of its own, whose bounds follow the pose.
type deformation struct {
	pose   rig.Pose
	bounds *rigBounds // shared by all that have the mesh
	rest   hp.Box

	posed      assets.Mesh // made when asked for
	posedStale bool

	listed   drawlist.Pose
	listedIn uint64 // the store's epoch
}

// Deform gives an object a copy of a pose.
func (s *Store) Deform(n hp.Transform, pose rig.Pose) error {
	l := s.Primitive(n)
	if l == nil || l.Finest().Rig == nil {
		return rig.ErrRigid
	}
	bounds := s.primitives.rigBounds(l)
	box, err := bounds.in(pose)
	if err != nil {
		return fmt.Errorf("scene: %w", err)
	}
	if l.deformation == nil {
		if l, err = s.ownPrimitive(n, l); err != nil {
			return err
		}
		l.deformation = &deformation{bounds: bounds, rest: l.Bounds}
	}
	d := l.deformation
	d.pose.Joints, d.pose.Weights = append(d.pose.Joints[:0], pose.Joints...), append(d.pose.Weights[:0], pose.Weights...)
	d.posedStale, l.Bounds = true, paddedFor(l.Finest(), box)
	if len(n.Parts()) > 0 {
		s.reindex(n.Index())
		return nil
	}
	position, _ := n.Position()
	return n.SetPosition(position) // so that the next Sync fits the octrees to the new bounds
}

// rigBounds measures the rig of a primitive's mesh, unless another primitive has.
func (ls *primitives) rigBounds(l *Primitive) *rigBounds {
	if l.deformation != nil {
		return l.deformation.bounds
	}
	mesh := l.Finest()
	for _, other := range slices.Backward(ls.byMesh[mesh]) {
		if other.deformation != nil {
			return other.deformation.bounds
		}
	}
	return measureRig(mesh.Rig, mesh.Positions)
}

// ownPrimitive replaces a node's primitive with one that it shares with no other.
func (s *Store) ownPrimitive(n hp.Transform, shared *Primitive) (*Primitive, error) {
	key := shared.key
	key.owner = n
	number, err := s.primitives.acquireKey(key)
	if err != nil {
		return nil, err
	}
	r := s.record(n.Index())
	s.reindex(n.Index())
	s.primitives.release(r.primitive)
	r.primitive = number
	return s.primitives.all[number], nil
}

// Deformation returns the primitive's pose, which is valid until the next Deform.
func (l *Primitive) Deformation() (pose rig.Pose, deformed bool) {
	if l == nil || l.deformation == nil {
		return pose, false
	}
	return l.deformation.pose, true
}

// RestBounds returns the bounds of the primitive's mesh as it was modelled.
// RestBounds returns the bounds of the mesh when it is not deformed.
func (l *Primitive) RestBounds() hp.Box {
	if l.deformation != nil {
		return l.deformation.rest
	}
	return l.Bounds
}

// remeasure returns the primitive's bounds after its mesh has changed. A pose that no longer fits is cleared.
func (l *Primitive) remeasure(rest hp.Box) hp.Box {
	d, mesh := l.deformation, l.Finest()
	if d == nil {
		return rest
	}
	if d.rest, d.posedStale = rest, true; mesh.Rig != nil {
		d.bounds = measureRig(mesh.Rig, mesh.Positions)
		if box, err := d.bounds.in(d.pose); err == nil {
			return paddedFor(mesh, box)
		}
	}
	d.pose = rig.Pose{}
	return rest
}

// Posed returns the finest mesh with its positions where they are drawn. For a deformed
// primitive that is a copy, which is valid until the next Deform.
func (l *Primitive) Posed() *assets.Mesh {
	d, source := l.deformation, l.Finest()
	if d == nil || source.Rig == nil {
		return source
	}
	if d.posedStale {
		positions := d.posed.Positions[:0]
		for i, position := range source.Positions {
			positions = append(positions, geom.Single(source.Rig.Deform(d.pose, i, position)))
		}
		d.posed = *source
		d.posed.Positions, d.posed.Rig, d.posedStale = positions, nil, false
	}
	return &d.posed
}

// listPose narrows a pose into the list, once for all its passes.
func (l *Lister) listPose(d *deformation) drawlist.Pose {
	if d.listedIn == l.store.epoch {
		return d.listed
	}
	poses := l.List.Poses
	d.listedIn, d.listed = l.store.epoch, drawlist.Pose{First: int32(len(poses)), Joints: int32(len(d.pose.Joints))}
	for i := range d.pose.Joints {
		m := &d.pose.Joints[i]
		for row := range 3 {
			poses = append(poses, mgl32.Vec4{float32(m[row]), float32(m[3+row]), float32(m[6+row]), float32(m[9+row])})
		}
	}
	for target, weight := range d.pose.Weights {
		if weight != 0 {
			poses = append(poses, mgl32.Vec4{float32(target), float32(weight)})
			d.listed.Targets++
		}
	}
	l.List.Poses = poses
	return d.listed
}
