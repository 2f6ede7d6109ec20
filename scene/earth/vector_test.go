//go:build cgo

package earth_test

import (
	"fmt"
	"image/color"
	"math"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/assets/heights"
	"example.com/farplane/assets/material"
	"example.com/farplane/hp/egm96"
	"example.com/farplane/hp/wgs84"
	"example.com/farplane/internal/earthtest"
	"example.com/farplane/internal/must"
	"example.com/farplane/scene"
	"example.com/farplane/scene/drawlist"
	"example.com/farplane/scene/earth"
)

// parseScene loads a scene file with some objects.
func parseScene(t *testing.T, objects string) *scene.World {
	t.Helper()
	w, err := scene.Loader{Formats: []scene.Format{earth.Format{}}}.Parse(t.Context(), "a.yaml", []byte("version: 1\nobjects:\n"+objects))
	must.OK(t, err)
	t.Cleanup(func() { must.OK(t, w.Close()) })
	return w
}

// lookDown returns what is drawn at a place, as seen from a height above the ellipsoid.
func lookDown(t *testing.T, w *scene.World, lat, lon, from float64) (scene.Hit, *drawlist.List) {
	t.Helper()
	view, err := scene.NewView(w, nil)
	must.OK(t, err)
	t.Cleanup(view.Close)
	at := wgs84.Geo{Lat: lat, Lon: lon}
	earthtest.Look(w, at, from, 0)
	list, err := view.Update(12, 12)
	must.OK(t, err)
	hit, _ := w.Raycast(scene.Ray{Origin: w.Camera.Position, Direction: at.Universe().Sub(w.Camera.Position)})
	return hit, list
}

func topAt(t *testing.T, w *scene.World, lat, lon float64) float64 {
	t.Helper()
	hit, _ := lookDown(t, w, lat, lon, 1500)
	return wgs84.FromUniverse(hit.Point).Height
}

func distanceToward(t *testing.T, w *scene.World, from, to wgs84.Geo) float64 {
	t.Helper()
	hit, _ := w.Raycast(scene.Ray{Origin: from.Universe(), Direction: to.Universe().Sub(from.Universe())})
	return hit.Distance
}

// colorAt returns that of the texture at a place, or zero if there is none.
func colorAt(t *testing.T, w *scene.World, lat, lon, from float64) color.NRGBA {
	t.Helper()
	hit, list := lookDown(t, w, lat, lon, from)
	var mesh *assets.Mesh
	var texture *material.Texture
	if _, tile, piece, found := w.PieceOf(hit.Object); found {
		mesh, texture = tile.Content().Pieces[piece].Mesh, tile.Content().Pieces[piece].Material.Texture
	} else if !hit.Object.Stale() && len(list.Draws) > 0 {
		mesh, texture = list.Draws[0].Mesh, list.Draws[0].Primitive.Material.Texture
	}
	if texture == nil {
		return color.NRGBA{}
	}
	var uv mgl32.Vec2
	var total float32
	corners, at := mesh.Indices[3*hit.Primitive:][:3], mgl32.Vec3{float32(hit.Local[0]), float32(hit.Local[1]), float32(hit.Local[2])}
	for i, corner := range corners {
		weight := mesh.Positions[corners[(i+1)%3]].Sub(at).Cross(mesh.Positions[corners[(i+2)%3]].Sub(at)).Len()
		uv, total = uv.Add(mesh.UVs[corner].Mul(weight)), total+weight
	}
	size := texture.Image.Rect.Size()
	return texture.Image.NRGBAAt(int(uv[0]/total*float32(size.X)), int(uv[1]/total*float32(size.Y)))
}

