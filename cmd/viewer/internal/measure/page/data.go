package page

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"

	"example.com/farplane/cmd/viewer/internal/measure"
)

type place struct {
	Frame int     `json:"frame"`
	X     float64 `json:"x"`
	Y     float64 `json:"y"`
}

// WriteJSON writes the figures as one object. Those that nothing could be measured for are null.
func (r *Report) WriteJSON(w io.Writer) error {
	figure := func(v float64) *float64 {
		if !r.measured() {
			return nil
		}
		return &v
	}
	data := struct {
		Command     string          `json:"command"`
		Recording   string          `json:"recording"`
		Reference   string          `json:"reference,omitempty"`
		Frames      int             `json:"frames"`
		Width       int             `json:"width"`
		Height      int             `json:"height"`
		Patches     int             `json:"patches"`
		SteadyPx    float64         `json:"steady_px"`
		Verdict     measure.Verdict `json:"verdict"`
		Source      string          `json:"source,omitempty"`
		Worst       *place          `json:"worst,omitempty"`
		JitterMax   *float64        `json:"jitter_px_max"`
		JitterRMS   *float64        `json:"jitter_px_rms"`
		ErrorMax    *float64        `json:"error_px_max,omitempty"`
		Noise       *float64        `json:"noise_px"`
		ObjectNoise *float64        `json:"object_noise_px"`
		Pops        []int           `json:"pops"`
		Repeated    []int           `json:"repeated"`
		Dropped     []int           `json:"dropped"`
		Doubts      []string        `json:"doubts"`
		Notes       []string        `json:"notes,omitempty"`
	}{
		Command: r.Command, Recording: r.Recording, Reference: r.Reference, Frames: len(r.Frames), Width: r.Size.X, Height: r.Size.Y,
		Patches: r.Patches, SteadyPx: r.Tolerance, Verdict: r.Verdict,
		JitterMax: figure(r.JitterMax), JitterRMS: figure(r.JitterRMS), Noise: figure(r.Noise), ObjectNoise: figure(r.ObjectNoise),
		Pops: orEmpty(r.Pops), Repeated: orEmpty(r.Repeated), Dropped: orEmpty(r.AfterDrop), Doubts: orEmpty(r.Cautions()), Notes: r.Notes,
	}
	if r.Reference != "" {
		data.ErrorMax = figure(r.ErrorMax)
	}
	if at := r.Frames[r.Worst].At; r.Verdict == measure.Shakes {
		data.Worst = &place{r.Worst, at[0], at[1]}
	}
	if r.JitterMax > r.Tolerance {
		data.Source = map[bool]string{true: "camera", false: "objects"}[r.Camera]
	}
	out := json.NewEncoder(w)
	out.SetIndent("", "  ")
	return out.Encode(data)
}

func orEmpty[T any](list []T) []T { return append([]T{}, list...) }

// WriteCSV writes a row for each frame. A cell is empty where nothing was measured.
func (r *Report) WriteCSV(w io.Writer) error {
	rows := [][]string{{"frame", "state", "jitter_px", "error_px", "noise_px", "pop", "dropped", "reference_frame"}}
	for i, f := range r.Frames {
		cell := func(known bool, v float64) string {
			if !known {
				return ""
			}
			return fmt.Sprintf("%.9g", v)
		}
		rows = append(rows, []string{
			fmt.Sprint(i), f.State.String(), cell(hasJitter(f), f.Jitter), cell(hasError(f), f.Error), cell(f.State == measure.Measured, f.Noise),
			fmt.Sprint(f.Pop), fmt.Sprint(f.Dropped), cell(f.Paired >= 0, float64(f.Paired)),
		})
	}
	return csv.NewWriter(w).WriteAll(rows)
}

func hasJitter(f measure.Reading) bool { return f.State == measure.Measured || f.Jitter > 0 }

func hasError(f measure.Reading) bool {
	return f.Paired >= 0 && (f.State == measure.Measured || f.Error > 0)
}
