package cloudfile

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
)

// The columns are worked out from this much of the start of the file, and from this many rows.
const xyzSampleBytes, xyzSampleRows = 256 << 10, 1000

// xyzColumns says which column holds what. An index is -1 for one that is missing.
type xyzColumns struct {
	position, color  [3]int
	intensity, class int
	count            int  // of cells in a row
	delimiter        byte // as xyzRow.split takes it
	firstLine        int
	track            bool // the header names a latitude, or a time and nothing that a scanner measures
	named            bool
	guess            string // what was assumed of the columns, if that needs saying
}

// findColumns looks for a header, or else for the first row of numbers.
func (f File) findColumns() (xyzColumns, error) {
	var lines [][]byte
	for sample := newLineScanner(io.NewSectionReader(f.Data, 0, xyzSampleBytes)); sample.Scan(); {
		lines = append(lines, slices.Clone(sample.Bytes()))
	}
	var row xyzRow
	for i, line := range lines {
		if c, ok := findHeader(lines[i:]); ok {
			c.firstLine = i + 2
			return c, nil
		}
		for _, delimiter := range []byte("; ,|") {
			if row.split(line, delimiter) && row.isNumeric() && !bytes.HasSuffix(row[0], []byte{','}) {
				c := inferColumns(lines[i:], delimiter)
				c.lookAbove(lines[:i])
				return c, nil
			}
		}
	}
	return xyzColumns{}, fmt.Errorf("the file starts with %.60q, and no line of it has x, y and z; write each point as three numbers, with no thousands separators",
		bytes.Join(lines[:min(len(lines), 3)], []byte{'\n'}))
}

// blanks counts the empty cells that a row starts with.
func (r xyzRow) blanks() int {
	return slices.IndexFunc(r, func(cell []byte) bool { return len(cell) > 0 })
}

// isNumeric reports whether a row is three or more numbers, after any empty cells.
func (r xyzRow) isNumeric() bool { return len(r)-r.blanks() >= 3 && r.numbers() == len(r)-r.blanks() }

// findHeader reports whether the first line is a header. Of the delimiters that
// make it one, as both tabs and spaces may, it takes that which reads most rows.
func findHeader(lines [][]byte) (best xyzColumns, found bool) {
	if !bytes.ContainsAny(lines[0], "xXeE") { // a quick way past rows of numbers
		return best, false
	}
	most := -1
	var row xyzRow
	for _, delimiter := range []byte(";\t ,|") {
		var c xyzColumns
		if !row.split(bytes.TrimLeft(lines[0], "#/% "), delimiter) || !c.name(row, delimiter) {
			continue
		}
		good := 0
		for _, line := range lines[1:min(len(lines), xyzSampleRows)] {
			if row.split(line, delimiter) {
				if _, fault := c.point(row); fault == nil {
					good++
				}
			}
		}
		if good > most {
			best, most = c, good
		}
	}
	return best, most >= 0
}

// name takes the columns from a header, and reports whether the row is one.
func (c *xyzColumns) name(row xyzRow, delimiter byte) bool {
	var names []string
	for _, cell := range row {
		name, _, hasUnit := strings.Cut(strings.ReplaceAll(strings.ToLower(string(cell)), "[", "("), "(")
		if name != "" || !hasUnit || delimiter != ' ' { // "X (m)" is one column
			names = append(names, strings.TrimSpace(name))
		}
	}
	find := func(wanted ...string) int {
		return slices.IndexFunc(names, func(name string) bool { return slices.Contains(wanted, name) })
	}
	*c = xyzColumns{
		position:  [3]int{find("x", "easting", "east"), find("y", "northing", "north"), find("z", "elevation", "height")},
		color:     [3]int{find("r", "red", "rf"), find("g", "green", "gf"), find("b", "blue", "bf")},
		intensity: find("i", "intensity", "reflectance"), class: find("class", "classification"), count: len(names), delimiter: delimiter, named: true,
	}
	c.track = slices.ContainsFunc(names, func(name string) bool { return strings.HasSuffix(name, "lat") || strings.Contains(name, "latitude") }) ||
		find("time", "timestamp", "datetime", "utc", "date") >= 0 && c.intensity < 0 && c.class < 0
	return !slices.Contains(c.position[:], -1)
}

// inferColumns works out the columns from the first rows: x, y and z, then perhaps an intensity, a colour and a normal.
func inferColumns(lines [][]byte, delimiter byte) xyzColumns {
	type shape struct{ blanks, width int }
	var row xyzRow
	var usual shape
	rowsOf := map[shape][][]float64{}
	for _, line := range lines[:min(len(lines), xyzSampleRows)] {
		if row.split(line, delimiter) && row.isNumeric() {
			s := shape{row.blanks(), len(row) - row.blanks()}
			values := make([]float64, s.width)
			for i := range values {
				values[i], _ = row.number(s.blanks + i)
			}
			if rowsOf[s] = append(rowsOf[s], values); len(rowsOf[s]) > len(rowsOf[usual]) {
				usual = s
			}
		}
	}
	x, width := usual.blanks, usual.width
	c := xyzColumns{position: [3]int{x, x + 1, x + 2}, color: [3]int{-1, -1, -1}, intensity: -1, class: -1, count: x + width, delimiter: delimiter}
	names := slices.Repeat([]string{"-"}, width)
	copy(names, []string{"x", "y", "z"})
	starts := []int{3, 6}
	if width%3 != 0 {
		starts = []int{4, 3}
	}
	for _, at := range starts {
		if at+3 <= width && c.color[0] < 0 && holdsColors(rowsOf[usual], at) {
			c.color = [3]int{x + at, x + at + 1, x + at + 2}
			copy(names[at:], []string{"red", "green", "blue"})
		}
	}
	if i := slices.Index(names, "-"); width%3 != 0 {
		c.intensity, names[i] = x+i, "intensity"
	}
	if width > 3 {
		c.guess = strings.Join(names[:min(width, 12)], " ")
	}
	return c
}

// lookAbove finds where the records start, given the lines above the first good one. Those
// right above it that look like records are bad ones, and a row of as many words is a header that is not understood.
func (c *xyzColumns) lookAbove(lines [][]byte) {
	c.firstLine = len(lines) + 1
	var row xyzRow
	for i, line := range slices.Backward(lines) {
		switch {
		case !row.split(line, c.delimiter):
		case len(row) <= c.count && row.numbers() >= max(len(row)-1, 2):
			c.firstLine = i + 1
		case len(row) == c.count && row.numbers() == 0 && i == c.firstLine-2:
			c.guess = cmp.Or(c.guess, "x y z")
			return
		default:
			return
		}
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
	columns, err := f.findColumns()
	return err == nil && columns.named && !columns.track
}
