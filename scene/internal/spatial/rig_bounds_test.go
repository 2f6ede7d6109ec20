package spatial

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets/rig"
)

func TestBoundsHoldEveryPose(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	point := func() mgl32.Vec3 { return mgl32.Vec3{random.Float32() - 0.5, random.Float32(), -random.Float32()} }
	for round := range 200 {
		m, positions := rig.Mesh{PerVertex: 2, Targets: make([]rig.Target, 2)}, make([]mgl32.Vec3, 6)
		for i := range positions {
			weight := float32(8+random.IntN(9)) / 16
			positions[i] = point()
			m.Influences = append(m.Influences, rig.Influence{Joint: random.Uint32N(5), Weight: weight}, rig.Influence{Joint: random.Uint32N(5), Weight: 1 - weight})
			m.Targets[1].Positions = append(m.Targets[1].Positions, point())
		}
		pose := rig.Pose{Joints: make([]mgl64.Mat3x4, 5*(round%2)), Weights: []float64{1, random.NormFloat64()}}
		for i := range 12 * len(pose.Joints) {
			pose.Joints[i/12][i%12] = random.NormFloat64()
		}
		if err := m.Check(len(positions)); err != nil {
			t.Fatal(err)
		}
		box, err := measureRig(&m, positions).in(pose)
		low, high := box.Min, box.Max
		for i, position := range positions {
			for axis, x := range m.Deform(pose, i, position) {
				if err != nil || !(x >= low[axis]-1e-12 && x <= high[axis]+1e-12) {
					t.Fatalf("round %d: vertex %d is at %v on axis %d, outside %v to %v (%v)", round, i, x, axis, low, high, err)
				}
			}
		}
	}
}

func TestAPoseThatDoesNotFitIsRefused(t *testing.T) {
	bounds := measureRig(&rig.Mesh{Influences: []rig.Influence{{Joint: 1, Weight: 1}}, PerVertex: 1}, []mgl32.Vec3{{1, 0, 0}})
	for want, pose := range map[string]rig.Pose{
		"its mesh uses 2":    {Joints: make([]mgl64.Mat3x4, 1)},
		"its mesh 0 targets": {Weights: []float64{1}},
		"NaN":                {Joints: []mgl64.Mat3x4{{}, {10: math.NaN()}}},
	} {
		if _, err := bounds.in(pose); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}
