package tiles_test

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/assets/heights"
	"example.com/farplane/hp/wgs84"
	"example.com/farplane/internal/must"
	"example.com/farplane/internal/tiletest"
	"example.com/farplane/scene"
	"example.com/farplane/scene/drawlist"
)

const wholeEarth = `"boundingVolume":{"box":[0,0,0,7645212,0,0,0,7645212,0,0,0,7645212]},"geometricError":1e100,"refine":"REPLACE"`

// placedAt returns the members of a tile with a box that is 400 m wide, level at a place.
func placedAt(place wgs84.Geo, uri string) string {
	earthFixed := func(v mgl64.Vec3) string { return fmt.Sprintf("%v,%v,%v", v[0], -v[2], v[1]) }
	east, north, up := place.ENU()
	return fmt.Sprintf(`%s,"content":{"uri":%q},"transform":[%s,0,%s,0,%s,0,%s,1]`,
		tiletest.Box(0, 0, 200), uri, earthFixed(east), earthFixed(north), earthFixed(up), earthFixed(place.Universe()))
}

// earthWith returns a tileset as large as the Earth, with a square of 400 m at each place.
func earthWith(t *testing.T, places ...wgs84.Geo) string {
	var tiles []string
	for _, place := range places {
		tiles = append(tiles, `{"geometricError":0,`+placedAt(place, "a.glb")+`}`)
	}
	return tiletest.Files{
		"tileset.json": tiletest.Tileset(wholeEarth + `,"children":[` + strings.Join(tiles, ",") + `]`), "a.glb": tiletest.Square{Half: 200}.GLB(),
	}.Write(t)
}

// seenHeight looks straight down on a place from some metres above it, and returns the height of the tile that it sees, or NaN.
func seenHeight(t *testing.T, view *scene.View, w *scene.World, place wgs84.Geo, above float64) float64 {
	t.Helper()
	_, north, up := place.ENU()
	w.Camera = scene.Camera{Position: place.Universe().Add(up.Mul(above))}
	w.Camera.LookAt(place.Universe(), north)
	_, err := view.Update(64, 64)
	must.OK(t, err)
	hit, _ := view.Pick(32, 32)
	if _, _, _, onTile := w.PieceOf(hit.Object); !onTile {
		return math.NaN()
	}
	return wgs84.FromUniverse(hit.Point).Height
}

func open(t *testing.T, opts assets.ReadOptions, paths ...string) (*scene.World, *scene.View) {
	t.Helper()
	w, err := scene.Loader{Formats: loader.Formats, Options: opts}.LoadLayers(t.Context(), paths...)
	must.OK(t, err)
	t.Cleanup(func() { must.OK(t, w.Close()) })
	view, err := scene.NewView(w, nil)
	must.OK(t, err)
	return w, view
}

func TestTheGlobeHidesNoTile(t *testing.T) {
	places := []wgs84.Geo{{Lat: 40.7, Lon: -74, Height: -25}, {Lat: 7, Lon: 80, Height: -95}, {Lat: 31.5, Lon: 35.5, Height: -410}, {Lat: 11, Lon: 142, Height: -10_900}}
	path := earthWith(t, places...)
	for _, ground := range []string{"", "ground: earth\n"} {
		w, err := loader.Parse(t.Context(), "a.yaml", fmt.Appendf(nil, "version: 1\n%sobjects: [{model: %q}]", ground, path))
		must.OK(t, err)
		view := look(t, w, nil)
		for _, place := range places {
			if got := seenHeight(t, view, w, place, 12_000); !(math.Abs(got-place.Height) <= 0.01) {
				t.Errorf("%sat %+v, the view meets a tile at %v m; the Earth's surface is at %v m", ground, place, got, w.EarthLevel())
			}
		}
		must.OK(t, w.Close())
	}
}

func TestTheGlobeGoesUnderCoarseTilesAndComesBack(t *testing.T) {
	// The corners of the coarse square are on the ellipsoid, so its middle is 3 km under that.
	middle, street := wgs84.Geo{Height: -3136}, wgs84.Geo{Height: -25}
	coarse := strings.Replace(placedAt(middle, "coarse.glb"), tiletest.Box(0, 0, 200), `"boundingVolume":{"sphere":[0,0,0,2e5]}`, 1)
	w, view := open(t, assets.ReadOptions{}, tiletest.Files{
		"tileset.json": tiletest.Tileset(wholeEarth + `,"children":[{"geometricError":1e4,` + coarse +
			`,"children":[{"geometricError":0,"boundingVolume":{"sphere":[0,0,3111,300]},"content":{"uri":"fine.glb"}}]}]`),
		"coarse.glb": tiletest.Square{Half: 141_421}.GLB(), "fine.glb": tiletest.Square{Half: 200, Height: 3111}.GLB(),
	}.Write(t))
	if got := seenHeight(t, view, w, middle, 1e6); !(math.Abs(got-middle.Height) <= 1) {
		t.Errorf("from afar, the view meets a tile at %v m; the Earth's surface is at %v m", got, w.EarthLevel())
	}
	if got := seenHeight(t, view, w, street, 100); !(math.Abs(got-street.Height) <= 0.01 && w.EarthLevel() > -30) {
		t.Errorf("from close by, the view meets a tile at %v m; the Earth's surface is at %v m", got, w.EarthLevel())
	}
}

func TestTheSkyStaysAsTheGlobeGoesDown(t *testing.T) {
	lightAbove := func(height float64) drawlist.Environment {
		place := wgs84.Geo{Lat: 11, Lon: 142, Height: height}
		w, view := open(t, assets.ReadOptions{}, earthWith(t, place))
		seenHeight(t, view, w, place, 100-height)
		list, err := view.Update(64, 64)
		must.OK(t, err)
		return list.Environment
	}
	if got, want := lightAbove(-10_900), lightAbove(50); !(math.Abs(float64(got.Air.Exposure/want.Air.Exposure)-1) <= 0.05 && got.Air.Height*got.Air.Radius < 1000) {
		t.Errorf("over a trench the air is %+v, want %+v", got.Air, want.Air)
	}
}

