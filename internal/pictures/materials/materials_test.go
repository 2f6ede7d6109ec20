// Package materials_test checks that users' own materials are fixed to the world, and get light, shadows and depth.
package materials_test

import (
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/assets/material"
	"example.com/farplane/hp"
	"example.com/farplane/internal/gltest"
	"example.com/farplane/internal/gltest/rendertest"
	"example.com/farplane/internal/loop"
	"example.com/farplane/origin"
	"example.com/farplane/render"
	"example.com/farplane/scene"
)

func TestMain(m *testing.M) { gltest.Main(m) }

func inStudio(t *testing.T, f func(*rendertest.Studio)) {
	rendertest.In(t, render.Options{Quality: render.Low}, func(s *rendertest.Studio) {
		s.Size = image.Pt(160, 90)
		f(s)
	})
}

func TestTheLakeLooksTheSameFarOutUnlessTheRootStaysBehind(t *testing.T) {
	inStudio(t, func(s *rendertest.Studio) {
		lake := func(distance, seconds float64, strategy origin.Strategy) *image.RGBA {
			w := s.Load("../../../docs/examples/materials/lake.yaml")
			s.Must(loop.Start{Distance: &distance}.Apply(w))
			return s.Frame(s.Loop(w, strategy), seconds)
		}
		near := lake(0, 0.1, origin.None{})
		for _, strategy := range s.Rebasing() {
			if share := gltest.Differ(near, lake(50_000_123.4, 0.1, strategy)); share > 0.002 {
				t.Errorf("%v: %.2f%% of pixels differ", strategy, 100*share)
			}
		}
		if share := gltest.Differ(near, lake(50_000_123.4, 0.1, origin.None{})); share < 0.05 {
			t.Errorf("under none only %.2f%% of pixels differ", 100*share)
		}
		if share := gltest.Differ(near, lake(0, 0.6, origin.None{})); share < 0.005 {
			t.Errorf("half a second later only %.2f%% of pixels differ", 100*share)
		}
	})
}

// The shader shows its coordinates and its time as they are, so it is not periodic, and any jump would show.
func TestWorldAndTimeAreThoseOfFloat64ForAnyRoot(t *testing.T) {
	const period, cycle = 7.3, 11.1
	shader := &material.Shader{Period: period, Cycle: cycle, Source: `
void surface(inout Surface s) { s.albedo = srgbToLinear(vec3(s.world.xz / 7.3 + 0.5, s.time / 11.1)); }`}
	inStudio(t, func(s *rendertest.Studio) {
		s.Size = image.Pt(33, 33)
		for _, at := range []mgl64.Vec3{{1, 0, -2}, {5e7 + 0.3, 0, -3e7 - 1.7}, {1.5e11 + 2, 0, 987654.321}} {
			for _, strategy := range []origin.Strategy{origin.Grid{}, origin.Camera{}, origin.Player{}, origin.Eye{}} {
				w := s.Parse(rendertest.EmptySpace)
				s.Add(w, scene.Object{Shape: assets.Cube, Pose: hp.Pose{Position: at, Scale: mgl64.Vec3{4, 1, 4}}, Material: assets.Material{Unlit: true, Shader: shader}})
				w.Camera.Position = at.Add(mgl64.Vec3{1, 3, 2})
				w.Camera.LookAt(at.Add(mgl64.Vec3{0, 0.5, 0}), mgl64.Vec3{0, 1, 0})
				l := s.Loop(w, strategy)
				s.Must(l.Advance(0.5))
				list := l.Panes[0].List
				if list.Time != 0.5 {
					t.Fatalf("the list's time is %v", list.Time)
				}
				list.Time += 1e10 // three centuries, at which a float32 steps by 1,024 s
				part := func(v float64) float64 { return 255 * (v - math.Floor(v)) }
				want := mgl64.Vec3{part(at[0]/period + 0.5), part(at[2]/period + 0.5), part(list.Time / cycle)}
				got := s.ShootList(list).RGBAAt(16, 16)
				if miss := want.Sub(mgl64.Vec3{float64(got.R), float64(got.G), float64(got.B)}).Len(); !(miss < 1.5) {
					t.Errorf("at %v under %v: got %v, want %.1f", at, strategy, got, want)
				}
			}
		}
	})
}

func TestHelpersAndDerivativesHaveNoSeam(t *testing.T) {
	shader := &material.Shader{Period: 10, Cycle: 3, Source: `
vec3 all3(vec3 p, float t) {
    return vec3(sin(waveAngle(p, t, vec3(1, 0.3, 2), 0.77, 1.9)), worldNoise(p, 0.83), sin(6.2831853 * (worldTiles(p, 1.3).x + timeTurns(t, 0.71))));
}
void surface(inout Surface s) {
    vec3 here = all3(s.world, s.time), jump = abs(here - all3(s.world + vec3(10, -10, 20), s.time - 3.0));
    vec3 change = abs(here - all3(s.world + 0.3, s.time));
    s.albedo = vec3(max(jump.x, max(jump.y, jump.z)) > 0.01 || length(fwidth(s.world)) > 1.0, 0.0, min(change.x, min(change.y, change.z)) > 0.01);
}`}
	inStudio(t, func(s *rendertest.Studio) {
		w := s.Parse(rendertest.EmptySpace + "camera: {position: [0, 0, 12]}")
		s.Add(w, scene.Object{Shape: assets.Cube, Pose: hp.Pose{Scale: mgl64.Vec3{50, 50, 1}}, Material: assets.Material{Unlit: true, Shader: shader}})
		picture := s.Frame(s.Loop(w), 0.4)
		if blue, black := rendertest.Count(picture, rendertest.Blue), rendertest.Count(picture, rendertest.Black); blue+black != 160*90 || blue < 160*80 {
			t.Errorf("%d pixels jump at a wrap, and %d do not vary", 160*90-blue-black, black)
		}
	})
}

