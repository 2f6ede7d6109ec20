package measure

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/cmd/viewer/internal/measure/frames"
	"example.com/farplane/cmd/viewer/internal/measure/track"
	"example.com/farplane/internal/stats"
)

// frame is what the tracker found in one picture.
type frame struct {
	number  int
	patches []track.Patch // in the order of their ids
	state   State         // Measured, or why it cannot be
	// pace is the step of the faster patches, peak the longest step that is surely one, and travel the mean step. All are pixels.
	pace, peak, travel float64
	loss               frames.Loss
	retimed            bool // it follows a repeated or a dropped frame
}

func (f *frame) lossy() bool { return f.loss != frames.Lossless }

func (f *frame) isVideo() bool { return f.loss == frames.InterFrame }

// leastStep is the step, in pixels, below which a patch stands still.
const leastStep = 0.02

// newFrame takes what [track.Tracker.Advance] returned for a picture of some width.
func newFrame(number int, patches []track.Patch, lost, width int, loss frames.Loss) *frame {
	const fastestPan = 1.0 / 30 // of the width, in a frame
	f := &frame{number: number, patches: slices.Clone(patches), loss: loss}
	var steps []float64
	followed, weights := 0, 0.0
	for i := range patches {
		if step := &patches[i].Step; step.Found {
			followed++
			weight := 1.0
			if f.isVideo() {
				weight = square(sharpness(&patches[i]))
			}
			f.travel, weights = f.travel+weight*step.Shift.Len(), weights+weight
			if length := step.Shift.Len(); length > leastStep {
				steps = append(steps, length)
				a := &patches[i].Edges
				f.peak = max(f.peak, length-4*max(step.Deviation.Len(), a[0].Lag(f.lossy()), a[1].Lag(f.lossy())))
			}
		}
	}
	f.pace, f.travel = stats.Percentile(steps, 75), f.travel/max(weights, 1)
	switch {
	case len(patches) == 0:
		f.state = Blank
	case number == 0:
		f.state = Unjudged
	case followed == 0 || lost > len(steps) && 6*lost > followed: // a HUD is followed through anything
		f.state = Lost
	case stats.Percentile(steps, 50) > fastestPan*float64(width):
		f.state = Fast
	}
	return f
}

// sharpness is how well a patch keeps its own timing in a video, which lets a faint one glide through a repeat or a drop.
func sharpness(p *track.Patch) float64 {
	const sharp = 20
	return min(max(p.Edges[0].Contrast, p.Edges[1].Contrast, 1), sharp)
}

// followed reports whether the frame's steps are known.
func (f *frame) followed() bool { return f.state == Measured || f.state == Fast }

// oneOf returns the frame with each step cut into some equal parts.
func (f *frame) oneOf(parts int) *frame {
	part := *f
	part.patches = slices.Clone(f.patches)
	for i := range part.patches {
		part.patches[i].Step.Shift = part.patches[i].Step.Shift.Mul(1 / float64(parts))
	}
	return &part
}

// patch returns nil if the frame has none with an id.
func (f *frame) patch(id int) *track.Patch {
	if i, found := slices.BinarySearchFunc(f.patches, id, func(p track.Patch, id int) int { return cmp.Compare(p.ID, id) }); found {
		return &f.patches[i]
	}
	return nil
}

// slidingWindow visits each frame of a stream once those within a radius of it have come, and keeps no others.
type slidingWindow struct {
	radius int
	visit  func(around []*frame, middle int)
	frames []*frame
	due    int
}

func (w *slidingWindow) add(f *frame) {
	if w.frames = append(w.frames, f); len(w.frames) > w.due+w.radius {
		w.advance()
	}
}

// flush ends a stretch of frames. The next frame starts another.
func (w *slidingWindow) flush() {
	for w.due < len(w.frames) {
		w.advance()
	}
	w.frames, w.due = nil, 0
}

func (w *slidingWindow) advance() {
	w.visit(w.frames, w.due)
	if w.due++; w.due > w.radius {
		w.frames, w.due = slices.Delete(w.frames, 0, 1), w.due-1
	}
}

func square(v float64) float64 { return v * v }

func hypot(v [2]float64) float64 { return math.Sqrt(mgl64.Vec2(v).LenSqr()) }
