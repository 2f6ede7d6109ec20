package viewer

import (
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/hp/wgs84"
	"example.com/farplane/internal/hud"
	"example.com/farplane/internal/units"
	"example.com/farplane/scene"
)

var rulerColor = color.NRGBA{255, 214, 64, 255}

// ruler is the line between two picked points.
type ruler struct {
	shown    bool
	from, to mgl64.Vec3 // in the universe
	label    string
	rows     []hud.Row
}

// pickOrMeasure picks a point. Every second one is measured from the one before.
func (s *Session) pickOrMeasure(at mgl64.Vec2) {
	from, first := s.picked.inUniverse()
	first = first && !s.ruler.shown
	s.pick(at)
	if to, second := s.picked.inUniverse(); first && second && from != to && (s.mapMode || s.hasLayers) {
		s.ruler = newRuler(s.Loop.World, from, to)
	}
}

func newRuler(w *scene.World, from, to mgl64.Vec3) ruler {
	line := to.Sub(from)
	east, north, up := localAxes(w, from)
	rise := line.Dot(up)
	if w.Environment.Ground == scene.Earth { // heights, since the ground curves away under a long line
		rise = wgs84.FromUniverse(to.Sub(w.Datum())).Height - wgs84.FromUniverse(from.Sub(w.Datum())).Height
	}
	bearing := math.Mod(mgl64.RadToDeg(math.Atan2(line.Dot(east), line.Dot(north)))+360, 360)
	return ruler{shown: true, from: from, to: to, label: units.Length(line.Len()), rows: []hud.Row{
		{Label: "distance", Figure: units.AppendCoordinate(nil, line.Len())},
		{Label: "rise", Figure: units.AppendCoordinate(nil, rise)},
		{Label: "bearing", Figure: append(units.AppendFixed(nil, bearing, 1), "°"...)},
	}}
}

// draw draws the line over all else, with its length in the middle.
func (r *ruler) draw(g *guides) {
	viewFromUniverse, err := g.camera.Root().From(hp.Transform{})
	if !r.shown || err != nil {
		return
	}
	from, to := viewFromUniverse.Point(r.from), viewFromUniverse.Point(r.to)
	rootFromView := g.viewFromRoot.Inverse()
	g.line(rootFromView.Point(from), rootFromView.Point(to), max(0.02, min(1, 1/min(from.Len(), to.Len()))), 3, rulerColor)
	g.labelInView(r.label, from.Add(to).Mul(0.5))
	g.labelInView("start", from)
}

// ownCoordinates returns the rows that give a point on the Earth in the coordinate system of the layer that was picked.
// The ground belongs to no one layer, and takes the system of the first visible one that has any but degrees.
func ownCoordinates(w *scene.World, object hp.Transform, position mgl64.Vec3) []hud.Row {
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
		if inDegrees := math.Hypot(math.Remainder(p[0][0]-at.Lon, 360), p[0][1]-at.Lat) < 0.1; inDegrees || !hp.Finite(p[0]) {
			continue
		}
		rows := []hud.Row{{Label: "system", Text: l.Projection.Name()}}
		for i, label := range [...]string{"easting", "northing", "height"} { // with no unit, which may be feet
			rows = append(rows, hud.Row{Label: label, Figure: units.AppendFixed(nil, p[0][i], 3)})
		}
		return rows
	}
	return nil
}
