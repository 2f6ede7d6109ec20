package cloudfile

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"example.com/farplane/assets/heights"
	"example.com/farplane/internal/table"
	"example.com/farplane/internal/textfile"
)

// xyzColumns says which column holds what. An index is -1 for one that is missing.
type xyzColumns struct {
	position, color  [3]int
	intensity, class int
	scale            [3]float64 // of each coordinate, for a column that counts the other way or in parts of a degree
	changed          error      // a later header names other units than the first
}

// xyzUnits is the part of [Info] that a header gives.
type xyzUnits struct {
	horizontal, vertical float64
	heights              heights.Reference
	degrees              bool
}

// horizontalAxes returns each pair of columns that could be x and y. Those on a map come before degrees.
func horizontalAxes(columns []table.Column) [][2]int {
	pairs := table.MapAxes(columns)
	if lon, lat := slices.IndexFunc(columns, table.Column.IsLongitude), slices.IndexFunc(columns, table.Column.IsLatitude); lon >= 0 && lat >= 0 {
		return append(pairs, [2]int{lon, lat})
	}
	return pairs
}

func namesPoints(h *table.Header) bool {
	return slices.ContainsFunc(h.Columns, table.Column.IsHeight) && len(horizontalAxes(h.Columns)) > 0
}

// nameColumns takes the columns from a header that names points.
func nameColumns(columns []table.Column) xyzColumns {
	find := func(keys ...string) int {
		return slices.IndexFunc(columns, func(c table.Column) bool { return c.IsExactly(keys...) })
	}
	axes, height := horizontalAxes(columns)[0], find("z", "elevation", "height")
	if height < 0 {
		height = slices.IndexFunc(columns, table.Column.IsHeight)
	}
	return xyzColumns{
		position:  [3]int{axes[0], axes[1], height},
		color:     [3]int{find("r", "red", "rf"), find("g", "green", "gf"), find("b", "blue", "bf")},
		intensity: find("i", "intensity", "reflectance", "scalarintensity"), class: find("class", "classification", "scalarclassification"),
	}
}

// describe returns what the names say of the coordinates, and sets their scale.
func (c *xyzColumns) describe(columns []table.Column) (said xyzUnits, err error) {
	x, y, z := columns[c.position[0]], columns[c.position[1]], columns[c.position[2]]
	said.degrees, said.heights, c.scale = x.IsLongitude(), z.Heights(), [3]float64{1, 1, 1}
	if said.vertical, err = z.LengthUnit(); err != nil {
		return said, err
	}
	if !said.degrees {
		east, eastErr := x.LengthUnit()
		north, northErr := y.LengthUnit()
		if said.horizontal = cmp.Or(east, north); north != 0 {
			c.scale[1] = north / said.horizontal
		}
		return said, cmp.Or(eastErr, northErr)
	}
	for i, backward := range [...]string{"west", "south"} {
		column := columns[c.position[i]]
		unit, err := column.AngleUnit()
		if err != nil {
			return said, err
		}
		if column.Counts(backward) {
			return said, fmt.Errorf("the column %s counts toward the %s; give degrees east and north, with minus signs", textfile.Quote(column.Name), backward)
		}
		c.scale[i] = cmp.Or(unit, 1)
	}
	return said, nil
}

// infer works out the columns of a table with no header from its first rows: x, y and z, then
// perhaps an intensity, a colour and a normal. It returns their names if there are more than three.
func (c *xyzColumns) infer(h *table.Header) (guess string, err error) {
	x, rows := len(h.Columns), [][]float64(nil)
	for cells := range h.Sample() {
		if blanks, numbers := table.NumericShape(cells); blanks+numbers == len(h.Columns) && numbers >= 3 {
			values := make([]float64, len(h.Columns))
			for i := blanks; i < len(values); i++ {
				values[i], _, _ = table.Number(cells[i], '.')
			}
			x, rows = min(x, blanks), append(rows, values)
		}
	}
	width := len(h.Columns) - x
	if width > 3 && numbersRows(rows, x) {
		return "", errors.New("the first column seems to number the rows, and no header says which of the others is x")
	}
	*c = xyzColumns{position: [3]int{x, x + 1, x + 2}, color: [3]int{-1, -1, -1}, intensity: -1, class: -1, scale: [3]float64{1, 1, 1}}
	if width <= 3 {
		return "", nil
	}
	names := slices.Repeat([]string{"-"}, width)
	copy(names, []string{"x", "y", "z"})
	starts := []int{3, 6}
	if width%3 != 0 {
		starts = []int{4, 3}
	}
	for _, at := range starts {
		if at+3 <= width && c.color[0] < 0 && holdsColors(rows, x+at) {
			c.color = [3]int{x + at, x + at + 1, x + at + 2}
			copy(names[at:], []string{"red", "green", "blue"})
		}
	}
	if i := slices.Index(names, "-"); width%3 != 0 {
		c.intensity, names[i] = x+i, "intensity"
	}
	return strings.Join(names[:min(width, 12)], " "), nil
}

// numbersRows reports whether a column counts up by one, as a surveyor's point numbers do. So does the x of a grid's row, but there y stays the same.
func numbersRows(rows [][]float64, column int) bool {
	grid := true
	for i := 1; i < len(rows); i++ {
		if rows[i][column] != math.Floor(rows[i-1][column])+1 {
			return false
		}
		grid = grid && rows[i][column+1] == rows[0][column+1]
	}
	return len(rows) >= 3 && !grid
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

// NamesXYZ reports whether a text is a table whose header names x, y and z, and that is
// not a track: it names no latitude, and no time unless it also names what a scanner measures.
func (f File) NamesXYZ() bool {
	h := table.NewReader(io.NewSectionReader(f.Data, 0, f.Size), new(textfile.Notes)).Find(namesPoints)
	if h == nil {
		return false
	}
	c := nameColumns(h.Columns)
	return !slices.ContainsFunc(h.Columns, func(column table.Column) bool {
		timed := column.IsTime() && !column.Has("gps") || column.Is("date") // LAS gives every point a GPS time
		return column.IsLatitude() || column.Has("lat", "latitude") || timed && c.intensity < 0 && c.class < 0
	})
}

// WasTrack reports whether a table of points is one that a save of version 1 shows as a track, since that release knew fewer names.
func (f File) WasTrack() bool {
	h := table.NewReader(io.NewSectionReader(f.Data, 0, f.Size), new(textfile.Notes)).Find(namesPoints)
	named := func(names ...string) bool {
		return slices.ContainsFunc(h.Columns, func(c table.Column) bool {
			name, _, _ := strings.Cut(strings.ReplaceAll(strings.ToLower(c.Name), "[", "("), "(")
			return slices.Contains(names, strings.TrimSpace(name))
		})
	}
	return h != nil && (!named("x", "easting", "east") || !named("y", "northing", "north") || !named("z", "elevation", "height"))
}
