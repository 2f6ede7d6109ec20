package table

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/farplane/assets/heights"
	"example.com/farplane/internal/textfile"
)

// Foot is the international foot, in metres.
const Foot = 0.3048

const (
	surveyFoot  = 1200.0 / 3937
	longestName = 100 // bytes
)

// Column is what a name such as "GPS Altitude (ft)" says.
type Column struct {
	Name string
	Key  string // its letters and digits before any bracket, in lower case
	// The unit that it names, in metres, degrees or seconds. The others are 0.
	Metres, Degrees, Seconds float64
	Unknown                  string // a word in brackets that is not understood

	words []string
	// Key without its unit; then also without words that change nothing; then also without what a height is measured from.
	bare, core, measure string
}

// ParseColumn reads the name of a column.
func ParseColumn(name string) Column {
	c := Column{Name: strings.TrimSpace(name)}
	if len(c.Name) > longestName {
		return c
	}
	before, after := c.Name, ""
	if i := strings.IndexAny(c.Name, "([（"); i > 0 {
		before, after = c.Name[:i], c.Name[i:]
	}
	outside := words(before)
	c.Key, c.words = strings.Join(outside, ""), slices.Concat(outside, words(after))
	for i, word := range c.words {
		datum := isDatum(word) || i > 0 && c.words[i-1] == "above" && isSurface(word)
		switch inside := i >= len(outside); {
		case c.takeUnit(word):
		case word == "in" && i > 0 && i == len(c.words)-1:
			c.Metres = lengthUnit("inch")
		case inside && !isQualifier(word) && !datum && !c.Has("epsg", "utm"):
			c.Unknown = word
		case inside:
		case isQualifier(word):
			c.bare += word
		case datum:
			c.bare, c.core = c.bare+word, c.core+word
		default:
			c.bare, c.core, c.measure = c.bare+word, c.core+word, c.measure+word
		}
	}
	if c.Metres == Foot && c.Has("us", "survey") {
		c.Metres, c.Seconds = surveyFoot, 0
	}
	return c
}

// ParseColumns reads each name of a header.
func ParseColumns(names []string) []Column {
	columns := make([]Column, len(names))
	for i, name := range names {
		columns[i] = ParseColumn(name)
	}
	return columns
}

