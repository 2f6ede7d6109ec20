package zones

import (
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/hp"
	"example.com/farplane/scene/internal/geom"
	"example.com/farplane/scene/physics"
)

// place makes a solid's colliders, in the space of its carrier.
func (z *System) place(s *solid) (err error) {
	s.primitive, s.parts = z.world.Primitive(s.node), s.node.Parts()
	z.rewatch(s)
	spaceFromNode := hp.Identity().Child(hp.Pose{Rotation: mgl64.QuatIdent(), Scale: s.carrierScale}) // a zone takes none of its node's scale
	for _, w := range slices.Backward(s.path) {
		spaceFromNode = spaceFromNode.Child(w.pose)
	}
	if s.primitive == nil {
		return z.placeSource(s, spaceFromNode)
	}
	mesh, bounds := z.world.Mesh(s.node)
	if s.version = s.primitive.Version; s.asMesh {
		if !isSurface(mesh) {
			return nil
		}
		if s.shared, err = z.meshes.acquire(meshVersion{mesh, s.version}); err != nil {
			return err
		}
		s.meshes = appendMeshes(nil, s.shared.collider, spaceFromNode, s.parts, s.tag)
		return nil
	}
	for spaceFromMesh := range copies(spaceFromNode, s.parts) {
		box, square := boxOf(bounds, spaceFromMesh)
		if box.Tag = s.tag; !square {
			return fmt.Errorf("scene: the solid %q is sheared; do not turn it inside a parent that is scaled unevenly", z.world.Name(s.node))
		}
		s.boxes = append(s.boxes, box)
	}
	return nil
}

// rewatch brings a solid's path up to date. A top-level node keeps the position that it had before a move of the whole world rounded it.
func (z *System) rewatch(s *solid) {
	var top watch
	if len(s.path) > 0 {
		top = s.path[len(s.path)-1]
	}
	s.path = z.appendPath(s.path[:0], s.node, s.carrier)
	if last := len(s.path) - 1; last >= 0 && s.path[last].node == top.node && z.changeOf(&top) == unchanged {
		s.path[last] = top
	}
}

// appendPath watches a node and its ancestors, up to just below one of them.
func (z *System) appendPath(path []watch, node, ancestor hp.Transform) []watch {
	for ; node != ancestor; node = node.Parent() {
		path = append(path, z.watchOf(node))
	}
	return path
}

// placeSource is place for a node with no mesh. An object that has lost its own has no colliders.
func (z *System) placeSource(s *solid, spaceFromNode hp.Affine) error {
	switch grid, isSource := z.source(s.node); {
	case grid != nil:
		s.terrain = grid
		s.terrain.Tag = s.tag
		return checkUnscaled(s.node)
	case isSource:
		if s.stream == nil {
			s.stream = &streamed{solid: s, byPlace: map[[3]int64]*cell{}}
		}
		return s.stream.place(spaceFromNode)
	}
	return nil
}

// copies yields the map of each part, or else of the mesh itself.
func copies(spaceFromNode hp.Affine, parts []mgl32.Mat4) func(yield func(hp.Affine) bool) {
	return func(yield func(hp.Affine) bool) {
		if len(parts) == 0 {
			yield(spaceFromNode)
		}
		for i := range parts {
			if !yield(spaceFromNode.Mul(geom.PartAffine(&parts[i]))) {
				return
			}
		}
	}
}

func appendMeshes(to []physics.MeshSolid, mesh *physics.Mesh, spaceFromNode hp.Affine, parts []mgl32.Mat4, tag uint64) []physics.MeshSolid {
	for spaceFromMesh := range copies(spaceFromNode, parts) {
		if spaceFromMesh.Linear.Det() != 0 { // a part that is scaled to nothing is a way to hide it
			to = append(to, physics.MeshSolid{Mesh: mesh, ZoneFromMesh: spaceFromMesh, Tag: tag})
		}
	}
	return to
}

// boxOf maps a box, and reports whether its corners are still square.
func boxOf(b hp.Box, spaceFromMesh hp.Affine) (_ physics.Box, square bool) {
	const slack = 1e-4 // parts are float32
	box := physics.Box{Center: spaceFromMesh.Point(b.Center())}
	var axes [3]mgl64.Vec3
	for i := range axes {
		axis := spaceFromMesh.Linear.Col(i)
		axes[i], box.Size[i] = axis.Normalize(), axis.Len()*(b.Max[i]-b.Min[i])
	}
	box.Rotation = hp.LookAlong(axes[2].Mul(-1), axes[1]) // a box is its own mirror image
	return box, max(math.Abs(axes[0].Dot(axes[1])), math.Abs(axes[1].Dot(axes[2])), math.Abs(axes[2].Dot(axes[0]))) < slack
}

func isSurface(m *assets.Mesh) bool { return m != nil && m.Mode == assets.Triangles && m.Ribbon == 0 }

// meshCache lets the solids that have one mesh share its collider.
type meshCache map[meshVersion]*cachedMesh

type meshVersion struct {
	mesh    *assets.Mesh
	version uint64
}

type cachedMesh struct {
	key      meshVersion
	collider *physics.Mesh
	users    int
}

// acquire copies the triangles, since the program may change them while physics runs.
func (c meshCache) acquire(key meshVersion) (*cachedMesh, error) {
	if c[key] == nil {
		collider, err := physics.NewMesh(slices.Clone(key.mesh.Positions), slices.Clone(key.mesh.Indices))
		if err != nil {
			return nil, err
		}
		c[key] = &cachedMesh{key: key, collider: collider}
	}
	c[key].users++
	return c[key], nil
}

func (c meshCache) release(m *cachedMesh) {
	if m == nil {
		return
	}
	if m.users--; m.users == 0 {
		delete(c, m.key)
	}
}
