package render

import (
	"image"
	"image/color"
	"os"
	"strings"
	"testing"

	"github.com/go-gl/gl/v4.1-core/gl"

	"example.com/farplane/assets"
	"example.com/farplane/assets/material"
	"example.com/farplane/internal/gltest"
	"example.com/farplane/internal/must"
	"example.com/farplane/scene"
	"example.com/farplane/scene/drawlist"
)

func withRenderer(t *testing.T, opts Options, f func(*Renderer)) {
	t.Helper()
	gltest.Do(t, func() {
		opts.ProcAddress = gltest.ProcAddress
		r, err := New(opts)
		must.OK(t, err)
		defer r.Close()
		f(r)
	})
}

// Mesa falls back to another driver in silence, so .ci/test-drivers says which it asked for.
func TestTheDriverIsTheOneThatWasAskedFor(t *testing.T) {
	withRenderer(t, Options{}, func(r *Renderer) {
		want := os.Getenv("FARPLANE_TEST_DRIVER")
		if !strings.HasPrefix(r.driver.Name, want) || want != "" && (r.software.overwriteInstances || r.software.uniformsAsInputs) {
			t.Errorf("the driver is %s with %+v, want %s with no tuning for llvmpipe", r.driver, r.software, want)
		}
	})
}

func TestTheHostsPendingErrorsAreNotOurs(t *testing.T) {
	gltest.Do(t, func() {
		leaveError := func(*Renderer) { gl.Enable(0xdead) }
		shoot(t, "station", Low, leaveAlone) // which loads OpenGL
		leaveError(nil)
		shoot(t, "station", Low, leaveError)
		withRenderer(t, Options{}, func(r *Renderer) {
			must.OK(t, r.Begin(8, 8))
			leaveError(r)
			must.OK(t, r.Overlay(image.NewRGBA(image.Rect(0, 0, 2, 2)), image.Point{}, 1))
			leaveError(r)
			must.OK(t, r.Probe(&drawlist.List{Width: 8, Height: 8}, nil))
			leaveError(r)
			must.OK(t, r.Finish())
		})
	})
}

func TestNilAndZeroValuesAreRefused(t *testing.T) {
	withRenderer(t, Options{}, func(r *Renderer) {
		must.OK(t, r.Begin(8, 8))
		zero := new(Renderer)
		for name, err := range map[string]error{
			"a nil list":            r.Draw(nil, image.Point{}),
			"a zero list":           r.Draw(new(drawlist.List), image.Point{}),
			"probing a nil list":    r.Probe(nil, nil),
			"a zero renderer":       zero.Begin(8, 8),
			"finishing a zero one":  zero.Finish(),
			"drawing with that one": zero.Draw(&drawlist.List{Width: 8, Height: 8}, image.Point{}),
		} {
			if err == nil {
				t.Errorf("%s gave no error", name)
			}
		}
		zero.Close()
	})
}

// blends counts the pixels of a scene that have both red and blue in them.
func blends(t *testing.T, r *Renderer, text string, objects ...scene.Object) (n int) {
	t.Helper()
	w, err := scene.Parse("test.yaml", []byte("version: 1\nbackground: \"#000000\"\n"+text), assets.ReadOptions{})
	must.OK(t, err)
	defer func() { must.OK(t, w.Close()) }()
	for _, o := range objects {
		_, err := w.Add(o)
		must.OK(t, err)
	}
	view, err := scene.NewView(w, nil)
	must.OK(t, err)
	list, err := view.Update(96, 96)
	must.OK(t, err)
	must.OK(t, r.Begin(96, 96))
	must.OK(t, r.Draw(list, image.Point{}))
	picture, err := r.Picture()
	must.OK(t, err)
	for i := 0; i < len(picture.Pix); i += 4 {
		if picture.Pix[i] > 50 && picture.Pix[i+2] > 20 {
			n++
		}
	}
	return n
}

func TestANearestTextureStaysSharpWhereThereIsAnisotropy(t *testing.T) {
	withRenderer(t, Options{Quality: High}, func(r *Renderer) {
		r.limits.anisotropy = true
		pixels := image.NewNRGBA(image.Rect(0, 0, 2, 1))
		pixels.SetNRGBA(0, 0, color.NRGBA{R: 255, A: 255})
		pixels.SetNRGBA(1, 0, color.NRGBA{B: 255, A: 255})
		cube := scene.Object{Shape: assets.Cube, Material: assets.Material{Unlit: true, Texture: &material.Texture{Image: pixels, Nearest: true}}}
		cube.Color = color.NRGBA{255, 255, 255, 255}
		if n := blends(t, r, "ground: none\ncamera: {position: [0, 0, 2]}", cube); n > 0 {
			t.Errorf("%d pixels are blurred", n)
		}
	})
}

func TestEdgesWhereSurfacesMeetAreSmoothOnBothDepthPaths(t *testing.T) {
	const panel = `{shape: cube, unlit: true, color: "#ff0000", scale: [40, 40, 0.001], rotation: [-50, 25, 0]}`
	for name, text := range map[string]string{
		"two objects": "ground: none\ncamera: {position: [0, 0, 3]}\nobjects: [" + panel + `, {shape: cube, unlit: true, color: "#0000ff", scale: [40, 40, 0.001]}]`,
		"the ground":  "ground_color: \"#0000ff\"\ncamera: {position: [0, 3, 1], look_at: [0, 0, 0]}\nobjects: [" + panel + "]",
	} {
		for _, log := range []bool{false, true} {
			withRenderer(t, Options{Quality: High, LogDepth: log}, func(r *Renderer) {
				if n := blends(t, r, text); n < 48 {
					t.Errorf("%s, %s: %d pixels of the edge are blended", name, r.driver, n)
				}
			})
		}
	}
}
