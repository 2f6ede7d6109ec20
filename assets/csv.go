package assets

import (
	"cmp"
	"errors"
	"io"
	"math"
	"slices"
	"strings"

	"example.com/farplane/assets/internal/input"
	"example.com/farplane/internal/table"
	"example.com/farplane/internal/textfile"
)

// csvTrackReader turns the rows of a table into fixes.
type csvTrackReader struct {
	*trackBuilder
	*csvHeader
	rows    *table.Reader
	layouts []logLayout

	decimal     byte // the decimal mark of the coordinates; 0 until one shows it
	belowHeader bool // no point has come since the last header
	segmentIDs  map[string]int32
	segmentsMet int32
	timeChosen  bool
}

func newCSVTrackReader(file *io.SectionReader, b *trackBuilder) *csvTrackReader {
	return &csvTrackReader{trackBuilder: b, rows: table.NewReader(rewound(file), &b.notes), layouts: logLayouts(), segmentIDs: map[string]int32{}}
}

func readTrackCSV(file *io.SectionReader, b *trackBuilder) error {
	if b.opts.Rule != nil { // a save of version 1
		text, err := io.ReadAll(textfile.NewReader(rewound(file)))
		if err != nil {
			return err
		}
		file = inMemory(input.AsVersion1(text))
	}
	if err := b.countTablePoints(file); err != nil {
		return err
	}
	r := newCSVTrackReader(file, b)
	header, err := r.findHeader()
	if err == nil && header.projected {
		err = b.findProjection(header)
	}
	if err == nil {
		err = r.useHeader(header)
	}
	for err == nil && r.rows.Next() {
		err = cmp.Or(r.row(r.rows.Line), r.reach(r.rows.Offset(), file.Size()))
	}
	switch {
	case err != nil:
		return err
	case r.rows.Err() != nil:
		return b.errorf(r.rows.Line, "%w", r.rows.Err())
	case len(b.fixes) == 0:
		return cmp.Or(b.refusal(), b.errorf(header.Line, "no points follow the header; add a row for each"))
	}
	return nil
}

func (r *csvTrackReader) useHeader(h *csvHeader) error {
	r.csvHeader, r.belowHeader, r.timeChosen = h, true, false
	return h.assign(r.trackBuilder)
}

func (r *csvTrackReader) cell(role csvRole) string { return r.rows.Cell(r.columns[role]) }

