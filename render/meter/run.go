package meter

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"math"
	"slices"
	"time"

	"example.com/farplane/internal/loop"
	"example.com/farplane/origin"
	"example.com/farplane/render"
	"example.com/farplane/scene"
)

// Trial is a strategy on a flight, at 60 frames to the second of scene time.
type Trial struct {
	Strategy origin.Strategy // nil means the world's own
	Flight   string          // one of [scene.Flights]; "" leaves the camera as it is
	Size     image.Point     // pixels; zero means 1280x720
	Skip     float64         // seconds of the flight to run first, unmeasured
	Frames   int             // 0 means 120
	// Timed is how many of the frames are drawn and timed; 0 means all. They are spread
	// evenly, and the last frame is one. The rebase frames that rebuild the most
	// matrices are timed as well. Error needs no drawing, and is measured on every frame.
	Timed int
	// Progress, if not nil, is told the count of frames done after each.
	Progress func(done int)
}

// Result is what a trial measured. Counts are totals, and leave out the start,
// when every strategy places its root and uploads what is in view.
type Result struct {
	Readings []Reading // one for each frame

	Error   float64 // the greatest, in pixels
	Jitter  float64 // the root mean square over the frames, in pixels
	Pop     float64 // the greatest, in pixels
	Lost    int64   // probes, summed over the frames; see [Reading]
	Rebases int64

	Rebuilt     int64 // model matrices
	UploadBytes int64 // of instances; meshes, textures and effects do not depend on the strategy

	// Times leave out the meter, and the compiling of shaders.
	Timed       int           // frames that were drawn
	Frame       time.Duration // the median of the evenly spread frames
	Frame99     time.Duration // the 99th percentile of all that were drawn; of fewer than 100, the slowest
	RebaseFrame time.Duration // the slowest rebase frame that was drawn
	Scene       time.Duration // the median time, over every frame, to step, rebase, cull, narrow and upload
}

// Run flies a trial from where the world's camera is, and leaves the last frame in the
// renderer's picture. The world moves on, so give each trial one that is freshly loaded.
func Run(ctx context.Context, r *render.Renderer, w *scene.World, t Trial) (Result, error) {
	if t.Frames < 0 || t.Timed < 0 || !(t.Skip >= 0) || math.IsInf(t.Skip, 0) {
		return Result{}, fmt.Errorf("meter: a trial of %d frames, %d timed, after %v s; make each finite, and zero or more", t.Frames, t.Timed, t.Skip)
	}
	t.Size, t.Frames = cmp.Or(t.Size, image.Pt(1280, 720)), cmp.Or(t.Frames, 120)
	t.Timed = min(cmp.Or(t.Timed, t.Frames), t.Frames)
	if t.Strategy == nil {
		t.Strategy = w.Strategy
	}
	if err := (loop.Start{Flight: t.Flight}).Apply(w); err != nil {
		return Result{}, err
	}
	l, err := loop.New(w, t.Size, t.Strategy)
	if err != nil {
		return Result{}, err
	}
	defer func() {
		for _, pane := range l.Panes {
			pane.View.Close()
		}
	}()
	f := flying{Trial: t, renderer: r, loop: l, pane: l.Main()[0], heaviest: -1}
	f.meter = New(r, w, f.pane.View)
	if err := f.fly(ctx); err != nil {
		return Result{}, err
	}
	return f.summary(), nil
}

// flying is a trial under way.
type flying struct {
	Trial
	renderer *render.Renderer
	loop     *loop.Loop
	pane     *loop.Pane
	meter    *Meter

	result               Result
	spread, drawn, scene []time.Duration
	heaviest             int // the most matrices rebuilt by a rebase frame that was drawn
}

func (f *flying) fly(ctx context.Context) error {
	if err := f.loop.Skip(f.Skip, ctx.Err); err != nil {
		return err
	}
	// The start gives the first frame's jitter something to be measured from.
	if _, _, err := f.prepare(0); err != nil {
		return err
	}
	if _, err := f.meter.Measure(f.pane.List); err != nil {
		return err
	}
	// Drawn all but off the picture, it builds shaders, meshes and textures at the cost of one pixel.
	if err := errors.Join(f.renderer.Draw(f.pane.List, f.Size.Sub(image.Pt(1, 1))), f.renderer.Finish()); err != nil {
		return err
	}
	for n := 1; n <= f.Frames; n++ {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := f.frame(n); err != nil {
			return err
		}
		if f.Progress != nil {
			f.Progress(n)
		}
	}
	return nil
}

// prepare does all of a frame but draw it.
func (f *flying) prepare(dt float64) (took time.Duration, uploaded int64, err error) {
	before, start := f.renderer.Stats().UploadBytes, time.Now()
	if err := f.loop.Advance(dt); err != nil {
		return 0, 0, err
	}
	if err := f.renderer.Begin(f.Size.X, f.Size.Y); err != nil {
		return 0, 0, err
	}
	err = f.renderer.Probe(f.pane.List, nil) // which uploads the instances, and no more
	return time.Since(start), f.renderer.Stats().UploadBytes - before, err
}

func (f *flying) frame(n int) error {
	took, uploaded, err := f.prepare(loop.Tick)
	if err != nil {
		return err
	}
	rebased, rebuilt := f.meter.rebased(), f.pane.List.Rebuilt
	f.scene = append(f.scene, took)
	f.result.UploadBytes += uploaded
	f.result.Rebuilt += int64(rebuilt)

	spread := int64(n)*int64(f.Timed)%int64(f.Frames) < int64(f.Timed)
	if heavy := rebased && rebuilt > f.heaviest+max(f.heaviest/4, 0); spread || heavy {
		drawing, err := f.draw()
		if err != nil {
			return err
		}
		took += drawing
		if f.drawn = append(f.drawn, took); spread {
			f.spread = append(f.spread, took)
		}
		if rebased {
			f.heaviest, f.result.RebaseFrame = max(f.heaviest, rebuilt), max(f.result.RebaseFrame, took)
		}
	}
	reading, err := f.meter.Measure(f.pane.List)
	f.result.Readings = append(f.result.Readings, reading)
	return err
}

// draw times the drawing of a frame. If that had to build a shader, a mesh or a texture, it draws again.
func (f *flying) draw() (took time.Duration, err error) {
	for range 2 {
		held, start := f.renderer.Stats().Resources, time.Now()
		if err := f.loop.Draw(f.renderer); err != nil {
			return 0, err
		}
		err = f.renderer.Finish()
		if took = time.Since(start); err != nil || f.renderer.Stats().Resources <= held {
			break
		}
	}
	return took, err
}

func (f *flying) summary() Result {
	r := f.result
	squares, tracked := 0.0, 0
	for _, reading := range r.Readings {
		r.Error = max(r.Error, reading.Error)
		r.Lost += int64(reading.Lost)
		if reading.Rebased {
			r.Rebases++
			r.Pop = max(r.Pop, reading.Jitter)
		}
		if reading.Tracked > 0 {
			squares += reading.Jitter * reading.Jitter
			tracked++
		}
	}
	r.Jitter = math.Sqrt(squares / float64(max(tracked, 1)))
	r.Timed, r.Frame, r.Frame99, r.Scene = len(f.drawn), percentile(f.spread, 50), percentile(f.drawn, 99), percentile(f.scene, 50)
	return r
}

// percentile returns the least of the times that the given percentage of them do not exceed.
func percentile(times []time.Duration, percent int) time.Duration {
	slices.Sort(times)
	return times[(len(times)*percent+99)/100-1]
}
