// Package page writes what package measure found: as text, as JSON, as CSV, and as a web page with pictures.
package page

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"example.com/farplane/cmd/viewer/internal/measure"
	"example.com/farplane/internal/units"
)

// Report is a result, and the command that gave it.
type Report struct {
	*measure.Result
	Command  string
	pictures pictures
}

// Headline gives the verdict in a sentence.
func (r *Report) Headline() string {
	switch {
	case r.Verdict == measure.Steady:
		return fmt.Sprintf("Steady within %g px.", r.Tolerance)
	case r.Verdict == measure.CannotTell:
		return "Cannot tell whether it shakes."
	case r.JitterMax <= r.Tolerance:
		return fmt.Sprintf("It is up to %s out of place.", units.Pixels(r.ErrorMax))
	case r.onlyPops():
		return fmt.Sprintf("It pops by up to %s.", units.Pixels(r.JitterMax))
	case r.Camera:
		return fmt.Sprintf("The whole picture shakes by up to %s.", units.Pixels(r.JitterMax))
	}
	return fmt.Sprintf("Single objects shake by up to %s.", units.Pixels(r.JitterMax))
}

func (r *Report) onlyPops() bool {
	for _, f := range r.Frames {
		if !f.Pop && f.Jitter > max(r.Tolerance, r.JitterMax/4) {
			return false
		}
	}
	return true
}

// Findings are the sentences that follow the headline.
func (r *Report) Findings() (lines []string) {
	say := func(format string, args ...any) { lines = append(lines, fmt.Sprintf(format, args...)) }
	if w := r.Frames[r.Worst]; r.Verdict == measure.Shakes {
		say("It is worst in frame %d, around x %.0f, y %.0f.", r.Worst, w.At[0], w.At[1])
	}
	if r.Verdict == measure.Steady && r.ObjectNoise > r.Tolerance {
		say("That holds for the camera and for large things. A small object that shakes by itself could go unseen up to %s.", units.Pixels(r.ObjectNoise))
	}
	if len(r.Pops) > 0 {
		say("It jumps and stays at %s, as when the origin shifts and something is left behind.", measure.FrameList(r.Pops))
	}
	switch {
	case r.JitterMax <= r.Tolerance || r.onlyPops():
	case r.Camera:
		say("Everything shakes in time, so the camera's position or view matrix is rounded, or the frames are unevenly timed.")
	default:
		say("Parts of the picture shake by themselves, so the positions of those objects or their vertices are rounded.")
	}
	if len(r.Repeated) > 0 {
		say("The picture repeats at %s, which is not counted as jitter.", measure.FrameList(r.Repeated))
	}
	if len(r.AfterDrop) > 0 {
		say("Frames were dropped before %s, which is not counted as jitter.", measure.FrameList(r.AfterDrop))
	}
	return append(lines, r.Notes...)
}

// Cautions are the doubts, as sentences.
func (r *Report) Cautions() (lines []string) {
	for _, doubt := range r.Doubts {
		lines = append(lines, strings.ToUpper(doubt[:1])+doubt[1:]+".")
	}
	return lines
}

// Figure is a row of the table of results.
type Figure struct{ Name, Value, Meaning string }

// Figures returns none if no frame could be measured.
func (r *Report) Figures() (rows []Figure) {
	if !r.measured() {
		return nil
	}
	from := "smooth motion"
	if r.Reference != "" {
		from = "the reference"
		rows = append(rows, Figure{"error", units.Pixels(r.ErrorMax), "the furthest from the reference"})
	}
	return append(rows,
		Figure{"jitter", units.Pixels(r.JitterMax), "the most in one frame, measured from " + from},
		Figure{"jitter, RMS", units.Pixels(r.JitterRMS), "over the frames"},
		Figure{"noise", units.Pixels(r.Noise), "the least shake of the whole picture that can be told"},
		Figure{"noise, one object", units.Pixels(r.ObjectNoise), "the least of one small object"})
}

func (r *Report) measured() bool { return r.Noise > 0 || r.Verdict == measure.Shakes }

// Conditions says what was measured.
func (r *Report) Conditions() string {
	return fmt.Sprintf("frames: %d, size: %dx%d, patches followed: %d", len(r.Frames), r.Size.X, r.Size.Y, r.Patches)
}

// WriteText writes the figures, and then the verdict.
func (r *Report) WriteText(w io.Writer) error {
	table := tabwriter.NewWriter(w, 0, 0, 3, ' ', 0)
	text := r.Conditions() + "\n\n"
	for _, f := range r.Figures() {
		text += fmt.Sprintf("%s\t%s\t%s\n", f.Name, f.Value, f.Meaning)
	}
	text = strings.TrimSpace(text) + "\n\n" + r.Headline() + "\n"
	for _, line := range append(r.Findings(), r.Cautions()...) {
		text += "- " + line + "\n"
	}
	if _, err := io.WriteString(table, text); err != nil {
		return err
	}
	return table.Flush()
}