func collection(geometries ...string) []byte {
	for i, geometry := range geometries {
		geometries[i] = `{"type": "Feature", "properties": {}, "geometry": ` + geometry + "}"
	}
	return []byte(`{"type": "FeatureCollection", "features": [` + strings.Join(geometries, ",\n") + "]}")
}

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
		above := func(lat, lon, sea float64) wgs84.Geo {
			return wgs84.Geo{Lat: lat, Lon: lon, Height: sea + egm96.Height(lat, lon)}
		}
		want := map[string]wgs84.Geo{"hut": above(46.02, 8.01, 500), "Bälloon": above(46.01, 8.02, 900)}
		for _, label := range w.Labels {
			if at, _ := label.Object.UniversePosition(); !(at.Sub(want[label.Text].Universe()).Len() < 0.1) {
				t.Errorf("%s: %q is at %+v, want %+v", file, label.Text, wgs84.FromUniverse(at), want[label.Text])
			}
		}
		if len(w.Labels) != 2 || w.Contents().Points != 2 {
			t.Errorf("%s: %d labels and %d points", file, len(w.Labels), w.Contents().Points)
		}
	}
}

func TestARaisedPolygonHasItsHoleAndALineCrosses180(t *testing.T) {
	w := loadOnEllipsoid(t, "", earthtest.Write(t, "roof.geojson", []byte(`{"type": "GeometryCollection", "geometries": [
		{"type": "Polygon", "coordinates": [
			[[179.99, 0, 50], [-179.99, 0, 50], [-179.99, 0.02, 50], [179.99, 0.02, 50], [179.99, 0, 50]],
			[[179.995, 0.005, 50], [179.999, 0.005, 50], [179.999, 0.015, 50], [179.995, 0.015, 50], [179.995, 0.005, 50]]]},
		{"type": "LineString", "coordinates": [[179.9, 0.03, 10], [-179.9, 0.03, 10]]}]}`)))
	if c := w.Contents(); !(c.Max.Sub(c.Min).Len() <= 30e3) {
		t.Errorf("it is %v m across", c.Max.Sub(c.Min).Len())
	}
	view, err := scene.NewView(w, nil)
	must.OK(t, err)
	for at, want := range map[wgs84.Geo]float64{{Lat: 0.01, Lon: -179.995}: 50, {Lat: 0.01, Lon: 179.997}: w.EarthLevel(), {Lat: 0.03, Lon: -179.97}: 10} {
		earthtest.Look(w, at, 300, 0)
		_, err := view.Update(64, 64)
		must.OK(t, err)
		if hit, _ := view.Pick(32, 32); must.Differ(300-hit.Distance, want, 0.4) {
			t.Errorf("at %+v a ray ends at %v m, want %v", at, 300-hit.Distance, want)
		}
	}
}

func TestShapesOnBothSidesOf180HaveNarrowBounds(t *testing.T) {
	for _, want := range [][2]float64{{179.9, -179.9}, {-0.1, 0.1}, {-70.1, -69.9}} {
		w := load(t, "", earthtest.Write(t, "islands.geojson", fmt.Appendf(nil, `{"type": "MultiPoint", "coordinates": [[%v, -17, 5], [%v, -17, 5]]}`, want[1], want[0])))
		b, _ := w.GeoBounds()
		if c := w.Contents(); !(math.Abs(b.West-want[0])+math.Abs(b.East-want[1]) <= 1e-9) || !(c.Max.Sub(c.Min).Len() <= 30e3) {
			t.Errorf("%v: the bounds are %+v, and %v m across", want, b, c.Max.Sub(c.Min).Len())
		}
	}
}

