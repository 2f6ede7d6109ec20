// Package meter measures, in pixels, how far what the GPU draws is from where it belongs.
//
// It fixes probes to the surfaces in view, runs them through the renderer's own vertex
// code on the GPU, and compares each with a projection in 106-bit arithmetic that
// shares no code with the pipeline. With e(t) a probe's miss at frame t, error is
// |e(t)|, jitter is |e(t) - e(t-1)|, and pop is jitter on a frame that follows a rebase.
//
// [Run] measures a strategy on a flight, both as flown and with the root as far off as the
// strategy lets it get. [Compare] does so for several at once, and [Survey] finds how often
// they rebase on a long flight. A [Meter] measures the frames of your own loop.
//
// Objects, their parts, the ground and globes are probed. Effects, and what is seen
// through a doorway, are not.
package meter

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/origin"
	"example.com/farplane/render"
	"example.com/farplane/scene"
	"example.com/farplane/scene/drawlist"
)

// Meter measures the pictures of one view, frame after frame.
type Meter struct {
	// Probes is the most that are kept at once, up to 4,096. 0 means 48.
	Probes int

	renderer *render.Renderer
	world    *scene.World
	history  // of its own view

	list   *drawlist.List
	oracle oracle
	probes []probe // one for each tile of the screen
	frames int
	tries  int // points tried so far
	rays   int // likewise, anywhere on the screen
	picked int // probes made so far
	// hurried says that frames are left out between its views, so that each must be searched for what is near.
	hurried bool

	asked   []render.Probe
	askedBy []int // indexes of probes
}

// history is what the last reading of a view leaves for the next.
type history struct {
	view   *scene.View
	home   *origin.Frame
	shifts uint64
	misses []lastMiss // one for each probe
}

type lastMiss struct {
	probe  int // its serial number
	pixels mgl64.Vec2
}

// Reading is one frame's measure. Each figure in pixels is that of the worst probe,
// and is at most the picture's diagonal.
type Reading struct {
	Error  float64 // pixels
	Jitter float64 // pixels; it is a pop if Rebased
	// Bound is the most error, in pixels, that float32 rounding can explain at this distance from the root.
	Bound float64
	// Float64 is half a step of the float64 positions themselves, in pixels. Error is measured
	// from those positions, so it does not show this loss, and no strategy can mend it.
	Float64 float64
	Nearest float64 // metres to the nearest probe; +Inf if there is none
	Reach   float64 // metres from the camera to the root
	Rebased bool    // the root has moved since the last reading

	Probes  int // if 0, nothing that can be probed was found, and the other figures prove nothing
	Tracked int // those that the last reading had too, and so can show jitter
	// Lost counts probes that are in view, but that the GPU put off the screen. They count
	// in Error: one that collapsed, went NaN or fell behind the eye counts as the diagonal.
	Lost int
}

const (
	defaultProbes = 48
	mostProbes    = 4096
)

// New returns a meter for a view of a world.
func New(r *render.Renderer, w *scene.World, v *scene.View) *Meter {
	return &Meter{renderer: r, world: w, history: history{view: v}}
}

// Measure reads the list that the view last made. Call it after the renderer's Begin
// and before the world's next Step. The list need not have been drawn.
func (m *Meter) Measure(list *drawlist.List) (Reading, error) {
	if m.renderer == nil || m.world == nil || m.view == nil || list == nil {
		return Reading{}, errors.New("meter: there is no renderer, world, view or list; pass the first three to New, and the list from View.Update")
	}
	if err := m.placeProbes(list); err != nil {
		return Reading{}, err
	}
	return m.read(&m.history, list)
}

// placeProbes takes up a new frame. It drops the probes if that has another shape or scope.
func (m *Meter) placeProbes(list *drawlist.List) error {
	if m.Probes < 0 || m.Probes > mostProbes {
		return fmt.Errorf("meter: %d probes; use from 1 to %d, or 0 for %d", m.Probes, mostProbes, defaultProbes)
	}
	camera := *cmp.Or(m.view.Camera, &m.world.Camera)
	if m.view.Storage != nil {
		camera, _ = m.view.Storage.Camera()
	}
	if camera.Parent.Stale() || m.view.Home().Frame.Root().Anchor.Stale() {
		return fmt.Errorf("meter: the camera's parent: %w", hp.ErrStale)
	}
	last, count := m.oracle, cmp.Or(m.Probes, defaultProbes)
	m.list, m.oracle = list, newOracle(camera, list.Width, list.Height)
	if count != len(m.probes) || m.oracle.size != last.size || camera.Scope != last.camera.Scope {
		m.probes = make([]probe, count)
	}
	m.renew()
	m.frames++
	return nil
}

