package camerapath

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"math"
	"os"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets/internal/input"
	"example.com/farplane/internal/table"
	"example.com/farplane/internal/textfile"
)

const (
	maxBytes = 256 << 20
	maxValue = 1e21
)

// Read reads a CSV file with the columns time, x, y and z, and perhaps qx, qy, qz and qw.
// They may be in any order, among others, and name their units. A file with no header has just those four or eight.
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
	var notes textfile.Notes
	r := reader{Reader: table.NewReader(bytes.NewReader(data), &notes), notes: &notes, axes: axes}
	if err := r.start(); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	var err error
	for err == nil && r.Next() {
		err = r.row()
	}
	if err = cmp.Or(err, r.Err()); err != nil {
		return nil, fmt.Errorf("%s:%d: %w", name, r.Line, err)
	}
	p := &Path{Samples: r.samples}
	for _, sentence := range notes.Sentences() {
		p.Warnings = append(p.Warnings, name+": "+sentence)
	}
	return p.finish(name, r.bad)
}

func (p *Path) finish(name string, bad input.Faults) (*Path, error) {
	switch {
	case bad.Count > 0 && bad.Count >= len(p.Samples):
		return nil, fmt.Errorf("%s:%d: %w; most rows are like it, so check the columns", name, bad.Line, bad.Cause)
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

// reader turns the rows of a table into samples.
type reader struct {
	*table.Reader
	notes   *textfile.Notes
	axes    Axes
	columns []int      // of the time, the position and perhaps the rotation
	scale   [4]float64 // from the units of the first four to seconds, and to the engine's unit of length
	samples []Sample
	bad     input.Faults
}

func (r *reader) start() error {
	const remedy = "start the file with the line time,x,y,z or time,x,y,z,qx,qy,qz,qw"
	if h := r.Find(namesPath); h != nil {
		err := r.name(h)
		r.Start(h, r.columns...)
		return err
	}
	h, err := r.FindNumbers(4)
	switch {
	case err != nil:
		return fmt.Errorf("%w; %s", err, remedy)
	case h == nil || len(h.Columns) != 4 && len(h.Columns) != 8:
		return r.Explain(errors.New("no columns named time, x, y and z; " + remedy))
	}
	r.columns, r.scale = []int{0, 1, 2, 3, 4, 5, 6, 7}[:len(h.Columns)], [4]float64{1, 1, 1, 1}
	r.Start(h, r.columns...)
	return nil
}

func placeColumns(h *table.Header) []int {
	return []int{table.Find(h.Columns, "time", "t", "timestamp"), table.Find(h.Columns, "x"), table.Find(h.Columns, "y"), table.Find(h.Columns, "z")}
}

func namesPath(h *table.Header) bool { return !slices.Contains(placeColumns(h), -1) }

// name takes the columns from a header.
func (r *reader) name(h *table.Header) error {
	r.columns = placeColumns(h)
	for _, axis := range [...]string{"x", "y", "z", "w"} {
		if at := table.Find(h.Columns, "q"+axis, "quat"+axis, "quaternion"+axis); at >= 0 {
			r.columns = append(r.columns, at)
		}
	}
	if len(r.columns) != 4 && len(r.columns) != 8 {
		return errors.New("only some of the columns qx, qy, qz and qw are there; give all four, or none")
	}
	for i, c := range h.Columns {
		if slices.ContainsFunc(r.columns, func(used int) bool { return used != i && h.Columns[used].Key == c.Key }) {
			return fmt.Errorf("two columns are named %s; rename or remove one", textfile.Quote(c.Name))
		}
		if len(r.columns) == 4 && (c.Has("yaw", "pitch", "heading", "rot", "rotation") || c.IsExactly("rx", "ry", "rz")) {
			r.notes.Warn(h.Line, "the column %s is not read, so the camera looks the way it goes; give its rotation as qx, qy, qz and qw", c.Name)
		}
	}
	return r.takeUnits(h.Columns)
}

func (r *reader) takeUnits(columns []table.Column) error {
	seconds, err := columns[r.columns[0]].TimeUnit()
	r.scale[0] = cmp.Or(seconds, 1)
	enginesUnit := r.axes.ours(Sample{Position: mgl64.Vec3{1}}).Position.Len()
	for i := 1; i < len(r.scale) && err == nil; i++ {
		var metres float64
		metres, err = columns[r.columns[i]].LengthUnit()
		r.scale[i] = cmp.Or(metres/enginesUnit, 1)
	}
	return err
}

// row takes a sample, units, another header, a comment or a bad record.
func (r *reader) row() error {
	s, fault := r.sample()
	if fault == nil {
		if last := len(r.samples) - 1; last >= 0 && s.Time < r.samples[last].Time {
			return fmt.Errorf("the time goes back from %v to %v; keep one run in a file, in order of time", r.samples[last].Time, s.Time)
		}
		r.samples = append(r.samples, r.axes.ours(s))
		return nil
	}
	if h := r.AsHeader(); namesPath(h) {
		before := len(r.columns)
		err := r.name(h)
		if r.Continue(h, r.columns...); err == nil && len(r.columns) != before && len(r.samples) > 0 {
			return errors.New("only one of the headers names a rotation; keep one run in a file")
		}
		return err
	}
	if units := r.WithUnits(r.columns[:len(r.scale)]...); units != nil && r.Named() {
		return r.takeUnits(units)
	}
	if !r.IsComment(r.columns...) {
		r.bad.Add(r.Line, fault)
	}
	return nil
}

func (r *reader) sample() (Sample, error) {
	var v [8]float64
	for i, column := range r.columns {
		var err error
		switch v[i], err = r.Number(column); {
		case column >= len(r.Cells):
			return Sample{}, fmt.Errorf("the row has %d cells, not %d", len(r.Cells), len(r.Columns))
		case err != nil:
			return Sample{}, fmt.Errorf("%s is %w", textfile.Quote(r.Cell(column)), err)
		case !(math.Abs(v[i]) <= maxValue):
			return Sample{}, fmt.Errorf("%s is not a number within %g of zero", textfile.Quote(r.Cell(column)), float64(maxValue))
		case i < len(r.scale):
			v[i] *= r.scale[i]
		}
	}
	if err := r.Check(); err != nil {
		return Sample{}, err
	}
	if r.Ending() == table.FewerDecimals && slices.Contains(r.columns, len(r.Cells)-1) {
		r.WarnOfEnding()
	}
	s := Sample{v[0], mgl64.Vec3(v[1:4]), mgl64.Quat{W: v[7], V: mgl64.Vec3(v[4:7])}}
	if length := s.Rotation.Len(); len(r.columns) == 8 && math.Abs(length-1) > 0.1 {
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
