package meter

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"time"

	"example.com/farplane/origin"
	"example.com/farplane/scene"
)

// tick is the time from one frame of a trial to the next, in seconds.
const tick = 1.0 / 60

// Trial is a strategy on a flight, at 60 frames to the second of scene time.
type Trial struct {
	Strategy origin.Strategy // nil means the world's own
	Flight   string          // one of [scene.Flights]; "" leaves the camera to whatever drives it
	Size     image.Point     // pixels; zero means 1280x720
	Skip     float64         // seconds of the flight to run first, unmeasured
	Frames   int             // 0 means 120
	// Timed is how many of the frames are drawn and timed; 0 means all. They are spread
	// evenly, and the last frame is one. The rebase frames that rebuild the most
	// matrices are timed as well. Error needs no drawing, and is measured on every frame.
	Timed int
	// Progress, if not nil, is told the count of frames done after each.
	Progress func(done int)

	// TopSpeed is the fastest that the camera ever flies, in metres a second, if that is
	// faster than on this flight. It sets the worst case of a strategy such as [origin.Timer].
	TopSpeed float64
	// Tolerance is the most error that is wanted, in pixels. Without it, nothing is tuned.
	Tolerance float64
	// SurveySeconds is the least that [Survey] flies, after Skip. 0 means a minute.
	SurveySeconds float64

	// RootInUniverse is that of [scene.View].
	RootInUniverse bool
	// Float32 keeps positions in a [example.com/farplane/scene/storage.Float32]. Error then includes how far objects
	// have drifted, as seen from where the camera is stored.
	Float32 bool
}

// Result is what a trial measured. Counts are totals, and leave out the start,
// when every strategy places its root and uploads what is in view.
type Result struct {
	Readings []Reading // one for each frame

	Error   float64 // the greatest as flown, in pixels
	Jitter  float64 // the root mean square over the frames, in pixels
	Pop     float64 // the greatest, in pixels
	Lost    int64   // probes, summed over the frames; see [Reading]
	Rebases int64

	// Worst is the greatest error of the flight's views with the root as far off as the strategy
	// lets it get, in pixels. It is at least Error and every [Reading.Float64], and is +Inf if
	// there is no limit. The camera may then go as far from the root as Tuning.Threshold.
	Worst float64
	// Reach is how far off that is in the worst view, in metres, or +Inf.
	Reach float64
	// SpeedBound says that the reach grows with speed, so that Worst holds only up to the top speed.
	SpeedBound bool
	// Tuning is the same for all the strategies of a trial. It is zero without a Tolerance.
	Tuning Tuning

	Drift  float64 // the furthest that a stored position strayed from the true one, in metres
	Stalls int64   // moves that were too small to change a stored position

	Rebuilt     int64 // model matrices
	UploadBytes int64 // of instances; meshes, textures and effects do not depend on the strategy

	// Times leave out the meter, and the compiling of shaders.
	Timed       int           // frames that were drawn
	Frame       time.Duration // the median of the evenly spread frames
	Frame99     time.Duration // the 99th percentile of all that were drawn; of fewer than 100, the slowest
	RebaseFrame time.Duration // the slowest rebase frame that was drawn
	Scene       time.Duration // the median time, over every frame, to step, rebase, cull, narrow and upload
	RebaseCost  Cost          // of one rebase, where the most was in view
}

// begin checks a trial, fills in its defaults, and starts its flight.
func (t *Trial) begin(w *scene.World) error {
	valid := func(v float64) bool { return v >= 0 && !math.IsInf(v, 0) }
	if t.Frames < 0 || t.Timed < 0 || !valid(t.Skip) {
		return fmt.Errorf("meter: a trial of %d frames, %d timed, after %v s; make each finite, and zero or more", t.Frames, t.Timed, t.Skip)
	}
	if !valid(t.TopSpeed) || !valid(t.Tolerance) || !valid(t.SurveySeconds) {
		return fmt.Errorf("meter: a top speed of %v m/s, a tolerance of %v px and a survey of %v s; make each finite, and zero or more",
			t.TopSpeed, t.Tolerance, t.SurveySeconds)
	}
	t.Size, t.Frames = cmp.Or(t.Size, image.Pt(1280, 720)), cmp.Or(t.Frames, 120)
	t.Timed = min(cmp.Or(t.Timed, t.Frames), t.Frames)
	if t.Flight == "" {
		return nil
	}
	return w.Fly(t.Flight)
}

func (t *Trial) skippedTicks() int64 { return int64(math.Round(t.Skip / tick)) }

func (t *Trial) newView(w *scene.World, s origin.Strategy) (*scene.View, error) {
	view, err := scene.NewView(w, s)
	if err == nil {
		view.RootInUniverse = t.RootInUniverse || t.Float32
	}
	return view, err
}