func TestGeoJSONIsReadAsPeopleWriteIt(t *testing.T) {
	const point, utm = `{"type": "Point", "coordinates": [8.5, 47.5, 100]}`, `"type": "Point", "coordinates": [500000, 5200000, 100]}`
	for name, c := range map[string]struct {
		text      string
		opts      assets.ReadOptions
		east, low float64
		says      string
	}{
		"null heights":     {text: string(collection(point, `{"type": "LineString", "coordinates": [[9.5, 47.5, null], [9.501, 47.5, null]]}`)), east: 9.501, low: 100},
		"a missing height": {text: `{"type": "LineString", "coordinates": [[8.5, 47.5, 1400], [8.501, 47.5], [8.502, 47.5, 1400]]}`, east: 8.502, low: 1400, says: "neighbouring points"},
		"quoted numbers":   {text: `{"type": "Point", "coordinates": ["8.5", " 47.5", "100"]}`, east: 8.5, low: 100},
		"from Python":      {text: "\uFEFF" + `{"type": "Feature", "properties": {"a": NaN, "b": -Infinity, "c": "NaN // ,]"}, /* x */ "geometry": ` + point + ",}", east: 8.5, low: 100},
		"one to a line":    {text: point + "\n" + `{"type": "Feature", "properties": [], "geometry": {"type": "Point", "coordinates": [8.6, 47, 90, 1717165800]}}`, east: 8.6, low: 90},
		"a bad feature":    {text: string(collection(point, point, `{"type": "Polygon", "coordinates": [[9, 47], [9, 48]]}`)), east: 8.5, low: 100, says: "feature 3 (the coordinates of a Polygon must be [[[x, y]"},
		"no geometry":      {text: string(collection(point, "null")), east: 8.5, low: 100, says: "no geometry were left out: 1, at feature 2"},
		"a system, last":   {text: `{"features": [{` + utm + `], "crs": {"type": "name", "properties": {"name": "urn:ogc:def:crs:EPSG::32632"}}}`, east: 9, low: 100},
		"a given system":   {text: "{" + utm, opts: assets.ReadOptions{CRS: "EPSG:32632"}, east: 9, low: 100},
		"another's system": {text: point, opts: assets.ReadOptions{CRS: "EPSG:32632"}, east: 8.5, low: 100},
		"a wrong system":   {text: `{"crs": {"type": "EPSG", "properties": {"code": 32631}}, ` + utm, opts: assets.ReadOptions{CRS: "EPSG:32632", OverrideCRS: true}, east: 9, low: 100, says: "in place of its own"},
	} {
		c.opts.Heights = heights.Ellipsoid
		layer, err := earth.Format{}.Read(t.Context(), earthtest.Write(t, "a.geojson", []byte(c.text)), c.opts)
		if err != nil {
			t.Errorf("%s: %v", name, err)
		} else if says := strings.Join(layer.Warnings, "\n"); !(math.Abs(layer.Geo.East-c.east) < 1e-9 && layer.Geo.Lowest == c.low) || !strings.Contains(says, c.says) || c.says == "" && says != "" {
			t.Errorf("%s: it is in %+v, with the warnings %q", name, *layer.Geo, says)
		}
	}
}

func TestABadVectorFileIsExplained(t *testing.T) {
	for _, c := range [][3]string{
		{"a.geojson", "{\"type\": \"FeatureCollection\", \"features\": [{},\n{},\n {\"type\" \"Feature\"}]}", "line 3, column 10"},
		{"a.geojson", `{"type": "Topology", "arcs": []}`, "not GeoJSON"},
		{"a.geojson", "{\x00}\x00", "save the file as UTF-8"},
		{"a.geojson", `{"type": "Point", "coordinates": [37.8, -122.4]}`, "the longitude or the easting comes first"},
		{"a.geojson", `{"type": "Point", "coordinates": [500000, 5200000]}`, "--crs"},
		{"a.geojson", `{"type": "Point", "coordinates": [8, 47, "1,400"]}`, `"1,400" is not a plain number`},
		{"a.geojson", "", "no points, lines or polygons"},
		{"a.kml", "<kml>\n<Document>\n<Placemark>", "cut off at line 3"},
		{"a.kml", "<kml><Placemark>\n<Placemark></Placemark></kml>", `line 2: broken XML, "<Placemark> is closed by </kml>"`},
		{"a.kml", "<gpx/>", `its top element is "gpx"`},
		{"a.kml", "<kml>" + strings.Repeat("<Folder>", 1000), "nest at most"},
		{"a.kml", "<kml><NetworkLink><Link><href>b.kml</href></Link></NetworkLink></kml>", "network links were not followed"},
		{"a.kmz", "PK\x03\x04", "damaged or cut off"},
		{"a.shp", "text", "copy or export it again"},
	} {
		path := earthtest.Write(t, c[0], []byte(c[1]))
		if _, err := (earth.Format{}).Read(t.Context(), path, assets.ReadOptions{}); err == nil || !strings.HasPrefix(err.Error(), path) || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%.50q: %v, want %q", c[1], err, c[2])
		}
	}
}

