package render

import (
	"image"
	"testing"

	"github.com/go-gl/gl/v4.1-core/gl"

	"example.com/farplane/assets"
	"example.com/farplane/internal/gltest"
	"example.com/farplane/internal/must"
	"example.com/farplane/scene"
)

// shoot draws a built-in scene with a new renderer, which meddle may get at before each call.
func shoot(t *testing.T, name string, quality Quality, meddle func(*Renderer)) *image.RGBA {
	t.Helper()
	r, err := New(Options{ProcAddress: gltest.ProcAddress, Quality: quality})
	must.OK(t, err)
	defer r.Close()
	w, err := scene.Load(name, assets.ReadOptions{})
	must.OK(t, err)
	defer func() { must.OK(t, w.Close()) }()
	must.OK(t, w.Step(2))
	view, err := scene.NewView(w, nil)
	must.OK(t, err)
	list, err := view.Update(161, 90)
	must.OK(t, err)
	meddle(r)
	must.OK(t, r.Begin(161, 90))
	meddle(r)
	must.OK(t, r.Draw(list, image.Point{}))
	meddle(r)
	picture, err := r.Picture()
	must.OK(t, err)
	return picture
}

func leaveAlone(*Renderer) {}

func TestAProgramsOwnStateChangesNoPicture(t *testing.T) {
	gltest.Do(t, func() {
		want := shoot(t, "effects", High, leaveAlone)
		var sampler, buffer uint32
		gl.GenSamplers(1, &sampler)
		gl.GenBuffers(1, &buffer)
		defer gl.DeleteSamplers(1, &sampler)
		defer gl.DeleteBuffers(1, &buffer)
		got := shoot(t, "effects", High, func(*Renderer) {
			for _, capability := range []uint32{
				gl.BLEND, gl.CULL_FACE, gl.SCISSOR_TEST, gl.RASTERIZER_DISCARD, gl.PRIMITIVE_RESTART, gl.COLOR_LOGIC_OP,
				gl.SAMPLE_ALPHA_TO_COVERAGE, gl.POLYGON_OFFSET_FILL, gl.DEPTH_CLAMP, gl.CLIP_DISTANCE0, gl.CLIP_DISTANCE3,
			} {
				gl.Enable(capability)
			}
			gl.Disable(gl.MULTISAMPLE)
			gl.Scissor(1, 1, 2, 2)
			gl.ColorMask(false, true, false, false)
			gl.DepthMask(false)
			gl.DepthRange(1, 0)
			gl.BlendEquation(gl.MIN)
			gl.CullFace(gl.FRONT)
			gl.PolygonMode(gl.FRONT_AND_BACK, gl.LINE)
			gl.ProvokingVertex(gl.FIRST_VERTEX_CONVENTION)
			gl.BindSampler(surfaceUnit, sampler)
			gl.BindSampler(shadowUnit, sampler)
			gl.BindBuffer(gl.PIXEL_PACK_BUFFER, buffer)
			gl.BindBuffer(gl.PIXEL_UNPACK_BUFFER, buffer)
		})
		new(Renderer).resetState()
		if share := gltest.Differ(got, want); share > 0 {
			t.Errorf("%.1f%% of pixels differ", 100*share)
		}
	})
}

func TestBoxesLookTheSameWithNoBaseVertex(t *testing.T) {
	gltest.Do(t, func() {
		got := shoot(t, "station", Low, func(r *Renderer) { r.limits.noBaseVertex = true })
		if share := gltest.Differ(got, shoot(t, "station", Low, leaveAlone)); share > 0 {
			t.Errorf("%.1f%% of pixels differ", 100*share)
		}
	})
}

func TestARendererIsClosedOnce(t *testing.T) {
	gltest.Do(t, func() {
		r, err := New(Options{ProcAddress: gltest.ProcAddress})
		must.OK(t, err)
		buffer := r.frame.buffer
		r.Close()
		if r.frame.buffer == buffer {
			t.Error("a second Close would delete a buffer whose name may be another's by then")
		}
		r.Close()
		if r.Begin(8, 8) == nil {
			t.Error("a closed renderer began a picture")
		}
	})
}
