package viewer

import (
	"image"
	"image/color"
	"testing"

	"example.com/farplane/assets"
	"example.com/farplane/internal/earthtest"
)

func TestTerrainAndImageryFillTheOpeningView(t *testing.T) {
	square := earthtest.Square{X: 499_680, Y: 0, Cell: 20, Cells: 32}
	for _, path := range []string{
		earthtest.Elevation(t, square, func(_, _ float64) float64 { return 0 }),
		earthtest.Imagery(t, square, func(_, _ float64) color.NRGBA { return color.NRGBA{A: 255} }),
	} {
		driveSource(t, Source{Scene: path, Options: assets.ReadOptions{CRS: "EPSG:32631"}}, func(r *rig) {
			r.size = image.Pt(200, 150)
			r.idle(1)
			var covered image.Rectangle
			for _, corner := range [][2]float64{{-320, 0}, {320, 0}, {-320, 640}, {320, 640}} {
				place := slopeAt(corner[0], corner[1])
				place.Height = 0
				at := pixelOf(r.pixelOf(place.Universe()))
				covered = covered.Union(image.Rectangle{at, at.Add(image.Pt(1, 1))})
			}
			if !covered.In(image.Rect(10, 8, 190, 142)) || covered.Dx() < 160 {
				t.Errorf("%s covers %v of a picture of %v", r.Name, covered, r.size)
			}
		})
	}
}
