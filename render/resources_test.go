package render_test

import (
	"image"
	"image/color"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"example.com/farplane/assets"
	"example.com/farplane/assets/material"
	"example.com/farplane/internal/gltest/rendertest"
	"example.com/farplane/render"
	"example.com/farplane/scene/drawlist"
)

const side = 64

// listOf returns a list in which a camera at the origin, with a field of view of 90 degrees,
// sees each mesh once in white. At z = -1, one metre is side/2 pixels.
func listOf(items ...drawlist.Upload) *drawlist.List {
	list := &drawlist.List{
		Width: side, Height: side,
		Camera:      drawlist.Camera{ViewFromRoot: mgl32.Ident4(), Focal: mgl32.Vec2{1, 1}, Near: 0.01},
		Environment: drawlist.Environment{Background: color.NRGBA{A: 255}},
		Instances: []drawlist.Instance{{
			Color: color.NRGBA{255, 255, 255, 255},
			Axes:  [3]drawlist.Axis{{Column: mgl32.Vec3{1, 0, 0}}, {Column: mgl32.Vec3{0, 1, 0}}, {Column: mgl32.Vec3{0, 0, 1}}},
		}},
	}
	show(list, items...)
	return list
}

func show(list *drawlist.List, items ...drawlist.Upload) {
	list.Draws = list.Draws[:0]
	for _, item := range items {
		list.Draws = append(list.Draws, drawlist.Draw{Primitive: item.Primitive, Mesh: item.Mesh, Runs: []drawlist.Run{{Count: 1}}})
	}
}

// square covers (2·half·side/2)² pixels in the middle of the picture.
func square(half float32) *assets.Mesh {
	return &assets.Mesh{
		Positions: []mgl32.Vec3{{-half, -half, -1}, {half, -half, -1}, {half, half, -1}, {-half, half, -1}},
		UVs:       make([]mgl32.Vec2, 4),
		Indices:   []uint32{0, 1, 2, 0, 2, 3},
	}
}

const squareBytes = 4*12 + 4*8 + 6*4

func whiteTexture(width int) *material.Texture {
	pixels := image.NewNRGBA(image.Rect(0, 0, width, width))
	for i := range pixels.Pix {
		pixels.Pix[i] = 255
	}
	return &material.Texture{Image: pixels}
}

func unlit(mesh *assets.Mesh, texture *material.Texture) drawlist.Upload {
	return drawlist.Upload{Primitive: &drawlist.Primitive{Material: assets.Material{Unlit: true, Texture: texture}}, Mesh: mesh}
}

// frame draws a list, and returns the white pixels and the bytes uploaded.
func frame(s *rendertest.Studio, list *drawlist.List) (white int, uploaded int64) {
	s.T.Helper()
	before := s.Stats().UploadBytes
	return rendertest.Count(s.ShootList(list), rendertest.White), s.Stats().UploadBytes - before
}

func TestWhatTwoPrimitivesShareIsKeptUntilBothAreRetired(t *testing.T) {
	rendertest.In(t, render.Options{}, func(s *rendertest.Studio) {
		mesh, texture := square(0.5), whiteTexture(4)
		a, b, c := unlit(mesh, texture), unlit(mesh, texture), unlit(mesh, texture)
		list := listOf(a, b)
		frame(s, list)
		held := s.Stats().Resources

		b.Primitive.Retired = true // while the other user is out of view
		show(list)
		for range 20 {
			frame(s, list)
		}
		show(list, a)
		if white, uploaded := frame(s, list); white != 32*32 || uploaded != 0 {
			t.Errorf("with one of two users gone: %d pixels, and %d bytes uploaded", white, uploaded)
		}

		a.Primitive.Retired = true // and a new primitive takes its place
		show(list, c)
		if white, uploaded := frame(s, list); white != 32*32 || uploaded != 0 {
			t.Errorf("with the user replaced: %d pixels, and %d bytes uploaded", white, uploaded)
		}

		c.Primitive.Retired = true
		show(list)
		frame(s, list)
		frame(s, list)
		if freed := held - s.Stats().Resources; freed != 2 {
			t.Errorf("%d resources were freed, want the mesh and the texture", freed)
		}
	})
}

