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
	csvPair // both coordinates
	csvHeight
	csvTime
	csvDate
	csvZone // the time's offset from UTC
	csvSegment
	csvCraft
	csvStatus // of the receiver
	csvNorthSouth
	csvEastWest
	csvRoles
)

const longestCSVName = 100

// craftColumns lists the names of columns that tell craft apart, the surest first.
// Those from "icao" on may instead name each row.
func craftColumns() []string {
	return []string{
		"mmsi", "icao24", "icaoaddress", "icaohex", "hex", "hexident", "individuallocalidentifier", "imei", "deviceid", "vehicleid",
		"vesselid", "shipid", "aircraftid", "droneid", "flightid", "tripid", "trajectoryid", "trackid", "trackfid", "userid",
		"registration", "callsign", "device", "devicename", "vehicle", "vesselname", "shipname", "icao", "id",
	}
}

func csvRoleNamed(name string) csvRole {
	switch name {
	case "lat", "latitude", "breite", "breitengrad", "latitud":
		return csvLat
	case "lon", "lng", "long", "longitude", "längengrad", "longitud":
		return csvLon
	case "position", "pos", "gps", "gpsposition", "location", "coordinates", "coords", "wkt", "geometry", "geom",
		"latlon", "latlng", "latlong", "latitudelongitude", "lonlat", "lnglat", "longlat", "longitudelatitude":
		return csvPair
	case "alt", "altitude", "ele", "elev", "elevation", "height", "hae", "hmsl", "geoaltitude", "h", "z", "höhe", "altitud":
		return csvHeight
	case "time", "timestamp", "datetime", "utc", "gpst", "epoch", "unixtime", "zeit":
		return csvTime
	case "date", "datum":
		return csvDate
	case "utcoffset", "utcofst":
		return csvZone
	case "segment", "seg", "segmentid", "trkseg", "tracksegid":
		return csvSegment
	case "ns":
		return csvNorthSouth
	case "ew":
		return csvEastWest
	}
	if slices.Contains(craftColumns(), name) {
		return csvCraft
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

// csvNameParts returns the words of a column's name before its first bracket, and those after.
func csvNameParts(name string) (words, brackets []string) {
	if len(name) > longestCSVName {
		return nil, nil
	}
	if i := strings.IndexAny(name, "([（"); i > 0 {
		return csvWords(name[:i]), csvWords(name[i:])
	}
	return csvWords(name), nil
}

// csvKey returns the letters and digits of a column's name before any bracket, in lower case.
func csvKey(name string) string {
	words, _ := csvNameParts(name)
	return strings.Join(words, "")
}

func csvKeys(names []string) []string {
	keys := make([]string, len(names))
	for i, name := range names {
		keys[i] = csvKey(name)
	}
	return keys
}

// csvNameHas reports whether a column's name holds one of some words.
func csvNameHas(name string, words ...string) bool {
	return slices.ContainsFunc(csvWords(name), func(word string) bool { return slices.Contains(words, word) })
}

// csvQualifier reports whether a word may stand beside a column's name and change nothing.
func csvQualifier(word string) bool {
	return slices.Contains([]string{
		"gps", "gnss", "osd", "geo", "geodetic", "position", "pos", "location", "wgs84", "wgs", "84", "decimal", "deg", "degree",
		"degrees", "d", "dd", "dms", "msl", "amsl", "asl", "above", "sea", "level", "ellipsoid", "ellipsoidal", "enhanced", "utc", "gmt",
		"local", "iso", "iso8601", "unix", "s", "ms", "us", "millis", "n", "e", "w", "north", "south", "east", "west", "in",
	}, word)
}

// csvColumn is what a name such as "GPS Altitude (ft)" says.
type csvColumn struct {
	role            csvRole
	metres, degrees float64 // in the unit that it names, or 0
	unknown         string  // a word in brackets that is not understood
}

func parseCSVColumn(name string) (c csvColumn) {
	words, brackets := csvNameParts(name)
	core := ""
	for i, word := range append(slices.Clip(words), brackets...) {
		switch metres := trackHeightUnit(word); {
		case metres != 0:
			c.metres = metres
		case word == "semicircles":
			c.degrees = 180.0 / (1 << 31)
		case word == "e7":
			c.degrees = 1e-7
		case csvQualifier(word):
		case i < len(words):
			core += word
		default:
			c.unknown = word
		}
	}
	if c.role = csvRoleNamed(strings.Join(words, "")); c.role == csvOther {
		c.role = csvRoleNamed(strings.TrimPrefix(core, "gps"))
		if c.role == csvCraft { // "position id" and "GPS id" name no craft
			c.role = csvOther
		}
	}
	return c
}