func (r *csvTrackReader) row(line int) error {
	if !r.layout.holdsPoint(r.rows.First()) {
		return nil
	}
	r.joinWideCells()
	if r.projected && r.isProjectedTotal() {
		return nil
	}
	g, err := r.position(line)
	if err == nil || r.rows.Unclosed() {
		err = r.checkShape()
	}
	if err != nil {
		return r.notAPoint(line, err)
	}
	if status := strings.TrimSuffix(r.cell(csvStatus), ".0"); status != "" && slices.Contains(strings.Fields(r.layout.noFix), status) {
		r.noFixes.Add(line, nil)
		return nil
	}
	if !r.projected && r.rows.IsTotal(g.Lon, g.Lat) || !r.accept(line, g.Lat, g.Lon) {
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

// checkShape refuses a row whose cells do not line up with the header, or in whose position the file stops.
func (r *csvTrackReader) checkShape() error {
	if err := r.rows.Check(); err != nil || !slices.Contains(r.columns[csvLat:csvTime], len(r.rows.Cells)-1) {
		return err
	}
	switch r.rows.Ending() {
	case table.FewerDecimals:
		return table.ErrCutOff
	case table.Shorter:
		r.rows.WarnOfEnding()
	case table.Whole:
	}
	return nil
}

// joinWideCells puts together the values that the separator has split. The time may be whole already.
func (r *csvTrackReader) joinWideCells() {
	cells := r.rows.Cells
	for r.widths != nil && len(cells) > len(r.Columns) && cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	extra, times := 0, 0
	for i, width := range r.widths {
		if extra += width - 1; r.roles[i] == csvTime {
			times += width - 1
		}
	}
	splitTime := len(cells) == len(r.Columns)+extra
	if extra == 0 || !splitTime && len(cells) != len(r.Columns)+extra-times {
		return
	}
	next := 0
	for i, width := range r.widths {
		if r.roles[i] == csvTime && !splitTime {
			width = 1
		}
		cells[i], next = strings.Join(cells[next:next+width], " "), next+width
	}
	r.rows.Cells = cells[:len(r.Columns)]
}

// notAPoint takes any other row: units, another header, a comment, a note, or a record that is left out.
func (r *csvTrackReader) notAPoint(line int, cause error) error {
	first, lat, lon := r.rows.First(), r.cell(csvLat), r.cell(csvLon)
	place := r.columns[csvLat : csvLon+1]
	if r.columns[csvPair] >= 0 {
		lat, place = r.cell(csvPair), r.columns[csvPair:csvPair+1]
	}
	if h := r.headerInHand(); h != nil {
		return r.anotherHeader(h)
	}
	if r.belowHeader {
		if units := r.rows.WithUnits(r.columns[csvLat:csvTime]...); units != nil {
			return r.labelAll(r.trackBuilder, line, units)
		}
	}
	// A note has words in its first cell, and nothing where a coordinate belongs.
	note := !strings.ContainsAny(first[:1], "0123456789+-.") && (lat == first && lon == "" || lon == first && lat == "")
	switch {
	case r.rows.IsComment(place...):
	case note, blankTrackValue(lat) && blankTrackValue(lon), errors.Is(cause, errNoPosition):
		r.noFixes.Add(line, nil)
	case len(r.rows.Cells) <= slices.Max(place):
		r.badRecords.Add(line, errors.New("the row ends before its coordinates do, as if cut off; complete it or take it out"))
	default:
		r.badRecords.Add(line, cause)
	}
	return nil
}

// headerInHand returns the row in hand as a header, or nil if it is not one.
func (r *csvTrackReader) headerInHand() *csvHeader {
	column := max(r.columns[csvPair], r.columns[csvLat])
	repeats := strings.TrimLeft(r.rows.Cell(column), "#%/ ") == r.Columns[column].Name
	mentions := func(cell string) bool { return strings.Contains(strings.ToLower(cell), "lat") }
	if !repeats && !r.projected && !slices.ContainsFunc(r.rows.Cells, mentions) { // a quick way past records with no fix
		return nil
	}
	h := newCSVHeader(r.rows.AsHeader(), r.layouts)
	if r.projected && h.takeAsProjected() || !r.projected && (h.located() || repeats && r.columns[csvPair] >= 0) {
		return h
	}
	return nil
}

// anotherHeader takes a second row of names below the first, or the header of a log that was appended.
func (r *csvTrackReader) anotherHeader(h *csvHeader) error {
	paired := r.columns[csvPair] >= 0
	if r.belowHeader && (paired || slices.Index(h.roles, csvLat) == r.columns[csvLat] && slices.Index(h.roles, csvLon) == r.columns[csvLon]) {
		second := table.ParseColumn(r.cell(csvHeight))
		r.metres, r.stated = cmp.Or(second.Metres, r.metres), cmp.Or(second.Heights(), r.stated)
		r.heightHasUnit = r.heightHasUnit || second.Metres != 0
		return nil
	}
	if len(r.fixes) > 0 {
		r.segmentsMet++
		r.segment, r.segmentIDs = r.segmentsMet, map[string]int32{}
		r.warn(h.Line, "the header is repeated, which starts a new segment")
	}
	if r.belowHeader = true; slices.EqualFunc(h.Columns, r.Columns, func(a, b table.Column) bool { return a.Name == b.Name }) {
		return nil
	}
	r.rows.Continue(h.Header, h.numeric()...)
	return r.useHeader(h)
}
