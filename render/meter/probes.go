package meter

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/render"
)

// probe is a point fixed to a surface. The zero probe has no place yet.
type probe struct {
	placed bool
	object hp.Transform // zero for the ground
	part   int          // or -1
	local  mgl64.Vec3   // in the mesh's space, where it is a float32 like any vertex; or from the ground's centre
	home   mgl64.Vec2   // the pixel where it was picked

	// As of this frame.
	sight        sight
	nodeDistance float64 // metres from the camera to the object's own origin
	question     render.Probe
	undrawn      bool // it is in view, but its object is not in the list

	// As of the last reading.
	measured bool
	miss     mgl64.Vec2
}

func (p *probe) onGround() bool { return p.object == hp.Transform{} }

const (
	// A probe leaves the view this many pixels before the edge, so that a tiny miss never counts as lost.
	edgeMargin = 1
	// One that strays by this part of the diagonal is picked anew, or flying backward would gather them all on the horizon.
	strayLimit = 0.25

	triesPerTile = 3    // the best of these is kept
	revisitEvery = 16   // frames between looks at a tile where nothing was found
	objectsAimed = 4096 // the most objects that are looked through for small ones
)

// renew follows each probe to this frame, and replaces those that have left the view.
func (m *Meter) renew() {
	kept, left := 0, 0
	for i := range m.probes {
		switch p := &m.probes[i]; {
		case !p.placed:
		case m.follow(p) && p.sight.pixel.Sub(p.home).Len() < strayLimit*m.diagonal():
			kept++
		default:
			left++
			m.search(i)
		}
	}
	allNew := kept == 0 && (left > 0 || m.list.Drawn > 0 || m.list.Ground.Visible)
	for i := range m.probes {
		if !m.probes[i].placed && (allNew || (m.frames+i)%revisitEvery == 0) {
			m.search(i)
		}
	}
	if allNew || m.frames%revisitEvery == 0 {
		m.searchObjects()
	}
}

// follow works out where a probe belongs now, and reports whether that is in view.
func (m *Meter) follow(p *probe) bool {
	if p.onGround() {
		p.sight = m.oracle.see(hp.Transform{}, widen(m.world.Datum()).add(widen(p.local)))
		p.question = render.Probe{Draw: -1, Point: single(p.sight.pixel.Vec3(0))}
		return m.list.Ground.Visible && m.inView(p.sight)
	}
	if !p.object.Alive() || p.part >= len(p.object.Parts()) {
		return false
	}
	if p.sight = m.seeOnMesh(p.object, p.part, single(p.local)); !m.inView(p.sight) {
		return false
	}
	p.nodeDistance = m.oracle.see(p.object, vector{}).distance
	instance, draw, found := m.view.Instance(p.object, p.part)
	p.question, p.undrawn = render.Probe{Draw: int32(draw), Instance: instance, Point: single(p.local)}, !found
	if found {
		return true
	}
	// It was drawn before. Unless something else is to be seen there now, it should be still.
	p.question.Draw = -1
	hit, seen := m.view.Pick(p.sight.pixel[0], m.oracle.size[1]-p.sight.pixel[1])
	return p.measured && seen && hit.Object == p.object && hit.Part == p.part
}

func (m *Meter) seeOnMesh(object hp.Transform, part int, point mgl32.Vec3) sight {
	if part >= 0 {
		return m.oracle.see(object, throughPart(&object.Parts()[part], point))
	}
	return m.oracle.see(object, widen([3]float64{float64(point[0]), float64(point[1]), float64(point[2])}))
}

func (m *Meter) inView(s sight) bool {
	near, far := float64(m.list.Camera.Near), float64(m.list.Camera.Far)
	margin := min(edgeMargin, m.oracle.size[0]/4, m.oracle.size[1]/4)
	return s.depth > 1.01*near && (far == 0 || s.depth < 0.99*far) && m.onScreen(s.pixel, margin)
}

