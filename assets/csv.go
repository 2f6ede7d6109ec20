package assets

import (
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"math"
	"slices"
	"strings"

	"example.com/farplane/hp/wgs84"
)

type csvTrackReader struct {
	*trackBuilder
	*csvHeader
	cells   []string // of the row in hand
	decimal byte     // the decimal mark of the coordinates; 0 until one shows it
	segment string
	// How the last row that held a point looked, to tell one that is cut off.
	lastCells, lastCellBytes int
}

func readTrackCSV(text []byte, b *trackBuilder) error {
	line := 0
	for row := range bytes.Lines(text) {
		if line++; len(row) > maxCSVLineBytes {
			return b.errorf(line, "a line may have at most 1 MiB; put each point on a line of its own")
		}
	}
	header, err := findCSVHeader(text, b)
	if err != nil {
		return err
	}
	r := csvTrackReader{trackBuilder: b, csvHeader: header}
	if err := r.rows(text[header.end:]); err != nil {
		return err
	}
	if len(b.fixes) == 0 {
		return b.errorf(header.line, "no points follow the header; add a row for each")
	}
	return nil
}

func (r *csvTrackReader) rows(body []byte) error {
	reader := newCSVReader(body, r.delimiter)
	for {
		start := reader.InputOffset()
		cells, err := reader.Read()
		end := reader.InputOffset()
		var line int
		var broken *csv.ParseError
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case err == nil:
			line, _ = reader.FieldPos(0)
		case !errors.As(err, &broken):
			return r.errorf(r.line, "%w", err)
		case errors.Is(err, csv.ErrBareQuote):
			line, cells = broken.StartLine, splitCSVLine(body[start:end], r.delimiter)
		default:
			return r.errorf(r.line+broken.StartLine, "a quoted cell is not closed, or the file is cut off; close the quote, and double any quote inside it")
		}
		r.cells = cells
		if err := r.row(r.line+line, int64(r.end)+end, body[end-1] != '\n'); err != nil {
			return err
		}
	}
}

func (r *csvTrackReader) cell(role csvRole) string {
	if i := r.columns[role]; i >= 0 && i < len(r.cells) {
		return strings.TrimSpace(r.cells[i])
	}
	return ""
}

func filledCSVCell(cell string) bool { return strings.TrimSpace(cell) != "" }

// csvSummary knows the labels of rows that a spreadsheet adds up, whose numbers may pass for a place.
func csvSummary(label string) bool {
	return slices.ContainsFunc([]string{"total", "totals", "subtotal", "grand total", "sum", "average", "mean"}, func(known string) bool {
		return strings.EqualFold(strings.TrimSuffix(label, ":"), known)
	})
}

// csvComment tells a comment from a spreadsheet's error value, such as #DIV/0! or #N/A.
func csvComment(cell string) bool {
	errorValue := cell == "#N/A" || !strings.Contains(cell, " ") && strings.ContainsAny(cell[len(cell)-1:], "!?")
	return cell[0] == '#' && !errorValue
}

// row takes one row, which is unended if no line break follows it.
func (r *csvTrackReader) row(line int, offset int64, unended bool) error {
	filled := slices.IndexFunc(r.cells, filledCSVCell)
	if filled < 0 {
		return nil
	}
	first := strings.TrimSpace(r.cells[filled])
	if csvSummary(first) {
		r.warn(line, "the row that starts with %s is taken as a summary, and left out", first)
		return nil
	}
	g, err := r.position(line)
	if err != nil {
		return r.notAPoint(line, first, err)
	}
	if len(r.cells) > len(r.names) && slices.ContainsFunc(r.cells[len(r.names):], filledCSVCell) {
		return r.errorf(line, "the row has %d cells and the header names %d, so which is which is not known; "+
			"name every column, and quote any cell that holds the delimiter, such as a number with a decimal comma", len(r.cells), len(r.names))
	}
	if r.delimiter == ' ' && len(r.cells) < len(r.names) {
		return r.errorf(line, "the row has fewer cells than the header, and spaces do not show which is missing; part the cells with commas")
	}
	if err := r.checkEnd(line, unended); err != nil {
		return err
	}
	height := r.cell(csvHeight)
	hasHeight := !blankTrackValue(height)
	if hasHeight {
		if g.Height, err = r.readHeight(line, height, r.unit, r.decimal); err != nil {
			return err
		}
	}
	if segment := r.cell(csvSegment); segment != "" && segment != r.segment {
		r.endSegment()
		r.segment = segment
	}
	return r.add(line, offset, g, hasHeight, r.stamp())
}