func TestAChangedMeshIsUploadedAgainOnce(t *testing.T) {
	rendertest.In(t, render.Options{}, func(s *rendertest.Studio) {
		mesh := square(0.5)
		a, b := unlit(mesh, whiteTexture(4)), unlit(mesh, nil)
		list := listOf(a, b)
		frame(s, list)
		held := s.Stats().Resources
		for i := range 16 {
			*mesh = *square(float32(i+1) / 32)
			a.Primitive.Version++
			b.Primitive.Version++
			if white, uploaded := frame(s, list); white != 4*(i+1)*(i+1) || uploaded != squareBytes || s.Stats().Resources != held {
				t.Fatalf("change %d: %d pixels, %d bytes uploaded, %d resources more", i, white, uploaded, s.Stats().Resources-held)
			}
		}

		*mesh = *square(0.25) // while its primitives are out of view
		a.Primitive.Version++
		b.Primitive.Version++
		show(list, unlit(mesh, nil))
		if white, _ := frame(s, list); white != 16*16 {
			t.Errorf("a new primitive shows %d pixels of the changed mesh", white)
		}

		late := unlit(mesh, nil) // changed before it is first drawn
		list.Draws[0].Primitive.Retired = true
		*mesh, late.Primitive.Version = *square(0.125), 1
		show(list, late)
		if white, _ := frame(s, list); white != 8*8 {
			t.Errorf("a primitive that was changed before its first draw shows %d pixels", white)
		}

		mesh.Colors = make([]color.NRGBA, 4)
		late.Primitive.Version++
		black, _ := frame(s, list)
		mesh.Colors = nil
		late.Primitive.Version++
		if white, _ := frame(s, list); black != 0 || white != 8*8 {
			t.Errorf("%d white pixels with black vertices, and %d once the colours are gone", black, white)
		}
	})
}

func TestUpcomingPiecesAreUploadedWithinTheBudget(t *testing.T) {
	const pieceBytes, budget = squareBytes + 16*16*4, 3 * (squareBytes + 16*16*4)
	rendertest.In(t, render.Options{UploadBudget: budget}, func(s *rendertest.Studio) {
		list := listOf(unlit(square(0.5), nil))
		frame(s, list)
		var deferred [10]bool
		for i := range deferred {
			piece := unlit(square(0.5), whiteTexture(16))
			piece.OnDeferred = func() { deferred[i] = true }
			list.Upcoming = append(list.Upcoming, piece)
		}
		for n, ready := range []int{3, 6, 9, 10, 10} {
			clear(deferred[:])
			white, uploaded := frame(s, list)
			if white != 32*32 || uploaded > budget {
				t.Errorf("frame %d has %d pixels and uploads %d bytes", n, white, uploaded)
			}
			for i := range deferred {
				if deferred[i] != (i >= ready) {
					t.Errorf("frame %d: piece %d is deferred: %v", n, i, deferred[i])
				}
			}
		}
		show(list, list.Upcoming...)
		if _, uploaded := frame(s, list); uploaded != 0 {
			t.Errorf("drawing the pieces uploads %d bytes", uploaded)
		}

		large := unlit(square(0.5), whiteTexture(256))
		list.Upcoming = []drawlist.Upload{large}
		frame(s, list)
		list.Upcoming[0].OnDeferred = func() { t.Error("a texture larger than the budget waits for ever") }
		frame(s, list)

		var pieces []drawlist.Upload
		for i := range 10 {
			pieces = append(pieces, unlit(square(float32(i+1)/32), whiteTexture(16)))
		}
		show(list, pieces...)
		if white, uploaded := frame(s, list); white != 20*20 || uploaded != 10*pieceBytes {
			t.Errorf("a frame that draws more than the budget has %d pixels and uploads %d bytes", white, uploaded)
		}
	})
}