func TestTheGlobeHidesNoOtherLayer(t *testing.T) {
	// The floor of this box is deep in the Earth.
	loose := tiletest.Files{"tileset.json": tiletest.Tileset(`"boundingVolume":{"box":[6e6,0,0,1e6,0,0,0,1e6,0,0,0,1e6]},"geometricError":0`)}.Write(t)
	for _, c := range []struct {
		more         string
		height, want float64
	}{
		{fmt.Sprintf(", {model: %q}]", loose), -400, -401}, {"]", -35_000, -35_001}, {"]\nground: earth", -90, -91}, {"]\nground: earth", 400, 0},
	} {
		track := filepath.Join(t.TempDir(), "a.csv")
		must.OK(t, os.WriteFile(track, fmt.Appendf(nil, "lat,lon,alt\n7,80,%v\n7.001,80,%v\n", c.height, c.height+5), 0o600))
		w, err := loader.Parse(t.Context(), "a.yaml", fmt.Appendf(nil, "version: 1\nobjects: [{model: %q, heights: ellipsoid}%s", track, c.more))
		must.OK(t, err)
		if got := w.EarthLevel(); !(math.Abs(got-c.want) <= 0.05) {
			t.Errorf("%+v: the Earth's surface is at %v m", c, got)
		}
		must.OK(t, w.Close())
	}
}

func TestHeightsMoveEveryPartOfATileset(t *testing.T) {
	seaLevel := map[wgs84.Geo]float64{{Lat: 47, Lon: 8, Height: 400}: 48.389, {Lat: 7, Lon: 80, Height: 5}: -96.745, {Lat: -3, Lon: 145}: 78.842} // from PROJ
	var places []wgs84.Geo
	for place := range seaLevel {
		places = append(places, place)
	}
	instances := tiletest.Tile{Magic: "i3dm", Features: `{"INSTANCES_LENGTH":2,"POSITION":{"byteOffset":0}}`,
		FeatureBinary: tiletest.Pack[float32](100, 0, 0, 0, 0, 0), Body: tiletest.Square{Half: 5}.GLB()}.Bytes()
	for place, sea := range seaLevel {
		lat, lon := mgl64.DegToRad(place.Lat), mgl64.DegToRad(place.Lon)
		region := fmt.Sprintf(`"boundingVolume":{"region":[%v,%v,%v,%v,%v,%v]}`, lon-1e-4, lat-1e-4, lon+1e-4, lat+1e-4, place.Height-1, place.Height+1)
		for name, path := range map[string]string{
			"the whole Earth": earthWith(t, places...),
			"external, in a region": tiletest.Files{
				"tileset.json": tiletest.Tileset(region + `,"geometricError":0,"content":{"uri":"b.json"}`),
				"b.json":       tiletest.Tileset(placedAt(place, "a.i3dm")), "a.i3dm": instances,
			}.Write(t),
		} {
			for _, opts := range []assets.ReadOptions{{}, {HeightOffset: -470.5}, {Heights: heights.Sea}, {Heights: heights.Sea, HeightOffset: 2}} {
				want := place
				if want.Height += opts.HeightOffset; opts.Heights == heights.Sea {
					want.Height += sea
				}
				w, view := open(t, opts, path)
				// From so near, a volume that had not moved with its tile would be out of view.
				if got := seenHeight(t, view, w, want, 0.9); !(math.Abs(got-want.Height) <= 0.1) || !w.Layers()[0].Heights.Applies() {
					t.Errorf("%s, from %v and by %v m: the tile at %+v is at %v m", name, opts.Heights, opts.HeightOffset, want, got)
				}
			}
		}
	}
	_, err := scene.Loader{Formats: loader.Formats, Options: assets.ReadOptions{Heights: heights.Ground}}.Load(t.Context(), earthWith(t, places...))
	if err == nil || !strings.Contains(err.Error(), "cannot be measured from the ground") {
		t.Errorf("heights from the ground gave %v", err)
	}
}

// The corners of this tile are 2° apart, so no one shift suits them all.
func TestAnOffsetMovesEachVertexStraightUp(t *testing.T) {
	path := tiletest.Files{
		"tileset.json": tiletest.Tileset(strings.Replace(placedAt(site, "a.glb"), tiletest.Box(0, 0, 200), tiletest.Box(0, 0, 1e5), 1) + `,"geometricError":0`),
		"a.glb":        tiletest.Square{Half: 1e5}.GLB(),
	}.Write(t)
	vertices := func(offset float64) (places []wgs84.Geo) {
		_, view := open(t, assets.ReadOptions{HeightOffset: offset}, path)
		_, err := view.Update(64, 64)
		must.OK(t, err)
		for _, drawn := range view.Tiles {
			piece := drawn.Tile.Content().Pieces[0]
			for _, v := range piece.Mesh.Positions {
				places = append(places, wgs84.FromUniverse(piece.Pose.Position.Add(piece.Pose.Rotation.Rotate(mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])}))))
			}
		}
		return places
	}
	before, after := vertices(0), vertices(1000)
	if len(before) != 6 || len(after) != 6 {
		t.Fatalf("%d and %d vertices were drawn", len(before), len(after))
	}
	for i, want := range before {
		if want.Height += 1000; !(want.Universe().Sub(after[i].Universe()).Len() <= 0.02) {
			t.Errorf("a vertex is at %+v, want %+v", after[i], want)
		}
	}
}