func (r *csvTrackReader) position(line int) (g wgs84.Geo, err error) {
	lat, lon := r.cell(csvLat)+r.cell(csvNorthSouth), r.cell(csvLon)+r.cell(csvEastWest)
	if g.Lat, err = parseTrackAngle("latitude", lat, "NS"); err != nil {
		return g, err
	}
	if g.Lon, err = parseTrackAngle("longitude", lon, "EW"); err != nil {
		return g, err
	}
	if r.southward && strings.Trim(lat, "NSns") == lat {
		g.Lat = r.reversed(line, csvLat, g.Lat)
	}
	if r.westward && strings.Trim(lon, "EWew") == lon {
		g.Lon = r.reversed(line, csvLon, g.Lon)
	}
	for _, text := range [...]string{lat, lon} {
		if i := strings.IndexAny(text, ".,"); i >= 0 {
			r.decimal = text[i]
		}
	}
	return g, nil
}

// reversed returns the degrees of a column that counts south or west. People write
// those both with a minus sign and without.
func (r *csvTrackReader) reversed(line int, role csvRole, degrees float64) float64 {
	if degrees < 0 {
		r.warn(line, "the minus sign of %s is taken to repeat the direction in the column's name, %s, and not to reverse it",
			r.cell(role), r.names[r.columns[role]])
	}
	return -math.Abs(degrees)
}

// notAPoint passes over the rows that are not meant as points, and refuses the rest.
func (r *csvTrackReader) notAPoint(line int, first string, cause error) error {
	if len(r.fixes) == 0 {
		if units, err := r.takeUnits(r.trackBuilder, line, r.cell); units {
			return err
		}
	}
	lat, lon := r.cell(csvLat), r.cell(csvLon)
	named := func(role csvRole) bool { return r.cell(role) == strings.TrimSpace(r.names[r.columns[role]]) }
	// A note has words in its first cell, and nothing where a coordinate belongs.
	words := !strings.ContainsAny(first[:1], "0123456789+-.") && !strings.EqualFold(first, "nan") &&
		(lat == first && lon == "" || lon == first && lat == "")
	switch {
	case csvComment(first) && (first == lat || first == lon || !strings.ContainsAny(lat+lon, "0123456789")):
	case named(csvLat) && named(csvLon):
		r.endSegment()
		r.warn(line, "the header is repeated, which starts a new segment")
	case words, blankTrackValue(lat) && blankTrackValue(lon):
		r.warn(line, "the row that starts with %s has no position and is left out", first)
	case len(r.cells) <= max(r.columns[csvLat], r.columns[csvLon]):
		return r.errorf(line, "the row ends before its coordinates do, as if cut off; complete it or take it out")
	default:
		return r.errorf(line, "%w", cause)
	}
	return nil
}

// checkEnd looks for signs that the file stops in the middle of its last row.
func (r *csvTrackReader) checkEnd(line int, unended bool) error {
	last := len(r.cells) - 1
	if unended && len(r.cells) < min(r.lastCells, len(r.names)) {
		return r.errorf(line, "the file is cut off in this row; complete it and end the line, or take it out")
	}
	if unended && len(r.cells[last]) < r.lastCellBytes && slices.Contains(r.columns[csvLat:csvTime], last) {
		r.warn(line, "the file ends in %s, which is shorter than the cell above and may be cut off", r.cells[last])
	}
	r.lastCells, r.lastCellBytes = len(r.cells), len(r.cells[last])
	return nil
}

// stamp joins a date and a time of day that have a column each.
func (r *csvTrackReader) stamp() string {
	date, clock := r.cell(csvDate), r.cell(csvTime)
	switch colon := strings.IndexByte(clock, ':'); {
	case blankTrackValue(clock) && blankTrackValue(date):
		return ""
	case blankTrackValue(clock):
		return date
	case date != "" && (colon == 1 || colon == 2):
		return date + " " + clock
	}
	return clock
}
