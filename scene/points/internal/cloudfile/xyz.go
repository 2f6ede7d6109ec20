package cloudfile

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"

	"example.com/farplane/internal/textfile"
)

const maxXYZLine = 1 << 20

type linePlace int

func (p *linePlace) Place() string { return fmt.Sprint("line ", int(*p)) }

func newLineScanner(r io.Reader) *bufio.Scanner {
	lines := bufio.NewScanner(textfile.NewReader(r))
	lines.Buffer(make([]byte, 64<<10), maxXYZLine)
	lines.Split(textfile.ScanLines)
	return lines
}

func (s *scan) readXYZ() error {
	columns, err := s.findColumns()
	if err != nil {
		return err
	}
	if columns.guess != "" {
		s.warnf("no header names x, y and z, so the columns are read as %s", columns.guess)
	}
	raw := io.NewSectionReader(s.Data, 0, s.Size)
	lines := newLineScanner(raw)
	var line linePlace
	var row xyzRow
	for err == nil && s.bad <= max(s.good, 100_000) && lines.Scan() {
		if line++; int(line) < columns.firstLine || !row.split(lines.Bytes(), columns.delimiter) || row.isCount() {
			continue
		}
		offset, _ := raw.Seek(0, io.SeekCurrent) // it cannot fail
		if p, fault := columns.point(row); fault != nil {
			err = s.reject(&line, fault, offset)
		} else {
			err = s.add(&p, &line, offset)
		}
	}
	switch {
	case err != nil:
		return err
	case errors.Is(lines.Err(), bufio.ErrTooLong):
		return fmt.Errorf("line %d is longer than 1 MiB; put each point on a line of its own", line+1)
	}
	return lines.Err()
}

// xyzRow is the cells of a line, without their quotes and spaces, and without empty ones at its end.
// Package csv is not used: it cannot split at runs of spaces and tabs, and allocates for each row.
type xyzRow [][]byte

// split divides a line at a delimiter, where ' ' stands for any run of spaces and tabs.
// It reports false for a line that is empty or a comment.
func (r *xyzRow) split(line []byte, delimiter byte) bool {
	*r = (*r)[:0]
	line = bytes.TrimRight(line, " \t,;\x00\x1a")
	if text := bytes.TrimLeft(line, " \t"); len(text) == 0 || isComment(text) {
		return false
	}
	for start := 0; start < len(line); {
		end, quoted := start, false
		for ; end < len(line) && (quoted || line[end] != delimiter && (delimiter != ' ' || line[end] > ' ')); end++ {
			if line[end] == '"' { // within a word it is text, as in 12"
				quoted = !quoted && (end == start || line[end-1] == '"' || line[end-1] == ' ')
			}
		}
		if cell := line[start:end]; len(cell) > 0 && cell[0]-'+' <= '9'-'+' && cell[len(cell)-1]-'0' <= 9 {
			*r = append(*r, cell) // a plain number
		} else if len(cell) > 0 || delimiter != ' ' {
			*r = append(*r, bytes.TrimSpace(bytes.Trim(bytes.TrimSpace(cell), `"`)))
		}
		start = end + 1
	}
	for len(*r) > 0 && len((*r)[len(*r)-1]) == 0 {
		*r = (*r)[:len(*r)-1]
	}
	return len(*r) > 0
}

// isComment tells a comment from a row that starts with a spreadsheet's error value, such as #DIV/0! or #N/A.
func isComment(line []byte) bool {
	if line[0] != '#' {
		return line[0] == '/' || line[0] == '%'
	}
	word := line
	if end := bytes.IndexAny(line, " \t,;|"); end >= 0 {
		word = line[:end]
	}
	return string(word) != "#N/A" && (len(word) < len("#NUM!") || !bytes.ContainsAny(word[len(word)-1:], "!?"))
}

// isCount reports whether the row is a lone whole number, with which PTS starts each scan.
func (r xyzRow) isCount() bool {
	if len(r) != 1 {
		return false
	}
	_, err := strconv.ParseUint(string(r[0]), 10, 64)
	return err == nil
}

// number returns the value of a cell, and whether it has one.
func (r xyzRow) number(column int) (float64, bool) {
	if column < 0 || column >= len(r) {
		return 0, false
	}
	return textfile.Number(string(r[column]))
}

// numbers counts the cells that are numbers.
func (r xyzRow) numbers() (count int) {
	for i := range r {
		if _, ok := r.number(i); ok {
			count++
		}
	}
	return count
}

func (c *xyzColumns) point(row xyzRow) (p Point, fault error) {
	// A row may lack its last cells only if a header and a delimiter show which they are.
	if len(row) != c.count && (!c.named || c.delimiter == ' ' || len(row) > c.count) || len(row) <= max(c.position[0], c.position[1], c.position[2]) {
		return p, fmt.Errorf("the row has %d values, not %d", len(row), c.count)
	}
	var point, comma bool
	for i, column := range c.position {
		var ok bool
		if p.Position[i], ok = row.number(column); !ok || math.IsInf(p.Position[i], 0) {
			return p, fmt.Errorf("%c is %s, not a number such as 465012.25", 'x'+i, textfile.Quote(string(row[column])))
		}
		point, comma = point || bytes.IndexByte(row[column], '.') >= 0, comma || bytes.IndexByte(row[column], ',') >= 0
		v, _ := row.number(c.color[i])
		p.Color[i] = attribute(v)
	}
	if point && comma {
		return p, errors.New("the coordinates have both points and commas, so one of those may mark thousands")
	}
	intensity, _ := row.number(c.intensity)
	code, _ := row.number(c.class)
	p.Intensity, p.Class = attribute(intensity), class(code)
	return p, nil
}
