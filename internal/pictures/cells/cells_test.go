// Package cells_test draws the cells and scopes scenes with real OpenGL.
package cells_test

import (
	"errors"
	"image"
	"strings"
	"testing"

	"example.com/farplane/assets"
	"example.com/farplane/internal/gltest"
	"example.com/farplane/internal/gltest/rendertest"
	"example.com/farplane/internal/loop"
	"example.com/farplane/internal/must"
	"example.com/farplane/origin"
	"example.com/farplane/render"
	"example.com/farplane/scene"
)

func TestMain(m *testing.M) { gltest.Main(m) }

var size = image.Pt(320, 180)

// builtIn returns the text of a built-in scene, with some words replaced.
func builtIn(name string, oldNew ...string) string {
	text, _ := assets.Scene(name)
	return strings.NewReplacer(oldNew...).Replace(string(text))
}

func open(t testing.TB, text string, start loop.Start, strategies ...origin.Strategy) *loop.Loop {
	t.Helper()
	w, err := scene.Parse("test.yaml", []byte(text), assets.ReadOptions{})
	must.OK(t, err)
	must.OK(t, start.Apply(w))
	l, err := loop.New(w, size, strategies...)
	must.OK(t, err)
	t.Cleanup(func() { must.OK(t, l.Close()) })
	return l
}

// next runs one frame and returns its picture.
func next(t *testing.T, l *loop.Loop, r *render.Renderer) *image.RGBA {
	t.Helper()
	return (&rendertest.Studio{Renderer: r, T: t}).Frame(l, loop.Tick)
}

func TestEveryFrameOfASlowShiftIsThatOfAnInstantOne(t *testing.T) {
	rendertest.Do(t, render.Options{}, func(r *render.Renderer) {
		var runs []*loop.Loop
		for _, method := range [][]string{{"budget: 16", "budget: 0"}, {"budget: 16", "budget: 24"}, {"budget: 16", "budget: 24", "in_place", "duplicate"}} {
			text := builtIn("cells", append(method, "radius: 3km", "radius: 1200")...)
			// The left pane makes its list before the right one's frame has moved.
			runs = append(runs, open(t, text, loop.Start{Flight: "sprint"}, origin.Camera{}, origin.Grid{Cell: 128}))
		}
		shifting := make([]int, len(runs))
		for frame := range 12 {
			var instant *image.RGBA
			for i, run := range runs {
				picture := next(t, run, r)
				if stats, _ := run.Panes[1].View.Terrain(); stats.Shifting {
					shifting[i]++
				}
				if i == 0 {
					instant = picture
				} else if d := gltest.Differ(instant, picture); d > 0.0005 {
					t.Errorf("method %d, frame %d: %.2f%% of pixels differ from an instant shift", i, frame, 100*d)
				}
			}
		}
		if shifting[0] != 0 || shifting[1] < 4 || shifting[2] < 4 {
			t.Errorf("frames drawn in mid-shift: %v, want none and then 4 or more", shifting)
		}
	})
}

func TestDistanceChangesNothingButPlainFloat32(t *testing.T) {
	rendertest.Do(t, render.Options{}, func(r *render.Renderer) {
		for _, name := range []string{"cells", "scopes"} {
			text := builtIn(name, "borders: true", "borders: false", "radius: 3km", "radius: 900", "radius: 1100", "radius: 400")
			at := func(distance float64, s origin.Strategy) *image.RGBA {
				return next(t, open(t, text, loop.Start{Distance: &distance}, s), r)
			}
			want := at(0, origin.Grid{})
			for _, s := range []origin.Strategy{origin.Grid{}, origin.Player{}, origin.Eye{}} {
				if d := gltest.Differ(want, at(5e7, s)); d > 0.003 {
					t.Errorf("%s under %v: %.2f%% of pixels differ at 50,000 km", name, s, 100*d)
				}
			}
			if d := gltest.Differ(want, at(5e7, origin.None{})); d < 0.02 {
				t.Errorf("%s in plain float32: only %.2f%% of pixels differ at 50,000 km", name, 100*d)
			}
		}
	})
}

// BenchmarkFrame draws whole frames at 1280x720, with a sprint over the terrain.
func BenchmarkFrame(b *testing.B) {
	for name, flight := range map[string]string{"cells": "sprint", "scopes": "walk"} {
		b.Run(name, func(b *testing.B) {
			rendertest.Do(b, render.Options{}, func(r *render.Renderer) {
				l := open(b, builtIn(name), loop.Start{Flight: flight})
				l.Size = image.Pt(1280, 720)
				frame := func() { must.OK(b, errors.Join(l.Advance(loop.Tick), l.Draw(r), r.Finish())) }
				for frame(); b.Loop(); {
					frame()
				}
			})
		})
	}
}
