package assets

import (
	"slices"

	"example.com/farplane/internal/table"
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

// craftColumns lists the names of columns that tell craft apart, the surest first.
// Those from "icao" on may instead name each row.
func craftColumns() []string {
	return []string{
		"mmsi", "icao24", "icaoaddress", "icaohex", "hex", "hexident", "individuallocalidentifier", "imei", "deviceid", "vehicleid",
		"vesselid", "shipid", "aircraftid", "droneid", "flightid", "tripid", "trajectoryid", "trackid", "trackfid", "userid",
		"registration", "callsign", "device", "devicename", "vehicle", "vesselname", "shipname", "icao", "id",
	}
}

func csvRoleOf(c table.Column) csvRole {
	switch {
	case c.IsExactly("utcoffset", "utcofst"):
		return csvZone
	case c.IsLatitude():
		return csvLat
	case c.IsLongitude():
		return csvLon
	case c.IsHeight():
		return csvHeight
	case c.IsTime():
		return csvTime
	case c.Is("date", "datum"):
		return csvDate
	case slices.Contains([]string{"position", "pos", "gps", "gpsposition", "location"}, c.Key),
		c.Is("coordinates", "coords", "wkt", "geometry", "geom", "latlon", "latlng", "latlong", "latitudelongitude", "lonlat", "lnglat", "longlat", "longitudelatitude"):
		return csvPair
	case c.Is("segment", "seg", "segmentid", "trkseg", "tracksegid"):
		return csvSegment
	case c.Key == "ns":
		return csvNorthSouth
	case c.Key == "ew":
		return csvEastWest
	case craftRank(c) >= 0:
		return csvCraft
	}
	return csvOther
}

func craftRank(c table.Column) int { return slices.Index(craftColumns(), c.Key) }
func namesUTC(c table.Column) bool { return c.Has("utc", "gmt") }

func csvKeys(columns []table.Column) []string {
	keys := make([]string, len(columns))
	for i, c := range columns {
		keys[i] = c.Key
	}
	return keys
}
