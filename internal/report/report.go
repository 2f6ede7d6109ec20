// Package report presents a comparison of rebasing strategies: as a table and
// a recommendation for the terminal, as JSON and CSV, and as one HTML page.
// It measures nothing itself.
package report

import (
	"cmp"
	"fmt"
	"image"
	"os"
	"path/filepath"

	"example.com/farplane/internal/atomicfile"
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
	Runs          []Run
	Pairs         []Pair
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

	ErrorPx []float64 `json:"-"` // the largest error of each frame
	Rebased []bool    `json:"-"` // whether each frame followed a rebase
}

// Pair is one patch of the screen as two strategies drew it.
type Pair struct {
	Title       string
	Left, Right Picture
}

// Picture is one side of a Pair. The page enlarges it without smoothing, so
// Image may be the bare crop.
type Picture struct {
	Label string
	Image image.Image
}

func (r *Report) limit() float64 { return cmp.Or(r.SteadyPx, 0.1) }

// steady is false for a NaN error too.
func (r *Run) steady(limit float64) bool { return r.ErrorPxMax <= limit && r.ProbesLost == 0 }

// WriteDir writes index.html, report.json and report.csv in dir, which it makes
// if need be. Either all three are replaced or none is.
func (r *Report) WriteDir(dir string) error {
	if err := atomicfile.CheckDir(dir); err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o777); err != nil { //nolint:gosec // the umask decides, as for any folder of the user's
		return fmt.Errorf("%w; choose another folder", err)
	}
	return atomicfile.WriteAll(
		atomicfile.File{Path: filepath.Join(dir, "report.json"), Write: r.WriteJSON},
		atomicfile.File{Path: filepath.Join(dir, "report.csv"), Write: r.WriteCSV},
		atomicfile.File{Path: filepath.Join(dir, "index.html"), Write: r.WriteHTML},
	)
}
