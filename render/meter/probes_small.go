package meter

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/hp"
	"example.com/farplane/scene/drawlist"
)

// aimsPerObject is how many points of a mesh are tried for one that is in view.
const aimsPerObject = 8

// blindRays is how many points of the screen each search for the nearest surface tries.
const blindRays = 32

// searchObjects finds what is too small or thin for the tiles' tries to meet, such as a post
// or a track. It aims at objects' own triangles, and uses the probes of tiles that found nothing.
func (m *Meter) searchObjects() {
	wanted := (len(m.probes) + 3) / 4
	for i := range m.probes {
		if m.probes[i].on == onMesh {
			wanted--
		}
	}
	if wanted <= 0 || m.list.Drawn == 0 || len(m.list.Draws) == 0 {
		return
	}
	tile, looked, aimed := 0, 0, 0
	// try puts a probe on a pixel's object, and reports whether to go on.
	try := func(pixel mgl64.Vec2, inView bool) bool {
		for tile < len(m.probes) && m.probes[tile].on != unplaced {
			tile++
		}
		if inView && tile < len(m.probes) {
			aimed++
			if p := m.pick(pixel); p.on == onMesh {
				m.probes[tile] = p
				wanted--
			}
		}
		return wanted > 0 && tile < len(m.probes) && aimed <= triesPerTile*len(m.probes)
	}
	for object := range m.world.Objects() {
		if !try(m.aimAt(object)) {
			return
		}
		if looked++; looked > objectsAimed {
			break
		}
	}
	// What is streamed or drawn in pieces is no object, so it is aimed at from the list.
	for range len(m.probes) {
		m.tries++
		draw := &m.list.Draws[m.tries%len(m.list.Draws)]
		run := draw.Runs[m.tries/len(m.list.Draws)%len(draw.Runs)]
		s := m.seeListed(draw, &m.list.Instances[run.First+int32(m.tries%int(run.Count))])
		if !try(s.pixel, m.inView(s)) {
			return
		}
	}
}

// aimAt returns the pixel of a point on an object.
func (m *Meter) aimAt(object hp.Transform) (pixel mgl64.Vec2, found bool) {
	part := -1
	if parts := len(object.Parts()); parts > 0 {
		part = m.tries % parts
	}
	_, draw, found := m.view.Instance(object, part)
	if !found {
		return pixel, false
	}
	for range aimsPerObject {
		if s := m.seeOnMesh(object, part, m.target(object, m.list.Draws[draw].Mesh)); m.inView(s) {
			return s.pixel, true
		}
	}
	return pixel, false
}

// pointOn returns the middle of one of a mesh's triangles, lines or points, another for each call.
func (m *Meter) pointOn(mesh *assets.Mesh) (middle mgl32.Vec3) {
	const stride = 7919 // a prime, to spread them over the mesh
	count := mesh.Primitives()
	if count == 0 {
		return middle
	}
	m.tries++
	chosen := int(uint(m.tries) * stride % uint(count))
	if len(mesh.Indices) == 0 {
		return mesh.Positions[chosen]
	}
	corners := len(mesh.Indices) / count
	for _, index := range mesh.Indices[corners*chosen:][:corners] {
		middle = middle.Add(mesh.Positions[index].Mul(1 / float32(corners)))
	}
	return middle
}

// searchNearest looks for a small object that is nearer than every probe, such as a gun
// sight. Its error is the greatest in the picture, and the tiles' tries may all miss it.
func (m *Meter) searchNearest() {
	nearest, spare := math.Inf(1), 0
	for i := range m.probes {
		p := &m.probes[i]
		if p.on != unplaced {
			nearest = min(nearest, p.sight.distance)
		}
		if old := &m.probes[spare]; i%2 == 0 && old.on != unplaced && (p.on == unplaced || p.sight.distance > old.sight.distance) {
			spare = i
		}
	}
	for _, near := range nearestInstances(m.list, 0.8*nearest) {
		for aim := 0; near.draw != nil && aim < aimsPerObject; aim++ {
			s := m.seeListed(near.draw, near.instance)
			if !m.inView(s) || s.distance > 0.8*nearest {
				continue
			}
			if p := m.pick(s.pixel); p.on != unplaced && p.sight.distance < nearest {
				m.probes[spare], nearest = p, p.sight.distance
			}
		}
	}
	// What is thin and has its origin far off, such as a wire or a part of a level's mesh, is met only by chance.
	for ray := 0; ray < blindRays && m.list.Drawn > 0; ray++ {
		m.rays++
		x, y := evenly(m.rays)
		pixel := mgl64.Vec2{x * m.oracle.size[0], y * m.oracle.size[1]}
		if hit, found := m.view.Pick(pixel[0], m.oracle.size[1]-pixel[1]); found && hit.Distance < 0.5*nearest {
			if p := m.pick(pixel); p.on != unplaced {
				m.probes[spare], nearest = p, p.sight.distance
			}
		}
	}
}

// seeListed returns roughly where a point of an instance's mesh is, from the list's float32 numbers. It serves only to aim.
func (m *Meter) seeListed(draw *drawlist.Draw, instance *drawlist.Instance) sight {
	axes := &instance.Axes
	fromOrigin := mgl32.Mat3FromCols(axes[0].Column, axes[1].Column, axes[2].Column).Mul3x1(m.pointOn(draw.Mesh))
	if draw.Grouped {
		fromOrigin = draw.RootFromGroup.Mat3().Mul3x1(fromOrigin)
	}
	camera := &m.list.Camera
	v := camera.ViewFromRoot.Mat3().Mul3x1(positionOf(m.list, draw, instance).Sub(camera.Eye.M).Add(fromOrigin))
	s := sight{depth: -float64(v[2]), distance: float64(v.Len())}
	s.pixel = m.oracle.size.Mul(0.5).Add(mgl64.Vec2{float64(v[0]), float64(v[1])}.Mul(m.oracle.focal / s.depth))
	return s
}

type nearInstance struct {
	draw     *drawlist.Draw // nil for none
	instance *drawlist.Instance
	distance float64
}

// nearestInstances returns the instances whose origins are nearest to the eye, and within some metres of it.
func nearestInstances(list *drawlist.List, within float64) (nearest [4]nearInstance) {
	for d := range list.Draws {
		draw := &list.Draws[d]
		for _, run := range draw.Runs {
			for i := run.First; i < run.First+run.Count; i++ {
				distance := float64(positionOf(list, draw, &list.Instances[i]).Sub(list.Camera.Eye.M).Len())
				if !(distance < within) {
					continue
				}
				at := len(nearest) - 1
				for ; at > 0 && (nearest[at-1].draw == nil || nearest[at-1].distance > distance); at-- {
					nearest[at] = nearest[at-1]
				}
				nearest[at] = nearInstance{draw, &list.Instances[i], distance}
				if last := &nearest[len(nearest)-1]; last.draw != nil {
					within = last.distance
				}
			}
		}
	}
	return nearest
}

// positionOf returns an instance's origin, relative to the root.
func positionOf(list *drawlist.List, draw *drawlist.Draw, instance *drawlist.Instance) (position mgl32.Vec3) {
	if draw.Grouped {
		return draw.RootFromGroup.Mul4x1(instance.Offset.Vec4(1)).Vec3()
	}
	for axis := range position {
		position[axis] = float32(instance.Axes[axis].Cell-list.RootCell[axis]) + (instance.Offset[axis] - list.RootOffset[axis])
	}
	return position
}
