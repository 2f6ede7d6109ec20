package cloudfile

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	maxXYZLine = 1 << 20
	// The columns are worked out from this much of the start of the file.
	xyzSampleBytes = 256 << 10
)

// xyzText reads the lines of a table of points.
type xyzText struct {
	in        *bufio.Reader
	delimiter byte // 0 for any run of spaces and tabs
	line      int
	values    []float64
	cells     [][]byte
}

func (t *xyzText) Place() string { return fmt.Sprint("line ", t.line) }

func (f File) text() (*xyzText, *io.SectionReader) {
	raw := io.NewSectionReader(f.Data, 0, f.Size)
	return &xyzText{in: bufio.NewReaderSize(transform.NewReader(raw, unicode.BOMOverride(transform.Nop)), maxXYZLine)}, raw
}

func (s *scan) readXYZ() error {
	t, raw := s.text()
	columns, err := t.findColumns()
	if err != nil {
		return err
	}
	if columns.guess != "" {
		s.warnf("no header names the columns, so they are read as %s", columns.guess)
	}
	lines := bufio.NewScanner(t.in)
	lines.Buffer(nil, maxXYZLine)
	lines.Split(splitLines)
	for offset := int64(0); lines.Scan(); {
		if t.line++; t.line%1024 == 0 {
			offset, _ = raw.Seek(0, io.SeekCurrent) // it cannot fail
		}
		if t.line < columns.firstLine || !t.split(lines.Bytes()) || len(t.cells) == 1 && t.parse() { // a lone number counts the points of a PTS scan
			continue
		}
		if p, ok := columns.point(t); !ok {
			s.reject(t, fmt.Sprintf("%.60q is not a row of %d numbers", lines.Bytes(), columns.count))
			if s.bad > max(s.good, 100_000) {
				break
			}
		} else if err := s.add(&p, t, offset); err != nil {
			return err
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("line %d is longer than 1 MiB; put each point on a line of its own", t.line+1)
	}
	return lines.Err()
}

// splitLines ends a line at LF, CRLF or CR.
func splitLines(data []byte, atEOF bool) (advance int, line []byte, err error) {
	end := bytes.IndexAny(data, "\r\n")
	if end >= 0 && data[end] == '\r' && end+1 < len(data) && data[end+1] != '\n' {
		return end + 1, data[:end], nil
	}
	return bufio.ScanLines(data, atEOF)
}

// split divides a line into cells, and reports false for one that is empty or a comment.
func (t *xyzText) split(line []byte) bool {
	t.cells = t.cells[:0]
	if line = bytes.Trim(line, " \t,;\x00\x1a"); len(line) == 0 || line[0] == '#' || line[0] == '/' || line[0] == '%' {
		return false
	}
	for start := 0; start < len(line); {
		end := start
		for end < len(line) && line[end] != t.delimiter && (t.delimiter != 0 || line[end] > ' ') {
			end++
		}
		if end > start || t.delimiter != 0 {
			t.cells = append(t.cells, line[start:end])
		}
		start = end + 1
	}
	return true
}

// parse reads the cells, and reports whether all are numbers. Any that is not becomes infinite.
func (t *xyzText) parse() bool {
	all := true
	t.values = t.values[:0]
	for _, cell := range t.cells {
		v, err := strconv.ParseFloat(string(cell), 64)
		if err != nil {
			text := strings.NewReplacer(",", ".", "−", "-").Replace(strings.Trim(strings.TrimSpace(string(cell)), `"`))
			if v, err = strconv.ParseFloat(text, 64); err != nil {
				v, all = math.Inf(1), false
			}
		}
		t.values = append(t.values, v)
	}
	return all
}

// xyzColumns says which column holds what. An index is -1 for one that is missing.
type xyzColumns struct {
	position, color  [3]int
	intensity, class int
	count            int // of cells in a row
	firstLine        int
	track            bool // the header names a latitude, or a time and nothing that a scanner measures
	named            bool
	guess            string // what was assumed of the columns past the third
}

func (c *xyzColumns) point(t *xyzText) (p Point, ok bool) {
	// A row may lack its last cells only if a header says which they are.
	if t.parse(); len(t.values) != c.count && (!c.named || t.delimiter == 0 || len(t.values) > c.count) {
		return p, false
	}
	value := func(column int) float64 {
		if column >= 0 && column < len(t.values) {
			return t.values[column]
		}
		return math.Inf(1)
	}
	for i := range 3 {
		if p.Position[i], p.Color[i] = value(c.position[i]), attribute(value(c.color[i])); math.IsInf(p.Position[i], 0) {
			return p, false
		}
	}
	p.Intensity, p.Class = attribute(value(c.intensity)), class(value(c.class))
	return p, true
}

// findColumns looks at the start of the text, without using it up.
func (t *xyzText) findColumns() (c xyzColumns, err error) {
	start, _ := t.in.Peek(xyzSampleBytes)
	sample := bufio.NewScanner(bytes.NewReader(start))
	sample.Buffer(nil, maxXYZLine)
	sample.Split(splitLines)
	var lines [][]byte
	for sample.Scan() {
		lines = append(lines, slices.Clone(sample.Bytes()))
	}
	for i, line := range lines {
		for _, t.delimiter = range []byte{';', 0, ',', '|'} {
			if t.split(bytes.TrimLeft(line, "#/% ")) && c.name(t.cells) {
				c.firstLine = i + 2
				return c, nil
			}
			if t.split(line) && len(t.cells) >= 3 && t.parse() && !bytes.HasSuffix(t.cells[0], []byte{','}) {
				c.infer(t, lines[i:])
				c.firstLine = i + 1
				return c, nil
			}
		}
	}
	return c, fmt.Errorf("the file starts with %.60q, and no line of it has x, y and z; write each point as three numbers", start)
}

// name takes the columns from a header, and reports whether the cells are one.
func (c *xyzColumns) name(cells [][]byte) bool {
	names := make([]string, len(cells))
	for i, cell := range cells {
		name, _, _ := strings.Cut(strings.ReplaceAll(strings.ToLower(string(cell)), "[", "("), "(")
		names[i] = strings.Trim(strings.TrimSpace(name), `"`)
	}
	find := func(wanted ...string) int {
		return slices.IndexFunc(names, func(name string) bool { return slices.Contains(wanted, name) })
	}
	*c = xyzColumns{
		position:  [3]int{find("x", "easting", "east"), find("y", "northing", "north"), find("z", "elevation", "height")},
		color:     [3]int{find("r", "red", "rf"), find("g", "green", "gf"), find("b", "blue", "bf")},
		intensity: find("i", "intensity", "reflectance"), class: find("class", "classification"), count: len(names), named: true,
	}
	c.track = slices.ContainsFunc(names, func(name string) bool { return strings.HasSuffix(name, "lat") || strings.Contains(name, "latitude") }) ||
		find("time", "timestamp", "datetime", "utc", "date") >= 0 && c.intensity < 0 && c.class < 0
	return !slices.Contains(c.position[:], -1)
}

// infer works out the columns from the first rows: x, y and z, then perhaps an intensity, a colour and a normal.
func (c *xyzColumns) infer(t *xyzText, lines [][]byte) {
	var rows [][]float64
	widths, width := map[int]int{}, 0
	for _, line := range lines[:min(len(lines), 1000)] {
		if t.split(line) && t.parse() && len(t.values) >= 3 {
			rows = append(rows, slices.Clone(t.values))
			if widths[len(t.values)]++; widths[len(t.values)] > widths[width] {
				width = len(t.values)
			}
		}
	}
	rows = slices.DeleteFunc(rows, func(row []float64) bool { return len(row) != width })
	*c = xyzColumns{position: [3]int{0, 1, 2}, color: [3]int{-1, -1, -1}, intensity: -1, class: -1, count: width}
	names := slices.Repeat([]string{"-"}, width)
	copy(names, []string{"x", "y", "z"})
	starts := []int{3, 6}
	if width%3 != 0 {
		starts = []int{4, 3}
	}
	for _, at := range starts {
		if at+3 <= width && c.color[0] < 0 && holdsColors(rows, at) {
			c.color = [3]int{at, at + 1, at + 2}
			copy(names[at:], []string{"red", "green", "blue"})
		}
	}
	if i := slices.Index(names, "-"); width%3 != 0 {
		c.intensity, names[i] = i, "intensity"
	}
	if width > 3 {
		c.guess = strings.Join(names[:min(width, 12)], " ")
	}
}

// holdsColors reports whether three columns are whole numbers up to 65,535, or else from 0 to 1, and not all unit normals.
func holdsColors(rows [][]float64, at int) bool {
	whole, unit, normals := true, true, true
	for _, row := range rows {
		length := 0.0
		for _, v := range row[at : at+3] {
			whole, unit, length = whole && v >= 0 && v <= 65535 && v == math.Floor(v), unit && v >= 0 && v <= 1, length+v*v
		}
		normals = normals && math.Abs(length-1) < 0.01
	}
	return (whole || unit) && !normals
}

// NamesXYZ reports whether a text is a table whose header names x, y and z, and that is not a track.
func (f File) NamesXYZ() bool {
	t, _ := f.text()
	columns, err := t.findColumns()
	return err == nil && columns.named && !columns.track
}
