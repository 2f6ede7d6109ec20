package assets

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"example.com/farplane/internal/table"
)

type csvTrackReader struct {
	*trackBuilder
	*csvHeader
	layouts []logLayout

	cells       []string // of the row in hand
	decimal     byte     // the decimal mark of the coordinates; 0 until one shows it
	belowHeader bool     // no point has come since the last header
	segmentIDs  map[string]int32
	segmentsMet int32
	timeChosen  bool
	ending      rowEnding
}

// rowEnding is how the rows that held points have ended, to tell one that is cut off.
type rowEnding struct {
	cells, bytes int // in the last such row, and in its last cell
	decimals     int // in that cell
	alike        int // how many rows in a row had that many decimals
}

func readTrackCSV(text []byte, b *trackBuilder) error {
	line := 0
	for row := range bytes.Lines(text) {
		if line++; len(row) > maxCSVLineBytes {
			return b.errorf(line, "a line may have at most 1 MiB; put each point on a line of its own")
		}
	}
	r := csvTrackReader{trackBuilder: b, layouts: logLayouts(), segmentIDs: map[string]int32{}}
	header, err := findCSVHeader(text, b, r.layouts)
	if err == nil {
		header.above = string(text[:header.end])
		err = r.useHeader(header)
	}
	if err == nil {
		err = r.rows(text)
	}
	if err == nil && len(b.fixes) == 0 {
		err = cmp.Or(b.refusal(), b.errorf(header.line, "no points follow the header; add a row for each"))
	}
	return err
}

func (r *csvTrackReader) useHeader(h *csvHeader) error {
	r.csvHeader, r.belowHeader, r.timeChosen, r.ending = h, true, false, rowEnding{}
	return h.assign(r.trackBuilder)
}

// rows reads all below the header. A quote that is never closed costs its line alone: reading starts again after it.
func (r *csvTrackReader) rows(text []byte) error {
	base, baseLine, reread := r.end, r.line, 0
	reader := newCSVReader(text[base:], r.delimiter)
	for {
		start := base + int(reader.InputOffset())
		cells, err := reader.Read()
		end := base + int(reader.InputOffset())
		var line int
		switch broken, _ := errors.AsType[*csv.ParseError](err); {
		case errors.Is(err, io.EOF):
			return nil
		case err == nil:
			line, _ = reader.FieldPos(0)
		case broken == nil:
			return r.errorf(baseLine, "%w", err)
		case errors.Is(err, csv.ErrBareQuote) && broken.Line == broken.StartLine:
			line, cells = broken.StartLine, splitCSVLine(text[start:end], r.delimiter)
		default:
			start = len(text) - len(bytes.TrimLeft(text[start:], "\r\n"))
			first, _, _ := bytes.Cut(text[start:], []byte{'\n'})
			base, baseLine = min(start+len(first)+1, len(text)), baseLine+broken.StartLine
			r.badRecords.Add(baseLine, errors.New("a quoted cell is not closed; close the quote, and double any quote inside it"))
			if reread += end - start; reread > 8*len(text)+maxCSVLineBytes {
				return r.errorf(r.badRecords.Line, "%w", r.badRecords.Cause)
			}
			reader = newCSVReader(text[base:], r.delimiter)
			continue
		}
		r.cells = cells
		if err := r.row(baseLine+line, text[end-1] != '\n'); err != nil {
			return err
		}
		r.reach(int64(end))
	}
}

func (r *csvTrackReader) cell(role csvRole) string { return r.cellAt(r.columns[role]) }

