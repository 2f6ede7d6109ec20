package points_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/hp"
	"example.com/farplane/hp/wgs84"
	"example.com/farplane/internal/must"
	"example.com/farplane/scene"
	"example.com/farplane/scene/points"
)

// dateLine spreads writeSlope's points over a tenth of a degree across 180°, where no rigid placement would fit.
type dateLine struct {
	points.Format
	offset float64
}

func (dateLine) Name() string           { return "date line" }
func (dateLine) Notes() []string        { return nil }
func (dateLine) FromWGS84([]mgl64.Vec3) {}
func (d dateLine) ToWGS84(all []mgl64.Vec3) {
	for i, p := range all {
		all[i] = mgl64.Vec3{math.Remainder(179.95+(p[0]-612000)/1000, 360), 60 + (p[1]-5432000)/1000, p[2] + d.offset}
	}
}

func (dateLine) Projection(_, _ string, opts assets.ReadOptions) (assets.Projection, error) {
	return dateLine{offset: opts.HeightOffset}, nil
}

func TestEachPointIsPlacedOnTheEarth(t *testing.T) {
	path, format := writeSlope(t, 400), dateLine{Format: points.Format{CacheDir: t.TempDir()}}
	for i, c := range []struct {
		offset  float64
		indexed bool
	}{{0, true}, {0, false}, {25, true}} {
		indexed := false
		opts := assets.ReadOptions{CRS: "any", HeightOffset: c.offset, Progress: func(_, _ int64) { indexed = true }}
		w, err := scene.Loader{Formats: []scene.Format{format}, Options: opts}.Load(t.Context(), path)
		must.OK(t, err)
		g, _ := w.GeoBounds()
		miss := math.Abs(g.South-60) + math.Abs(g.North-60.09975) + math.Abs(g.West-179.95) + math.Abs(g.East+179.95025) + math.Abs(g.Lowest-400-c.offset)
		if !(miss < 1e-9) || indexed != c.indexed || w.Environment.Ground != scene.Earth {
			t.Errorf("opening %d: bounds %+v, indexed %v", i, g, indexed)
		}
		want := wgs84.Geo{Lat: 60.09, Lon: -179.96, Height: 411.25 + c.offset} // the file's 90, 90
		_, north, up := want.ENU()
		w.Camera.Position = want.Universe().Add(up.Mul(5))
		w.Camera.LookAt(want.Universe(), north)
		view, err := scene.NewView(w, nil)
		must.OK(t, err)
		_, err = view.Update(65, 65)
		must.OK(t, err)
		hit, _ := view.Pick(32.5, 32.5)
		_, tile, _, found := w.PieceOf(hit.Object)
		if !found {
			t.Fatalf("picked %+v", hit)
		}
		universeFromPiece, err := hp.Between(hp.Transform{}, hit.Object)
		must.OK(t, err)
		nearest := math.Inf(1)
		for _, p := range tile.Content().Pieces[0].Mesh.Positions {
			nearest = min(nearest, universeFromPiece.Point(mgl64.Vec3{float64(p[0]), float64(p[1]), float64(p[2])}).Sub(want.Universe()).Len())
		}
		if !(nearest < 1e-4) {
			t.Errorf("the nearest point is %v m from its place", nearest)
		}
		must.OK(t, w.Close())
	}
}
