package lascrs

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"example.com/farplane/internal/gdal"
	"example.com/farplane/internal/textfile"
)

// The keys that are looked at here. GDAL reads all the others.
const (
	modelKey            = 1024
	geographicKey       = 2048
	datumKey            = 2050
	projectedKey        = 3072
	projectedCiteKey    = 3073
	projectionKey       = 3074
	methodKey           = 3075
	linearUnitsKey      = 3076
	linearUnitSizeKey   = 3077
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

// describeKeys reads the keys.
func (r *reader) describeKeys(ctx context.Context, path string, keys directory) description {
	d := description{source: "GeoKeys"}
	r.readHorizontal(ctx, path, keys, &d)
	if vertical, own := r.readVertical(keys); vertical != "" {
		d.vertical, d.unit = vertical, own
	}
	if unit := r.unit(keys, verticalUnitsKey); unit != 0 { // it wins: 5703, which is in metres, is often written for feet above the same datum
		d.unit = unit
	}
	return d
}

func (r *reader) readHorizontal(ctx context.Context, path string, keys directory, d *description) {
	model, codeKey := keys.model(), uint16(projectedKey)
	if model == geographicModel || model == geocentricModel {
		codeKey = geographicKey
	}
	if model == 0 {
		if code := keys.code(projectedKey); code > userDefined {
			d.fault = fmt.Errorf("its GeoKeys name the private system %d; give the system with --crs", code)
		} else if keys.epsg(geographicKey) != "" || keys.epsg(datumKey) != "" {
			d.fault = errors.New("its GeoKeys name a datum but no projection; give the system with --crs")
		}
		return
	}
	if code := keys.epsg(codeKey); code != "" {
		// A code under the wrong key, or one with heights, is plain enough, but GDAL does not take it.
		d.setHorizontal("EPSG:" + code)
		if c := d.crs; c != nil && (c.Heights.Kind != gdal.Unknown || c.Geographic != (codeKey == geographicKey)) || c == nil && keys.code(methodKey) == 0 {
			return
		}
	}
	if len(keys.lost) > 0 && d.crs == nil {
		d.fault = fmt.Errorf("the value of its GeoKey %d is missing; give the system with --crs", keys.lost[0])
		return
	} else if len(keys.lost) > 0 {
		r.warnf("the value of its GeoKey %d is missing, so that of %.60q is used", keys.lost[0], d.crs.Name)
	}
	if model == projectedModel && d.crs == nil && keys.code(geographicKey) == 0 && keys.code(datumKey) == 0 {
		r.warnf("its GeoKeys name a projection but no datum, so it may lie several hundred metres from its place")
	}
	wkt, warnings, err := gdal.GeoTIFFSystem(ctx, path, keys.geoTIFF(model))
	r.warnings = append(r.warnings, warnings...)
	if *d = (description{source: d.source, fault: err}); err == nil && wkt == "" {
		d.fault = errors.New("GDAL finds no coordinate system in its GeoKeys; give one with --crs")
	} else if err == nil {
		d.setHorizontal(wkt)
	}
}

// readVertical returns the vertical system that the keys name, or "", and its unit if it has one of its own.
func (r *reader) readVertical(keys directory) (vertical string, unit float64) {
	// GeoTIFF 1.0 has codes of its own for verticalKey, which are those of EPSG's datums, and have no unit.
	onDatum := map[uint16]string{5100: "5714", 5101: "5701", 5102: "7968", 5103: "5703", 5104: "5736", 5105: "5705", 5106: "5611", 5171: "5773", 1027: "3855"}
	code, citation := keys.code(verticalKey), keys.keys[verticalCitationKey].text
	var named gdal.Vertical
	if epsg := keys.epsg(verticalKey); epsg != "" {
		named = gdal.ParseVertical(epsg)
	}
	switch datum := keys.code(verticalDatumKey); {
	case code >= 5001 && code <= 5033: // and a code for each ellipsoid
		return verticalWKT(ellipsoidal), 0
	case onDatum[code] != "":
		return onDatum[code], 0
	case named.Kind == gdal.Ellipsoidal: // GeoTIFF 1.1 names a system with three axes
		return verticalWKT(ellipsoidal), named.Unit
	case named.Kind != gdal.Unknown:
		crs, _ := gdal.ParseCRS(keys.epsg(verticalKey))
		if crs != nil { // a compound one
			return node(crs.WKT(), verticalKeyword), named.Unit
		}
		return keys.epsg(verticalKey), named.Unit
	case onDatum[datum] != "":
		return onDatum[datum], 0
	case datum >= 6001 && datum < 7000: // a geodetic datum
		return verticalWKT(ellipsoidal), 0
	case citation != "":
		return verticalWKT(citation), 0
	case keys.epsg(verticalDatumKey) != "":
		return verticalWKT(fmt.Sprint("vertical datum ", datum)), 0
	case code != 0 && code != userDefined:
		r.warnf("GeoKey %d names the unknown height system %d, which is not used", verticalKey, code)
	}
	return "", 0
}
