package report

import (
	"encoding/csv"
	"encoding/json"
	"io"
	"math"
	"strconv"
	"strings"
)

// field is one value of a run. Text is the user's own; a number is empty if it
// is not finite.
type field struct {
	key, value string
	text       bool
}

// fields lists a run's values in the order that JSON and CSV share.
func (r *Run) fields() []field {
	count := func(key string, n int64) field { return field{key: key, value: strconv.FormatInt(n, 10)} }
	figure := func(key string, v float64) field { return field{key: key, value: exact(v)} }
	return []field{
		{"strategy", r.Strategy, true}, figure("distance_m", r.DistanceM), {"flight", r.Flight, true},
		count("frames", int64(r.Frames)), figure("error_px_max", r.ErrorPxMax),
		figure("jitter_px_rms", r.JitterPxRMS), figure("pop_px_max", r.PopPxMax),
		count("rebases", r.Rebases), count("upload_bytes", r.UploadBytes),
		figure("frame_ms_p50", r.FrameMsP50), figure("frame_ms_p99", r.FrameMsP99),
		count("matrices_rebuilt", r.MatricesRebuilt), figure("rebase_frame_ms_max", r.RebaseFrameMsMax),
		figure("scene_ms_p50", r.SceneMsP50), count("frames_timed", int64(r.FramesTimed)),
		count("probes", r.Probes), count("probes_lost", r.ProbesLost),
		figure("nearest_m", r.NearestM), figure("bound_px", r.BoundPx),
		figure("error_px_worst", r.ErrorPxWorst), figure("reach_m", r.ReachM), figure("range_m", r.RangeM),
		figure("float64_px", r.Float64Px),
		figure("rebases_per_km", r.RebasesPerKm), figure("rebases_per_min", r.RebasesPerMin),
		figure("rebase_ms", r.RebaseMs), figure("rebase_ms_p25", r.RebaseMsP25), figure("rebase_ms_p75", r.RebaseMsP75),
		figure("drift_m_max", r.DriftMMax), count("stalls", r.Stalls),
		figure("played_s", r.PlayedS), figure("path_shake_px", r.PathShakePx),
	}
}

// exact returns the fewest digits that read back as v, or nothing if v is not finite.
func exact(v float64) string {
	digits, err := json.Marshal(v)
	if err != nil {
		return ""
	}
	return string(digits)
}

func finite(v float64) bool { return !math.IsNaN(v) && !math.IsInf(v, 0) }

// object is a run as a JSON object.
type object []field

func (o object) MarshalJSON() ([]byte, error) {
	members := make([]string, len(o))
	for i, f := range o {
		if f.text {
			quoted, err := json.Marshal(f.value)
			if err != nil {
				return nil, err
			}
			f.value = string(quoted)
		} else if f.value == "" {
			f.value = "null"
		}
		members[i] = `"` + f.key + `":` + f.value
	}
	return []byte("{" + strings.Join(members, ",") + "}"), nil
}

// WriteJSON writes the report, without its pictures, as one JSON object.
func (r *Report) WriteJSON(w io.Writer) error {
	runs := make([]object, len(r.Runs))
	for i := range r.Runs {
		runs[i] = r.Runs[i].fields()
	}
	out := json.NewEncoder(w)
	out.SetIndent("", "  ")
	return out.Encode(struct {
		Scene          string         `json:"scene"`
		Driver         string         `json:"driver"`
		Command        string         `json:"command"`
		Width          int            `json:"width"`
		Height         int            `json:"height"`
		FOV            float64        `json:"fov_deg"`
		SteadyPx       float64        `json:"steady_px"`
		Storage        string         `json:"storage"`
		TopSpeed       float64        `json:"top_speed_m_s"`
		Notes          []string       `json:"notes,omitempty"`
		Recommendation Recommendation `json:"recommendation"`
		Runs           []object       `json:"runs"`
	}{r.Scene, r.Driver, r.Command, r.Width, r.Height, r.FOV, r.limit(), r.Storage, r.TopSpeed, r.Notes, r.Recommend(), runs})
}

// WriteCSV writes a row for each run, under the keys that JSON uses.
func (r *Report) WriteCSV(w io.Writer) error {
	rows := make([][]string, 1+len(r.Runs))
	for _, f := range new(Run).fields() {
		rows[0] = append(rows[0], f.key)
	}
	for i := range r.Runs {
		for _, f := range r.Runs[i].fields() {
			if f.text {
				f.value = inert(f.value)
			}
			rows[i+1] = append(rows[i+1], f.value)
		}
	}
	return csv.NewWriter(w).WriteAll(rows)
}

// inert puts an apostrophe before text that a spreadsheet would run as a formula.
func inert(s string) string {
	if strings.IndexAny(strings.TrimSpace(s), "=+-@＝＋－＠") == 0 || strings.IndexAny(s, "\t\r\n") == 0 {
		return "'" + s
	}
	return s
}
