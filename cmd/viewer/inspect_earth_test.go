package main

import (
	"encoding/json"
	"image/color"
	"strings"
	"testing"

	"example.com/farplane/internal/earthtest"
	"example.com/farplane/internal/must"
)

func TestInspectGivesBoundsAndHeightsOnTheEarth(t *testing.T) {
	across := earthtest.Square{X: 179.5, Y: -17, Cell: 0.25, Cells: 4}
	terrain := earthtest.Elevation(t, across, func(x, y float64) float64 { return 100*(x-179) + 10*(y+17) })
	picture := earthtest.Imagery(t, across, func(_, _ float64) color.NRGBA { return color.NRGBA{A: 255} })
	r := callWithin(t, "inspect", terrain, picture, "--crs", "EPSG:4326", "--height-offset", "1km", "--height-at", "-16.5,-179.75", "--json")
	var got struct {
		Geo    geoBounds `json:"geo_bounds"`
		Height float64   `json:"height_m"`
	}
	must.OK(t, json.Unmarshal([]byte(r.mustSucceed(t)), &got))
	if want := (geoBounds{-17, -16, 179.5, -179.5, 1063.75, 1146.25}); got.Geo != want || must.Differ(got.Height, 1130, 1e-6) {
		t.Errorf("got %+v, want %+v and 1130", got, want)
	}
	for place, says := range map[string]string{"0,0": "no terrain at 0, 0", "179.75,-16.5": "not a latitude"} {
		if r := callWithin(t, "inspect", terrain, "--crs", "4326", "--height-at", place); r.code == 0 || !strings.Contains(r.log, says) {
			t.Errorf("%s: %+v", place, r)
		}
	}
}
