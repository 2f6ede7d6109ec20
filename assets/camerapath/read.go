package camerapath

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets/internal/input"
	"example.com/farplane/internal/textfile"
)

const (
	maxBytes = 256 << 20
	maxValue = 1e21
	// headerWithin is how many lines may come before the header, such as a title or an engine's banner.
	headerWithin = 20
)

// Read reads a CSV file with the columns time, x, y and z, and perhaps qx, qy, qz and qw.
// They may be in any order, among others. A file with no header has just those four or eight.
func Read(path string, axes Axes) (*Path, error) {
	info, err := os.Stat(path)
	if err == nil && (!info.Mode().IsRegular() || info.Size() > maxBytes) {
		return nil, fmt.Errorf("%s: a camera path must be a file of at most %d MiB; log fewer frames", path, maxBytes>>20)
	}
	data, err := os.ReadFile(path) //nolint:gosec // the user's own file
	if err != nil {
		return nil, err
	}
	return Parse(path, data, axes)
}

// Parse is [Read] for a file's contents. The name is for messages.
func Parse(name string, data []byte, axes Axes) (*Path, error) {
	t, err := findTable(textfile.EndLinesInLF(textfile.Decode(data)))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	p := &Path{}
	for bad := (input.Faults{}); ; {
		row, err := t.rows.Read()
		switch {
		case errors.Is(err, io.EOF):
			return p.finish(name, bad)
		case err != nil:
			return nil, fmt.Errorf("%s: %w", name, err)
		case strings.TrimSpace(strings.Join(row, "")) == "":
			continue
		}
		line, _ := t.rows.FieldPos(0)
		s, err := t.sample(row)
		switch last := len(p.Samples) - 1; {
		case err != nil:
			bad.Add(line, err)
		case last >= 0 && s.Time < p.Samples[last].Time:
			return nil, fmt.Errorf("%s:%d: the time goes back from %v to %v; keep one run in a file, in order of time", name, line, p.Samples[last].Time, s.Time)
		default:
			p.Samples = append(p.Samples, axes.ours(s))
		}
	}
}

func (p *Path) finish(name string, bad input.Faults) (*Path, error) {
	switch {
	case bad.Count > 0 && bad.Count >= len(p.Samples):
		return nil, fmt.Errorf("%s:%d: %w; most rows are like it, so check the columns, and write numbers as -1234.5", name, bad.Line, bad.Cause)
	case p.Duration() == 0:
		return nil, fmt.Errorf("%s: a camera path needs rows at two different times, in seconds", name)
	case bad.Count > 0:
		p.Warnings = append(p.Warnings, fmt.Sprintf("%s:%d: %v; rows left out: %d", name, bad.Line, bad.Cause, bad.Count))
	}
	if count, first := p.markTeleports(); count > 0 {
		p.Warnings = append(p.Warnings, fmt.Sprintf("%s: jumps taken for teleports: %d, the first at time %v. If they are shifts of your origin, add its offset to what you log",
			name, count, first))
	}
	return p, nil
}

// table is the rows of a file, and which cell of a row holds each value.
type table struct {
	rows    *csv.Reader
	columns []int
	width   int // cells in the header
}

func findTable(text []byte) (table, error) {
	for _, headed := range [...]bool{true, false} {
		for _, comma := range ",;\t" {
			if t, err := tableWith(text, comma, headed); err != nil || t.rows != nil {
				return t, err
			}
		}
	}
	return table{}, errors.New("no columns named time, x, y and z; start the file with the line time,x,y,z or time,x,y,z,qx,qy,qz,qw")
}

// tableWith returns the zero table if the text is not laid out so.
func tableWith(text []byte, comma rune, headed bool) (table, error) {
	open := func() *csv.Reader {
		rows := csv.NewReader(bytes.NewReader(text))
		rows.Comma, rows.FieldsPerRecord, rows.LazyQuotes, rows.ReuseRecord = comma, -1, true, true
		return rows
	}
	rows := open()
	if !headed {
		row, _ := rows.Read() // a row that is broken or missing has the wrong width
		t := table{open(), []int{0, 1, 2, 3, 4, 5, 6, 7}[:min(len(row), 8)], len(row)}
		if t.rows.Comment = '#'; (len(row) == 4 || len(row) == 8) && t.holdsSample(row) {
			return t, nil
		}
		return table{}, nil
	}
	for range headerWithin {
		row, _ := rows.Read() // likewise, it is no header
		if columns, err := columnsOf(row); err != nil || columns != nil {
			rows.Comment = '#'
			return table{rows, columns, len(row)}, err
		}
	}
	return table{}, nil
}

