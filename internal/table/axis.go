package table

import (
	"slices"
	"strings"

	"example.com/farplane/assets/heights"
)

// IsLatitude reports whether the column holds latitudes.
func (c Column) IsLatitude() bool { return c.Is("lat", "latitude", "breite", "breitengrad", "latitud") }

// IsLongitude reports whether the column holds longitudes.
func (c Column) IsLongitude() bool {
	return c.Is("lon", "lng", "long", "longitude", "längengrad", "longitud")
}

// IsHeight reports whether the column holds heights.
func (c Column) IsHeight() bool {
	keys := []string{"alt", "altitude", "ele", "elev", "elevation", "height", "geoaltitude", "h", "z", "höhe", "hoehe", "altitud"}
	return c.Is(keys...) || c.Is("hae", "hmsl", "agl", "hag", "masl", "mamsl") ||
		c.Heights() != heights.Unstated && slices.Contains(keys, strings.TrimPrefix(c.measure, "gps"))
}

// MentionsHeight reports whether the name has a word for a height, even if IsHeight does not know the whole of it.
func (c Column) MentionsHeight() bool {
	return slices.ContainsFunc(c.words, func(word string) bool {
		return slices.Contains([]string{"alt", "elev", "hgt", "ht", "depth"}, word) ||
			strings.Contains(word, "altitude") || strings.Contains(word, "elevation") || strings.Contains(word, "height")
	})
}

// IsTime reports whether the column holds times.
func (c Column) IsTime() bool {
	return c.Is("time", "timestamp", "datetime", "utc", "gpst", "epoch", "unixtime", "zeit")
}

// Counts reports whether the name of a coordinate says that it grows toward "south" or "west".
func (c Column) Counts(direction string) bool {
	opposite := map[string]string{"south": "north", "west": "east"}[direction]
	return !strings.Contains(c.Name, "(-") && c.Has(direction, direction[:1]) && !c.Has(opposite, opposite[:1]) // "(-W)" only says what the sign means
}

// Find returns the first column that is exactly one of some keys, or else the first that [Column.Is] one, or else -1.
func Find(columns []Column, keys ...string) int {
	if i := slices.IndexFunc(columns, func(c Column) bool { return c.IsExactly(keys...) }); i >= 0 {
		return i
	}
	return slices.IndexFunc(columns, func(c Column) bool { return c.Is(keys...) })
}

// MapAxes returns each pair of columns that holds an easting and a northing, in that order. The pairs go from left to right.
func MapAxes(columns []Column) (pairs [][2]int) {
	for _, keys := range [...][2]string{{"easting", "northing"}, {"east", "north"}, {"x", "y"}, {"e", "n"}, {"utme", "utmn"}, {"rechtswert", "hochwert"}} {
		east, north := Find(columns, keys[0]), Find(columns, keys[1])
		if east < 0 || north < 0 {
			continue
		}
		if columns[east].Has("north", "n") && columns[north].Has("east", "e") { // as surveyors label x and y
			east, north = north, east
		}
		pairs = append(pairs, [2]int{east, north})
	}
	slices.SortStableFunc(pairs, func(a, b [2]int) int { return a[0] - b[0] })
	return pairs
}
