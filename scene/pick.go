package scene

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
)

// Hit is the first surface along a ray from the camera.
type Hit struct {
	Object   hp.Transform // zero for the ground
	Part     int          // which of the object's parts, or -1 if it has none
	Local    mgl64.Vec3   // in the space of the object's mesh, or from the centre of the ground
	Point    mgl64.Vec3   // in the universe
	Distance float64      // from the camera, in metres
}

// Pick returns what is seen at a point of the picture last made, in pixels from
// its top left corner. It works in float64 from the camera, so the root plays no part.
func (v *View) Pick(x, y float64) (hit Hit, found bool) {
	from, s := &v.lister.shot, &v.probe
	if from.space == nil || s.begin(v.world, from) != nil {
		return Hit{}, false
	}
	s.volume = volume{}
	s.ray = mgl64.Vec3{x - float64(from.width)/2, float64(from.height)/2 - y, -from.lens.focal}.Normalize()
	if !hp.Finite(s.ray) {
		return Hit{}, false
	}
	if from.environment.Ground == Plane {
		s.hitPlane(v.world.stageFrom(from.camera.Root()))
	}
	s.hitGlobes(from)
	s.run(from)
	if math.IsInf(s.best.Distance, 1) {
		return Hit{}, false
	}
	s.best.Point = s.view.universe().Inverse().Point(s.ray.Mul(s.best.Distance))
	return s.best, true
}

func (s *search) hitPlane(groundFromView hp.Affine) {
	from, along := groundFromView.Point(zero), groundFromView.Vector(s.ray)
	distance := -from[1] / along[1]
	at := from.Add(along.Mul(distance))
	if distance > 0 && max(math.Abs(at[0]), math.Abs(at[2])) <= PlaneWidth/2 {
		s.best = Hit{Part: -1, Local: mgl64.Vec3{at[0], 0, at[2]}, Distance: distance}
	}
}

// hit returns the least t > 0 at which from + t·along meets a face that is drawn, or +Inf.
func (l *look) hit(from, along mgl64.Vec3) float64 {
	entry := l.bounds.entry(from, along)
	if math.IsInf(entry, 1) {
		return entry
	}
	// Start at the box, so that the triangle tests work on small numbers.
	start := entry * (1 - 0x1p-30)
	from = from.Add(along.Mul(start))
	mesh, best := l.finest(), math.Inf(1)
	for i := 0; i < len(mesh.Indices); i += 3 {
		corner := func(k int) mgl64.Vec3 { return widen(mesh.Positions[mesh.Indices[i+k]]) }
		if mesh.Ribbon > 0 {
			best = min(best, hitBand(from, along, corner(0), corner(1), float64(mesh.Ribbon)/2), hitBand(from, along, corner(1), corner(2), float64(mesh.Ribbon)/2))
		} else {
			best = min(best, hitTriangle(from, along, corner(0), corner(1), corner(2), l.Material.DoubleSided))
		}
	}
	return start + best
}

func hitTriangle(from, along, a, b, c mgl64.Vec3, doubleSided bool) float64 {
	const seam = 1e-12 // so that no ray slips between two triangles
	ab, ac, ao := b.Sub(a), c.Sub(a), from.Sub(a)
	normal := ab.Cross(ac)
	facing := -along.Dot(normal)
	if facing == 0 || facing < 0 && !doubleSided {
		return math.Inf(1)
	}
	side := ao.Cross(along)
	u, v, t := ac.Dot(side)/facing, -ab.Dot(side)/facing, ao.Dot(normal)/facing
	if u >= -seam && v >= -seam && u+v <= 1+seam && t >= 0 {
		return t
	}
	return math.Inf(1)
}

// hitBand returns where a ray passes within radius of the line from a to b, or +Inf.
func hitBand(from, along, a, b mgl64.Vec3, radius float64) float64 {
	across := func(v mgl64.Vec3) mgl64.Vec3 { return v.Sub(along.Mul(v.Dot(along) / along.Dot(along))) }
	start, run := across(a.Sub(from)), across(b.Sub(a))
	share := 0.0
	if run != zero {
		share = mgl64.Clamp(-start.Dot(run)/run.Dot(run), 0, 1)
	}
	t := a.Sub(from).Add(b.Sub(a).Mul(share)).Dot(along) / along.Dot(along)
	if start.Add(run.Mul(share)).Len() > radius || t < 0 {
		return math.Inf(1)
	}
	return t
}

// Instance says where an object, or one of its parts, is in the list that Update
// last made: the index of its instance, and of the draw that holds it. It is not
// found if the object was out of view. Part is -1 for an object that has none.
func (v *View) Instance(object hp.Transform, part int) (instance int32, draw int, found bool) {
	w, l := v.world, &v.lister
	if !w.owns(object) {
		return 0, 0, false
	}
	r := w.record(object.Index())
	at := r.slot
	if r.space != 0 && part >= 0 {
		if parts := w.spaces.all[r.space].parts; parts != nil && part < len(parts.matrices) {
			at = slot{parts.cell.number, uint32(part)}
		}
	}
	if at.cell == 0 || int(at.cell) >= len(l.cache.leaves) {
		return 0, 0, false
	}
	cached := l.cache.leaves[at.cell]
	if cached.generation != l.list.Generation || cached.version != w.cells.all[at.cell].version {
		return 0, 0, false
	}
	instance = cached.first + int32(at.at)
	for draw := range l.list.Draws {
		for _, run := range l.list.Draws[draw].Runs {
			if run.First <= instance && instance < run.First+run.Count {
				return instance, draw, true
			}
		}
	}
	return 0, 0, false
}
