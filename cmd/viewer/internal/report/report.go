// Package report presents a comparison of rebasing strategies: as a table and
// a recommendation for the terminal, as JSON and CSV, and as one HTML page.
// It measures nothing itself. [Template], [TimeChart] and [WriteDir] serve other reports too.
package report

import (
	"cmp"
	"image"
	"math"
)

// Report is what one comparison measured.
type Report struct {
	Scene         string
	Driver        string
	Command       string   // as it would be typed
	Width, Height int      // pixels
	FOV           float64  // vertical, degrees
	SteadyPx      float64  // the most error that counts as steady; 0 means 0.1
	Notes         []string // what a reader must know of how the figures were taken
	Storage       string   // how positions were kept: float64 or float32
	TopSpeed      float64  // of the fastest flight, in metres a second
	Tuning        Tuning
	Runs          []Run
	CloseUps      []CloseUp
}

// Run is one strategy on one flight at one distance. Counts are totals over its
// frames. A figure that is not finite is null in JSON and empty in CSV.
type Run struct {
	Strategy    string  `json:"strategy"`
	DistanceM   float64 `json:"distance_m"`
	Flight      string  `json:"flight"`
	Frames      int     `json:"frames"`
	ErrorPxMax  float64 `json:"error_px_max"`
	JitterPxRMS float64 `json:"jitter_px_rms"`
	PopPxMax    float64 `json:"pop_px_max"`
	Rebases     int64   `json:"rebases"`
	UploadBytes int64   `json:"upload_bytes"`
	FrameMsP50  float64 `json:"frame_ms_p50"`
	FrameMsP99  float64 `json:"frame_ms_p99"`

	MatricesRebuilt  int64   `json:"matrices_rebuilt"`
	RebaseFrameMsMax float64 `json:"rebase_frame_ms_max"`
	SceneMsP50       float64 `json:"scene_ms_p50"` // the part of a frame before drawing
	FramesTimed      int     `json:"frames_timed"` // those that were drawn
	Probes           int64   `json:"probes"`
	ProbesLost       int64   `json:"probes_lost"` // collapsed or off the screen
	NearestM         float64 `json:"nearest_m"`   // from the camera to the nearest probe
	BoundPx          float64 `json:"bound_px"`    // the most error that float32 rounding explains; 0 if unknown

	ErrorPxWorst float64 `json:"error_px_worst"` // with the root as far off as the strategy lets it get; +Inf if there is no limit
	ReachM       float64 `json:"reach_m"`        // how far off that is
	RangeM       float64 `json:"range_m"`        // how far off it may be for a steady picture
	Float64Px    float64 `json:"float64_px"`     // half a step of the float64 positions

	RebasesPerKm  float64 `json:"rebases_per_km"`
	RebasesPerMin float64 `json:"rebases_per_min"`
	RebaseMs      float64 `json:"rebase_ms"`     // what one adds to a frame: the median,
	RebaseMsP25   float64 `json:"rebase_ms_p25"` // and the quartiles
	RebaseMsP75   float64 `json:"rebase_ms_p75"`

	DriftMMax float64 `json:"drift_m_max"` // the furthest that a stored position strayed from the true one
	Stalls    int64   `json:"stalls"`      // moves that were lost whole

	PlayedS     float64 `json:"played_s"`      // how long the flight was searched and positions drifted
	PathShakePx float64 `json:"path_shake_px"` // the largest jump that was in the camera's path already

	PathJumpM  float64 `json:"-"` // that jump in metres
	SpeedBound bool    `json:"-"` // the worst case holds only up to the top speed
	SceneM     float64 `json:"-"` // from the origin to the farthest part of the scene; 0 if unknown

	ErrorPx []float64 `json:"-"` // the largest error of each frame
	Rebased []bool    `json:"-"` // whether each frame followed a rebase
}

// CloseUp is one patch of the screen in motion, as two strategies draw it side by side.
type CloseUp struct {
	Title, Left, Right string
	GIF                []byte
	Still              image.Image // for readers who have turned animation off
}

func (r *Report) limit() float64 { return cmp.Or(r.SteadyPx, 0.1) }

// steadyAsFlown is false for a NaN error too.
func (r *Run) steadyAsFlown(limit float64) bool {
	return r.ErrorPxMax <= limit && r.Float64Px <= limit && r.PathShakePx <= limit && r.ProbesLost == 0
}

// steady judges by the worst case. Plain float32 has none, and passes only if the whole scene lies within its range.
func (r *Run) steady(limit float64) bool {
	return r.steadyAsFlown(limit) && (r.ErrorPxWorst <= limit || r.Strategy == plain && r.SceneM > 0 && r.SceneM <= r.RangeM)
}

// plain is the name of the strategy that never rebases.
const plain = "none"

func (r *Run) unlimited() bool { return math.IsInf(r.ReachM, 1) }

// blind reports whether a run's lack of error is only a lack of probes.
func (r *Run) blind() bool { return r.Probes == 0 && r.ErrorPxMax == 0 }

// Unsteady returns the strategies that were not shown to keep the tolerance, each with the reason.
func (r *Report) Unsteady() (failed []string) {
	s := r.sweep()
	for _, m := range s.strategies {
		if !m.steady {
			failed = append(failed, m.name+" ("+s.failure(m)+")")
		}
	}
	return failed
}
