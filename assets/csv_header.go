package assets

import (
	"cmp"
	"slices"
	"strings"

	"example.com/farplane/assets/heights"
	"example.com/farplane/internal/table"
	"example.com/farplane/internal/textfile"
)

// csvHeader is what the header of a track's table says.
type csvHeader struct {
	*table.Header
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
	stated              heights.Reference
	mapMetres           [2]float64 // in the unit that the northing names, and the easting; or 0
	lonFirst            bool       // in a cell with both
	widths              []int      // how many cells each column takes, if its values have spaces in them; or nil
}

// newCSVHeader gives roles to the names of any row.
func newCSVHeader(row *table.Header, layouts []logLayout) *csvHeader {
	h := &csvHeader{Header: row}
	keys := csvKeys(h.Columns)
	for i := range layouts {
		if names := layouts[i].columnNames(h.Columns, keys); names != nil {
			h.Columns, h.layout = names, layouts[i]
			break
		}
	}
	h.roles = make([]csvRole, len(h.Columns))
	for i, name := range h.Columns {
		h.roles[i] = csvRoleOf(name)
	}
	if h.layout.columns != nil {
		h.layout.overrule(h.roles, h.Columns)
	}
	return h
}

func (h *csvHeader) has(role csvRole) bool { return slices.Contains(h.roles, role) }

// located reports whether the names alone show where the positions are.
func (h *csvHeader) located() bool {
	return h.has(csvLat) && h.has(csvLon) || h.layout.columns[csvPair] != ""
}

// positionColumn returns that of the latitude, or else that of both coordinates.
func (h *csvHeader) positionColumn() int {
	if h.has(csvLat) && h.has(csvLon) {
		return slices.Index(h.roles, csvLat)
	}
	return slices.Index(h.roles, csvPair)
}

// numeric returns the columns that show the table's decimal mark.
func (h *csvHeader) numeric() []int {
	return []int{slices.Index(h.roles, csvLat), slices.Index(h.roles, csvLon)}
}

// assign gives each role its column.
func (h *csvHeader) assign(b *trackBuilder) error {
	for role := range h.columns {
		h.columns[role] = -1
	}
	h.metres, h.degrees = cmp.Or(h.layout.metres, 1), [2]float64{cmp.Or(h.layout.degrees, 1), cmp.Or(h.layout.degrees, 1)}
	apart := h.has(csvLat) && h.has(csvLon)
	for i, role := range h.roles {
		switch first, name := h.columns[role], h.Columns[i]; {
		case role == csvOther, role == csvPair && apart, role <= csvLon && !apart:
		case role == csvTime:
			h.times = append(h.times, i)
		case first < 0:
			h.columns[role] = i
		case role <= csvLon:
			return b.errorf(h.Line, "the columns %s and %s name the same coordinate; rename or remove one", textfile.Quote(h.Columns[first].Name), textfile.Quote(name.Name))
		case role == csvCraft && craftRank(name) < craftRank(h.Columns[first]), role == csvDate && namesUTC(name):
			h.columns[role] = i
		}
	}
	if err := h.chooseHeight(b); err != nil {
		return err
	}
	if err := h.labelAll(b, h.Line, h.Columns); err != nil {
		return err
	}
	if i := h.columns[csvHeight]; i >= 0 && h.layout.metres == table.Foot && !h.heightHasUnit {
		b.warn(h.Line, "the column %s is read as feet, as "+h.layout.logger+" writes it", h.Columns[i].Name)
	}
	h.rankTimes()
	h.findWidths()
	if i := h.columns[csvCraft]; i >= 0 {
		b.craft.column, b.craft.line = h.Columns[i].Name, h.Line
		b.craft.doubtful = craftRank(h.Columns[i]) >= slices.Index(craftColumns(), "icao")
	}
	return nil
}

// chooseHeight takes the first column of heights, or a later one if that needs no terrain and the first does.
// It says which are passed over.
func (h *csvHeader) chooseHeight(b *trackBuilder) error {
	chosen := h.columns[csvHeight]
	for i, name := range h.Columns {
		if h.roles[i] == csvHeight && fromTerrain(h.Columns[chosen].Heights()) && !fromTerrain(name.Heights()) {
			chosen = i
		}
	}
	h.columns[csvHeight] = chosen
	for i, name := range h.Columns {
		switch {
		case chosen >= 0 && i != chosen && h.roles[i] == csvHeight:
			b.warn(h.Line, "the column %s is used, and %s is not; to use that one, rename the first", h.Columns[chosen].Name, name.Name)
		case chosen >= 0 || h.roles[i] != csvOther:
		case name.Garbled() && h.HoldsNumbers(i):
			return b.errorf(h.Line, "no column gives heights, unless %s does, whose name is %w", textfile.Quote(name.Name), textfile.ErrEncoding)
		case name.MentionsHeight():
			b.warn(h.Line, "the column %s is not known as one of heights; to use it, name it height", name.Name)
		}
	}
	return nil
}

// rankTimes puts UTC first, unless the dates have a column of their own and are local.
func (h *csvHeader) rankTimes() {
	date := h.columns[csvDate]
	wantUTC := date < 0 || namesUTC(h.Columns[date])
	rank := func(column int) int {
		if namesUTC(h.Columns[column]) == wantUTC {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(h.times, func(a, b int) int { return rank(a) - rank(b) })
	for _, column := range h.times {
		h.clocks = append(h.clocks, h.layout.clock.forColumn(h.Columns[column]))
	}
}

// findWidths allows for a date and a time under one name, and for degrees, minutes and seconds under one.
func (h *csvHeader) findWidths() {
	if h.Separator != ' ' && !h.layout.clock.weeks || h.columns[csvDate] >= 0 {
		return
	}
	h.widths = make([]int, len(h.Columns))
	for i, role := range h.roles {
		switch h.widths[i] = 1; {
		case role == csvTime:
			h.widths[i] = 2
		case (role == csvLat || role == csvLon) && strings.Contains(h.Columns[i].Name, `d'`):
			h.widths[i] = 3
		}
	}
}

// labelAll labels the coordinates and the height.
func (h *csvHeader) labelAll(b *trackBuilder, line int, names []table.Column) error {
	for role := csvLat; role <= csvHeight; role++ {
		if i := h.columns[role]; i >= 0 {
			if err := h.label(role, names[i]); err != nil {
				return b.errorf(line, "%w", err)
			}
		}
	}
	return nil
}

// label takes a column's unit, direction and datum from its name.
func (h *csvHeader) label(role csvRole, c table.Column) (err error) {
	var unit float64
	switch {
	case role == csvHeight:
		unit, err = c.LengthUnit()
		h.metres, h.heightHasUnit = cmp.Or(unit, h.metres), h.heightHasUnit || unit != 0
		h.stated = cmp.Or(c.Heights(), h.stated, h.layout.heightsOf(c, h.Above))
	case role == csvPair:
		lower := strings.ToLower(c.Name)
		lat := strings.Index(lower, "lat")
		h.lonFirst = lat >= 0 && (strings.Contains(lower[:lat], "lon") || strings.Contains(lower[:lat], "lng"))
	case h.projected:
		h.mapMetres[role-csvLat], err = c.LengthUnit()
	case role == csvLat:
		unit, err = c.AngleUnit()
		h.southward, h.degrees[0] = c.Counts("south"), cmp.Or(unit, h.degrees[0])
	default:
		unit, err = c.AngleUnit()
		h.westward, h.degrees[1] = c.Counts("west"), cmp.Or(unit, h.degrees[1])
	}
	return err
}
