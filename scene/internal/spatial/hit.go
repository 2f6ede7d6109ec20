package spatial

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/scene/internal/geom"
)

// Hit returns the least t > 0 at which from + t·along meets a face that is drawn, or +Inf.
func (l *Look) Hit(from, along mgl64.Vec3) float64 {
	entry := l.Bounds.Entry(from, along)
	if math.IsInf(entry, 1) || l.Finest().Mode != assets.Triangles {
		return math.Inf(1)
	}
	// Start at the box, so that the triangle tests work on small numbers.
	start := entry * (1 - 0x1p-30)
	from = from.Add(along.Mul(start))
	mesh, best := l.Finest(), math.Inf(1)
	for i := 0; i < len(mesh.Indices); i += 3 {
		corner := func(k int) mgl64.Vec3 { return geom.Widen(mesh.Positions[mesh.Indices[i+k]]) }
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
