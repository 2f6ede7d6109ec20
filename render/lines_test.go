package render_test

import (
	"image"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"example.com/farplane/assets"
	"example.com/farplane/internal/gltest/rendertest"
	"example.com/farplane/internal/must"
	"example.com/farplane/scene/drawlist"
)

func TestLinesKeepTheirWidthInPixels(t *testing.T) {
	rendertest.OnBothDepthPaths(t, func(s *rendertest.Studio) {
		for name, ends := range map[string][]mgl32.Vec3{
			"near":                {{0.01, -0.5, -1}, {0.01, 0.5, -1}},
			"a light year away":   {{1e14, -5e15, -1e16}, {1e14, 5e15, -1e16}},
			"from behind the eye": {{-0.5, -1, 50}, {0.5, -1, -50}},
		} {
			for _, width := range []float32{0, 1, 2, 7} {
				mesh := &assets.Mesh{Mode: assets.Lines, Positions: ends, Indices: []uint32{0, 1}, SizePixels: width}
				picture := s.ShootList(listOf(drawlist.Upload{Primitive: new(drawlist.Primitive), Mesh: mesh}))
				row := picture.SubImage(image.Rect(0, 40, side, 41)).(*image.RGBA)
				if got := rendertest.Count(row, rendertest.White); got != int(max(width, 1)) {
					s.T.Errorf("%s: a line of %v pixels is %d wide", name, width, got)
				}
			}
		}
	})
}

func TestPointsHaveTheLargerOfTheirSizes(t *testing.T) {
	rendertest.OnBothDepthPaths(t, func(s *rendertest.Studio) {
		for _, c := range []struct {
			pixels, metres, depth float32
			want                  float64
		}{{0, 0, 1, 1}, {2, 0, 1, 4}, {12, 0, 1e9, 36 * math.Pi}, {2, 1, 2, 64 * math.Pi}, {2, 1, 200, 4}} {
			mesh := &assets.Mesh{Mode: assets.Points, SizePixels: c.pixels, SizeMetres: c.metres}
			for _, x := range []float32{-0.499, 0.501} {
				mesh.Positions = append(mesh.Positions, mgl32.Vec3{x, 0.001, -1}.Mul(c.depth))
			}
			for drawn, indices := range map[float64][]uint32{2: nil, 1: {1}} {
				mesh := *mesh
				mesh.Indices = indices
				if white, _ := frame(s, listOf(drawlist.Upload{Primitive: new(drawlist.Primitive), Mesh: &mesh})); must.Differ(float64(white)/drawn/c.want, 1, 0.05) {
					s.T.Errorf("%+v: %v points cover %d pixels", c, drawn, white)
				}
			}
		}
	})
}

func TestAWidePointStaysInItsPane(t *testing.T) {
	rendertest.OnBothDepthPaths(t, func(s *rendertest.Studio) {
		mesh := &assets.Mesh{Mode: assets.Points, SizePixels: 20, Positions: []mgl32.Vec3{{-0.99, 0, -1}}}
		s.Must(s.Begin(2*side, side))
		s.Must(s.Draw(listOf(), image.Point{}))
		s.Must(s.Draw(listOf(unlit(mesh, nil)), image.Pt(side, 0)))
		picture, err := s.Picture()
		s.Must(err)
		left := picture.SubImage(image.Rect(0, 0, side, side)).(*image.RGBA)
		if spilt, all := rendertest.Count(left, rendertest.White), rendertest.Count(picture, rendertest.White); spilt > 0 || all < 100 {
			s.T.Errorf("%d of its %d pixels are in the other pane", spilt, all)
		}
	})
}