// A shader that moves and paints a shape must draw what moving and painting the object does.
func TestAShaderGetsTheLightShadowsHazeAndDepthOfAnyObject(t *testing.T) {
	shader := &material.Shader{Margin: 40, Source: `
void vertex(inout Vertex v) { v.local *= 2.0; v.offset = vec3(0.0, 0.5, -30.0); }
void surface(inout Surface s) { s.albedo = srgbToLinear(vec3(1.0, 0.4, 0.2)); s.gloss = 0.7; }`}
	for _, opts := range []render.Options{{Quality: render.High}, {Quality: render.High, LogDepth: true}} {
		rendertest.In(t, opts, func(s *rendertest.Studio) {
			s.Size = image.Pt(96, 64)
			shoot := func(objects ...scene.Object) *image.RGBA {
				w := s.Parse("visibility: 40\nsun: [1, 1, 0.3]\ncamera: {position: [0, 3, 5], look_at: [0, 0, 0]}")
				for _, o := range objects {
					s.Add(w, o)
				}
				return s.Shoot(w)
			}
			plain := shoot(scene.Object{
				Mesh: assets.Sphere.Mesh(2), Color: color.NRGBA{255, 102, 51, 255}, Material: assets.Material{Gloss: 0.7},
				Pose: hp.Pose{Position: mgl64.Vec3{0, 0.5, 0}, Scale: mgl64.Vec3{2, 2, 2}},
			})
			moved := shoot(scene.Object{Mesh: assets.Sphere.Mesh(2), Material: assets.Material{Shader: shader}, Pose: hp.Pose{Position: mgl64.Vec3{0, 0, 30}}})
			if share, all := gltest.Differ(plain, moved), gltest.Differ(plain, shoot()); share > 0.003 || all < 0.05 {
				t.Errorf("%+v: %.2f%% of pixels differ, and the sphere and its shadow cover %.2f%%", opts, 100*share, 100*all)
			}
		})
	}
}

func TestAShaderCanMakeMetalAndGlass(t *testing.T) {
	rendertest.In(t, render.Options{Quality: render.High}, func(s *rendertest.Studio) {
		s.Size = image.Pt(64, 64)
		shoot := func(alpha uint8, material assets.Material) *image.RGBA {
			w := s.Parse("shadows: false\ncamera: {position: [0, 1, 1.3], look_at: [0, 1, 0]}")
			s.Add(w, scene.Object{Shape: assets.Sphere, Color: color.NRGBA{250, 60, 40, alpha}, Material: material, Pose: hp.Pose{Position: mgl64.Vec3{0, 1, 0}}})
			return s.Shoot(w)
		}
		surface := func(body string) *material.Shader {
			return &material.Shader{Source: "void surface(inout Surface s) {" + body + "}"}
		}
		matt := shoot(255, assets.Material{})
		for name, pair := range map[string][2]*image.RGBA{
			"metal": {shoot(255, assets.Material{Metallic: 1, Gloss: 0.8}), shoot(255, assets.Material{Shader: surface("s.metallic = 1.0; s.gloss = 0.8;")})},
			"glass": {shoot(51, assets.Material{Blend: true}), shoot(255, assets.Material{Blend: true, Shader: surface("s.alpha = 0.2;")})},
		} {
			if share, change := gltest.Differ(pair[0], pair[1]), gltest.Differ(pair[0], matt); share > 0.003 || change < 0.1 {
				t.Errorf("%s: %.2f%% of pixels differ from the built-in material's, and %.2f%% of those from a matt one's", name, 100*share, 100*change)
			}
		}
	})
}

func TestWhatAShaderCutsAwayCastsNoShadow(t *testing.T) {
	inStudio(t, func(s *rendertest.Studio) {
		shoot := func(left float32, material assets.Material) *image.RGBA {
			w := s.Parse("sun: [0.3, 1, 0.2]\ncamera: {position: [0, 3, 5], look_at: [0, 0.5, 0]}")
			s.Add(w, scene.Object{Material: material, Mesh: &assets.Mesh{
				Positions: []mgl32.Vec3{{left, 1.5, 1}, {2, 1.5, 1}, {2, 1.5, -1}, {left, 1.5, -1}}, Indices: []uint32{0, 1, 2, 0, 2, 3},
			}})
			return s.Shoot(w)
		}
		half := shoot(0, assets.Material{})
		for _, material := range []assets.Material{
			{Shader: &material.Shader{Source: "void surface(inout Surface s) { if (s.local.x < 0.0) discard; }"}},
			{Cutoff: 0.5, Shader: &material.Shader{Source: "void surface(inout Surface s) { s.alpha = step(0.0, s.local.x); }"}},
		} {
			if share := gltest.Differ(half, shoot(-2, material)); share > 0.003 {
				t.Errorf("%s: %.2f%% of pixels differ", material.Shader.Source, 100*share)
			}
		}
	})
}