func TestShapesWithNoHeightsStayOnTheGroundUnlessTheyAreMoved(t *testing.T) {
	plot := earthtest.Write(t, "plot.geojson", collection(`{"type": "Polygon", "coordinates": [[[8.539, 47.381], [8.541, 47.381], [8.54, 47.383], [8.539, 47.381]]]}`))
	for keys, want := range map[string]float64{"": 400, "height_offset: 5": 405, "heights: sea, height_offset: 450": 450} {
		w := parseScene(t, fmt.Sprintf("- {model: '%s', crs: EPSG:4326}\n- {model: '%s', %s}", slope(t), plot, keys))
		if got := topAt(t, w, 47.382, 8.54) - geoid; !(math.Abs(got-want) < 0.3) || len(w.Warnings) > 0 {
			t.Errorf("%q: it is %.2f m above the sea, want %v; the warnings are %q", keys, got, want, w.Warnings)
		}
	}
	idle := fmt.Appendf(nil, "version: 1\nobjects: [{model: '%s', heights: sea}]", plot)
	if _, err := (scene.Loader{Formats: []scene.Format{earth.Format{}}}).Load(t.Context(), earthtest.Write(t, "idle.yaml", idle)); !strings.Contains(fmt.Sprint(err), "heights has no effect") {
		t.Errorf("heights alone moves nothing, and the error is %v", err)
	}
}

func TestEdgesTakeTheWayThatTheFormatMeans(t *testing.T) {
	// The great circle between two places at 45° N, a quarter turn apart, reaches atan(√2).
	for file, north := range map[string]float64{
		writeKML(t, `<Placemark><LineString><coordinates>135,45 -135,45</coordinates></LineString></Placemark>`):                         mgl64.RadToDeg(math.Atan(math.Sqrt2)),
		earthtest.Write(t, "a.geojson", []byte(`{"type": "LineString", "coordinates": [[135, 45], [-135, 45]]}`)):                        45,
		earthtest.Write(t, "b.geojson", []byte(`{"type": "LineString", "coordinates": [[135, 45], [180, 45], [-180, 45], [-135, 45]]}`)): 45,
	} {
		if b, _ := load(t, "", file).GeoBounds(); !(math.Abs(b.North-north) < 1e-3 && math.Abs(b.West-135)+math.Abs(b.East+135) < 1e-9) {
			t.Errorf("%s: the bounds are %+v, want a north of %v", file, b, north)
		}
	}
	orbits := "[0, 0]"
	for i := 1; i <= 5*36; i++ {
		orbits += fmt.Sprintf(", [%v, %v]", math.Remainder(float64(10*i+5), 360), float64(i)/10)
	}
	w := load(t, "", earthtest.Write(t, "orbits.geojson", []byte(`{"type": "LineString", "coordinates": [`+orbits+"]}")))
	if c := colorAt(t, w, 14.5, 15, 100e3); c.A < 200 {
		t.Errorf("on its fifth turn, a line is %v", c)
	}
}

func TestShapesHaveTheColoursThatTheirFileGives(t *testing.T) {
	const styles = `<StyleMap id="m"><Pair><key>highlight</key><styleUrl>#none</styleUrl></Pair><Pair><key>normal</key><styleUrl>#s</styleUrl></Pair></StyleMap>
		<Style id="s"><PolyStyle><color>ffff0000</color></PolyStyle></Style>`
	for file, want := range map[string]color.NRGBA{
		writeKML(t, `<Placemark><styleUrl>#m</styleUrl>`+square(8.54, 0, "")+`</Placemark>`+styles):                                                              {0, 0, 255, 255},
		writeKML(t, styles+`<Placemark><styleUrl>#m</styleUrl><Style><PolyStyle><color>ff00ff00</color></PolyStyle></Style>`+square(8.54, 0, "")+`</Placemark>`): {0, 255, 0, 255},
		earthtest.Write(t, "a.geojson", []byte(`{"type": "Feature", "properties": {"fill": "#f00", "fill-opacity": 1},
			"geometry": {"type": "Polygon", "coordinates": [[[8.53, 47.37], [8.55, 47.37], [8.54, 47.4]]]}}`)): {255, 0, 0, 255},
	} {
		if got := colorAt(t, load(t, "", file), 47.382, 8.54, 20); got != want {
			t.Errorf("%s: got %v, want %v", file, got, want)
		}
	}
}

