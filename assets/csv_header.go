package assets

import (
	"cmp"
	"slices"
	"strings"

	"example.com/farplane/internal/textfile"
)

// csvHeader is the row that names the columns.
type csvHeader struct {
	line, end int // its number, and the offset of the line after it
	delimiter rune
	names     []string
	roles     []csvRole // one for each name
	layout    logLayout
	projected bool // the coordinates are an easting and a northing

	// What assign works out.
	columns             [csvRoles]int // -1 for one that is missing
	times               []int         // the columns that may give the time, the best first
	clocks              []clockFormat // one for each of those
	metres              float64       // in a unit of height
	degrees             [2]float64    // in a unit of latitude, and of longitude
	southward, westward bool          // the column's name says that it counts that way
	heightHasUnit       bool
	lonFirst            bool  // in a cell with both
	widths              []int // how many cells each column takes, if its values have spaces in them; or nil
}

// newCSVHeader reads any row as a header. It keeps no reference to the slice.
func newCSVHeader(cells []string, layouts []logLayout) *csvHeader {
	for len(cells) > 0 && strings.TrimSpace(cells[len(cells)-1]) == "" {
		cells = cells[:len(cells)-1]
	}
	h, keys := &csvHeader{names: slices.Clone(cells)}, csvKeys(cells)
	for i := range layouts {
		if names := layouts[i].columnNames(h.names, keys); names != nil {
			h.names, h.layout = names, layouts[i]
			break
		}
	}
	h.roles = make([]csvRole, len(h.names))
	for i, name := range h.names {
		h.names[i], h.roles[i] = strings.TrimSpace(name), parseCSVColumn(name).role
	}
	if h.layout.columns != nil {
		h.layout.overrule(h.roles, h.names)
	}
	return h
}

func (h *csvHeader) has(role csvRole) bool { return slices.Contains(h.roles, role) }

// located reports whether the names alone show where the positions are.
func (h *csvHeader) located() bool {
	return h.has(csvLat) && h.has(csvLon) || h.layout.columns[csvPair] != ""
}

// assign gives each role its column.
func (h *csvHeader) assign(b *trackBuilder) error {
	for role := range h.columns {
		h.columns[role] = -1
	}
	h.metres, h.degrees = cmp.Or(h.layout.metres, 1), [2]float64{cmp.Or(h.layout.degrees, 1), cmp.Or(h.layout.degrees, 1)}
	apart := h.has(csvLat) && h.has(csvLon)
	for i, role := range h.roles {
		switch first, name := h.columns[role], h.names[i]; {
		case role == csvOther, role == csvPair && apart, role <= csvLon && !apart:
		case role == csvTime:
			h.times = append(h.times, i)
		case first < 0:
			if h.columns[role] = i; role <= csvHeight {
				if err := h.label(b, h.line, role, name); err != nil {
					return err
				}
			}
		case role <= csvLon:
			return b.errorf(h.line, "the columns %s and %s name the same coordinate; rename or remove one", textfile.Quote(h.names[first]), textfile.Quote(name))
		case role == csvHeight:
			b.warn(h.line, "the column %s is used, and %s is not; to use that one, rename the first", h.names[first], name)
		case role == csvCraft && craftRank(name) < craftRank(h.names[first]), role == csvDate && namesUTC(name):
			h.columns[role] = i
		}
	}
	if i := h.columns[csvHeight]; i >= 0 && h.layout.metres == foot && parseCSVColumn(h.names[i]).metres == 0 {
		b.warn(h.line, "the column %s is read as feet, as "+h.layout.logger+" writes it", h.names[i])
	}
	h.rankTimes()
	h.findWidths()
	if i := h.columns[csvCraft]; i >= 0 {
		b.craft.column, b.craft.line, b.craft.doubtful = h.names[i], h.line, craftRank(h.names[i]) >= craftRank("icao")
	}
	return nil
}

func craftRank(name string) int { return slices.Index(craftColumns(), csvKey(name)) }
func namesUTC(name string) bool { return csvNameHas(name, "utc", "gmt") }

// rankTimes puts UTC first, unless the dates have a column of their own and are local.
func (h *csvHeader) rankTimes() {
	date := h.columns[csvDate]
	wantUTC := date < 0 || namesUTC(h.names[date])
	rank := func(column int) int {
		if namesUTC(h.names[column]) == wantUTC {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(h.times, func(a, b int) int { return rank(a) - rank(b) })
	for _, column := range h.times {
		h.clocks = append(h.clocks, h.layout.clock.forColumn(h.names[column]))
	}
}

// findWidths allows for a date and a time under one name, and for degrees, minutes and seconds under one.
func (h *csvHeader) findWidths() {
	if h.delimiter != ' ' && !h.layout.clock.weeks || h.columns[csvDate] >= 0 {
		return
	}
	h.widths = make([]int, len(h.names))
	for i, role := range h.roles {
		switch h.widths[i] = 1; {
		case role == csvTime:
			h.widths[i] = 2
		case (role == csvLat || role == csvLon) && strings.Contains(h.names[i], `d'`):
			h.widths[i] = 3
		}
	}
}

// label takes a column's unit and direction from its name.
func (h *csvHeader) label(b *trackBuilder, line int, role csvRole, name string) error {
	if h.projected && role != csvHeight {
		return nil // the coordinate system gives the unit
	}
	column := parseCSVColumn(name)
	if role != csvPair && (column.unknown != "" || role != csvHeight && column.metres != 0) {
		return b.errorf(line, "the unit of the column %s is not known; use degrees, and m, ft or km for heights", textfile.Quote(name))
	}
	names := func(direction string) bool { // "(-W)" only says what the sign means
		return !strings.Contains(name, "(-") && csvNameHas(name, direction, direction[:1])
	}
	switch role {
	case csvLat:
		h.southward, h.degrees[0] = names("south") && !names("north"), cmp.Or(column.degrees, h.degrees[0])
	case csvLon:
		h.westward, h.degrees[1] = names("west") && !names("east"), cmp.Or(column.degrees, h.degrees[1])
	case csvPair:
		lower := strings.ToLower(name)
		lat := strings.Index(lower, "lat")
		h.lonFirst = lat >= 0 && (strings.Contains(lower[:lat], "lon") || strings.Contains(lower[:lat], "lng"))
	default:
		h.metres, h.heightHasUnit = cmp.Or(column.metres, h.metres), column.metres != 0
	}
	return nil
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
			if err := h.label(b, line, role, h.names[h.columns[role]]+" ("+text+")"); err != nil {
				return true, err
			}
		}
	}
	return true, nil
}
