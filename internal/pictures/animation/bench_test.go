package animation_test

import (
	"flag"
	"image"
	"image/color"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/assets/rig"
	"example.com/farplane/hp"
	"example.com/farplane/internal/gltest/rendertest"
	"example.com/farplane/internal/loop"
	"example.com/farplane/render"
	"example.com/farplane/scene/animation"
)

var modelPath = flag.String("model", "", "an animated model for BenchmarkCrowd, in place of its own walker")

// BenchmarkCrowd times 500 walking characters at 50,000 km, all in view at 1280x720 and each at its own
// point of the stride. "step" is the world's step and the draw list, and "frame" also draws that.
// "rigid" draws the same meshes with no poses, to show what deforming adds.
func BenchmarkCrowd(b *testing.B) {
	model := walker()
	if *modelPath != "" {
		var err error
		if model, err = assets.ReadModel(*modelPath, assets.ReadOptions{}); err != nil {
			b.Fatal(err)
		}
	}
	rigid := *model
	rigid.Animations, rigid.Bindings = nil, nil
	for _, name := range []string{"step", "frame", "rigid"} {
		b.Run(name, func(b *testing.B) {
			rendertest.In(b, render.Options{}, func(s *rendertest.Studio) {
				l := crowd(s, map[bool]*assets.Model{false: model, true: &rigid}[name == "rigid"])
				s.Frame(l, 0) // builds the shaders
				b.ReportAllocs()
				for b.Loop() {
					if s.Must(l.Advance(loop.Tick)); name != "step" {
						s.Must(l.Draw(s.Renderer))
						s.Must(s.Finish())
					}
				}
				b.ReportMetric(float64(l.Panes[0].List.Drawn), "drawn")
			})
		})
	}
}

func crowd(s *rendertest.Studio, model *assets.Model) *loop.Loop {
	s.Size = image.Pt(1280, 720)
	w := s.Parse("camera: {position: [0, 14, 30], look_at: [0, 0, 2]}")
	for i := range 500 {
		holder, err := w.AddModel(model, hp.Transform{})
		s.Must(err)
		s.Must(holder.SetPosition(mgl64.Vec3{1.2 * float64(i%25-12), 0, 1.2 * float64(i/25-10)}))
		if len(model.Animations) > 0 {
			s.Must(w.Animation(holder).Play(animation.Playback{Clips: []string{"0"}, Start: 0.37 * float64(i)}))
		}
	}
	s.Must(loop.Start{Distance: new(5e7)}.Apply(w))
	return s.Loop(w)
}

// walker is a figure of tubes: 19 joints that all turn, 4,320 triangles, and up to three joints for a vertex.
func walker() *assets.Model {
	const around, rings, keys = 12, 11, 49
	type bone struct {
		parent       int
		offset       mgl64.Vec3
		swing, phase float64 // radians
	}
	bones := []bone{{-1, mgl64.Vec3{0, 0.95, 0}, 0.02, 0}, {0, mgl64.Vec3{0, 0.25, 0}, 0.03, 1}, {1, mgl64.Vec3{0, 0.25, 0}, 0.03, 2},
		{2, mgl64.Vec3{0, 0.1, 0}, 0.05, 0}, {3, mgl64.Vec3{0, 0.2, 0}, 0.05, 1}}
	for _, side := range []float64{-1, 1} {
		n, phase := len(bones), side*math.Pi/2
		bones = append(bones,
			bone{2, mgl64.Vec3{0.2 * side, 0, 0}, 0.5, -phase}, bone{n, mgl64.Vec3{0, -0.3, 0}, 0.3, -phase}, bone{n + 1, mgl64.Vec3{0, -0.3, 0}, 0.1, 0},
			bone{0, mgl64.Vec3{0.1 * side, -0.05, 0}, 0.5, phase}, bone{n + 3, mgl64.Vec3{0, -0.42, 0}, 0.4, phase - 1},
			bone{n + 4, mgl64.Vec3{0, -0.42, 0}, 0.2, phase}, bone{n + 5, mgl64.Vec3{0, 0, 0.15}, 0.1, phase})
	}

	mesh := &assets.Mesh{Rig: &rig.Mesh{PerVertex: 3}}
	m := &assets.Model{Animations: make([]rig.Animation, 1), Bindings: []rig.Binding{{Node: len(bones), Meshes: []int{len(bones)}}}}
	places, times := make([]mgl64.Vec3, len(bones)), make([]float64, keys)
	for i, b := range bones {
		channel := rig.Channel{Node: i, Property: rig.Rotation, Times: times}
		for k := range times {
			times[k] = float64(k) / (keys - 1)
			sin, cos := math.Sincos(b.swing * math.Sin(2*math.Pi*times[k]+b.phase) / 2)
			channel.Values = append(channel.Values, sin, 0, 0, cos)
		}
		places[i] = places[max(b.parent, 0)].Add(b.offset)
		m.Nodes = append(m.Nodes, assets.Node{Parent: b.parent, Pose: hp.Pose{Position: b.offset}})
		m.Animations[0].Channels = append(m.Animations[0].Channels, channel)
		m.Bindings[0].Joints = append(m.Bindings[0].Joints, rig.Joint{Node: i, InverseBind: mgl64.Translate3D(places[i].Mul(-1).Elem())})
		for v := 0; b.parent >= 0 && v < around*rings; v++ {
			t, turn := float64(v/around)/(rings-1), mgl64.QuatRotate(2*math.Pi*float64(v)/around, b.offset.Normalize())
			normal := turn.Rotate(b.offset.Cross(mgl64.Vec3{1, 1, 1}).Normalize())
			p := places[b.parent].Add(b.offset.Mul(t)).Add(normal.Mul(0.06))
			if at, next := uint32(len(mesh.Positions)), uint32(len(mesh.Positions)-v%around+(v+1)%around); t < 1 {
				mesh.Indices = append(mesh.Indices, at, next, next+around, at, next+around, at+around)
			}
			mesh.Positions = append(mesh.Positions, mgl32.Vec3{float32(p[0]), float32(p[1]), float32(p[2])})
			mesh.Normals = append(mesh.Normals, mgl32.Vec3{float32(normal[0]), float32(normal[1]), float32(normal[2])})
			before, after := float32((1-t)*(1-t)/2), float32(t*t/2)
			ends := []rig.Influence{{Joint: uint32(max(bones[b.parent].parent, 0)), Weight: before}, {Joint: uint32(i), Weight: after}}
			if after > before {
				slices.Reverse(ends)
			}
			mesh.Rig.Influences = append(append(mesh.Rig.Influences, rig.Influence{Joint: uint32(b.parent), Weight: 1 - before - after}), ends...)
		}
	}
	m.Nodes = append(m.Nodes, assets.Node{Parent: -1, Mesh: mesh, Color: color.NRGBA{200, 90, 60, 255}})
	return m
}
