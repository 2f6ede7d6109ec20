//go:build cgo

package earth_test

import (
	"fmt"
	"math"
	"testing"

	"example.com/farplane/hp/wgs84"
	"example.com/farplane/internal/earthtest"
	"example.com/farplane/internal/must"
	"example.com/farplane/scene"
)

func TestEachVectorFormatPutsItsShapesOnTheGroundOrAtTheirHeights(t *testing.T) {
	ground := earthtest.Elevation(t, earthtest.Square{X: 7.9, Y: 45.9, Cell: 0.1, Cells: 2}, func(_, _ float64) float64 { return 500 })
	points := earthtest.Write(t, "points.geojson", []byte(`{"type": "FeatureCollection", "features": [
		{"type": "Feature", "properties": {"name": "hut"}, "geometry": {"type": "Point", "coordinates": [8.01, 46.02, 0]}},
		{"type": "Feature", "properties": {"name": "Bälloon"}, "geometry": {"type": "Point", "coordinates": [8.02, 46.01, 900]}}]}`))
	kml := earthtest.Write(t, "points.kml", []byte(`<kml xmlns="http://www.opengis.net/kml/2.2"><Document>
		<Placemark><name>hut</name><Point><coordinates>8.01,46.02,77</coordinates></Point></Placemark>
		<Placemark><name>Bälloon</name><Point><altitudeMode>relativeToGround</altitudeMode><coordinates>8.02,46.01,400</coordinates></Point></Placemark>
		</Document></kml>`))
	for _, file := range []string{
		points, kml,
		convert(t, "points.shp", "ogr2ogr", "-t_srs", "EPSG:32632", "-lco", "ENCODING=UTF-8", "OUT", points),
		convert(t, "points.gpkg", "ogr2ogr", "-t_srs", "EPSG:3035", "OUT", points),
	} {
		w := load(t, "EPSG:4326", file, ground)
		want := map[string]wgs84.Geo{"hut": {Lat: 46.02, Lon: 8.01, Height: 500}, "Bälloon": {Lat: 46.01, Lon: 8.02, Height: 900}}
		for _, label := range w.Labels {
			if at, _ := label.Object.UniversePosition(); !(at.Sub(want[label.Text].Universe()).Len() < 0.01) {
				t.Errorf("%s: %q is at %+v, want %+v", file, label.Text, wgs84.FromUniverse(at), want[label.Text])
			}
		}
		if len(w.Labels) != 2 || w.Contents().Points != 2 {
			t.Errorf("%s: %d labels and %d points", file, len(w.Labels), w.Contents().Points)
		}
	}
}

func TestARaisedPolygonHasItsHoleAndALineCrosses180(t *testing.T) {
	w := load(t, "", earthtest.Write(t, "roof.geojson", []byte(`{"type": "GeometryCollection", "geometries": [
		{"type": "Polygon", "coordinates": [
			[[179.99, 0, 50], [-179.99, 0, 50], [-179.99, 0.02, 50], [179.99, 0.02, 50], [179.99, 0, 50]],
			[[179.995, 0.005, 50], [179.999, 0.005, 50], [179.999, 0.015, 50], [179.995, 0.015, 50], [179.995, 0.005, 50]]]},
		{"type": "LineString", "coordinates": [[179.9, 0.03, 10], [-179.9, 0.03, 10]]}]}`)))
	if c := w.Contents(); c.Max.Sub(c.Min).Len() > 30e3 {
		t.Errorf("it is %v m across", c.Max.Sub(c.Min).Len())
	}
	view, err := scene.NewView(w, nil)
	must.OK(t, err)
	for at, want := range map[wgs84.Geo]float64{{Lat: 0.01, Lon: -179.995}: 50, {Lat: 0.01, Lon: 179.997}: w.EarthLevel(), {Lat: 0.03, Lon: -179.97}: 10} {
		earthtest.Look(w, at, 300, 0)
		_, err := view.Update(64, 64)
		must.OK(t, err)
		if hit, _ := view.Pick(32, 32); math.Abs(300-hit.Distance-want) > 0.4 {
			t.Errorf("at %+v a ray ends at %v m, want %v", at, 300-hit.Distance, want)
		}
	}
}

func TestShapesOnBothSidesOf180HaveNarrowBounds(t *testing.T) {
	for _, want := range [][2]float64{{179.9, -179.9}, {-0.1, 0.1}, {-70.1, -69.9}} {
		w := load(t, "", earthtest.Write(t, "islands.geojson", fmt.Appendf(nil, `{"type": "MultiPoint", "coordinates": [[%v, -17, 5], [%v, -17, 5]]}`, want[1], want[0])))
		b, _ := w.GeoBounds()
		if c := w.Contents(); math.Abs(b.West-want[0])+math.Abs(b.East-want[1]) > 1e-9 || c.Max.Sub(c.Min).Len() > 30e3 {
			t.Errorf("%v: the bounds are %+v, and %v m across", want, b, c.Max.Sub(c.Min).Len())
		}
	}
}