func TestManyRaisedPolygonsShareFewMeshesAndStayPrecise(t *testing.T) {
	const side, step, size = 50, 0.004, 0.0002 // 15 by 22 km
	var roofs []string
	for i := range side * side {
		x, y := 8+step*float64(i%side), 47+step*float64(i/side)
		roofs = append(roofs, fmt.Sprintf(`{"type": "Polygon", "coordinates": [[[%v, %v, %v], [%v, %[2]v, %[3]v], [%[4]v, %[5]v, %[3]v], [%[1]v, %[5]v, %[3]v], [%[1]v, %[2]v, %[3]v]]]}`, x, y, 400+i%7, x+size, y+size))
	}
	w := loadOnEllipsoid(t, "", earthtest.Write(t, "roofs.geojson", collection(roofs...)))
	objects := 0
	for range w.Objects() {
		objects++
	}
	if objects > 50 || w.Contents().Triangles != 2*side*side {
		t.Errorf("%d triangles are in %d objects", w.Contents().Triangles, objects)
	}
	for i := 0; i < side*side; i += 37 {
		roof := wgs84.Geo{Lon: 8 + step*float64(i%side) + size/3, Lat: 47 + step*float64(i/side) + size/2, Height: float64(400 + i%7)}
		above := roof
		above.Height += 10
		if got := distanceToward(t, w, above, roof); !(math.Abs(got-10) < 5e-4) {
			t.Errorf("roof %d is %v m from its height", i, 10-got)
		}
	}
}

// FuzzVectorFiles holds that no text makes a reader panic. These readers run in the program's own process.
func FuzzVectorFiles(f *testing.F) {
	f.Add(kmlText(`<Placemark><name>a</name><MultiGeometry>` + square(179.9999, 9, `<extrude>1</extrude><altitudeMode>absolute</altitudeMode>`) +
		`<gx:Track><when>2024-05-31T14:30:00Z</when><gx:coord>8 47 5</gx:coord></gx:Track><LinearRing><coordinates>0,80 120,80 -120,80</coordinates></LinearRing></MultiGeometry></Placemark>
		<GroundOverlay><LatLonBox><north>2</north><south>1</south><east>2</east><west>1</west><rotation>9</rotation></LatLonBox></GroundOverlay>`))
	f.Add(string(collection(`{"type": "MultiPolygon", "coordinates": [[[[0, 89, 1], [120, 89, 2], [-120, 89]], [[0, 89.5], [120, 89.5], [-120, 89.5]], [[9, 89.1], [9, 89.2], [8, 89.1]]]]}`,
		`{"type": "GeometryCollection", "geometries": [{"type": "MultiPoint", "coordinates": [["1", 2, null], [3, 4, 5]]}]}`)))
	f.Fuzz(func(t *testing.T, text string) {
		name := "a.geojson"
		if strings.HasPrefix(text, "<") {
			name = "a.kml"
		}
		if layer, err := (earth.Format{}).Read(t.Context(), earthtest.Write(t, name, []byte(text)), assets.ReadOptions{}); err == nil {
			if g := layer.Geo; !(g.South <= g.North && g.West <= g.East && g.Lowest <= g.Highest) {
				t.Errorf("the bounds are %+v", *g)
			}
		}
	})
}

func TestWhatIsWideOpensWithNorthUp(t *testing.T) {
	for _, points := range []string{"[-180, -90], [0, 0], [180, 83]", "[-180, -83], [0, 0], [180, 90]", "[-120, -55], [-35, 60]", "[110, -10], [155, -45]"} {
		c := load(t, "", earthtest.Write(t, "a.geojson", []byte(`{"type": "LineString", "coordinates": [`+points+"]}"))).Camera
		if _, north, _ := wgs84.FromUniverse(c.Position).ENU(); !(c.Rotation.Rotate(mgl64.Vec3{0, 1, 0}).Dot(north) > 0.99) {
			t.Errorf("%s: up in the picture is %v, and north is %v", points, c.Rotation.Rotate(mgl64.Vec3{0, 1, 0}), north)
		}
	}
}
