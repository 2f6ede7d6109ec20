package tiles_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp/wgs84"
	"example.com/farplane/internal/must"
	"example.com/farplane/internal/tiletest"
	"example.com/farplane/origin"
	"example.com/farplane/scene"
	"example.com/farplane/scene/tiles"
)

var (
	site   = wgs84.Geo{Lat: 46.5, Lon: 8, Height: 2000}
	loader = scene.Loader{Formats: []scene.Format{tiles.Format{}}}
)

// town is a square of two features, 20 m wide, at the site. The first is its south-east half.
func town() tiletest.Files {
	earthFixed := func(v mgl64.Vec3) string { return fmt.Sprintf("%v,%v,%v", v[0], -v[2], v[1]) }
	east, north, up := site.ENU()
	return tiletest.Files{
		"tileset.json": tiletest.Tileset(fmt.Sprintf(`%s,"geometricError":0,"content":{"uri":"town.b3dm"},"transform":[%s,0,%s,0,%s,0,%s,1]`,
			tiletest.Box(0, 0, 10), earthFixed(east), earthFixed(north), earthFixed(up), earthFixed(site.Universe()))),
		"town.b3dm": tiletest.Tile{
			Magic: "b3dm", Batch: `{"name":["mill","inn"]}`, Body: tiletest.Square{Half: 10, IDs: "_BATCHID", Asset: `,"copyright":"A; B"`}.GLB(),
		}.Bytes(),
	}
}

func look(t *testing.T, w *scene.World, strategy origin.Strategy) *scene.View {
	t.Helper()
	view, err := scene.NewView(w, strategy)
	must.OK(t, err)
	_, err = view.Update(200, 200)
	must.OK(t, err)
	return view
}

func TestRaysMeetFeaturesAtTheirTruePlace(t *testing.T) {
	w, err := loader.Load(t.Context(), town().Write(t))
	must.OK(t, err)
	defer w.Close()
	left, right := look(t, w, origin.None{}), look(t, w, origin.Grid{})
	if w.Environment.Ground != scene.Earth || w.StreamStats().Loads != 1 {
		t.Errorf("the ground is %v, and two views made %d loads", w.Environment.Ground, w.StreamStats().Loads)
	}
	if hit, _ := left.Pick(100, 100); !(hit.Point.Sub(site.Universe()).Len() <= 1e-6) {
		t.Errorf("the opening view looks at %v, not at %v", hit.Point, site.Universe())
	}
	east, _, up := site.ENU()
	for metres, want := range map[float64]string{5: "mill", -5: "inn"} {
		hit, _ := w.Raycast(scene.Ray{Origin: site.Universe().Add(east.Mul(metres)).Add(up.Mul(30)), Direction: up.Mul(-1)})
		_, tile, piece, found := w.PieceOf(hit.Object)
		if !found || must.Differ(hit.Distance, 30, 1e-6) {
			t.Fatalf("%v m east, the ray met %+v", metres, hit)
		}
		if got := tile.Content().Properties(piece, hit.Part, hit.Primitive); got[1].Value != want {
			t.Errorf("%v m east is %v, want the %s", metres, got, want)
		}
	}
	for _, drawn := range right.Tiles {
		if got := drawn.Tile.Content().Credits; !slices.Equal(got, []string{"A", "B"}) {
			t.Errorf("the credits are %q", got)
		}
	}
}

func TestSavesResumeTilesets(t *testing.T) {
	path := town().Write(t)
	for _, source := range []string{path, filepath.Dir(path) + "/"} {
		w, err := loader.Load(t.Context(), source)
		must.OK(t, err)
		w.Camera.Position[1]++
		want, _ := look(t, w, nil).Pick(90, 110)
		save := filepath.Join(t.TempDir(), "town.farsave")
		must.OK(t, w.Save(save), w.Close())
		resumed, err := loader.Load(t.Context(), save)
		must.OK(t, err)
		got, _ := look(t, resumed, nil).Pick(90, 110)
		if _, _, _, onTile := resumed.PieceOf(got.Object); !onTile || got.Point != want.Point {
			t.Errorf("%s: resumed, the view meets %v; before, %v", source, got.Point, want.Point)
		}
		must.OK(t, resumed.Close())
	}
}
