package viewer

import (
	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/scene"
)

const (
	occlusionPeriod = 8   // frames from one test of a label to the next, in real time
	maxLabelsTested = 200 // labels in view that are tested; any more are left out
)

// occlusion finds which labels are behind streamed data, such as terrain, by casting rays.
// Other objects hide no label: it is often inside its own, and thin ones would make it flicker.
type occlusion struct {
	frame   int
	tested  int                            // labels of this pane, in this frame
	results []occlusionResult              // by the label's number
	skip    func(object hp.Transform) bool // made once, so that a ray allocates nothing
}

type occlusionResult struct {
	hidden bool
	frame  int // when it was last asked for
}

// hides reports whether a label, at a point of the camera's view space, cannot be seen.
func (o *occlusion) hides(w *scene.World, number int, at mgl64.Vec3) bool {
	if w.StreamStats().Tiles == 0 || w.Camera.Scope != "" {
		return false
	}
	if o.tested++; o.tested > maxLabelsTested {
		return true
	}
	for len(o.results) <= number {
		o.results = append(o.results, occlusionResult{frame: -1})
	}
	r := &o.results[number]
	if cameIntoView := r.frame < o.frame-1; cameIntoView || r.frame < o.frame && (!w.RealTime || (o.frame+number)%occlusionPeriod == 0) {
		r.hidden = o.test(w, at)
	}
	r.frame = o.frame
	return r.hidden
}

// test aims a little above the label, since tiles only come close to the data. A label under
// the surface counts as on it: heights from different sources differ by tens of metres.
func (o *occlusion) test(w *scene.World, at mgl64.Vec3) (hidden bool) {
	const margin = 0.005 // of the label's distance: about 3 pixels
	universeFromView, err := hp.Root{}.FromRoot(w.Camera.Root())
	if err != nil {
		return false
	}
	eye, point := universeFromView.Point(mgl64.Vec3{}), universeFromView.Point(at)
	_, _, up := localAxes(w, point)
	blocked := func(lift float64) bool {
		toLabel := point.Add(up.Mul(lift + margin*at.Len())).Sub(eye)
		_, hit := w.Raycast(scene.Ray{Origin: eye, Direction: toLabel, Max: (1 - margin) * toLabel.Len(), Skip: o.notStreamed(w)})
		return hit
	}
	if !blocked(0) {
		return false
	}
	depth := -w.Height(point)
	return depth <= 0 || blocked(depth)
}

func (o *occlusion) notStreamed(w *scene.World) func(hp.Transform) bool {
	if o.skip == nil {
		o.skip = func(object hp.Transform) bool {
			_, _, _, streamed := w.PieceOf(object)
			return !streamed
		}
	}
	return o.skip
}
