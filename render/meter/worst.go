package meter

import (
	"math"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/origin"
)

// worstCase measures views of a flight again, with the root far off. Which views it takes, and the
// roots that it tries for a strategy, do not depend on what other strategies are being measured.
type worstCase struct {
	meter *Meter // on the scout's view
	scout *scout
	speed float64 // the least to assume, in metres a second

	views   int
	samples int // for the present view
	// The records so far: in pixels for each metre of rounding, then that times
	// the distance to the nearest surface, and then that times the speed.
	records [3]float64
}

// Each sample rebuilds the matrices in view, so a view with few objects, where few probes differ, gets more.
const leastSamples, mostSamples, matricesPerView = 9, 45, 9000

// recordMargin is how many times as sensitive as all before it a view must be, to be measured for that reason.
const recordMargin = 1.2

// takeView reports whether the present frame is one to measure: if it would show an error
// more than any so far, under a strategy that keeps the root within a distance, within a
// multiple of the nearest surface, or within a time; or if it is due anyway.
func (c *worstCase) takeView(due bool) bool {
	sensitivity := c.meter.sensitivity()
	if sensitivity == 0 {
		return false
	}
	for i := range c.meter.probes { // a view learns of what is streamed a frame late
		if p := &c.meter.probes[i]; p.on != unplaced {
			c.scout.focus.Nearest = min(c.scout.focus.Nearest, p.sight.distance)
		}
	}
	record := false
	now := [...]float64{sensitivity, sensitivity * c.scout.focus.Nearest, sensitivity * c.topSpeed()}
	for i := range now {
		record = record || now[i] > recordMargin*c.records[i]
	}
	if !record && !due {
		return false
	}
	for i := range now {
		c.records[i] = max(c.records[i], now[i])
	}
	c.views++
	if c.samples = min(max(matricesPerView/(c.meter.list.Drawn+1), leastSamples), mostSamples); record {
		c.samples *= 2
	}
	return true
}

// sensitivity returns the most pixels that a metre of rounding moves any probe.
func (m *Meter) sensitivity() (most float64) {
	for i := range m.probes {
		if p := &m.probes[i]; p.on != unplaced {
			most = max(most, m.oracle.pixelsPerMetre(p.sight))
		}
	}
	return most
}

// sensitivityByAxis returns the most pixels that any probe moves, for a metre of the camera's along each axis of its parent.
func (m *Meter) sensitivityByAxis() (most mgl64.Vec3) {
	viewFromParent := m.oracle.camera.Rotation.Normalize().Conjugate().Mat4()
	for axis := range most {
		move := viewFromParent.Col(axis).Vec3()
		for i := range m.probes {
			if p := &m.probes[i]; p.on != unplaced {
				across := move.Add(p.sight.inView.Mul(move[2] / p.sight.depth)) // what is left once the part along the ray is taken out
				most[axis] = max(most[axis], m.oracle.focal*across.Len()/p.sight.depth)
			}
		}
	}
	return most
}

func (c *worstCase) topSpeed() float64 { return max(c.speed, c.scout.topSpeed) }

// measure returns the greatest error of the present view under a strategy, and the strategy's reach in
// metres. Both are +Inf if it sets no limit. It stops at the first error above enough.
func (c *worstCase) measure(s origin.Strategy, enough float64) (pixels, reach float64, err error) {
	roots, err := farthestRoots(s, c.scout.focus, c.topSpeed())
	if reach = reachOf(roots, c.scout.focus.Anchor); err != nil || math.IsInf(reach, 1) {
		return reach, reach, err
	}
	if origin.TraitsOf(s).SubtractOnGPU || c.meter.view.Storage != nil && reach < 1 {
		// The GPU subtracts whole metres exactly, and rounds the fractions as a root this far off would.
		// A stored parent that is far off is rounded differently wherever the camera goes.
		roots = []hp.Root{{Position: mgl64.Vec3{0.7, 0.7, 0.7}.Mul(1 / metres(c.scout.focus.Anchor, mgl64.Vec3{1, 0, 0}))}}
	} else if reach < 1e-4 { // the frames as flown have shown that
		return 0, 0, nil
	}
	random := rand.New(rand.NewPCG(uint64(c.views), 0))
	for i := 0; i < c.samples && pixels <= enough; i++ {
		root := roots[0]
		if i%3 > 0 {
			root = roots[random.IntN(len(roots))]
		}
		// Rounding depends on the last bits, so no two samples may share them.
		nudge := mgl64.Vec3{random.Float64() - 0.5, random.Float64() - 0.5, random.Float64() - 0.5}
		root.Position = root.Position.Mul(0.998).Add(nudge.Mul(0.002 * root.Position.Len()))
		sample, err := c.errorWith(root)
		if err != nil {
			return 0, 0, err
		}
		pixels = max(pixels, sample)
	}
	return pixels, reach, nil
}

// errorWith makes the view's list again with the root at an offset from the camera, and has the GPU place the probes.
func (c *worstCase) errorWith(offset hp.Root) (float64, error) {
	m := c.meter
	c.scout.offset = offset
	list, err := m.view.Update(m.list.Width, m.list.Height)
	if err != nil {
		return 0, err
	}
	reading, err := m.read(&m.history, list)
	return reading.Error, err
}

// dependsOnSpeed reports whether a strategy lets the root fall further behind a faster camera.
func (c *worstCase) dependsOnSpeed(s origin.Strategy) (bool, error) {
	var reach [2]float64
	for i, speed := range [...]float64{max(c.topSpeed(), 1), 100 * max(c.topSpeed(), 1)} {
		roots, err := farthestRoots(s, c.scout.focus, speed)
		if err != nil {
			return false, err
		}
		reach[i] = reachOf(roots, c.scout.focus.Anchor)
	}
	return reach[1] > 2*reach[0], nil
}
