// Package storage keeps a view's positions as most engines do, so that what they lose can be seen and measured.
package storage

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/scene"
	"example.com/farplane/scene/internal/geom"
)

// Float32 is a [scene.Storage] that keeps every object and the camera as a root-relative
// float32. Each move is added to that, and each rebase is subtracted from it.
//
// What hangs from a moving object is kept relative to its parent, as is a camera that has
// one. Rotations, scales and streamed pieces stay as the world has them. Make one with [NewFloat32].
type Float32 struct {
	world  *scene.World
	bodies []body // by node index
	root   hp.Root
	loaded bool

	camera scene.Camera // the true one
	eye    mgl32.Vec3   // from the root, or in the camera's parent

	margin     float64 // the furthest that anything that moves has strayed
	drift      float64 // the furthest that anything has
	driftKnown bool
	stalls     int64
}

// body is one node's stored position.
type body struct {
	node   hp.Transform
	local  mgl64.Vec3 // the true position in its parent, when last seen
	shape  float64    // a digest of its rotation and scale then
	stored mgl32.Vec3 // from the root, or in its parent if it is carried
	parent uint32
	// moves is set once it has moved or turned. All below it are then carried.
	moves, carried bool
}

// NewFloat32 returns storage for one view of a world. It takes its positions from the
// world once the view has placed its first root, as a level is loaded around the player.
func NewFloat32(w *scene.World) *Float32 { return &Float32{world: w} }

// Move implements [scene.Storage].
func (f *Float32) Move(camera scene.Camera, teleported, edited bool) {
	last := f.camera
	f.camera, f.loaded = camera, f.loaded && camera.Scope == last.Scope // another scope is another level
	if !f.loaded {
		return
	}
	if edited {
		f.moveObjects()
	}
	switch carried := camera.Parent != (hp.Transform{}); {
	case teleported || camera.Parent != last.Parent:
		f.placeEye()
	case carried:
		f.add(&f.eye, camera.Position.Sub(last.Position))
	default:
		f.add(&f.eye, f.rootFrom(hp.Transform{}).Vector(camera.Position.Sub(last.Position)))
	}
}

func (f *Float32) placeEye() {
	if f.camera.Parent == (hp.Transform{}) {
		f.eye = geom.Single(f.rootFrom(hp.Transform{}).Point(f.camera.Position))
		return
	}
	f.eye = geom.Single(f.camera.Position)
	f.load(f.camera.Parent)
}

// add is an engine's position += step.
func (f *Float32) add(position *mgl32.Vec3, step mgl64.Vec3) {
	before := *position
	// A step under a nanometre is the world's own rounding, as of a wheel that turns in place.
	if *position = before.Add(geom.Single(step)); *position == before && step.Len() > 1e-9 {
		f.stalls++
	}
}

// moveObjects takes in what the world did to its objects, and those that it has gained.
func (f *Float32) moveObjects() {
	for i := range f.bodies {
		b := &f.bodies[i]
		pose, err := b.node.Local()
		switch {
		case b.node == hp.Transform{}:
		case err != nil || b.node.Parent().Index() != b.parent:
			*b = body{}
		case pose.Position != b.local || digest(&pose) != b.shape:
			f.moveBody(b, &pose)
		}
	}
	for object := range f.world.Objects() {
		f.load(object)
	}
	f.driftKnown = false
}

func (f *Float32) moveBody(b *body, pose *hp.Pose) {
	step := pose.Position.Sub(b.local)
	if !b.carried {
		step = f.rootFrom(b.node.Parent()).Vector(step)
	}
	f.add(&b.stored, step)
	if b.local, b.shape = pose.Position, digest(pose); !b.moves {
		b.moves = true
		f.carryAllBelow(b.node)
	}
	f.margin = max(f.margin, f.offset(b.node).Len())
}

func digest(pose *hp.Pose) float64 {
	return pose.Rotation.W + pose.Rotation.V.Dot(mgl64.Vec3{2.1, 3.7, 5.3}) + pose.Scale.Dot(mgl64.Vec3{7.9, 11.3, 13.1})
}

func (f *Float32) carryAllBelow(node hp.Transform) {
	for child := range node.Children() {
		if b := f.find(child); b != nil && !b.carried {
			b.carried, b.stored = true, geom.Single(b.local)
			f.carryAllBelow(child)
		}
	}
}

func (f *Float32) find(node hp.Transform) *body {
	if index := int(node.Index()); index != 0 && index < len(f.bodies) && f.bodies[index].node == node {
		return &f.bodies[index]
	}
	return nil
}

