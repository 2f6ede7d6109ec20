package assets

import (
	"slices"
	"strings"
	"unicode"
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
	case "alt", "altitude", "ele", "elev", "elevation", "height", "hae", "hmsl", "geoaltitude", "h", "z", "höhe", "altitud":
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
	return slices.Contains(strings.Fields("gps gnss osd geo geodetic position pos location wgs84 wgs 84 decimal deg degree degrees dd dms "+
		"msl amsl asl above sea level ellipsoid ellipsoidal enhanced utc gmt iso iso8601 unix s ms n e w north south east west in"), word)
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
