package assets

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"time"

	"example.com/farplane/hp/wgs84"
	"example.com/farplane/internal/textfile"
)

var errNoPosition = errors.New("the record has no position")

// position returns the latitude and the longitude of the row in hand.
func (r *csvTrackReader) position(line int) (g wgs84.Geo, err error) {
	if r.projected {
		return r.projectedPosition(0)
	}
	lat, lon, err := r.coordinates(line)
	if err != nil {
		return g, err
	}
	if g.Lat, err = parseTrackAngle("latitude", lat, "NS"); err != nil {
		return g, err
	}
	if g.Lon, err = parseTrackAngle("longitude", lon, "EW"); err != nil {
		return g, err
	}
	g.Lat, g.Lon = g.Lat*r.degrees[0], g.Lon*r.degrees[1]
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

func (r *csvTrackReader) coordinates(line int) (lat, lon string, err error) {
	if r.columns[csvPair] < 0 {
		return r.cell(csvLat) + hemisphere(r.cell(csvNorthSouth)), r.cell(csvLon) + hemisphere(r.cell(csvEastWest)), nil
	}
	cell, name := r.cell(csvPair), r.Columns[r.columns[csvPair]].Name
	first, second, wkt, ok := splitPair(cell)
	switch {
	case !ok:
		return "", "", fmt.Errorf("%s is not a latitude and a longitude; write them as \"47.3769, 8.5417\"", textfile.Quote(cell))
	case blankTrackValue(first) && blankTrackValue(second):
		return "", "", errNoPosition
	case strings.Trim(second, "NSns") != second:
		return second, first, nil
	case strings.Trim(first, "NSns") != first:
	case wkt, r.lonFirst:
		return second, first, nil
	case r.belowHeader && r.layout.columns[csvPair] == "" && !strings.Contains(strings.ToLower(name), "lat"):
		r.warn(line, "%s is read as latitude, then longitude; if it is the other way round, name the column lonlat", cell)
	}
	return first, second, nil
}

// hemisphere ignores numbers, since "ns" also names a count of satellites.
func hemisphere(cell string) string {
	if strings.ContainsAny(cell, "0123456789") {
		return ""
	}
	return cell
}

// splitPair returns the two coordinates of a cell, and whether it is a point in well-known text, which has the longitude first.
func splitPair(cell string) (first, second string, wkt, ok bool) {
	cell, wkt = strings.CutPrefix(strings.ToUpper(strings.TrimSpace(cell)), "POINT")
	cell = strings.Trim(cell, " ()[]")
	for _, separator := range [...]string{";", ", ", ","} {
		if strings.Count(cell, separator) == 1 && (separator != "," || strings.Contains(cell, ".") || !strings.Contains(cell, " ")) {
			first, second, _ = strings.Cut(cell, separator)
			return strings.TrimSpace(first), strings.TrimSpace(second), wkt, true
		}
	}
	words := strings.Fields(cell)
	half := len(words) / 2
	return strings.Join(words[:half], " "), strings.Join(words[half:], " "), wkt, half > 0 && len(words) == 2*half
}

// reversed returns the degrees of a column that counts south or west. People write
// those both with a minus sign and without.
func (r *csvTrackReader) reversed(line int, role csvRole, degrees float64) float64 {
	if degrees < 0 {
		r.warn(line, "the minus sign of %s is taken to repeat the direction in the column's name, %s, and not to reverse it",
			r.cell(role), r.Columns[r.columns[role]].Name)
	}
	return -math.Abs(degrees)
}

// time returns the time of the row in hand. Of several columns, the first to give a date is used from then on.
func (r *csvTrackReader) time(line int) time.Time {
	for i := 0; i < len(r.times) && !r.timeChosen; i++ {
		column := r.times[i]
		r.clock.clockFormat = r.clocks[i]
		if len(r.times) == 1 || r.rows.Cell(column) != "" && r.clock.reads(r.stamp(column)) {
			r.times, r.timeChosen = r.times[i:i+1], true
		}
	}
	switch {
	case len(r.times) == 0:
		return r.readTime(line, r.cell(csvDate))
	case !r.timeChosen:
		r.clock.unread(line, r.stamp(r.times[0]))
		return time.Time{}
	}
	return r.readTime(line, r.stamp(r.times[0]))
}

// stamp joins a time of day to its date and its zone, where those have columns of their own.
func (r *csvTrackReader) stamp(column int) string {
	date, clock := r.cell(csvDate), r.rows.Cell(column)
	switch colon := strings.IndexByte(clock, ':'); {
	case blankTrackValue(clock) && blankTrackValue(date):
		return ""
	case date != "" && (colon == 1 || colon == 2 || r.clock.weeks):
		if zone := r.cell(csvZone); !r.clock.utc && strings.Contains(zone, ":") {
			clock += zone
		}
		return date + " " + clock
	case blankTrackValue(clock), strings.Contains(date, ":") && strings.ContainsAny(date, " T"):
		return date
	}
	return clock
}