// words splits a name at punctuation and at camelCase, in lower case.
func words(name string) []string {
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

func (c *Column) takeUnit(word string) bool {
	switch word {
	case "deg", "degree", "degrees":
	case "semicircles":
		c.Degrees = 180.0 / (1 << 31)
	case "e7":
		c.Degrees = 1e-7
	case "s", "sec", "secs", "second", "seconds":
		c.Seconds = 1
	case "ms", "msec", "millis", "millisecond", "milliseconds":
		c.Seconds = 1e-3
	case "us", "µs", "μs", "usec", "micros", "microsecond", "microseconds":
		c.Seconds = 1e-6
	case "ns", "nanos", "nanosecond", "nanoseconds":
		c.Seconds = 1e-9
	default:
		if lengthUnit(word) == 0 {
			return false
		}
		c.Metres = lengthUnit(word)
	}
	return true
}

// lengthUnit returns the metres in a unit, or 0 for an unknown one.
func lengthUnit(name string) float64 {
	switch name {
	case "m", "metre", "metres", "meter", "meters", "masl", "mamsl":
		return 1
	case "ft", "ift", "feet", "foot":
		return Foot
	case "usft", "ftus", "sft":
		return surveyFoot
	case "inch", "inches":
		return Foot / 12
	case "km":
		return 1000
	case "cm":
		return 0.01
	case "mm":
		return 0.001
	}
	return 0
}

// isQualifier reports whether a word may stand beside a column's name and change nothing.
func isQualifier(word string) bool {
	switch word {
	case "gps", "gnss", "osd", "geo", "geodetic", "position", "pos", "location", "utm", "wgs84", "wgs", "84", "decimal", "d", "dd", "dms",
		"enhanced", "utc", "gmt", "local", "iso", "iso8601", "unix", "n", "e", "w", "north", "south", "east", "west", "in", "survey":
		return true
	}
	return false
}

// isDatum reports whether a word may help to say what a height is measured from.
func isDatum(word string) bool {
	return datumOf(word) != heights.Unstated || slices.Contains([]string{"above", "mean", "level", "take", "off"}, word)
}

// isSurface reports whether a word after "above" says what a height is measured from.
func isSurface(word string) bool {
	return slices.Contains([]string{"ground", "terrain", "geoid", "home", "launch"}, word)
}

func datumOf(word string) heights.Reference {
	switch word {
	case "msl", "hmsl", "amsl", "asl", "masl", "mamsl", "sea", "sealevel", "orthometric", "ortho", "egm96", "egm2008", "navd88", "nhn":
		return heights.Sea
	case "ellipsoid", "ellipsoidal", "ellip", "ell", "hae":
		return heights.Ellipsoid
	case "agl", "hag":
		return heights.Ground
	case "takeoff", "ato", "rel", "relative":
		return heights.TakeOff
	}
	return heights.Unstated
}

// Has reports whether the name holds one of some words.
func (c Column) Has(words ...string) bool {
	return slices.ContainsFunc(c.words, func(word string) bool { return slices.Contains(words, word) })
}

// IsExactly reports whether the name, perhaps with a unit, is one of some keys.
func (c Column) IsExactly(keys ...string) bool {
	return slices.Contains(keys, c.Key) || slices.Contains(keys, c.bare)
}

// Is is like IsExactly, but also allows words that change nothing, such as "GPS" and "position".
func (c Column) Is(keys ...string) bool {
	return c.IsExactly(keys...) || slices.Contains(keys, strings.TrimPrefix(c.core, "gps"))
}

// Heights returns what the name says that a height is measured from.
func (c Column) Heights() heights.Reference {
	for _, word := range c.words {
		if datum := datumOf(word); datum != heights.Unstated {
			return datum
		}
	}
	switch {
	case c.Has("ground", "terrain") && c.Has("above"):
		return heights.Ground
	case c.Has("geoid") && c.Has("above"):
		return heights.Sea
	case c.Has("home", "launch") && c.Has("above"), c.Has("take") && c.Has("off"):
		return heights.TakeOff
	case c.Has("wgs84", "wgs"):
		return heights.Ellipsoid
	}
	return heights.Unstated
}

// Garbled reports whether the name, before any bracket, is not UTF-8, so that it may mean anything.
func (c Column) Garbled() bool {
	before, _, _ := strings.Cut(strings.ReplaceAll(c.Name, "[", "("), "(")
	return !utf8.ValidString(before)
}

// LengthUnit returns the metres in the unit of a column of lengths, or 0 if its name gives none.
func (c Column) LengthUnit() (float64, error) {
	return c.Metres, c.checkUnit(c.Metres == 0 && c.Seconds != 0 && !c.Has("s") || c.Degrees != 0, "m, ft, km, cm or mm")
}

// TimeUnit returns the seconds in the unit of a column of times, or 0 if its name gives none.
func (c Column) TimeUnit() (float64, error) {
	return c.Seconds, c.checkUnit(c.Metres != 0 || c.Degrees != 0, "s, ms, us or ns")
}

// AngleUnit returns the degrees in the unit of a column of angles, or 0 if its name gives none.
func (c Column) AngleUnit() (float64, error) {
	if c.Unknown != "" || c.Metres != 0 {
		return 0, c.checkUnit(true, "degrees")
	}
	return c.Degrees, nil
}

func (c Column) checkUnit(wrongKind bool, known string) error {
	switch {
	case !utf8.ValidString(c.Name):
		return fmt.Errorf("the name of the column %s is %w", textfile.Quote(c.Name), textfile.ErrEncoding)
	case wrongKind || c.Unknown != "":
		return fmt.Errorf("the unit of the column %s is not known; use %s", textfile.Quote(c.Name), known)
	}
	return nil
}
