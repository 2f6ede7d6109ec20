package viewer

import (
	"image"
	"math"
	"strings"
	"testing"

	"example.com/farplane/assets"
	"example.com/farplane/assets/heights"
	"example.com/farplane/hp/wgs84"
	"example.com/farplane/internal/earthtest"
	"example.com/farplane/internal/hud"
	"example.com/farplane/internal/must"
)

const testdata = "../../testdata/"

// onMap runs f on a session that is large enough for every card, and whose frames wait for their tiles.
func onMap(t *testing.T, source Source, f func(r *rig)) {
	driveSource(t, source, func(r *rig) {
		r.size, r.Loop.World.RealTime = image.Pt(640, 360), false
		r.idle(1)
		f(r)
	})
}

func TestAClickGivesTheHeightThatTheDataHolds(t *testing.T) {
	blocks := earthtest.Elevation(t, earthtest.Square{X: 499_680, Y: 0, Cell: 2.5, Cells: 256}, func(x, y float64) float64 {
		if math.Hypot(x-499_850, y-150) < 40 {
			return math.NaN()
		}
		return 400 + 20*math.Mod(math.Floor(x/20)+math.Floor(y/20), 2)
	})
	onMap(t, Source{Scene: blocks, Options: assets.ReadOptions{CRS: "EPSG:32631", Heights: heights.Ellipsoid}}, func(r *rig) {
		r.Loop.World.Streaming.MaxError = 200
		r.idle(1)
		click := func(east, north float64) (drawn float64) {
			place := slopeAt(east, north)
			place.Height = 1000
			place.Height -= r.Loop.World.Height(place.Universe())
			r.picked.name = ""
			r.clickAt(r.pixelOf(place.Universe()))
			return place.Height
		}
		coarse := false
		for east, want := range map[float64]float64{6: 420, 26: 400, 94: 420} {
			coarse = must.Differ(click(east, 306), want, 1) || coarse
			r.wantFigure("WGS84 height", want, 0.001)
		}
		if !coarse {
			t.Error("the tiles that were drawn are exact, so the test shows nothing")
		}
		if click(-150, 150); r.row("height") != "no data here" || r.row("WGS84 height") != "" || r.row("easting") == "" {
			t.Errorf("in a hole the card is %v", r.State.Rows)
		}
	})
}

func TestAClickGivesCoordinatesInTheirOwnUnit(t *testing.T) {
	level := earthtest.Elevation(t, earthtest.Square{X: 3_143_000, Y: 1_694_000, Cell: 100, Cells: 8}, func(_, _ float64) float64 { return 5280 })
	onMap(t, Source{Scene: level, Options: assets.ReadOptions{CRS: "EPSG:2232"}}, func(r *rig) {
		r.clickAt(r.Loop.Rightmost().Middle())
		r.wantFigure("above sea level", 1609.347, 0.01)
		if r.row("height") != "5,280.000 US ft" || !strings.HasSuffix(r.row("easting"), " US ft") {
			t.Errorf("the height is %q and the easting %q", r.row("height"), r.row("easting"))
		}
	})
}

func TestTheWindowShowsEachLayersHeightsAndWarnings(t *testing.T) {
	onMap(t, Source{Scene: testdata + "cases/heights/drone-agl.csv"}, func(r *rig) {
		if len(r.State.Warnings) != 1 || !strings.HasPrefix(r.State.Warnings[0], "drone-agl.csv: its heights are measured from the ground") {
			t.Fatalf("the warnings are %q", r.State.Warnings)
		}
		if r.clickOn(hud.DismissWarnings, 1, 0.5); len(r.State.Warnings) > 0 || r.State.Layers[0].Warnings != "1 warning" {
			t.Errorf("after a click the card holds %q, and the list %+v", r.State.Warnings, r.State.Layers)
		}
		if r.clickOn(hud.ShowWarnings, 0, 0.5); len(r.State.Warnings) != 1 {
			t.Errorf("a click on the count shows %q", r.State.Warnings)
		}
		r.opens(func() { r.drop(testdata + "cases/heights/dem-plain.tif") })
		want := [2]hud.Layer{{Name: "drone-agl.csv", Visible: true, Heights: "above take-off"}, {Name: "dem-plain.tif", Visible: true, Heights: "above sea level (assumed)"}}
		if [2]hud.Layer(r.State.Layers) != want || len(r.State.Warnings) > 0 {
			t.Errorf("on its terrain the list is %+v, and the warnings %q", r.State.Layers, r.State.Warnings)
		}
		r.wantFirstFix(477.82)
	})
}

func (r *rig) wantFirstFix(height float64) {
	r.t.Helper()
	if got := r.Loop.World.Layers()[0].Track.Segments[0][0].Height; !(math.Abs(got-height) < 0.1) {
		r.t.Errorf("the track starts at %v m, want %v", got, height)
	}
}

func TestADropMovesNoLayerThatWasOpen(t *testing.T) {
	onMap(t, Source{Scene: testdata + "cases/las/z-feet.las", Options: assets.ReadOptions{CRS: "EPSG:26911", OverrideCRS: true}}, func(r *rig) {
		before, _ := r.Loop.World.Overview(r.Loop.World.Layers()[0])
		r.opens(func() { r.drop(testdata + "site/dem.tif") })
		after, _ := r.Loop.World.Overview(r.Loop.World.Layers()[0])
		if name := r.Loop.World.Layers()[1].Projection.Name(); after.Position != before.Position || name != "NAD83" {
			t.Errorf("the cloud has gone from %v to %v, and the raster is in %q", wgs84.FromUniverse(before.Position), wgs84.FromUniverse(after.Position), name)
		}
	})
	t.Chdir(testdata + "site")
	onMap(t, Source{Scene: "../v2/saves/gpx.save"}, func(r *rig) {
		r.source.Scene = "walk.gpx" // as the notes of the window's own saves have it
		r.opens(func() { r.drop("dem.tif") })
		r.wantFirstFix(1610)
		if layers := r.Loop.World.Layers(); layers[1].Heights.From != heights.Sea || !strings.Contains(strings.Join(r.State.Warnings, "\n"), "old save") {
			t.Errorf("the new layer is %v, and the warnings are %q", layers[1].Heights, r.State.Warnings)
		}
	})
}
