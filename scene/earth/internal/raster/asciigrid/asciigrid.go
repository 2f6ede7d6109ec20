// Package asciigrid reads Esri ASCII grids. GDAL's driver will not do for their values: it
// reads a word as 0, and lets a row that is short shift all the cells after it.
package asciigrid

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"math"
	"os"
	"slices"
	"strings"

	"example.com/farplane/internal/gdal"
	"example.com/farplane/internal/textfile"
)

// Grid is a file that has been read. It is safe for concurrent use.
type Grid struct {
	Size      image.Point
	Transform [6]float64 // as in gdal.RasterInfo
	NoData    float32    // the value that the header says stands for none, or NaN

	cells store
}

// keywords are those of a header, in lower case.
var keywords = [...]string{"ncols", "nrows", "xllcorner", "yllcorner", "xllcenter", "yllcenter", "cellsize", "dx", "dy", "nodata_value"}

// Resembles reports whether a file starts as a grid does.
func Resembles(path string) bool {
	file, err := openRegular(path)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }() // it was only read
	words := newScanner(io.LimitReader(file, 256))
	return words.Scan() && slices.Contains(keywords[:2], strings.ToLower(words.Text()))
}

func openRegular(path string) (*os.File, error) {
	if info, err := os.Stat(path); err != nil {
		return nil, errors.Unwrap(err)
	} else if !info.Mode().IsRegular() { // opening a pipe would wait
		return nil, errors.New("it is not a plain file; give the path of one")
	}
	return os.Open(path)
}

