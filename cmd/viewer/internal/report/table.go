package report

import (
	"io"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/farplane/internal/units"
)

// table is worded figures, for the terminal and the page alike. The first
// column is the strategy and the last its verdict; those between are numbers.
type table struct {
	Title string
	Head  []string
	Rows  []tableRow
}

type tableRow struct {
	Cells  []string
	Steady bool
}

// runTables returns a table for each flight, with its runs nearest first.
func (s *sweep) runTables() (tables []table) {
	for _, flight := range s.flights {
		t := table{Title: flight, Head: s.withDrift("drift", "steady",
			"strategy", "distance", "worst px", "flown px", "jitter px", "pop px", "rebases", "per km", "uploaded", "scene ms", "p50 ms", "p99 ms")}
		for _, distance := range s.distances {
			for _, m := range s.strategies {
				for _, r := range keep(m.runs, func(r *Run) bool { return r.trial() == trial{flight, distance} }) {
					t.Rows = append(t.Rows, s.runRow(r))
				}
			}
		}
		tables = append(tables, t)
	}
	return tables
}

// withDrift ends a row with its verdict, and before that with its drift if any strategy has some.
func (s *sweep) withDrift(drift, verdict string, cells ...string) []string {
	if slices.ContainsFunc(s.strategies, func(m *summary) bool { return m.drift > 0 }) {
		cells = append(cells, drift)
	}
	return append(cells, verdict)
}

func (s *sweep) runRow(r *Run) tableRow {
	worst, flown, jitter, pop := worstText(r), units.Number(r.ErrorPxMax), units.Number(r.JitterPxRMS), "-"
	if r.Rebases > 0 {
		pop = units.Number(r.PopPxMax)
	}
	verdict := "no"
	switch {
	case r.blind():
		worst, flown, jitter, pop, verdict = "-", "-", "-", "-", "no probes"
	case r.steady(s.limit):
		verdict = "yes"
	case r.Float64Px > s.limit:
		verdict = "no, float64 runs out"
	case r.PathShakePx > s.limit:
		verdict = "no, the path shakes"
	case r.ProbesLost > 0:
		verdict = "no, " + units.Count(r.ProbesLost) + " lost"
	case r.unlimited() && r.steadyAsFlown(s.limit) && r.RangeM > 0:
		verdict = "within " + units.ShortLength(r.RangeM)
	}
	return tableRow{Steady: verdict == "yes", Cells: s.withDrift(units.Length(r.DriftMMax), verdict,
		r.Strategy, units.ShortLength(r.DistanceM), worst, flown, jitter, pop,
		units.Count(r.Rebases), rate(r.RebasesPerKm), units.Bytes(r.UploadBytes),
		milliseconds(r.SceneMsP50), milliseconds(r.FrameMsP50), milliseconds(r.FrameMsP99),
	)}
}

func worstText(r *Run) string {
	if r.unlimited() {
		return "no limit"
	}
	return units.Number(r.ErrorPxWorst)
}

func rate(v float64) string {
	switch {
	case !finite(v):
		return "-"
	case v == 0:
		return "0"
	}
	return units.Number(v)
}

// overview returns a row for each strategy.
func (s *sweep) overview() table {
	t := table{Title: "All runs", Head: s.withDrift("drift", "steady",
		"strategy", "worst px", "root within", "rebases/min", "ms each", "ms/min", "matrices/frame", "upload/frame", "ms/frame")}
	for _, m := range s.strategies {
		worst, reach, verdict := worstText(m.worst), units.Length(m.worst.ReachM), "no"
		switch {
		case len(m.probed) == 0:
			worst, verdict = "-", "no probes"
		case m.steady:
			verdict = "yes"
		case m.worst.unlimited() && m.safeRange > 0:
			verdict = "within " + units.ShortLength(m.safeRange)
		}
		if m.worst.unlimited() {
			reach = "no limit"
		}
		t.Rows = append(t.Rows, tableRow{Steady: m.steady, Cells: s.withDrift(units.Length(m.drift), verdict,
			m.name, worst, reach, rate(m.perMinute), fixed(m.rebaseMs, 3), fixed(m.msPerMinute(), 1),
			fixed(m.matrices, 1), units.Bytes(int64(math.Round(m.upload))), milliseconds(m.frameMs),
		)})
	}
	return t
}

func fixed(v float64, decimals int) string { return string(units.AppendFixed(nil, v, decimals)) }

func milliseconds(ms float64) string { return fixed(ms, 2) }

// WriteText writes aligned tables for a terminal, and then the recommendation.
func (r *Report) WriteText(w io.Writer) error {
	var b strings.Builder
	s := r.sweep()
	b.WriteString(printable(r.Scene+", "+r.conditions()+", "+r.Driver) + "\n\n")
	writeTables(&b, s.runTables()...)
	if len(s.trials) > 0 {
		writeTables(&b, s.overview())
	}
	for _, note := range r.Notes {
		writeWrapped(&b, "Note: ", note)
	}
	if len(r.Notes) > 0 {
		b.WriteByte('\n')
	}
	rec := s.recommend()
	writeWrapped(&b, "Recommendation: ", rec.Headline)
	for _, reason := range rec.Reasons {
		writeWrapped(&b, "  - ", reason)
	}
	for _, warning := range rec.Warnings {
		writeWrapped(&b, "  ! ", warning)
	}
	_, err := io.WriteString(w, b.String())
	return err
}

// writeTables writes tables that have the same columns, aligned with each other.
func writeTables(b *strings.Builder, tables ...table) {
	widths := map[int]int{}
	for _, t := range tables {
		for _, cells := range t.lines() {
			for i, cell := range cells {
				widths[i] = max(widths[i], utf8.RuneCountInString(cell))
			}
		}
	}
	for _, t := range tables {
		b.WriteString(printable(t.Title) + "\n")
		for _, cells := range t.lines() {
			for i, cell := range cells {
				space := strings.Repeat(" ", widths[i]-utf8.RuneCountInString(cell))
				if i == 0 {
					cell += space
				} else if i < len(cells)-1 {
					cell = space + cell
				}
				b.WriteString("  " + printable(cell))
			}
			b.WriteByte('\n')
		}
		b.WriteByte('\n')
	}
}

func (t table) lines() [][]string {
	lines := [][]string{t.Head}
	for _, row := range t.Rows {
		lines = append(lines, row.Cells)
	}
	return lines
}

func writeWrapped(b *strings.Builder, prefix, text string) {
	const width = 100
	line := prefix
	for _, word := range strings.Fields(printable(text)) {
		if len(line) > len(prefix) && len(line)+len(word) > width {
			b.WriteString(strings.TrimRight(line, " ") + "\n")
			line = strings.Repeat(" ", len(prefix))
		}
		line += word + " "
	}
	b.WriteString(strings.TrimRight(line, " ") + "\n")
}

// printable keeps a user's text from steering the terminal.
func printable(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, s)
}
