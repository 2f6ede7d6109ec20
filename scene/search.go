package scene

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
)

// search finds the object nearest to a camera: along one ray, or anywhere in view.
// It goes through the octrees near side first, and skips what cannot beat its best.
type search struct {
	world  *World
	view   relation
	volume volume     // in view space; has no planes when there is a ray
	ray    mgl64.Vec3 // a unit vector in view space, or zero
	best   Hit
}

// searching is the state of a search within one space.
type searching struct {
	viewFromSpace hp.Affine
	volume        volume
	eye, ray      mgl64.Vec3 // in this space
	shrink        float64    // no length in this space is shorter in view space than by this factor
	depth         int
}

// nearest returns a distance that no visible surface is nearer than.
func (s *search) nearest(w *World, from *shot) (float64, error) {
	s.volume, s.ray = from.lens.frustum(), zero
	if err := s.begin(w, from); err != nil {
		return 0, err
	}
	s.best.Distance = min(w.nearestGround(from), w.nearestGlobe(from))
	s.run(from)
	return max(s.best.Distance, from.lens.near), nil
}

func (s *search) begin(w *World, from *shot) error {
	w.sync()
	s.world, s.best = w, Hit{Distance: math.Inf(1)}
	return s.view.reset(&w.nodes, from.camera.Root())
}

func (s *search) run(from *shot) {
	var viewFromSpace hp.Affine
	depth := s.view.start(&viewFromSpace, from.space)
	s.inSpace(from.space, &viewFromSpace, depth)
}

func (s *search) inSpace(inside *space, viewFromSpace *hp.Affine, depth int) {
	spaceFromView := viewFromSpace.Inverse()
	at := searching{viewFromSpace: *viewFromSpace, eye: spaceFromView.Point(zero), ray: spaceFromView.Vector(s.ray), depth: depth}
	at.shrink = 1 / stretch(&spaceFromView.Linear)
	at.volume.setSeenFrom(&s.volume, s.volume.used, viewFromSpace)
	if parts := inside.parts; parts != nil && s.promising(&at, &parts.cell.bounds) {
		look := s.world.looks.all[s.world.record(inside.node).look]
		for i := range parts.matrices {
			spaceFromPart := partAffine(&parts.matrices[i])
			if b := look.bounds.mapped(&spaceFromPart); s.promising(&at, &b) {
				s.try(inside.node, i, look, viewFromSpace.Mul(spaceFromPart))
			}
		}
	}
	for _, tree := range inside.octrees {
		s.inCell(&at, tree.root)
	}
}

// stretch returns a factor by which m lengthens no vector. It is exact for a rotation with uniform scale.
func stretch(m *mgl64.Mat3) float64 {
	x, y, z := m.Cols()
	xy, xz, yz := math.Abs(x.Dot(y)), math.Abs(x.Dot(z)), math.Abs(y.Dot(z))
	return math.Sqrt(max(x.Dot(x)+xy+xz, y.Dot(y)+xy+yz, z.Dot(z)+xz+yz))
}

func (s *search) inCell(at *searching, c *cell) {
	if !s.promising(at, &c.bounds) {
		return
	}
	if c.branch {
		near := c.octant(&at.eye)
		for i := range c.children {
			if child := c.children[near^i]; child != nil {
				s.inCell(at, child)
			}
		}
		return
	}
	var b box
	var viewFromNode hp.Affine
	for _, node := range c.entries {
		if s.world.boundsOf(&b, c.octree, node); !s.promising(at, &b) {
			continue
		}
		s.view.child(&viewFromNode, &at.viewFromSpace, node, at.depth+1)
		if c.octree.look == 0 {
			s.inSpace(s.world.spaceOf(node), &viewFromNode, at.depth+1)
		} else {
			s.try(node, -1, s.world.looks.all[c.octree.look], viewFromNode)
		}
	}
}

// promising reports whether something in b could beat the best so far.
func (s *search) promising(at *searching, b *box) bool {
	if s.ray != zero {
		return b.entry(at.eye, at.ray) < s.best.Distance
	}
	if !(b.nearest(at.eye).Sub(at.eye).Len()*at.shrink < s.best.Distance) {
		return false
	}
	_, inside := at.volume.test(b, at.volume.used)
	return inside
}

func (s *search) try(node uint32, part int, look *look, viewFromModel hp.Affine) {
	if s.ray == zero {
		if distance := distanceTo(&look.bounds, &viewFromModel); distance < s.best.Distance {
			s.best.Distance = distance
		}
		return
	}
	modelFromView := viewFromModel.Inverse()
	from, along := modelFromView.Point(zero), modelFromView.Vector(s.ray)
	if distance := look.hit(from, along); distance < s.best.Distance {
		s.best = Hit{Object: s.world.nodes.At(node), Part: part, Local: from.Add(along.Mul(distance)), Distance: distance}
	}
}

// distanceTo returns the distance from the camera to a box. It is exact unless the map shears.
func distanceTo(b *box, viewFromBox *hp.Affine) float64 {
	eye := viewFromBox.Inverse().Point(zero)
	return viewFromBox.Vector(b.nearest(eye).Sub(eye)).Len()
}

// nearestGround returns the distance to the nearest visible point of the plane, or a little less.
func (w *World) nearestGround(from *shot) float64 {
	if from.environment.Ground != Plane {
		return math.Inf(1)
	}
	groundFromView := w.stageFrom(from.camera.Root())
	height, up := groundFromView.Point(zero)[1], groundFromView.Linear.Row(1)
	down := up.Mul(-math.Copysign(1, height))
	// The view ray (x, y, -1) that descends fastest is one through a corner. Its
	// depth at the ground is the least of any, and no distance is less than its depth.
	descent := math.Abs(down[0])*from.lens.tan[0] + math.Abs(down[1])*from.lens.tan[1] - down[2]
	if descent <= 0 {
		return math.Inf(1)
	}
	return math.Abs(height) / min(descent, 1)
}
