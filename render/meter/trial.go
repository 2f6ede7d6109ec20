package meter

import (
	"cmp"
	"fmt"
	"image"
	"iter"
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/origin"
	"example.com/farplane/scene"
	"example.com/farplane/scene/storage"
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
	// Untimed draws nothing and times no rebase, whatever Timed says.
	Untimed bool
	// Progress, if not nil, is told the count of frames done after each.
	Progress func(done int)

	// Play is how long the flight goes on in all, in seconds after Skip. What comes after the frames is searched
	// for views that show more error than any before, and for drift. Those views count toward the worst case.
	Play float64
	// MaxError, unless zero, is the error in pixels past which a strategy is played no further.
	MaxError float64
	// OnStep, if not nil, is told the seconds played on each step after the frames, and may end the flight there.
	OnStep func(seconds float64) (stop bool)

	// TopSpeed is the fastest that the camera ever flies, in metres a second, if that is
	// faster than on this flight. It sets the worst case of a strategy such as [origin.Timer].
	TopSpeed float64
	// Tolerance is the most error that is wanted, in pixels. Without it, nothing is tuned.
	Tolerance float64
	// SurveySeconds is how long the camera takes to show all its views, after Skip. 0 means a minute.
	// It is the least that [Survey] flies. Past it, the search looks only now and then, and when something comes nearer.
	SurveySeconds float64

	// RootInUniverse is that of [scene.View].
	RootInUniverse bool
	// Float32 keeps positions in a [example.com/farplane/scene/storage.Float32]. Error then includes how far objects
	// have drifted, as seen from where the camera is stored, and the worst case what is lost between parents and children.
	Float32 bool
}

// Result is what a trial measured. Counts are totals, and leave out the start,
// when every strategy places its root and uploads what is in view.
type Result struct {
	Readings []Reading // one for each frame
	Searched []Reading // of the views that were measured after those; they have no jitter
	Played   float64   // seconds after Skip, up to the end of the search
	// Sensitivities are of all the views that were looked at, in order of time. They are the same for all the strategies of a trial.
	Sensitivities []Sensitivity

	Error   float64 // the greatest as flown, in pixels
	Jitter  float64 // the root mean square over the frames, in pixels
	Pop     float64 // the greatest, in pixels
	Lost    int64   // probes, summed over the frames; see [Reading]
	Rebases int64

	// Worst is the greatest error of the flight's views with the root as far off as the strategy
	// lets it get, in pixels. It is at least every [Reading.Error] and [Reading.Float64], and is
	// +Inf if there is no limit. The camera may then go as far from the root as Range.
	Worst float64
	// Reach is how far off that is in the worst view, in metres, or +Inf.
	Reach float64
	// Range is how far the root may be from the camera, in metres, by Tuning.Threshold and by every reading.
	Range float64
	// SpeedBound says that the reach grows with speed, so that Worst holds only up to the top speed.
	SpeedBound bool
	// Tuning is the same for all the strategies of a trial. It is zero without a Tolerance.
	Tuning Tuning

	// These are of float32 storage, over all that was played.
	Drift     float64 // the furthest that a drawn object or the camera strayed from its true position, in metres
	Stalls    int64   // moves that were too small to change a stored position
	Hierarchy storage.Hierarchy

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

// All yields the readings of the frames, and then the later ones.
func (r *Result) All() iter.Seq[*Reading] {
	return func(yield func(*Reading) bool) {
		for _, readings := range [...][]Reading{r.Readings, r.Searched} {
			for i := range readings {
				if !yield(&readings[i]) {
					return
				}
			}
		}
	}
}

// Sensitivity says how far the picture followed a move of the camera at one time.
type Sensitivity struct {
	Seconds float64 // after Skip
	// PixelsPerMeter is the most that a small move of the camera shifts a probe, along each axis of the camera's parent.
	PixelsPerMeter mgl64.Vec3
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
	if !valid(t.Play) || !valid(t.MaxError) {
		return fmt.Errorf("meter: %v s of play, with a MaxError of %v px; make each finite, and zero or more", t.Play, t.MaxError)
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