func (t *table) holdsSample(row []string) bool {
	_, err := t.sample(row)
	return err == nil
}

// columnsOf returns nil if a row is not a header.
func columnsOf(row []string) (columns []int, err error) {
	for _, name := range [...]string{"time", "x", "y", "z", "qx", "qy", "qz", "qw"} {
		if at := slices.IndexFunc(row, func(cell string) bool { return strings.EqualFold(strings.Trim(cell, "# \t\"\u00a0"), name) }); at >= 0 {
			columns = append(columns, at)
		} else if len(columns) < 4 {
			return nil, nil
		}
	}
	if len(columns) != 4 && len(columns) != 8 {
		return nil, errors.New("only some of the columns qx, qy, qz and qw are there; give all four, or none")
	}
	return columns, nil
}

func (t *table) sample(row []string) (Sample, error) {
	if len(row) > t.width && strings.TrimSpace(strings.Join(row[t.width:], "")) != "" {
		return Sample{}, fmt.Errorf("the row has %d cells, not %d", len(row), t.width)
	}
	var v [8]float64
	for i, column := range t.columns {
		if column >= len(row) {
			return Sample{}, fmt.Errorf("the row has %d cells, not %d", len(row), t.width)
		}
		if t.rows.Comma == ',' && strings.Contains(row[column], ",") {
			return Sample{}, fmt.Errorf("the comma in %s may mark decimals or thousands", textfile.Quote(row[column]))
		}
		var ok bool
		if v[i], ok = textfile.Number(strings.TrimSpace(row[column])); !ok || !(math.Abs(v[i]) <= maxValue) {
			return Sample{}, fmt.Errorf("%s is not a number within %g of zero", textfile.Quote(row[column]), float64(maxValue))
		}
	}
	s := Sample{v[0], mgl64.Vec3(v[1:4]), mgl64.Quat{W: v[7], V: mgl64.Vec3(v[4:7])}}
	if length := s.Rotation.Len(); len(t.columns) == 8 && math.Abs(length-1) > 0.1 {
		return Sample{}, fmt.Errorf("qx, qy, qz and qw have a length of %.3g, and a rotation's is 1", length)
	} else if length > 0 {
		s.Rotation = s.Rotation.Scale(1 / length)
	}
	return s, nil
}

// markTeleports gives both ends of each jump the same time, and drops other samples that repeat a
// time, as a clock with few digits does. A jump is a move of over 10 m within a quarter of a
// second, and over 50 times as long as the moves around it. It counts those that were not so marked.
func (p *Path) markTeleports() (count int, first float64) {
	all := p.Samples
	length := func(to int) float64 {
		if to < 1 || to >= len(all) {
			return 0
		}
		return all[to].Position.Sub(all[to-1].Position).Len()
	}
	// An engine that draws faster than it moves its camera logs the same place several times.
	around := func(to int) (longest float64) {
		for _, way := range [...]int{-1, 1} {
			near := 0.0
			for step := 1; step <= 8; step++ {
				near = cmp.Or(near, length(to+way*step))
			}
			longest = max(longest, near)
		}
		return longest
	}
	p.Samples = append(make([]Sample, 0, len(all)), all[0])
	for i := 1; i < len(all); i++ {
		s, before := all[i], all[i-1]
		switch elapsed, moved := s.Time-before.Time, length(i); {
		case elapsed > 0 && elapsed <= 0.25 && moved > 10 && moved > 50*around(i) && len(all) > 2:
			if count++; count == 1 {
				first = s.Time
			}
			before.Time = s.Time
			p.Samples = append(p.Samples, before, s)
		case elapsed > 0 || moved > 4*around(i):
			p.Samples = append(p.Samples, s)
		}
	}
	return count, first
}