// Read reads all of a grid. Close it. progress is told the rows that have been read. Errors do not name the file.
func Read(ctx context.Context, path string, progress func(done, total int)) (*Grid, error) {
	file, err := openRegular(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // it was only read
	words, g := newScanner(file), new(Grid)
	if err = g.readHeader(words); err == nil {
		err = g.readCells(ctx, words, progress)
	}
	if errors.Is(words.Err(), bufio.ErrTooLong) {
		err = fmt.Errorf("line %d is not numbers with spaces between them; export the grid again", words.line)
	} else if words.Err() != nil {
		err = words.Err()
	}
	if err != nil {
		g.Close()
		return nil, err
	}
	return g, nil
}

// readHeader leaves the scanner at the first cell.
func (g *Grid) readHeader(words *scanner) error {
	header := map[string]float64{}
	for words.Scan() && slices.Contains(keywords[:], strings.ToLower(words.Text())) {
		key, line := strings.ToLower(words.Text()), words.line
		words.Scan()
		value, ok := words.number()
		if _, again := header[key]; again {
			return fmt.Errorf("line %d: %s is given twice; keep one", line, key)
		} else if !ok || words.line != line || key != "nodata_value" && (math.IsNaN(value) || math.IsInf(value, 0)) {
			return fmt.Errorf("line %d: %s needs a number after it, and has %s", line, key, textfile.Quote(words.Text()))
		}
		header[key] = value
	}
	if len(header) == 0 && words.Text() == "" {
		return errors.New("it is empty; copy or export it again")
	} else if len(header) == 0 {
		return fmt.Errorf(`it starts with %s, and an Esri ASCII grid starts with "ncols"; if it is a list of points, name it .xyz, and if it is another kind of grid, convert it with gdal_translate`, textfile.Quote(words.Text()))
	}
	var err error
	need := func(keys ...string) float64 {
		for _, key := range keys {
			if value, found := header[key]; found {
				return value
			}
		}
		if err == nil {
			err = fmt.Errorf("line %d: the header ends at %s, and has no %s; add it", words.line, textfile.Quote(words.Text()), keys[len(keys)-1])
		}
		return 0
	}
	columns, rows, west, south := need("ncols"), need("nrows"), need("xllcenter", "xllcorner"), need("yllcenter", "yllcorner")
	width, height := need("dx", "cellsize"), need("dy", "cellsize")
	switch {
	case err != nil:
		return err
	case min(columns, rows) < 1 || max(columns, rows) > gdal.MaxRasterSide || columns != math.Floor(columns) || rows != math.Floor(rows):
		return fmt.Errorf("it is %v by %v cells; ncols and nrows must be whole numbers from 1 to %d", columns, rows, gdal.MaxRasterSide)
	case min(width, height) <= 0:
		return errors.New("its cells have no size; give a cellsize above 0")
	}
	if _, found := header["xllcenter"]; found {
		west -= width / 2
	}
	if _, found := header["yllcenter"]; found {
		south -= height / 2
	}
	g.Size, g.Transform, g.NoData = image.Pt(int(columns), int(rows)), [6]float64{west, width, 0, south + rows*height, 0, -height}, float32(math.NaN())
	if value, found := header["nodata_value"]; found {
		g.NoData = float32(value)
	}
	return nil
}

func (g *Grid) readCells(ctx context.Context, words *scanner, progress func(done, total int)) error {
	lines, row, rows := layout{columns: g.Size.X}, make([]float32, 0, g.Size.X), 0
	for more := len(words.Bytes()) > 0; more; more = words.Scan() {
		value, ok := words.number()
		if !ok {
			return fmt.Errorf("line %d: %s is not a number; put spaces between the values, and the NODATA_value where there is none", words.line, textfile.Quote(words.Text()))
		}
		if words.point > 0 && words.comma > 0 {
			return fmt.Errorf("line %d has a comma in a number, and line %d a point; write numbers with a decimal point and no commas", words.comma, words.point)
		}
		lines.count(words.line)
		if row = append(row, float32(value)); len(row) < g.Size.X {
			continue
		}
		if rows++; rows <= g.Size.Y {
			if err := errors.Join(ctx.Err(), g.cells.append(row)); err != nil {
				return err
			}
			progress(rows, g.Size.Y)
		}
		row = row[:0]
	}
	if err := lines.check(); err != nil {
		return err
	}
	if got := int64(rows)*int64(g.Size.X) + int64(len(row)); rows != g.Size.Y || len(row) > 0 {
		return fmt.Errorf("it ends at line %d with %d values, and its header says %d by %d; it is cut off or damaged, so copy or export it again", lines.last, got, g.Size.X, g.Size.Y)
	}
	return nil
}

// layout checks the lengths of the lines. The format lets rows wrap anywhere, but most files have one on each line.
type layout struct {
	columns            int
	last, values       int // the line being read, and its values so far
	whole, other       int // how many lines hold one row, and how many do not
	oddLine, oddValues int // the first of those that do not
}

func (l *layout) count(line int) {
	if line != l.last {
		l.endLine()
		l.last = line
	}
	l.values++
}

func (l *layout) endLine() {
	switch l.values {
	case 0:
	case l.columns:
		l.whole++
	default:
		if l.other++; l.other == 1 {
			l.oddLine, l.oddValues = l.last, l.values
		}
	}
	l.values = 0
}

func (l *layout) check() error {
	// Where each row is wrapped, no line holds a whole one. Where the values are wrapped regardless of rows, few do.
	if l.endLine(); l.other > 0 && 2*l.whole >= l.other {
		return fmt.Errorf("line %d has %d values, and ncols is %d; mend that row, or export the grid again", l.oddLine, l.oddValues, l.columns)
	}
	return nil
}

// Window returns a part of the grid, row by row, thinned out to a size by taking the nearest cells. A missing value is NaN.
func (g *Grid) Window(window image.Rectangle, size image.Point) ([]float32, error) {
	nearest := func(i, of, cells int) int { return int((float64(i) + 0.5) * float64(cells) / float64(of)) }
	values, row := make([]float32, 0, size.X*size.Y), make([]float32, window.Dx())
	for y := range size.Y {
		if err := g.cells.read(row, int64(window.Min.Y+nearest(y, size.Y, window.Dy()))*int64(g.Size.X)+int64(window.Min.X)); err != nil {
			return nil, err
		}
		for x := range size.X {
			v := row[nearest(x, size.X, len(row))]
			if v == g.NoData {
				v = float32(math.NaN())
			}
			values = append(values, v)
		}
	}
	return values, nil
}

// Close frees the cells. It may be called again.
func (g *Grid) Close() { g.cells.close() }
