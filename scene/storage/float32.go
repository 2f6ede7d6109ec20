// Package storage keeps a view's positions as most engines do, so that what they lose can be seen and measured.
package storage

import (
	"errors"
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/hp"
	"example.com/farplane/scene"
	"example.com/farplane/scene/internal/geom"
)

// Float32 is a [scene.Storage] that keeps the position of every object and of the camera as a float32:
// from its parent, or at the top level from the root. Each move is added to that, and each rebase is
// subtracted from those at the top level. Parents and children are composed in float32.
//
// Rotations, scales and streamed pieces stay as the world has them. Make one with [NewFloat32].
type Float32 struct {
	// Fresh rounds every position anew in each frame, so that nothing drifts, and reports the true
	// camera beside its rounded eye. That leaves what the hierarchy loses with the root where it is.
	Fresh bool

	world  *scene.World
	bodies []body // by node index
	root   hp.Root
	loaded bool
	rooted bool  // the root is this frame's
	last   space // the one last asked for; siblings follow each other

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
	stored mgl32.Vec3 // in its parent if it is carried, and otherwise from the root
	parent uint32

	carried bool
	moves   bool // it has moved or turned
}

// NewFloat32 returns storage for one view of a world. It takes its positions from the
// world once the view has placed its first root, as a level is loaded around the player.
func NewFloat32(w *scene.World) *Float32 { return &Float32{world: w} }

// Check refuses a world other than the one that it was made for. A view calls it before each update.
func (f *Float32) Check(w *scene.World) error {
	if f.world != w {
		return errors.New("storage: a Float32 is zero, or is for another world; make one with NewFloat32")
	}
	return nil
}

// Move implements [scene.Storage].
func (f *Float32) Move(camera scene.Camera, teleported, edited bool) {
	last := f.camera
	f.camera, f.loaded = camera, f.loaded && camera.Scope == last.Scope // another scope is another level
	f.rooted, f.last.known, f.driftKnown = false, false, f.driftKnown && !edited
	if !f.loaded {
		return
	}
	if edited {
		f.moveObjects()
	}
	switch carried := camera.Parent != (hp.Transform{}); {
	case teleported || camera.Parent != last.Parent || f.Fresh:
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
	f.last.known, f.driftKnown = false, false
}

func (f *Float32) moveBody(b *body, pose *hp.Pose) {
	step := pose.Position.Sub(b.local)
	if b.local, b.shape = pose.Position, digest(pose); !b.moves {
		b.moves = true
		f.carryAllBelow(b.node)
	}
	if f.Fresh {
		return
	}
	if !b.carried {
		step = f.spaceOf(b.node.Parent()).exact.Vector(step)
	}
	f.add(&b.stored, step)
	f.margin = max(f.margin, f.offset(b).Len())
}

func digest(pose *hp.Pose) float64 {
	return pose.Rotation.W + pose.Rotation.V.Dot(mgl64.Vec3{2.1, 3.7, 5.3}) + pose.Scale.Dot(mgl64.Vec3{7.9, 11.3, 13.1})
}

// carryAllBelow has the pieces of a file follow a node that has begun to move.
func (f *Float32) carryAllBelow(node hp.Transform) {
	for child := range node.Children() {
		b := f.find(child)
		if b != nil && !b.carried {
			b.carried, b.stored = true, geom.Single(b.local)
		}
		if b != nil && !b.moves {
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
	parent := node.Parent()
	f.load(parent)
	pose, _ := node.Local()
	b := body{node: node, local: pose.Position, shape: digest(&pose), parent: parent.Index()}
	if parent != (hp.Transform{}) && !f.standsAlone(&b) {
		b.carried, b.stored = true, geom.Single(b.local)
	} else {
		b.stored = geom.Single(f.rootFrom(parent).Point(b.local))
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
	if f.world == nil {
		return
	}
	old := f.root
	switch f.root, f.rooted, f.last.known = root, true, false; {
	case !f.loaded:
		f.bodies, f.loaded = f.bodies[:0], true
		f.moveObjects()
		f.placeEye()
	case root != old && !f.Fresh:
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

// Camera implements [scene.Storage].
func (f *Float32) Camera() (camera scene.Camera, eye hp.Root) {
	camera = f.camera
	eye, carried := camera.Root(), camera.Parent != hp.Transform{}
	if carried {
		eye, _ = eye.Attach(hp.Transform{}) // the view has checked the camera
	}
	if !f.loaded || f.Fresh && (!f.rooted || !carried) {
		return camera, eye
	}
	fromRoot := f.eye
	if carried {
		fromRoot = f.spaceOf(camera.Parent).point(f.eye)
	}
	eye.Position = f.rootFrom(hp.Transform{}).Inverse().Point(geom.Widen(fromRoot))
	switch {
	case !carried:
		camera.Position = eye.Position
	case !f.Fresh:
		camera.Position = geom.Widen(f.eye)
	}
	return camera, eye
}

// Position implements [scene.Storage].
func (f *Float32) Position(object hp.Transform, exact mgl64.Vec3) mgl32.Vec3 {
	if b := f.find(object); b != nil {
		return f.place(b)
	}
	if whole := f.find(object.Parent()); whole != nil && f.drawn(whole.node) { // it is a piece of a long shape
		exact = exact.Add(f.offset(whole))
	}
	return geom.Single(exact)
}

// Margin implements [scene.Storage].
func (f *Float32) Margin() float64 { return f.margin }

// Drift returns the furthest that the camera, or an object that has something to draw, is from its true
// position, in metres, or was at an earlier call. It goes through every object after a change.
func (f *Float32) Drift() float64 {
	if !f.loaded {
		return f.drift
	}
	for i := 0; !f.driftKnown && i < len(f.bodies); i++ {
		if b := &f.bodies[i]; b.node != (hp.Transform{}) {
			if off := f.offset(b).Len(); off > f.drift && f.drawn(b.node) {
				f.drift = off
			}
		}
	}
	_, eye := f.Camera()
	if truth, err := f.camera.UniversePosition(); err == nil {
		f.drift = max(f.drift, eye.Position.Sub(truth).Len())
	}
	f.driftKnown = true
	return f.drift
}

func (f *Float32) drawn(node hp.Transform) bool {
	object, err := f.world.Describe(node)
	return err == nil && (object.Shape != assets.NoShape || object.Mesh != nil) && f.world.Visible(node)
}

// Stalls counts the moves, of objects and of the camera, that were too small to change a stored position.
func (f *Float32) Stalls() int64 { return f.stalls }
