package savetest

import (
	"errors"
	"math"
	"path/filepath"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/internal/must"
	"example.com/farplane/scene"
	"example.com/farplane/scene/physics"
)

func mustBeAt(t *testing.T, object hp.Transform, want vec) {
	t.Helper()
	got, err := object.UniversePosition()
	if must.OK(t, err); !(got.Sub(want).Len() < 1e-6) {
		t.Fatalf("it is at %v, want %v", got, want)
	}
}

// Each case begins an hour in, with a car that has driven from (5, 0, 0) along X at 100 m/s for a second.
func TestAMotionGoesOnFromWhereTheObjectIs(t *testing.T) {
	type world struct {
		*scene.World
		car, ferry hp.Transform
	}
	for name, c := range map[string]struct {
		change        func(w world) error
		now, velocity vec
	}{
		"left alone":  {func(world) error { return nil }, vec{105, 0, 0}, vec{100, 0, 0}},
		"SetPosition": {func(w world) error { return w.car.SetPosition(vec{0, 7, 0}) }, vec{0, 7, 0}, vec{100, 0, 0}},
		"SetParent":   {func(w world) error { return w.car.SetParent(w.ferry, hp.KeepUniverse) }, vec{105, 0, 0}, vec{100, 0, 0}},
		"KeepLocal":   {func(w world) error { return w.car.SetParent(w.ferry, hp.KeepLocal) }, vec{105, 0, 900}, vec{100, 0, 0}},
		"MoveTo":      {func(w world) error { return w.MoveTo(w.Camera.Position.Add(vec{0, 0, 5e7})) }, vec{105, 0, 5e7}, vec{100, 0, 0}},
		"another":     {func(w world) error { return w.Animate(w.car, physics.Motion{Velocity: vec{0, 3, 0}}) }, vec{105, 0, 0}, vec{0, 3, 0}},
		"stopped":     {func(w world) error { return w.Animate(w.car, physics.Motion{}) }, vec{105, 0, 0}, vec{}},
		"stopped and moved": {
			func(w world) error {
				return errors.Join(w.Animate(w.car, physics.Motion{}), w.car.SetPosition(vec{1, 2, 3}))
			}, vec{1, 2, 3}, vec{},
		},
		"another, with a position": {
			func(w world) error {
				return w.Animate(w.car, physics.Motion{Position: vec{0, 0, 9}, Velocity: vec{0, 3, 0}})
			}, vec{0, 0, 9}, vec{0, 3, 0},
		},
	} {
		t.Run(name, func(t *testing.T) {
			w, path := scene.New(), filepath.Join(t.TempDir(), "a.save")
			defer func() { must.OK(t, w.Close()) }()
			car, err := w.Add(scene.Object{Name: "car", Pose: hp.Pose{Position: vec{5, 0, 0}}})
			must.OK(t, err)
			ferry, err := w.Add(scene.Object{Pose: hp.Pose{Position: vec{0, 0, 900}}})
			must.OK(t, err, w.Step(3600), w.Animate(car, physics.Motion{Velocity: vec{100, 0, 0}}), w.Step(0))
			mustBeAt(t, car, vec{5, 0, 0})
			must.OK(t, w.Step(1), c.change(world{w, car, ferry}), w.Save(path))
			for _, w := range []*scene.World{w, load(t, path)} {
				must.OK(t, w.Step(2)) // with no step in between, which might hide a jump
				mustBeAt(t, find(t, w, "car"), c.now.Add(c.velocity.Mul(2)))
			}
		})
	}
}

func TestAMotionBeginsWithNoJump(t *testing.T) {
	for name, m := range map[string]physics.Motion{
		"spin":  {Spin: vec{0, 1, 0}},
		"swing": {Swing: physics.Swing{Offset: vec{0, 3, 0}, Angle: vec{1, 0, 0}, Period: 7}},
		"orbit": {Orbit: physics.Orbit{Center: vec{4, 0, 0}, Period: 7, Turn: true}},
	} {
		t.Run(name, func(t *testing.T) {
			w := scene.New()
			defer func() { must.OK(t, w.Close()) }()
			pose := hp.Pose{Position: vec{5, 6, 7}, Rotation: mgl64.QuatRotate(1, vec{0, 0, 1}), Scale: vec{1, 2, 3}}
			object, err := w.Add(scene.Object{Pose: pose})
			must.OK(t, err, w.Step(3600), w.Animate(object, m))
			for range 2 { // as it begins, and once it has been put back by hand
				must.OK(t, w.Step(1e-9))
				mustBeAt(t, object, pose.Position)
				if got, _ := object.Local(); !(math.Abs(got.Rotation.Dot(pose.Rotation)) > 1-1e-9) || got.Scale != pose.Scale {
					t.Fatalf("its pose is %v, want %v", got, pose)
				}
				must.OK(t, w.Step(1))
				if got, _ := object.Local(); !(math.Abs(got.Rotation.Dot(pose.Rotation)) < 0.9999) {
					t.Fatal("it does not turn")
				}
				must.OK(t, object.SetLocal(pose))
			}
		})
	}
}
