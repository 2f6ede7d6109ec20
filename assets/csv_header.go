package assets

import (
	"bytes"
	"encoding/csv"
	"slices"
	"strings"
	"unicode"

	"example.com/farplane/assets/internal/input"
)

const (
	maxCSVTitleLines = 1000
	maxCSVLineBytes  = 1 << 20
)

// csvHeader is the row that names the columns.
type csvHeader struct {
	line, end           int // its number, and the offset of the line after it
	delimiter           rune
	names               []string
	columns             [csvRoles]int // -1 for one that is missing
	unit                float64       // of heights, in metres
	southward, westward bool          // the column's name says that it counts that way
}

func newCSVReader(text []byte, delimiter rune) *csv.Reader {
	r := csv.NewReader(bytes.NewReader(text))
	r.Comma, r.FieldsPerRecord, r.TrimLeadingSpace, r.ReuseRecord = delimiter, -1, delimiter != '\t', true
	return r
}

// splitCSVLine takes stray quotes, such as a mark for seconds, as text.
func splitCSVLine(line []byte, delimiter rune) []string {
	r := newCSVReader(line, delimiter)
	r.LazyQuotes = true
	cells, _ := r.Read() // with lazy quotes only an empty line fails, and it has no cells
	return cells
}

// findCSVHeader returns the first line that names a latitude and a longitude.
// Spaces are tried as the delimiter last, since a title is parted by them too.
func findCSVHeader(text []byte, b *trackBuilder) (*csvHeader, error) {
	for _, delimiters := range []string{",;\t|", " "} {
		line, end := 0, 0
		for row := range bytes.Lines(text) {
			if line, end = line+1, end+len(row); line > maxCSVTitleLines+1 || end > 2*maxCSVLineBytes {
				break
			}
			for _, record := range [][]byte{wrappedCSVRecord(text[end-len(row):], len(row)), row} {
				lines := bytes.Count(bytes.TrimSuffix(record, []byte{'\n'}), []byte{'\n'})
				for _, delimiter := range delimiters {
					names := splitCSVLine(bytes.TrimLeft(record, "#% "), delimiter) // the header may be written as a comment
					h := &csvHeader{line: line + lines, end: end - len(row) + len(record), delimiter: delimiter, names: names}
					if h.has(csvLat) && h.has(csvLon) {
						return h, h.assign(b)
					}
				}
			}
		}
	}
	first := bytes.TrimLeftFunc(text, unicode.IsSpace)
	line := 1 + bytes.Count(text[:len(text)-len(first)], []byte{'\n'})
	first, _, _ = bytes.Cut(first, []byte{'\n'})
	return nil, b.errorf(line, "no row names a latitude and a longitude column, and bare numbers or x and y do not say which is which; "+
		"the file starts with %s, and needs a header such as lat,lon,height,time", input.Quote(string(bytes.TrimSpace(first))))
}

// wrappedCSVRecord returns the record that starts text if its first line, of the given
// length, ends inside quotes, as where a spreadsheet's cell holds a line break. Otherwise it returns nil.
func wrappedCSVRecord(text []byte, firstLine int) []byte {
	quotes, end := 0, 0
	for row := range bytes.Lines(text[:min(len(text), 4096)]) {
		quotes, end = quotes+bytes.Count(row, []byte{'"'}), end+len(row)
		if quotes%2 == 0 {
			if end > firstLine && row[len(row)-1] == '\n' {
				return text[:end]
			}
			break
		}
	}
	return nil
}

func (h *csvHeader) has(want csvRole) bool {
	return slices.ContainsFunc(h.names, func(name string) bool {
		role, _, _ := csvColumn(name)
		return role == want
	})
}

// assign gives each role its column.
func (h *csvHeader) assign(b *trackBuilder) error {
	for role := range h.columns {
		h.columns[role] = -1
	}
	for len(h.names) > 0 && strings.TrimSpace(h.names[len(h.names)-1]) == "" {
		h.names = h.names[:len(h.names)-1]
	}
	for i, name := range h.names {
		role, unit, unknown := csvColumn(name)
		switch first := h.columns[role]; {
		case role == csvOther:
		case first >= 0 && role <= csvLon:
			return b.errorf(h.line, "the columns %s and %s name the same coordinate; rename or remove one", input.Quote(h.names[first]), input.Quote(name))
		case first >= 0:
			b.warn(h.line, "the column %s is used, and %s is not; to use that one, rename the first", h.names[first], name)
		case role <= csvHeight && unknown != "", role <= csvLon && unit != 1:
			return unknownCSVUnit(b, h.line, name)
		default:
			h.columns[role] = i
			h.label(role, name, unit)
		}
	}
	return nil
}

// label takes a column's unit and direction from its name.
func (h *csvHeader) label(role csvRole, name string, unit float64) {
	names := func(direction string) bool { // "(-W)" only says what the sign means
		return !strings.Contains(name, "(-") && slices.ContainsFunc(csvWords(name), func(word string) bool { return word == direction || word == direction[:1] })
	}
	switch role {
	case csvLat:
		h.southward = names("south") && !names("north")
	case csvLon:
		h.westward = names("west") && !names("east")
	case csvHeight:
		h.unit = unit
	}
}

// takeUnits reports whether a row gives the units of the columns, as some loggers
// and servers write below the header. Each then counts as part of its column's name.
func (h *csvHeader) takeUnits(b *trackBuilder, line int, cell func(csvRole) string) (bool, error) {
	for _, role := range [...]csvRole{csvLat, csvLon} {
		if text := strings.ToLower(cell(role)); strings.ContainsAny(text, "0123456789") || !strings.Contains(text, "deg") && !strings.Contains(text, "°") {
			return false, nil
		}
	}
	for _, role := range [...]csvRole{csvLat, csvLon, csvHeight} {
		if text := cell(role); !blankTrackValue(text) {
			name := h.names[h.columns[role]] + " (" + text + ")"
			_, unit, unknown := csvColumn(name)
			if unknown != "" || unit == 0 {
				return true, unknownCSVUnit(b, line, name)
			}
			h.label(role, name, unit)
		}
	}
	return true, nil
}

func unknownCSVUnit(b *trackBuilder, line int, name string) error {
	return b.errorf(line, "the unit of the column %s is not known; use degrees, and m, ft or km for heights", input.Quote(name))
}
