package report

import (
	"io"
	"math"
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
		t := table{Title: flight, Head: []string{
			"strategy", "distance", "error px", "jitter px", "pop px", "rebases", "matrices", "uploaded", "scene ms", "p50 ms", "p99 ms", "rebase ms", "steady",
		}}
		for _, distance := range s.distances {
			for _, m := range s.strategies {
				for _, r := range keep(m.runs, func(r *Run) bool { return r.trial() == trial{flight, distance} }) {
					t.Rows = append(t.Rows, runRow(r, s.limit))
				}
			}
		}
		tables = append(tables, t)
	}
	return tables
}

func runRow(r *Run, limit float64) tableRow {
	miss, jitter := units.Number(r.ErrorPxMax), units.Number(r.JitterPxRMS)
	pop, rebaseMs, verdict := "-", "-", "no"
	if r.Rebases > 0 {
		pop, rebaseMs = units.Number(r.PopPxMax), milliseconds(r.RebaseFrameMsMax)
	}
	switch {
	case r.Probes == 0 && r.ErrorPxMax == 0:
		miss, jitter, pop, verdict = "-", "-", "-", "no probes"
	case r.steady(limit):
		verdict = "yes"
	case r.ProbesLost > 0:
		verdict = "no, " + units.Count(r.ProbesLost) + " lost"
	}
	return tableRow{Steady: r.steady(limit), Cells: []string{
		r.Strategy, units.ShortLength(r.DistanceM), miss, jitter, pop,
		units.Count(r.Rebases), units.Count(r.MatricesRebuilt), units.Bytes(r.UploadBytes),
		milliseconds(r.SceneMsP50), milliseconds(r.FrameMsP50), milliseconds(r.FrameMsP99), rebaseMs, verdict,
	}}
}

// overview returns a row for each strategy.
func (s *sweep) overview() table {
	t := table{Title: "All runs", Head: []string{
		"strategy", "worst error px", "rebases", "matrices/frame", "upload/frame", "ms/frame", "steady",
	}}
	for _, m := range s.strategies {
		verdict := "no"
		if reach, ok := m.reach(s.limit); m.steady {
			verdict = "yes"
		} else if ok {
			verdict = "to " + units.ShortLength(reach)
		}
		t.Rows = append(t.Rows, tableRow{Steady: m.steady, Cells: []string{
			m.name, units.Number(m.worst.ErrorPxMax), units.Count(m.rebases), string(units.AppendFixed(nil, m.matrices, 1)),
			units.Bytes(int64(math.Round(m.upload))), milliseconds(m.frameMs), verdict,
		}})
	}
	return t
}

func milliseconds(ms float64) string { return string(units.AppendFixed(nil, ms, 2)) }

// WriteText writes aligned tables for a terminal, and then the recommendation.
func (r *Report) WriteText(w io.Writer) error {
	var b strings.Builder
	s := r.sweep()
	b.WriteString(printable(r.Scene+", "+r.conditions()+", "+r.Driver) + "\n\n")
	writeTables(&b, s.runTables()...)
	if len(s.trials) > 1 {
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
