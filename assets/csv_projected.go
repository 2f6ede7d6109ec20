package assets

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp/wgs84"
	"example.com/farplane/internal/textfile"
)

// takeAsProjected reports whether a header names an easting and a northing, which then have the roles of the coordinates.
func (h *csvHeader) takeAsProjected() bool {
	keys := csvKeys(h.names)
	for _, pair := range [][2]string{{"easting", "northing"}, {"utmeasting", "utmnorthing"}, {"east", "north"}, {"x", "y"}, {"e", "n"}} {
		if east, north := slices.Index(keys, pair[0]), slices.Index(keys, pair[1]); east >= 0 && north >= 0 && !h.has(csvLat) && !h.has(csvLon) {
			h.roles[east], h.roles[north], h.projected = csvLon, csvLat, true
			return true
		}
	}
	return false
}

// findProjection gets the coordinate system that a table of eastings and northings needs.
func (b *trackBuilder) findProjection(h *csvHeader) (err error) {
	if b.projection, err = b.opts.Projection(b.path, ""); err != nil {
		return b.errorf(h.line, "%w", err)
	} else if b.projection == nil {
		return b.errorf(h.line, "no row names a latitude and a longitude column; if %s and %s are on a map, give its coordinate system, as in --crs EPSG:32632",
			textfile.Quote(h.names[slices.Index(h.roles, csvLon)]), textfile.Quote(h.names[slices.Index(h.roles, csvLat)]))
	}
	return nil
}

// projectedPosition places the row in hand, at a height in the system's own unit and datum.
func (r *csvTrackReader) projectedPosition(height float64) (wgs84.Geo, error) {
	east, north := r.cell(csvLon), r.cell(csvLat)
	x, isX := parseTrackNumber(east)
	y, isY := parseTrackNumber(north)
	if !isX || !isY {
		return wgs84.Geo{}, fmt.Errorf("%s and %s are not an easting and a northing; write them as 465000.25", textfile.Quote(east), textfile.Quote(north))
	}
	if i := strings.IndexAny(east, ".,"); i >= 0 {
		r.decimal = east[i]
	}
	at := []mgl64.Vec3{{x, y, height}}
	r.projection.ToWGS84(at)
	g := wgs84.Geo{Lon: at[0][0], Lat: at[0][1], Height: at[0][2]}
	switch {
	case x == 0 && y == 0:
		return g, errNoPosition
	case g.Check() != nil:
		return g, fmt.Errorf("%s, %s lies outside the system %.60q; check that it is the right one", east, north, r.projection.Name())
	}
	return g, nil
}

// aboveEllipsoid turns the row's height into one above the ellipsoid, given that of the system's zero.
// A unit in the column's name counts for more than the system's.
func (r *csvTrackReader) aboveEllipsoid(height, zero float64) float64 {
	if math.IsNaN(height) || r.heightHasUnit {
		return height + zero
	}
	g, _ := r.projectedPosition(height) // the row has been placed once already
	return g.Height
}
