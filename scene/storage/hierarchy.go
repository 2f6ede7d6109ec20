package storage

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/internal/fileformat"
	"example.com/farplane/scene/internal/geom"
)

// space is a node's world matrix as an engine has it, beside the true one.
type space struct {
	node   hp.Transform
	known  bool
	exact  hp.Affine
	linear mgl32.Mat3
	origin mgl32.Vec3
}

// spaceOf returns the space of the universe or of a node that is kept. It holds until the next call.
func (f *Float32) spaceOf(node hp.Transform) *space {
	if f.last.known && f.last.node == node {
		return &f.last
	}
	s := space{node: node, known: true, exact: f.rootFrom(node)}
	rounded := hp.Narrow(s.exact)
	s.linear, s.origin = rounded.Mat3(), rounded.Col(3).Vec3()
	if b := f.find(node); b != nil {
		s.origin = f.place(b)
	}
	f.last = s
	return &f.last
}

// point takes a child's position to the root's space. Every product and sum is rounded, and none is fused.
func (s *space) point(p mgl32.Vec3) (fromRoot mgl32.Vec3) {
	for row := range fromRoot {
		fromRoot[row] = float32(s.linear[row]*p[0]) + float32(s.linear[3+row]*p[1]) + float32(s.linear[6+row]*p[2]) + s.origin[row]
	}
	return fromRoot
}

// place returns where a body is drawn, from the root.
func (f *Float32) place(b *body) mgl32.Vec3 {
	switch {
	case b.carried && f.Fresh:
		return f.spaceOf(b.node.Parent()).point(geom.Single(b.local))
	case b.carried:
		return f.spaceOf(b.node.Parent()).point(b.stored)
	case f.Fresh:
		return geom.Single(f.spaceOf(b.node.Parent()).exact.Point(b.local))
	}
	return b.stored
}

// offset returns how far a body is drawn from its true position, along the root's axes.
func (f *Float32) offset(b *body) mgl64.Vec3 {
	drawn := geom.Widen(f.place(b))
	return drawn.Sub(f.spaceOf(b.node.Parent()).exact.Point(b.local))
}

// recenteredBeyond is the distance in metres from a file's origin past which its readers give geometry a node of its own.
const recenteredBeyond = 1000

// standsAlone reports whether a child is kept as a top-level object. That is so for the far pieces of a file
// at the top level that stays still: the nodes above them are the reader's own, and no engine would have those.
// Only glTF has a hierarchy, and a node of it that has a name or a position is a parent like any other.
func (f *Float32) standsAlone(b *body) bool {
	if b.local.Len() < recenteredBeyond {
		return false
	}
	top, plain := f.find(b.node.Parent()), true
	for ; !top.moves && top.parent != 0; top = f.find(top.node.Parent()) {
		plain = plain && top.local == mgl64.Vec3{} && f.world.Name(top.node) == ""
	}
	for _, layer := range f.world.Layers() {
		if layer.Node == top.node && !top.moves {
			return plain || !fileformat.HasExtension(layer.Path, ".gltf", ".glb")
		}
	}
	return false
}

// Hierarchy is what the parents of a world's objects cost in float32.
type Hierarchy struct {
	// ChildOffset is the farthest that an object or the camera is kept from its parent, in metres, and Parent is that parent's name.
	ChildOffset float64
	Parent      string
	// FileOffset is the farthest that a piece of a file lies from the file's origin, of those that are kept as top-level objects.
	FileOffset float64
}

// Hierarchy goes through every object.
func (f *Float32) Hierarchy() (h Hierarchy) {
	child := func(parent hp.Transform, local mgl64.Vec3) {
		if offset := f.spaceOf(parent).exact.Vector(local).Len(); offset > h.ChildOffset {
			h.ChildOffset, h.Parent = offset, f.world.Name(parent)
		}
	}
	for i := range f.bodies {
		switch b := &f.bodies[i]; {
		case !b.node.Alive():
		case b.carried:
			child(b.node.Parent(), b.local)
		case b.parent != 0:
			h.FileOffset = max(h.FileOffset, b.local.Len())
		}
	}
	if parent := f.camera.Parent; f.find(parent) != nil && !parent.Stale() {
		child(parent, f.camera.Position)
	}
	return h
}