func (r *csvTrackReader) cellAt(i int) string {
	if i >= 0 && i < len(r.cells) {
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
	return cell[0] == '#' && !errorValue || cell[0] == '%'
}

// row takes one row, which is unended if no line break follows it.
func (r *csvTrackReader) row(line int, unended bool) error {
	filled := slices.IndexFunc(r.cells, filledCSVCell)
	if filled < 0 {
		return nil
	}
	first := strings.TrimSpace(r.cells[filled])
	if r.layout.record != "" && !strings.EqualFold(first, r.layout.record) {
		return nil
	}
	if csvSummary(first) {
		r.warn(line, "the row that starts with %s is taken as a summary, and left out", first)
		return nil
	}
	r.joinWideCells()
	g, err := r.position(line)
	if err != nil {
		return r.notAPoint(line, first, err)
	}
	if err := r.checkShape(line, unended); err != nil {
		r.badRecords.Add(line, err)
		return nil
	}
	if status := strings.TrimSuffix(r.cell(csvStatus), ".0"); status != "" && slices.Contains(strings.Fields(r.layout.noFix), status) {
		r.noFixes.Add(line, nil)
		return nil
	}
	if !r.accept(line, g.Lat, g.Lon) {
		return nil
	}
	height := r.height(line, r.cell(csvHeight), r.metres, r.decimal)
	if !math.IsNaN(height) {
		datum := r.stated
		if r.projected {
			height, datum = r.projectedHeight(height, g)
		}
		if err := r.state(line, datum); err != nil {
			return err
		}
	}
	g.Height, r.belowHeader = height, false
	if id := r.cell(csvSegment); id != "" {
		if r.segmentIDs[id] == 0 {
			r.segmentsMet++
			r.segmentIDs[strings.Clone(id)] = r.segmentsMet
		}
		r.segment = r.segmentIDs[id]
	}
	return r.add(line, g, r.time(line), r.craft.number(r.cell(csvCraft)))
}

// joinWideCells puts together the values that the delimiter has split. The time may be whole already.
func (r *csvTrackReader) joinWideCells() {
	for r.widths != nil && len(r.cells) > len(r.names) && !filledCSVCell(r.cells[len(r.cells)-1]) {
		r.cells = r.cells[:len(r.cells)-1]
	}
	extra, times := 0, 0
	for i, width := range r.widths {
		if extra += width - 1; r.roles[i] == csvTime {
			times += width - 1
		}
	}
	splitTime := len(r.cells) == len(r.names)+extra
	if extra == 0 || !splitTime && len(r.cells) != len(r.names)+extra-times {
		return
	}
	next := 0
	for i, width := range r.widths {
		if r.roles[i] == csvTime && !splitTime {
			width = 1
		}
		r.cells[i], next = strings.Join(r.cells[next:next+width], " "), next+width
	}
	r.cells = r.cells[:len(r.names)]
}

// notAPoint takes a row with no position: units, another header, a comment, a note, or a record that is left out.
func (r *csvTrackReader) notAPoint(line int, first string, cause error) error {
	lat, lon := r.cell(csvLat), r.cell(csvLon)
	last := max(r.columns[csvLat], r.columns[csvLon], r.columns[csvPair])
	if r.columns[csvPair] >= 0 {
		lat = r.cell(csvPair)
	}
	if r.belowHeader {
		if units, err := r.takeUnits(r.trackBuilder, line, r.cell); units {
			return err
		}
	}
	if r.namesPosition() {
		return r.anotherHeader(line)
	}
	// A note has words in its first cell, and nothing where a coordinate belongs.
	note := !strings.ContainsAny(first[:1], "0123456789+-.") && (lat == first && lon == "" || lon == first && lat == "")
	switch {
	case csvComment(first) && (first == lat || first == lon || first[0] == '%' || !strings.ContainsAny(lat+lon, "0123456789")):
	case note, blankTrackValue(lat) && blankTrackValue(lon), errors.Is(cause, errNoPosition):
		r.noFixes.Add(line, nil)
	case len(r.cells) <= last:
		r.badRecords.Add(line, errors.New("the row ends before its coordinates do, as if cut off; complete it or take it out"))
	default:
		r.badRecords.Add(line, cause)
	}
	return nil
}

// namesPosition reports whether the row in hand is a header.
func (r *csvTrackReader) namesPosition() bool {
	if i := r.columns[csvPair]; i >= 0 {
		return r.cellAt(i) == r.names[i].Name
	}
	mentions := func(cell string) bool {
		return len(cell) <= 100 && strings.Contains(strings.ToLower(cell), "lat")
	}
	return (r.cell(csvLat) == r.names[r.columns[csvLat]].Name || slices.ContainsFunc(r.cells, mentions)) && r.headerInHand().located()
}

func (r *csvTrackReader) headerInHand() *csvHeader {
	cells := slices.Clone(r.cells)
	if cells[0] = strings.TrimLeft(cells[0], "#% "); cells[0] == "" && r.delimiter == ' ' {
		cells = cells[1:]
	}
	return newCSVHeader(cells, r.layouts)
}

// anotherHeader takes a second row of names below the first, or the header of a log that was appended.
func (r *csvTrackReader) anotherHeader(line int) error {
	h := r.headerInHand()
	h.line, h.delimiter, h.above = line, r.delimiter, r.above
	paired := r.columns[csvPair] >= 0
	if r.belowHeader && (paired || slices.Index(h.roles, csvLat) == r.columns[csvLat] && slices.Index(h.roles, csvLon) == r.columns[csvLon]) {
		second := table.ParseColumn(r.cell(csvHeight))
		r.metres, r.stated = cmp.Or(second.Metres, r.metres), cmp.Or(second.Heights(), r.stated)
		return nil
	}
	if len(r.fixes) > 0 {
		r.segmentsMet++
		r.segment, r.segmentIDs = r.segmentsMet, map[string]int32{}
		r.warn(line, "the header is repeated, which starts a new segment")
	}
	if r.belowHeader = true; slices.EqualFunc(h.names, r.names, func(a, b table.Column) bool { return a.Name == b.Name }) || paired && !h.located() {
		return nil
	}
	return r.useHeader(h)
}

// checkShape refuses a row whose cells do not line up with the header, or in which the file stops.
func (r *csvTrackReader) checkShape(line int, unended bool) error {
	if len(r.cells) > len(r.names) && slices.ContainsFunc(r.cells[len(r.names):], filledCSVCell) {
		return fmt.Errorf("the row has %d cells and the header names %d, so which is which is not known; "+
			"name every column, and quote any cell that holds the delimiter, such as a number with a decimal comma", len(r.cells), len(r.names))
	}
	if r.delimiter == ' ' && len(r.cells) < len(r.names) {
		return errors.New("the row has fewer cells than the header, and spaces do not show which is missing; part the cells with commas")
	}
	const enoughAlike = 3
	last, above := len(r.cells)-1, r.ending
	r.ending = rowEnding{cells: len(r.cells), bytes: len(r.cells[last]), alike: 1}
	if mark := strings.LastIndexAny(r.cells[last], ".,"); mark >= 0 {
		r.ending.decimals = r.ending.bytes - mark - 1
	}
	if r.ending.decimals == above.decimals {
		r.ending.alike += above.alike
	}
	placed := slices.Contains(r.columns[csvLat:csvTime], last)
	switch {
	case !unended:
	case len(r.cells) < min(above.cells, len(r.names)), placed && above.alike >= enoughAlike && r.ending.decimals < above.decimals:
		return errors.New("the file is cut off in this row; if it is not, end the line")
	case placed && r.ending.bytes < above.bytes:
		r.warn(line, "the file ends in %s, which is shorter than the cell above and may be cut off", r.cells[last])
	}
	return nil
}
