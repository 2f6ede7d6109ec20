package cloudfile

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"

	"example.com/farplane/internal/table"
	"example.com/farplane/internal/textfile"
)

// xyzReader reads a table of points.
type xyzReader struct {
	*table.Reader
	xyzColumns
	scan  *scan
	notes textfile.Notes
}

// Place implements placer.
func (r *xyzReader) Place() string { return fmt.Sprint("line ", r.Line) }

func (s *scan) readXYZ() error {
	r := &xyzReader{scan: s}
	r.Reader = table.NewReader(io.NewSectionReader(s.Data, 0, s.Size), &r.notes)
	err := r.start()
	for err == nil && s.bad <= max(s.good, 100_000) && r.Next() {
		if p, fault := r.point(); fault != nil {
			err = r.notAPoint(fault)
		} else if !r.IsTotal(p.Position[0], p.Position[1]) {
			err = s.add(&p, r, r.Offset())
		}
	}
	s.Warnings = append(s.Warnings, r.notes.Sentences()...)
	if err == nil && r.Err() != nil {
		return fmt.Errorf("%s: %w", r.Place(), r.Err())
	}
	return err
}

// start finds the header, or else the first row of numbers.
func (r *xyzReader) start() error {
	h := r.Find(namesPoints)
	if h != nil {
		r.xyzColumns = nameColumns(h.Columns)
		r.Start(h, r.position[:]...)
		r.warnOfRivals(h)
		return r.label(h.Columns, h.Line)
	}
	const remedy = "name the columns x, y and z, or easting, northing and height, or lon, lat and height"
	h, err := r.FindNumbers(3)
	if partial := r.Find(func(p *table.Header) bool {
		return len(horizontalAxes(p.Columns)) > 0 && (h == nil || len(p.Columns) == len(h.Columns))
	}); partial != nil {
		return r.Explain(fmt.Errorf("line %d: the header names no column of heights that is known; name it z, height or elevation", partial.Line))
	}
	if err != nil {
		return fmt.Errorf("%w; %s, or start the line with # if it is a title", err, remedy)
	}
	if h == nil {
		first, _ := r.FirstLine()
		return r.Explain(fmt.Errorf("the file starts with %s, and no line of it has x, y and z; write each point as three numbers, or %s", textfile.Quote(first), remedy))
	}
	guess, err := r.infer(h)
	if err != nil {
		return fmt.Errorf("%w; add a header, such as id,easting,northing,height", err)
	}
	if guess != "" {
		r.scan.warnf("no header names x, y and z, so the columns are read as %s", guess)
	}
	r.Start(h, r.position[:]...)
	return nil
}

// warnOfRivals names the columns that could have given the position, and do not.
func (r *xyzReader) warnOfRivals(h *table.Header) {
	rival := func(used, unused int) {
		r.notes.Warn(h.Line, "the column %s is used, and %s is not; to use that one, rename the first", h.Columns[used].Name, h.Columns[unused].Name)
	}
	for _, pair := range horizontalAxes(h.Columns)[1:] {
		rival(r.position[0], pair[0])
	}
	for i, c := range h.Columns {
		for axis, used := range r.position {
			if i != used && (c.Key == h.Columns[used].Key || axis == 2 && c.IsHeight() && !c.Has("n")) {
				rival(used, i)
			}
		}
	}
}

// label tells the scan what the names of the columns say of the coordinates. That may not change once there are points.
func (r *xyzReader) label(columns []table.Column, line int) error {
	said, err := r.describe(columns)
	if err != nil {
		return fmt.Errorf("line %d: %w", line, err)
	}
	info := &r.scan.Info
	if r.scan.good == 0 {
		info.HorizontalUnit, info.HeightUnit, info.Heights, info.Degrees = said.horizontal, said.vertical, said.heights, said.degrees
	} else if said != (xyzUnits{info.HorizontalUnit, info.HeightUnit, info.Heights, info.Degrees}) {
		r.changed = fmt.Errorf("line %d: the units or the datum change here; put each table in a file of its own", line)
		return nil // a row of units may follow
	}
	r.changed = nil
	return nil
}

func (r *xyzReader) point() (p Point, fault error) {
	if r.changed != nil {
		return p, r.changed
	}
	for i, column := range r.position {
		v, err := r.Number(column)
		switch {
		case err == nil:
			p.Position[i] = v * r.scale[i]
		case column >= len(r.Cells):
			return p, fmt.Errorf("the row has %d cells, not %d", len(r.Cells), len(r.Columns))
		default:
			return p, fmt.Errorf("%c is %s, which is %w", 'x'+i, textfile.Quote(r.Cell(column)), err)
		}
	}
	if err := r.Check(); err != nil {
		return p, err
	}
	if r.Ending() == table.FewerDecimals && slices.Contains(r.position[:], len(r.Cells)-1) {
		r.WarnOfEnding()
	}
	for i, column := range r.color {
		p.Color[i] = attribute(r.attribute(column))
	}
	p.Intensity, p.Class = attribute(r.attribute(r.intensity)), class(r.attribute(r.class))
	return p, nil
}

// attribute returns the value of a cell that a point can do without, or 0.
func (r *xyzReader) attribute(column int) float64 {
	if r.Cell(column) == "" {
		return 0
	}
	v, err := r.Number(column)
	if err != nil {
		r.notes.Warn(r.Line, "%s is not a number, so that colour, intensity or class is 0", r.Cell(column))
	}
	return v
}

// notAPoint takes any other row: the count with which PTS starts each scan, units, another header, a comment or a bad record.
func (r *xyzReader) notAPoint(fault error) error {
	if _, err := strconv.ParseUint(r.First(), 10, 64); err == nil && len(r.Cells) == 1 && !r.Unended() {
		return nil
	}
	if h := r.AsHeader(); namesPoints(h) {
		r.xyzColumns = nameColumns(h.Columns)
		r.Continue(h, r.position[:]...)
		return r.label(h.Columns, h.Line)
	}
	if units := r.WithUnits(r.position[:]...); units != nil && r.Named() {
		return r.label(units, r.Line)
	}
	switch {
	case r.IsComment(r.position[:]...):
		return nil
	case errors.Is(fault, r.changed):
		return fault
	}
	return r.scan.reject(r, fault, r.Offset())
}
