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

// csvRole is what a column holds.
type csvRole uint8

const (
	csvOther csvRole = iota
	csvLat
	csvLon
	csvHeight
	csvTime
	csvDate
	csvSegment
	csvNorthSouth
	csvEastWest
	csvRoles
)

func csvRoleNamed(name string) csvRole {
	switch name {
	case "lat", "latitude", "breite", "breitengrad", "latitud":
		return csvLat
	case "lon", "lng", "long", "longitude", "längengrad", "longitud":
		return csvLon
	case "alt", "altitude", "ele", "elev", "elevation", "height", "hae", "h", "z", "höhe", "altitud":
		return csvHeight
	case "time", "timestamp", "datetime", "utc", "epoch", "unixtime", "zeit":
		return csvTime
	case "date", "datum":
		return csvDate
	case "segment", "seg", "segmentid", "trkseg", "tracksegid":
		return csvSegment
	case "ns":
		return csvNorthSouth
	case "ew":
		return csvEastWest
	}
	return csvOther
}

// csvWords splits a column's name at punctuation and at camelCase, in lower case.
func csvWords(name string) []string {
	var spaced []rune
	previous := ' '
	for _, r := range name {
		if unicode.IsUpper(r) && unicode.IsLower(previous) {
			spaced = append(spaced, ' ')
		}
		spaced, previous = append(spaced, unicode.ToLower(r)), r
	}
	return strings.FieldsFunc(string(spaced), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// csvQualifier reports whether a word may stand beside a column's name and change nothing.
func csvQualifier(word string) bool {
	return slices.Contains(strings.Fields("gps gnss geo geodetic position pos location wgs84 wgs 84 decimal deg degree degrees dd dms "+
		"msl amsl asl above sea level ellipsoid ellipsoidal enhanced utc gmt iso iso8601 unix s ms n e w in"), word)
}

// csvColumn reads a name such as "GPS Altitude (ft)". It returns the unit, if
// there is one, and what it does not know of the part in brackets.
func csvColumn(name string) (role csvRole, unit float64, unknown string) {
	if len(name) > 100 {
		return csvOther, 0, ""
	}
	var brackets []string
	if i := strings.IndexAny(name, "(["); i > 0 {
		name, brackets = name[:i], csvWords(name[i:])
	}
	words, core := csvWords(name), ""
	unit = 1
	for i, word := range append(slices.Clip(words), brackets...) {
		switch metres := trackHeightUnit(word); {
		case metres != 0:
			unit = metres
		case csvQualifier(word):
		case i < len(words):
			core += word
		default:
			unknown = word
		}
	}
	if role = csvRoleNamed(strings.Join(words, "")); role == csvOther {
		role = csvRoleNamed(strings.TrimPrefix(core, "gps"))
	}
	return role, unit, unknown
}

// csvHeader is the row that names the columns.
type csvHeader struct {
	line, end int // its number, and the offset of the line after it
	delimiter rune
	names     []string
	columns   [csvRoles]int // -1 for one that is missing
	unit      float64       // of heights, in metres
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
			row = bytes.TrimLeft(row, "#% ") // the header may be written as a comment
			for _, delimiter := range delimiters {
				h := &csvHeader{line: line, end: end, delimiter: delimiter, names: splitCSVLine(row, delimiter)}
				if h.has(csvLat) && h.has(csvLon) {
					return h, h.assign(b)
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
			return b.errorf(h.line, "the unit of the column %s is not known; use degrees, and m, ft or km for heights", input.Quote(name))
		default:
			h.columns[role] = i
			if role == csvHeight {
				h.unit = unit
			}
		}
	}
	return nil
}