// load starts to keep a living node and its ancestors, unless they are kept already.
func (f *Float32) load(node hp.Transform) {
	if node == (hp.Transform{}) || f.find(node) != nil {
		return
	}
	f.load(node.Parent())
	pose, _ := node.Local()
	b := body{node: node, local: pose.Position, shape: digest(&pose), parent: node.Parent().Index()}
	if parent := f.find(node.Parent()); parent != nil && (parent.moves || parent.carried) {
		b.carried, b.stored = true, geom.Single(b.local)
	} else {
		b.stored = geom.Single(f.rootFrom(node.Parent()).Point(b.local))
	}
	if missing := int(node.Index()) + 1 - len(f.bodies); missing > 0 {
		f.bodies = append(f.bodies, make([]body, missing)...)
	}
	f.bodies[node.Index()] = b
}

func (f *Float32) rootFrom(node hp.Transform) hp.Affine {
	rootFromNode, _ := f.root.From(node) // the view has checked the root, and nodes that are kept are alive
	return rootFromNode
}

// Rebase implements [scene.Storage].
func (f *Float32) Rebase(root hp.Root) {
	old := f.root
	switch f.root = root; {
	case !f.loaded:
		f.bodies, f.loaded = f.bodies[:0], true
		f.moveObjects()
		f.placeEye()
	case root != old:
		f.shift(old)
	}
}

// shift is the loop of a floating-origin script.
func (f *Float32) shift(old hp.Root) {
	oldFromNew, _ := old.FromRoot(f.root)
	by, turn := geom.Single(oldFromNew.Point(mgl64.Vec3{})), hp.Narrow(oldFromNew).Mat3().Transpose()
	turned := old.Rotation != f.root.Rotation
	shift := func(position *mgl32.Vec3) {
		if *position = position.Sub(by); turned {
			*position = turn.Mul3x1(*position)
		}
	}
	for i := range f.bodies {
		if b := &f.bodies[i]; !b.carried {
			shift(&b.stored)
		}
	}
	if f.camera.Parent == (hp.Transform{}) {
		shift(&f.eye)
	}
	f.driftKnown = false
}

// offset returns how far a node's stored position is from its true one, along the root's axes.
func (f *Float32) offset(node hp.Transform) mgl64.Vec3 {
	b := f.find(node)
	if b == nil {
		return mgl64.Vec3{}
	}
	rootFromParent := f.rootFrom(node.Parent())
	if b.carried {
		return f.offset(node.Parent()).Add(rootFromParent.Vector(geom.Widen(b.stored).Sub(b.local)))
	}
	return geom.Widen(b.stored).Sub(rootFromParent.Point(b.local))
}

// Camera implements [scene.Storage].
func (f *Float32) Camera() (camera scene.Camera, eye hp.Root) {
	camera = f.camera
	var carrier mgl64.Vec3
	if f.loaded {
		universeFromRoot := f.rootFrom(hp.Transform{}).Inverse()
		if camera.Position = geom.Widen(f.eye); camera.Parent == (hp.Transform{}) {
			camera.Position = universeFromRoot.Point(camera.Position)
		}
		carrier = universeFromRoot.Vector(f.offset(camera.Parent))
	}
	if eye = camera.Root(); eye.Anchor != (hp.Transform{}) {
		eye, _ = eye.Attach(hp.Transform{}) // the view has checked the camera
		eye.Position = eye.Position.Add(carrier)
	}
	return camera, eye
}

// Position implements [scene.Storage].
func (f *Float32) Position(object hp.Transform, exact mgl64.Vec3) mgl32.Vec3 {
	if b := f.find(object); b != nil && !b.carried {
		return b.stored
	}
	return geom.Single(exact.Add(f.offset(object)))
}

// Margin implements [scene.Storage].
func (f *Float32) Margin() float64 { return f.margin }

// Drift returns the furthest that a stored position is from the true one, in
// metres, or was at an earlier call. It goes through every object after a change.
func (f *Float32) Drift() float64 {
	if !f.loaded {
		return f.drift
	}
	rootFromUniverse := f.rootFrom(hp.Transform{})
	for i := 0; !f.driftKnown && i < len(f.bodies); i++ {
		switch b := &f.bodies[i]; {
		case b.node == hp.Transform{}:
		case b.parent == 0: // most are, and this is quicker
			f.drift = max(f.drift, geom.Widen(b.stored).Sub(rootFromUniverse.Point(b.local)).Len())
		default:
			f.drift = max(f.drift, f.offset(b.node).Len())
		}
	}
	_, eye := f.Camera()
	if truth, err := f.camera.UniversePosition(); err == nil {
		f.drift = max(f.drift, eye.Position.Sub(truth).Len())
	}
	f.driftKnown = true
	return f.drift
}

// Stalls counts the moves, of objects and of the camera, that were too small to change a stored position.
func (f *Float32) Stalls() int64 { return f.stalls }
