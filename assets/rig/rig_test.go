package rig

import (
	"math"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

func aboutZ(degrees float64) []float64 {
	sin, cos := math.Sincos(mgl64.DegToRad(degrees) / 2)
	return []float64{0, 0, sin, cos}
}

func TestSample(t *testing.T) {
	line := Channel{Property: Weights, Times: []float64{1, 2, 2, 4}, Values: []float64{10, 20, 30, 0}}
	step := line
	step.Interpolation = Step
	// A cubic spline through the values and slopes of t³ - 2t is that curve, however the keys are spaced.
	cubic := Channel{Property: Weights, Interpolation: CubicSpline, Times: []float64{0, 0.5, 3},
		Values: []float64{99, 0, -2, -1.25, -0.875, -1.25, 25, 21, 99}}
	turn := Channel{Property: Rotation, Times: []float64{0, 1, 2}, Values: append(append(aboutZ(0), aboutZ(160)...), aboutZ(-160)...)}
	cubicTurn := Channel{Property: Rotation, Interpolation: CubicSpline, Times: []float64{0, 1}, Values: make([]float64, 24)}
	copy(cubicTurn.Values[4:], aboutZ(0))
	copy(cubicTurn.Values[16:], aboutZ(90))
	for _, c := range []struct {
		name    string
		channel Channel
		time    float64
		want    []float64
	}{
		{"before the first", line, -5, []float64{10}},
		{"linear", line, 1.25, []float64{12.5}},
		{"at a cut", line, 2, []float64{30}},
		{"after a cut", line, 3.5, []float64{7.5}},
		{"after the last", line, 9, []float64{0}},
		{"step", step, 3.999, []float64{30}},
		{"step at a key", step, 4, []float64{0}},
		{"cubic", cubic, 0.2, []float64{0.008 - 0.4}},
		{"cubic, long span", cubic, 2, []float64{4}},
		{"cubic, after the last", cubic, 4, []float64{21}},
		{"steady rate", turn, 0.25, aboutZ(40)},
		{"shorter way", turn, 1.25, aboutZ(170)},
		{"cubic turn at unit length", cubicTurn, 0.5, aboutZ(45)},
		{"zero quaternion", Channel{Property: Rotation, Times: []float64{0}, Values: make([]float64, 4)}, 0, aboutZ(0)},
	} {
		got := make([]float64, c.channel.Width())
		c.channel.Sample(c.time, got)
		for i := range c.want {
			if !(math.Abs(got[i]-c.want[i]) < 1e-14) {
				t.Errorf("%s: got %v, want %v", c.name, got, c.want)
				break
			}
		}
	}
}

func TestDeformMorphsAndThenSkins(t *testing.T) {
	m := Mesh{PerVertex: 2, Influences: []Influence{{1, 0.75}, {0, 0.25}}, Targets: []Target{{}, {Positions: []mgl32.Vec3{{2, 0, 0}}}}}
	still, turned := mgl64.Mat3x4{0: 1, 4: 1, 8: 1}, mgl64.Mat3x4{1: 1, 3: -1, 8: 1, 11: 4} // a quarter turn about Z, and 4 m along it
	got := m.Deform(Pose{[]mgl64.Mat3x4{still, turned}, []float64{1, 0.5}}, 0, mgl32.Vec3{1, 0, 0})
	if want := (mgl64.Vec3{0.5, 1.5, 3}); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestMisfitsAreRefused(t *testing.T) {
	one := []mgl32.Vec3{{1, 0, 0}}
	skin := func(in ...Influence) *Mesh { return &Mesh{Influences: in, PerVertex: len(in)} }
	for want, err := range map[string]error{
		"2 positions and 1 influences": skin(Influence{0, 1}).Check(2),
		"add up to 0.5":                skin(Influence{0, 0.5}).Check(1),
		"the greatest first":           skin(Influence{0, 0.25}, Influence{1, 0.75}).Check(1),
		"morph target 0":               (&Mesh{Targets: []Target{{Normals: one}}}).Check(2),
		"need 4":                       (&Channel{Property: Rotation, Times: []float64{0}, Values: make([]float64, 3)}).Check(0),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}
