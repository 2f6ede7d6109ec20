package gdal

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
)

type verticalAPI struct {
	OSRSetTargetLinearUnits func(srs handle, node, name string, metres float64) int32
	OSRSetCompoundCS        func(srs handle, name string, horizontal, vertical handle) int32
}

// ErrOnlyHeights is wrapped by the error for a vertical system where a whole one is needed. Its text follows a subject.
var ErrOnlyHeights = errors.New("is a system of heights alone; give a horizontal one before it, as in EPSG:32632+5773")

// Vertical is what a coordinate system says of z. The zero Vertical says nothing.
type Vertical struct {
	Kind HeightKind
	Name string  // of the vertical system; "" if Kind is Unknown, and for a third axis of the horizontal one
	Unit float64 // the metres in a unit of z, or 0
	Down bool    // z is a depth
}

// HeightKind is what a system measures z from.
type HeightKind uint8

// The kinds of height.
const (
	Unknown     HeightKind = iota
	Ellipsoidal            // the ellipsoid of its datum
	EGM96                  // that geoid
	OtherGeoid             // any other geoid, levelling or tide
)

var (
	egm96Name     = regexp.MustCompile(`(?i)EGM[ _-]?(19)?96|WGS_1984_Geoid`)
	ellipsoidName = regexp.MustCompile(`(?i)ellipsoid`)
	// The names of a vertical system and its datum, from a file that gives only a unit.
	noNames = regexp.MustCompile(`(?i)^(unknown|unnamed|unspecified|undefined|height|\W)*$`)
	// In WKT2. GDAL has no function that gives this unit.
	thirdAxisUnit = regexp.MustCompile(`,(?:up|down),ORDER\[3\],LENGTHUNIT\["[^"]*",([^,\]]+)`)
)

// ParseVertical returns what a code or WKT says of z, though its horizontal system may be missing or of no use.
func ParseVertical(text string) (v Vertical) {
	_ = withDatabase(func(g *api) error { // text that cannot be read says nothing
		srs, err := g.parse(text)
		if err == nil {
			defer g.OSRRelease(srs)
			v = g.vertical(srs)
		}
		return err
	})
	return v
}

// vertical is for use within call.
func (g *api) vertical(srs handle) (v Vertical) {
	axes := g.OSRGetAxesCount(srs)
	switch {
	case g.OSRIsGeocentric(srs) != 0:
		return Vertical{Kind: Ellipsoidal, Unit: 1}
	case g.OSRIsVertical(srs) != 0: // or has such a part
		v = Vertical{Name: g.OSRGetAttrValue(srs, "VERT_CS", 0), Unit: g.OSRGetTargetLinearUnits(srs, "VERT_CS", 0), Kind: OtherGeoid}
		switch names := v.Name + " " + g.OSRGetAttrValue(srs, "VERT_DATUM", 0); {
		case noNames.MatchString(names):
			v.Kind, v.Name = Unknown, ""
		case egm96Name.MatchString(names):
			v.Kind = EGM96
		case ellipsoidName.MatchString(names):
			v.Kind = Ellipsoidal
		}
	case axes == 3:
		v.Kind = Ellipsoidal
		wkt, _ := g.wkt(srs) // or the unit is unknown
		if unit := thirdAxisUnit.FindStringSubmatch(wkt); unit != nil {
			v.Unit, _ = strconv.ParseFloat(unit[1], 64) // PROJ wrote it
		}
	default:
		return v
	}
	const down = 6
	var direction int32
	g.OSRGetAxis(srs, 0, axes-1, &direction)
	v.Down = direction == down
	return v
}

// Compound joins the horizontal part of a system, unless that is "", and a vertical system. Each is
// a code or WKT, and the result is WKT. unit is the metres in a unit of z, or 0 for that of the vertical system.
func Compound(horizontal, vertical string, unit float64) (wkt string, err error) {
	err = withDatabase(func(g *api) error {
		up, err := g.parse(vertical)
		if err != nil {
			return err
		}
		defer g.OSRRelease(up)
		if own := g.vertical(up).Unit; unit != 0 && !(math.Abs(unit-own) < 1e-12) {
			g.OSRSetTargetLinearUnits(up, "VERT_CS", "unit", unit)
		}
		if horizontal == "" {
			wkt, err = g.wkt(up)
			return err
		}
		flat, err := g.parse(horizontal)
		if err != nil {
			return err
		}
		both := g.OSRNewSpatialReference(0)
		defer func() { g.OSRRelease(flat); g.OSRRelease(both) }()
		g.OSRDemoteTo2D(flat, 0)
		name := g.OSRGetName(flat)
		if v := g.vertical(up); v.Name != "" {
			name += " + " + v.Name
		}
		if g.OSRSetCompoundCS(both, name, flat, up) != 0 {
			return fmt.Errorf("%.60q cannot be given the heights %.60q", g.OSRGetName(flat), g.OSRGetName(up))
		}
		wkt, err = g.wkt(both)
		return err
	})
	return wkt, err
}
