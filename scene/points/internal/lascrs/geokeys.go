package lascrs

import (
	"bytes"
	"encoding/binary"
	"maps"
	"math"
	"strconv"
	"strings"

	"example.com/farplane/internal/textfile"
)

// The keys that are looked at here. GDAL reads all the others.
const (
	modelKey            = 1024
	geographicKey       = 2048
	datumKey            = 2050
	angularUnitsKey     = 2054
	angularUnitSizeKey  = 2055
	ellipsoidKey        = 2056
	semiMajorKey        = 2057
	projectedKey        = 3072
	projectedCiteKey    = 3073
	projectionKey       = 3074
	methodKey           = 3075
	linearUnitsKey      = 3076
	linearUnitSizeKey   = 3077
	firstParameterKey   = 3078
	verticalKey         = 4096
	verticalCitationKey = 4097
	verticalDatumKey    = 4098
	verticalUnitsKey    = 4099
)

// The values of modelKey, and that of any key whose meaning other keys give.
const projectedModel, geographicModel, geocentricModel, userDefined = 1, 2, 3, 32767

// The TIFF tags that a key's value may be in.
const keysTag, doublesTag, asciiTag = 34735, 34736, 34737

// lengthUnits holds the metres in those of EPSG's units that surveys are made in.
var lengthUnits = map[uint16]float64{
	1025: 0.001, 1033: 0.01, 9001: 1, 9002: 0.3048, 9003: 1200.0 / 3937, 9005: 0.3047972654, 9014: 1.8288, 9036: 1000, 9096: 0.9144,
}

// value is that of a key: one of a code, numbers and text.
type value struct {
	code    uint16
	numbers []float64
	text    string
}

// directory holds the keys that have a value.
type directory struct {
	keys map[uint16]value
	lost []uint16 // those whose numbers are missing
}

func (d directory) code(key uint16) uint16 { return d.keys[key].code }

// epsg returns the value of a key if it is a code of EPSG's, or else "".
func (d directory) epsg(key uint16) string {
	if code := d.code(key); code > 0 && code < userDefined {
		return strconv.Itoa(int(code))
	}
	return ""
}

// only returns those of the keys that pass a test.
func (d directory) only(keep func(key uint16) bool) directory {
	kept := directory{keys: maps.Clone(d.keys)}
	maps.DeleteFunc(kept.keys, func(key uint16, _ value) bool { return !keep(key) })
	return kept
}

// readDirectory reads a heading and then keys, each of four 16-bit words. It passes over what would
// make GDAL refuse them all: a wrong count, empty keys, and values that are not there.
func readDirectory(records Records) directory {
	const mostNumbers, longestText = 16, 4096
	d := directory{keys: map[uint16]value{}}
	word := func(i int) int { return int(binary.LittleEndian.Uint16(records.Keys[2*i:])) }
	for i := 4; 2*(i+4) <= len(records.Keys) && (i/4 <= word(3) || word(3) == 0); i += 4 {
		key, tag, count, at := uint16(word(i)), word(i+1), word(i+2), word(i+3)
		switch {
		case key < modelKey || key > verticalUnitsKey || tag == 0 && at == 0: // undefined
		case tag == 0:
			d.keys[key] = value{code: uint16(at)}
		case tag == keysTag && 2*at < len(records.Keys)-1:
			d.keys[key] = value{code: uint16(word(at))}
		case tag == doublesTag && count > 0 && count <= mostNumbers && 8*(at+count) <= len(records.Doubles):
			numbers := make([]float64, count)
			_, _ = binary.Decode(records.Doubles[8*at:], binary.LittleEndian, numbers) // it is long enough
			d.keys[key] = value{numbers: numbers}
		case tag == asciiTag: // a name, which may be missing
			text := records.ASCII[min(at, len(records.ASCII)):min(at+min(count, longestText), len(records.ASCII))]
			text, _, _ = bytes.Cut(text, []byte{0}) // LAS ends each with a zero, and GeoTIFF with a bar
			if name := strings.TrimSuffix(string(textfile.Decode(text)), "|"); name != "" {
				d.keys[key] = value{text: name}
			}
		default:
			d.lost = append(d.lost, key)
		}
	}
	return d
}

// unit returns the metres in the unit that a key names, or 0.
func (r *reader) unit(d directory, key uint16) float64 {
	code := d.code(key)
	if size := d.keys[linearUnitSizeKey].numbers; code == userDefined && size != nil && size[0] > 0 && !math.IsInf(size[0], 0) {
		return size[0] // heights have no key of their own for it
	}
	if code != 0 && lengthUnits[code] == 0 && key == verticalUnitsKey { // GDAL knows the other's
		r.warnf("GeoKey %d gives its heights the unknown unit %d, which is not used", key, code)
	}
	return lengthUnits[code]
}

// model returns the kind of system that the keys define, or 0. A projection counts for more than modelKey, which is often missing or wrong.
func (d directory) model() uint16 {
	switch stated := d.code(modelKey); {
	case d.epsg(projectedKey) != "":
		return projectedModel
	case stated != geographicModel && stated != geocentricModel && (d.epsg(projectionKey) != "" || d.code(methodKey) != 0):
		return projectedModel
	case strings.Contains(d.keys[projectedCiteKey].text, "ESRI PE String"): // GDAL reads WKT there
		return userDefined
	case stated == projectedModel || d.code(geographicKey) == 0 && d.code(datumKey) == 0:
		return 0
	case stated == geocentricModel:
		return geocentricModel
	default:
		return geographicModel
	}
}

// namesSystem reports whether the keys say where x and y are on the Earth, or try to.
func (d directory) namesSystem() bool {
	return d.model() != 0 || d.code(projectedKey) > userDefined
}
