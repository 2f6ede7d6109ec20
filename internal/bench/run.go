package bench

import (
	"context"
	"errors"
	"fmt"
	"image"
	"runtime"
	"time"

	"example.com/farplane/internal/loop"
	"example.com/farplane/internal/stats"
	"example.com/farplane/origin"
	"example.com/farplane/render"
)

// Run is one timing of a field.
type Run struct {
	Field
	Strategy origin.Strategy
	Size     image.Point
	Frames   int
	// TeleportEvery, if above zero, reports a teleport on each frame whose number it divides.
	TeleportEvery int
}

// Result is what a run measured. The names are a contract.
type Result struct {
	Objects    int     `json:"objects"`
	Drawn      int     `json:"drawn"`
	FrameP50   float64 `json:"frame_ms_p50"`
	FrameP99   float64 `json:"frame_ms_p99"`
	SceneP50   float64 `json:"scene_ms_p50"`
	Build      float64 `json:"build_s"`
	PeakRSS    float64 `json:"peak_rss_mb"`
	Rebases    int     `json:"rebases"`
	RebaseMax  float64 `json:"rebase_frame_ms_max"`
	RebaseP50  float64 `json:"rebase_frame_ms_p50"`
	Allocs     float64 `json:"allocs_per_frame"`
	UploadP50  int64   `json:"upload_bytes_p50"`
	Strategy   string  `json:"strategy"`
	Layout     string  `json:"layout"`
	Driver     string  `json:"driver"`
	OnSoftware bool    `json:"software_driver"`
}

const warmUpFrames = 10

// Time builds the field and times its frames, each up to the end of drawing. The
// renderer is left holding the last picture.
func (run Run) Time(ctx context.Context, r *render.Renderer) (result Result, err error) {
	began := time.Now()
	field, err := run.build(ctx.Err)
	if err != nil {
		return Result{}, err
	}
	result = Result{Objects: run.Objects, Build: time.Since(began).Seconds(), Strategy: fmt.Sprint(run.Strategy), Layout: run.Layout, Driver: r.Driver().String(), OnSoftware: r.Driver().Software}
	l, err := loop.New(field.world, run.Size, run.Strategy)
	if err != nil {
		return Result{}, err
	}
	defer func() { err = errors.Join(err, l.Close()) }()

	frames := make([]frame, warmUpFrames+run.Frames)
	var before, after runtime.MemStats
	for number := range frames {
		if number == warmUpFrames {
			runtime.ReadMemStats(&before)
		}
		if run.TeleportEvery > 0 && number%run.TeleportEvery == 0 {
			l.World.Teleport(l.World.Camera)
		}
		if frames[number], err = timeFrame(l, r); err != nil || ctx.Err() != nil {
			return Result{}, errors.Join(err, ctx.Err())
		}
	}
	runtime.ReadMemStats(&after)
	result.Allocs = float64(after.Mallocs-before.Mallocs) / float64(run.Frames)
	result.Drawn, result.PeakRSS = l.Panes[0].List.Drawn, peakMemory()/(1<<20)
	result.summarise(frames[warmUpFrames:])
	return result, nil
}

type frame struct {
	whole, scene time.Duration
	uploaded     int64
	rebased      bool
}

func timeFrame(l *loop.Loop, r *render.Renderer) (frame, error) {
	root := l.Panes[0].View.Frame()
	shifts, uploaded, began := root.Shifts(), r.Stats().UploadBytes, time.Now()
	if err := l.Advance(loop.Tick); err != nil {
		return frame{}, err
	}
	scene := time.Since(began)
	if err := l.Draw(r); err != nil {
		return frame{}, err
	}
	err := r.Finish()
	return frame{time.Since(began), scene, r.Stats().UploadBytes - uploaded, root.Shifts() != shifts}, err
}

func (r *Result) summarise(frames []frame) {
	var whole, scene, rebased []float64
	var uploaded []int64
	for _, f := range frames {
		whole, scene, uploaded = append(whole, milliseconds(f.whole)), append(scene, milliseconds(f.scene)), append(uploaded, f.uploaded)
		if f.rebased {
			rebased = append(rebased, milliseconds(f.whole))
		}
	}
	r.FrameP50, r.FrameP99, r.SceneP50 = stats.Percentile(whole, 50), stats.Percentile(whole, 99), stats.Percentile(scene, 50)
	r.Rebases, r.RebaseP50, r.RebaseMax = len(rebased), stats.Percentile(rebased, 50), stats.Percentile(rebased, 100)
	r.UploadP50 = stats.Percentile(uploaded, 50)
}

func milliseconds(d time.Duration) float64 { return float64(d.Microseconds()) / 1000 }
