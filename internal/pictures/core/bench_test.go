package core_test

import (
	"fmt"
	"image"
	"math"
	"os"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"example.com/farplane/assets"
	"example.com/farplane/internal/gltest/rendertest"
	"example.com/farplane/internal/loop"
	"example.com/farplane/internal/must"
	"example.com/farplane/origin"
	"example.com/farplane/render"
	"example.com/farplane/scene"
)

// BenchmarkScenes times whole frames of each built-in scene at 1280x720.
func BenchmarkScenes(b *testing.B) {
	for _, name := range assets.Scenes() {
		b.Run(name, func(b *testing.B) { benchmarkScene(b, name) })
	}
	b.Run("split", func(b *testing.B) { benchmarkScene(b, "plane", origin.None{}, origin.Grid{}) })
}

func benchmarkScene(b *testing.B, name string, strategies ...origin.Strategy) {
	rendertest.In(b, render.Options{}, func(s *rendertest.Studio) {
		s.Size = image.Pt(1280, 720)
		l := s.Loop(s.Load(name), strategies...)
		frame := func() {
			s.Must(l.Advance(loop.Tick))
			s.Must(l.Draw(s.Renderer))
			s.Must(s.Finish())
		}
		frame() // builds the shaders
		calls := s.Stats().DrawCalls
		for b.Loop() {
			frame()
		}
		b.ReportMetric(float64(s.Stats().DrawCalls-calls)/float64(b.N), "draws/op")
	})
}

// BenchmarkChangingVertices moves all 66,049 vertices of a mesh on every frame, and reports how
// much the process has grown, the driver's memory included. It needs Linux's /proc.
func BenchmarkChangingVertices(b *testing.B) {
	resident := func() float64 {
		text, err := os.ReadFile("/proc/self/statm")
		if err != nil {
			b.Skip(err)
		}
		var size, pages int
		_, err = fmt.Sscan(string(text), &size, &pages)
		must.OK(b, err)
		return float64(pages*os.Getpagesize()) / 1e6
	}
	rendertest.In(b, render.Options{}, func(s *rendertest.Studio) {
		s.Size = image.Pt(64, 64)
		mesh := &assets.Mesh{Mode: assets.Points, Positions: make([]mgl32.Vec3, 257*257)}
		w := s.Parse(rendertest.EmptySpace + "camera: {position: [0, 0, 5]}")
		s.Add(w, scene.Object{Mesh: mesh})
		l := s.Loop(w)
		frame := func() {
			for i := range mesh.Positions {
				mesh.Positions[i] = mgl32.Vec3{float32(i%257) / 99, float32(i/257) / 99, float32(math.Sin(w.Time()))}
			}
			s.Must(w.UpdateMesh(mesh))
			s.Must(l.Advance(loop.Tick))
			s.Must(l.Draw(s.Renderer))
			s.Must(s.Finish())
		}
		for range 20 {
			frame()
		}
		before, uploaded := resident(), s.Stats().UploadBytes
		b.ReportAllocs()
		for b.Loop() {
			frame()
		}
		b.ReportMetric(resident()-before, "MB-grown")
		b.ReportMetric(float64(s.Stats().UploadBytes-uploaded)/1e6, "MB-uploaded")
	})
}
