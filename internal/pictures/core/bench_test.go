package core_test

import (
	"image"
	"testing"

	"example.com/farplane/assets"
	"example.com/farplane/internal/gltest/rendertest"
	"example.com/farplane/internal/loop"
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
	must := func(err error) {
		if err != nil {
			b.Fatal(err)
		}
	}
	rendertest.Do(b, render.Options{}, func(r *render.Renderer) {
		w, err := scene.Load(name, assets.ReadOptions{})
		must(err)
		l, err := loop.New(w, image.Pt(1280, 720), strategies...)
		must(err)
		defer func() { must(l.Close()) }()
		frame := func() {
			must(l.Advance(loop.Tick))
			must(l.Draw(r))
			must(r.Finish())
		}
		frame() // builds the shaders
		calls := r.Stats().DrawCalls
		for b.Loop() {
			frame()
		}
		b.ReportMetric(float64(r.Stats().DrawCalls-calls)/float64(b.N), "draws/op")
	})
}
