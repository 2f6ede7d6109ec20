package assets

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets/heights"
	"example.com/farplane/hp/wgs84"
	"example.com/farplane/internal/table"
	"example.com/farplane/internal/textfile"
)

// takeAsProjected reports whether a header names an easting and a northing, which then have the roles of the coordinates.
func (h *csvHeader) takeAsProjected() bool {
	pairs := table.MapAxes(h.Columns)
	if h.projected = len(pairs) > 0 && !h.has(csvLat) && !h.has(csvLon); h.projected {
		h.roles[pairs[0][0]], h.roles[pairs[0][1]] = csvLon, csvLat
	}
	return h.projected
}

// findProjection gets the coordinate system that a table of eastings and northings needs.
func (b *trackBuilder) findProjection(h *csvHeader) (err error) {
	if b.projection, err = b.opts.Projection(b.path, ""); err != nil {
		return b.errorf(h.Line, "%w", err)
	} else if b.projection == nil {
		return b.errorf(h.Line, "no row names a latitude and a longitude column; if %s and %s are on a map, give its coordinate system, as in --crs EPSG:32632",
			textfile.Quote(h.Columns[slices.Index(h.roles, csvLon)].Name), textfile.Quote(h.Columns[slices.Index(h.roles, csvLat)].Name))
	}
	return nil
}

// projectedPosition places the row in hand, at a height in the system's own unit and datum.
func (r *csvTrackReader) projectedPosition(height float64) (wgs84.Geo, error) {
	east, north := r.cell(csvLon), r.cell(csvLat)
	x, eastErr := r.rows.Number(r.columns[csvLon])
	y, northErr := r.rows.Number(r.columns[csvLat])
	if err := cmp.Or(eastErr, northErr); err != nil {
		return wgs84.Geo{}, fmt.Errorf("the easting %s or the northing %s is %w", textfile.Quote(east), textfile.Quote(north), err)
	}
	r.decimal = r.rows.DecimalMark(r.columns[csvLon])
	at := []mgl64.Vec3{{x * r.mapScale(r.mapMetres[1]), y * r.mapScale(r.mapMetres[0]), height}}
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

func (r *csvTrackReader) isProjectedTotal() bool {
	x, _, eastErr := table.Number(r.cell(csvLon), r.rows.DecimalMark(r.columns[csvLon]))
	y, _, northErr := table.Number(r.cell(csvLat), r.rows.DecimalMark(r.columns[csvLat]))
	return eastErr == nil && northErr == nil && r.rows.IsTotal(x, y)
}

// mapScale returns how many of the system's units make the one that a column names, which is 0 for none.
func (r *csvTrackReader) mapScale(metres float64) float64 {
	system, ok := r.projection.(HeightProjection)
	if !ok || metres == 0 {
		return 1
	}
	unit, _ := system.Units()
	if math.Abs(metres/unit-1) < 1e-5 { // people write "ft" for the US survey foot too
		return 1
	}
	return metres / unit
}

// projectedHeight returns the row's height in metres, and what it is measured from, given where
// the system puts its 0. What the column's name says of the unit and the datum counts for more than the system's.
func (r *csvTrackReader) projectedHeight(height float64, zero wgs84.Geo) (float64, heights.Reference) {
	if !r.heightHasUnit {
		g, _ := r.projectedPosition(height) // the row has been placed once already
		height = g.Height - zero.Height
	}
	var datum heights.Reference
	if system, ok := r.projection.(HeightProjection); ok {
		datum = system.Heights().Stated
	}
	if r.stated != heights.Unstated && r.stated != datum {
		return height, r.stated
	}
	if rule := r.opts.HeightRule(datum); !fromTerrain(rule.From) {
		height += zero.Height - rule.Zero(zero.Lat, zero.Lon) // the system may have a finer geoid than the rule, which is applied last
	}
	return height, datum
}