// search gives a tile of the screen a new probe, if it shows anything, on an object rather
// than the ground. Half the tiles take what is nearest, where error is greatest. The others
// take what is farthest, which stays in view long enough to show jitter at any speed.
func (m *Meter) search(tile int) {
	best := &m.probes[tile]
	*best = probe{}
	for range triesPerTile {
		p := m.pick(m.pointIn(tile))
		if p.placed && (!best.placed || best.onGround() && !p.onGround() ||
			best.onGround() == p.onGround() && (p.sight.distance < best.sight.distance) == (tile%2 == 0)) {
			*best = p
		}
	}
}

// pointIn returns a point of a tile, in pixels from the bottom left corner. The
// tiles lie in rows, and the points of successive calls spread evenly.
func (m *Meter) pointIn(tile int) mgl64.Vec2 {
	const plastic = 1.324717957244746 // the golden ratio's counterpart in two dimensions
	count, size := len(m.probes), m.oracle.size
	rows := min(max(int(math.Round(math.Sqrt(float64(count)*size[1]/size[0]))), 1), count)
	row, column := tile%rows, tile/rows
	columns := (count - row + rows - 1) / rows
	m.tries++
	_, x := math.Modf(float64(m.tries) / plastic)
	_, y := math.Modf(float64(m.tries) / (plastic * plastic))
	return mgl64.Vec2{(float64(column) + x) * size[0] / float64(columns), (float64(row) + y) * size[1] / float64(rows)}
}

// pick returns a probe on what a pixel shows, or the zero probe.
func (m *Meter) pick(pixel mgl64.Vec2) probe {
	hit, found := m.view.Pick(pixel[0], m.oracle.size[1]-pixel[1])
	p := probe{placed: true, object: hit.Object, part: hit.Part, local: hit.Local, home: pixel}
	if !found || !m.follow(&p) {
		return probe{}
	}
	return p
}

// searchObjects finds what is too small or thin for the tiles' tries to meet, such as a post
// or a track. It aims at objects' own triangles, and uses the probes of tiles that found nothing.
func (m *Meter) searchObjects() {
	onObjects := 0
	for i := range m.probes {
		if p := &m.probes[i]; p.placed && !p.onGround() {
			onObjects++
		}
	}
	wanted := (len(m.probes)+3)/4 - onObjects
	if wanted <= 0 || m.list.Drawn == 0 {
		return
	}
	tile, looked, aimed := 0, 0, 0
	for object := range m.world.Objects() {
		for tile < len(m.probes) && m.probes[tile].placed {
			tile++
		}
		if looked++; wanted == 0 || tile == len(m.probes) || looked > objectsAimed || aimed > triesPerTile*len(m.probes) {
			return
		}
		if pixel, found := m.aimAt(object); found {
			aimed++
			if p := m.pick(pixel); p.placed && !p.onGround() {
				m.probes[tile] = p
				wanted--
			}
		}
	}
}

// aimAt returns the pixel of the middle of one of an object's triangles.
func (m *Meter) aimAt(object hp.Transform) (pixel mgl64.Vec2, found bool) {
	const (
		attempts = 8
		stride   = 7919 // a prime, to spread them over the mesh
	)
	part := -1
	if parts := len(object.Parts()); parts > 0 {
		part = m.tries % parts
	}
	_, draw, found := m.view.Instance(object, part)
	if !found {
		return pixel, false
	}
	mesh := m.list.Draws[draw].Mesh
	for range min(attempts, len(mesh.Indices)/3) {
		m.tries++
		var middle mgl32.Vec3
		for _, index := range mesh.Indices[3*(uint(m.tries)*stride%uint(len(mesh.Indices)/3)):][:3] {
			middle = middle.Add(mesh.Positions[index].Mul(1.0 / 3))
		}
		if s := m.seeOnMesh(object, part, middle); m.inView(s) {
			return s.pixel, true
		}
	}
	return pixel, false
}

func single(v mgl64.Vec3) mgl32.Vec3 { return mgl32.Vec3{float32(v[0]), float32(v[1]), float32(v[2])} }
