package scene_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/origin"
)

// ownStrategy follows the camera from 3 m to its side, and notes the nearest surface that it is told of.
type ownStrategy struct {
	traits  origin.Traits
	nearest *float64
}

func (o ownStrategy) Traits() origin.Traits { return o.traits }

func (o ownStrategy) Next(s origin.State) (hp.Root, error) {
	*o.nearest = s.Nearest
	return hp.Root{Anchor: s.Anchor, Position: s.Position.Add(mgl64.Vec3{3, 0, 0})}, nil
}

func TestAUsersStrategyCanSubtractOnTheGPU(t *testing.T) {
	for onGPU, wantRebuilt := range map[bool]int{false: 10, true: 1} {
		r := newRig(t, ownStrategy{origin.Traits{SubtractOnGPU: onGPU}, new(float64)})
		post, rebuilt := r.cube(hp.Transform{}, 40_000_003.25, 0, -20), 0
		for step := range 10 {
			r.world.Camera.Position = mgl64.Vec3{40_000_000 + 0.25*float64(step), 0, 0}
			r.update()
			rebuilt += r.list.Rebuilt
			if got, want := r.inView(post)[0], 3.25-0.25*float32(step); got != want {
				t.Errorf("on the GPU %v, step %d: the post is at x = %v, want %v", onGPU, step, got, want)
			}
		}
		if rebuilt != wantRebuilt {
			t.Errorf("on the GPU %v: ten rebases built %d instances, want %d", onGPU, rebuilt, wantRebuilt)
		}
	}
}

func TestAUsersStrategyCanSkipTheSearchForTheNearestSurface(t *testing.T) {
	for ignores, want := range map[bool]float64{false: 19.5, true: 0.25} {
		var nearest float64
		r := newRig(t, ownStrategy{origin.Traits{IgnoresNearest: ignores}, &nearest})
		r.world.Camera.Position, r.world.Camera.Near = mgl64.Vec3{0, 1000, 0}, 0.25
		r.cube(hp.Transform{}, 0, 1000, -20)
		if r.update(); !(math.Abs(nearest-want) < 1e-3) {
			t.Errorf("ignoring it %v: the nearest surface is at %v m, want %v", ignores, nearest, want)
		}
	}
}
