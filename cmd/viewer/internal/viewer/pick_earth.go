package viewer

import (
	"context"
	"errors"
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/hp"
	"example.com/farplane/hp/wgs84"
	"example.com/farplane/internal/hud"
	"example.com/farplane/internal/units"
	"example.com/farplane/scene"
	"example.com/farplane/scene/earth"
)

// heightSource is where the height of a picked point comes from.
type heightSource uint8

const (
	exactHeight heightSource = iota
	tileHeight               // the coarse tile that was drawn, since the data could not be read in time
	noHeight                 // the point is in a hole in the data
)

// onTerrain moves a point of a drawn tile, which may be coarse, to the height that the elevation data has there.
func onTerrain(w *scene.World, point mgl64.Vec3) (mgl64.Vec3, heightSource) {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second) // it may come over a network
	defer cancel()
	at := wgs84.FromUniverse(point.Sub(w.Datum()))
	height, err := earth.HeightAt(ctx, w, at.Lat, at.Lon)
	switch {
	case errors.Is(err, earth.ErrNoData):
		return point, noHeight
	case errors.Is(err, earth.ErrNoTerrain): // imagery on the bare globe
		return point, exactHeight
	case err != nil:
		return point, tileHeight
	}
	at.Height = height
	return at.Universe().Add(w.Datum()), exactHeight
}

// ownCoordinates returns the rows that give a point on the Earth in the coordinate system of the layer that was picked.
// The ground belongs to no one layer, and takes the system of the first visible one that has any but degrees.
// Only a layer that has heights gives one, and only if the point has one.
func ownCoordinates(w *scene.World, object hp.Transform, position mgl64.Vec3, hasHeight bool) []hud.Row {
	if w.Environment.Ground != scene.Earth {
		return nil
	}
	layers := w.Layers()
	if l, found := layerOf(w, object); found && l.Projection != nil {
		layers = []scene.PlacedLayer{l}
	}
	at := wgs84.FromUniverse(position.Sub(w.Datum()))
	for _, l := range layers {
		if l.Projection == nil || !w.Visible(l.Node) {
			continue
		}
		p := []mgl64.Vec3{{at.Lon, at.Lat, at.Height}}
		l.Projection.FromWGS84(p)
		across, up := 1.0, 1.0
		if system, says := l.Projection.(assets.HeightProjection); says {
			across, up = system.Units()
		}
		if inDegrees := math.Hypot(math.Remainder(p[0][0]-at.Lon, 360), p[0][1]-at.Lat) < 0.1; inDegrees || across == 0 || !hp.Finite(p[0]) {
			continue
		}
		rows := []hud.Row{
			{Label: "system", Text: l.Projection.Name()},
			{Label: "easting", Figure: inUnit(p[0][0], across)}, {Label: "northing", Figure: inUnit(p[0][1], across)},
		}
		if hasHeight && l.Heights.Applies() {
			rows = append(rows, hud.Row{Label: "height", Figure: inUnit(p[0][2], up)})
		}
		return rows
	}
	return nil
}

// inUnit writes a coordinate and its unit, which is some metres long. One in a rare unit is given in metres.
func inUnit(value, metres float64) []byte {
	for name, length := range map[string]float64{" ft": 0.3048, " US ft": 1200.0 / 3937} {
		if math.Abs(metres/length-1) < 1e-7 {
			return append(units.AppendFixed(nil, value, 3), name...)
		}
	}
	return append(units.AppendFixed(nil, value*metres, 3), " m"...)
}
