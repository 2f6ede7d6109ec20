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
	"example.com/farplane/internal/stopwatch"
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

	// From opening the scene to the end of the first frame that shows it, and of the first with full detail.
	FirstPicture float64 `json:"first_picture_s"`
	Load         float64 `json:"load_s"`
	// What the last frame drew.
	Tiles     int `json:"tiles"`
	Triangles int `json:"triangles"`
	Points    int `json:"points"`
	// TileLoads counts the tiles loaded in the whole run, and UpdateMax is the longest that loading and uploading held up a frame.
	TileLoads int     `json:"tile_loads"`
	UpdateMax float64 `json:"update_ms_max"`
}

const warmUpFrames = 10

func newResult(r *render.Renderer, began time.Time, strategy, layout string) Result {
	return Result{Build: stopwatch.Since(began).Seconds(), Strategy: strategy, Layout: layout, Driver: r.Driver().String(), OnSoftware: r.Driver().Software}
}

// Time builds the field and times its frames, each up to the end of drawing. The
// renderer is left holding the last picture.
func (run Run) Time(ctx context.Context, r *render.Renderer) (result Result, err error) {
	began := stopwatch.Now()
	field, err := run.build(ctx.Err)
	if err != nil {
		return Result{}, err
	}
	result = newResult(r, began, fmt.Sprint(run.Strategy), run.Layout)
	result.Objects = run.Objects
	l, err := loop.New(field.world, run.Size, run.Strategy)
	if err != nil {
		return Result{}, err
	}
	defer func() { err = errors.Join(err, l.Close()) }()
	err = result.timeFrames(ctx, l, r, run.Frames, func(number int) {
		if number == 1 { // the first frame has been drawn, and nothing is streamed
			result.Load = stopwatch.Since(began).Seconds()
			result.FirstPicture = result.Load
		}
		if run.TeleportEvery > 0 && number%run.TeleportEvery == 0 {
			l.World.Teleport(l.World.Camera)
		}
	})
	return result, err
}

// timeFrames warms up, and then times so many frames. It calls prepare before each, with its number.
func (r *Result) timeFrames(ctx context.Context, l *loop.Loop, renderer *render.Renderer, count int, prepare func(number int)) (err error) {
	frames := make([]frame, warmUpFrames+count)
	var before, after runtime.MemStats
	for number := range frames {
		if number == warmUpFrames {
			runtime.ReadMemStats(&before)
		}
		prepare(number)
		if frames[number], err = timeFrame(l, renderer, loop.Tick); err != nil || ctx.Err() != nil {
			return errors.Join(err, ctx.Err())
		}
		r.UpdateMax = max(r.UpdateMax, milliseconds(frames[number].update))
	}
	runtime.ReadMemStats(&after)
	r.Allocs, r.PeakRSS = float64(after.Mallocs-before.Mallocs)/float64(count), peakMemory()/(1<<20)
	r.TileLoads = l.World.StreamStats().Loads
	r.count(l.Panes[0])
	r.summarise(frames[warmUpFrames:])
	return nil
}

type frame struct {
	whole, scene time.Duration
	// update is the time spent uploading and, if tiles were loading, all of the scene time too.
	update   time.Duration
	uploaded int64
	rebased  bool
}

func timeFrame(l *loop.Loop, r *render.Renderer, dt float64) (f frame, err error) {
	root := l.Panes[0].View.Frame()
	shifts, drawn, streamed, began := root.Shifts(), r.Stats(), l.World.StreamStats(), stopwatch.Now()
	if err := l.Advance(dt); err != nil {
		return f, err
	}
	f.scene = stopwatch.Since(began)
	if err := l.Draw(r); err != nil {
		return f, err
	}
	err = r.Finish()
	f.whole, f.rebased = stopwatch.Since(began), root.Shifts() != shifts
	f.update, f.uploaded = r.Stats().UploadTime-drawn.UploadTime, r.Stats().UploadBytes-drawn.UploadBytes
	if streamed.Pending > 0 || l.World.StreamStats().Pending > 0 {
		f.update += f.scene
	}
	return f, err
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