// read measures the probes in the list of any view that has the meter's camera.
func (m *Meter) read(h *history, list *drawlist.List) (Reading, error) {
	if err := m.ask(h.view, list); err != nil {
		return Reading{}, err
	}
	reading := Reading{Nearest: math.Inf(1), Rebased: h.rebased()}
	h.home = h.view.Home().Frame
	if h.shifts = h.home.Shifts(); len(h.misses) != len(m.probes) {
		h.misses = make([]lastMiss, len(m.probes))
	}
	root := h.home.Root()
	rootInUniverse := lift(widen(root.Position), root.Anchor, hp.Transform{})
	rootDistance := m.oracle.see(root.Anchor, widen(root.Position)).distance
	reading.Reach = rootDistance
	for i, index := range m.askedBy {
		var miss mgl64.Vec2
		var lost bool
		p := &m.probes[index]
		switch answer := &m.asked[i]; {
		case p.on == onGround:
			miss, lost = m.groundMiss(answer, rootInUniverse)
		case p.on == onGlobe:
			miss, lost = m.globeMiss(p, answer, root, list)
		case answer.Draw < 0: // it is in view, but not in the list
			miss, lost = m.unseen()
		default:
			miss, lost = m.objectMiss(answer.Result, p.sight.pixel)
		}
		reading.Probes++
		if lost {
			reading.Lost++
		}
		if last := h.misses[index]; last.probe == p.serial {
			reading.Tracked++
			reading.Jitter = max(reading.Jitter, min(miss.Sub(last.pixels).Len(), m.diagonal()))
		}
		h.misses[index] = lastMiss{p.serial, miss}
		reading.Error, reading.Nearest = max(reading.Error, miss.Len()), min(reading.Nearest, p.sight.distance)
		reading.Bound = max(reading.Bound, m.bound(p, rootDistance))
		reading.Float64 = max(reading.Float64, min(p.step/2*m.oracle.pixelsPerMetre(p.sight), m.diagonal()))
	}
	return reading, nil
}

// rebased reports whether the root has moved since the last reading. Entering a scope that has another root counts.
func (h *history) rebased() bool {
	return h.home != nil && (h.home != h.view.Home().Frame || h.home.Shifts() != h.shifts)
}

// ask has the GPU place every probe, one kind of surface after another, so that they go in few draws.
func (m *Meter) ask(view *scene.View, list *drawlist.List) error {
	m.asked, m.askedBy = m.asked[:0], m.askedBy[:0]
	for kind := onMesh; kind <= onGround; kind++ {
		for i := range m.probes {
			if p := &m.probes[i]; p.on == kind {
				m.asked, m.askedBy = append(m.asked, m.question(p, view, list)), append(m.askedBy, i)
			}
		}
	}
	return m.renderer.Probe(list, m.asked)
}

func (m *Meter) question(p *probe, view *scene.View, list *drawlist.List) render.Probe {
	if p.on == onMesh {
		if instance, draw, found := view.Instance(p.object, p.part); found {
			return render.Probe{Draw: int32(draw), Instance: instance, Point: single(p.local), Vertex: int32(p.vertex)}
		}
	}
	question := render.Probe{Draw: -1, Point: single(p.sight.pixel.Vec3(0))}
	if p.on == onGlobe {
		question.Globe = int32(p.globe.indexIn(list) + 1)
	}
	return question
}

func (m *Meter) objectMiss(clip mgl32.Vec4, belongs mgl64.Vec2) (miss mgl64.Vec2, lost bool) {
	w, size := float64(clip[3]), m.oracle.size
	drawn := mgl64.Vec2{(float64(clip[0])/w + 1) * size[0] / 2, (float64(clip[1])/w + 1) * size[1] / 2}
	return m.miss(drawn, belongs, w)
}

// groundMiss works the other way round, as the ground is drawn: the GPU says which
// point a pixel shows, and the miss is from where that point belongs to the pixel.
func (m *Meter) groundMiss(answer *render.Probe, root vector) (miss mgl64.Vec2, lost bool) {
	if !(answer.Result[3] > 0) {
		return m.unseen()
	}
	shown := root.add(widen([3]float64{float64(answer.Result[0]), 0, float64(answer.Result[1])}))
	shown[1] = wide{hi: m.world.Datum()[1]}
	belongs := m.oracle.see(hp.Transform{}, shown)
	return m.miss(mgl64.Vec2{float64(answer.Point[0]), float64(answer.Point[1])}, belongs.pixel, belongs.depth)
}

func (m *Meter) miss(drawn, belongs mgl64.Vec2, depth float64) (miss mgl64.Vec2, lost bool) {
	miss = drawn.Sub(belongs)
	if !(depth >= float64(m.list.Camera.Near)) || math.IsInf(depth, 0) || !(miss.Len() < m.diagonal()) {
		return m.unseen()
	}
	return miss, !m.onScreen(drawn, 0) || !m.onScreen(belongs, 0)
}

// unseen is the miss of a probe that has no place on or near the screen.
func (m *Meter) unseen() (miss mgl64.Vec2, lost bool) { return m.oracle.size, true }

func (m *Meter) diagonal() float64 { return m.oracle.size.Len() }

func (m *Meter) onScreen(pixel mgl64.Vec2, margin float64) bool {
	size := m.oracle.size
	return pixel[0] >= margin && pixel[0] <= size[0]-margin && pixel[1] >= margin && pixel[1] <= size[1]-margin
}

// roundings is how many times 2^-24 of its distance from the root a point can be
// moved on its way to the screen. The count is made beside origin.Budget.
const roundings = 12

// bound returns the most that rounding can move a probe, in pixels. A move of e metres at a
// distance r, and an angle a from the view axis, shifts a point by at most focal·e/(r·cos²a).
func (m *Meter) bound(p *probe, rootDistance float64) float64 {
	s := &p.sight
	move := roundings * 0x1p-24 * (rootDistance + max(s.distance, p.nodeDistance))
	if move >= s.depth {
		return m.diagonal()
	}
	return min(m.oracle.focal*move*s.distance/(s.depth*(s.depth-move)), m.diagonal())
}
