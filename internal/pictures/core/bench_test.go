package core_test

import (
	"image"
	"testing"

	"example.com/farplane/assets"
	"example.com/farplane/internal/gltest/rendertest"
	"example.com/farplane/internal/loop"
	"example.com/farplane/origin"
	"example.com/farplane/render"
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
