package camerapath

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"example.com/farplane/internal/must"
)

// motions are metres from a start after some seconds. None of them shakes.
func motions() map[string]func(float64) float64 {
	random, speed, at, last := rand.New(rand.NewPCG(5, 5)), 0.0, 0.0, 0.0
	return map[string]func(float64) float64{
		"creep": func(t float64) float64 { return 0.22 * t },
		"fast":  func(t float64) float64 { return 301.7 * t },
		"sway":  func(t float64) float64 { return 2*math.Sin(1.3*t) + 0.03*math.Sin(12*t) },
		"turns and teleports": func(t float64) float64 {
			return 1.37*math.Abs(math.Remainder(t, 0.7)) + 700*math.Floor(t/4) + math.Floor(t/3)
		},
		"by hand": func(t float64) float64 {
			speed += 0.3*random.NormFloat64() - speed/20
			at, last = at+speed*max(t-last, 0), t
			return at
		},
	}
}

// logOf logs a motion for ten seconds, with frames that are even or not.
func logOf(t *testing.T, axes Axes, even bool, motion func(float64) float64, write func(float64) string) *Path {
	t.Helper()
	text, random := new(strings.Builder), rand.New(rand.NewPCG(1, 1))
	for frame := range 600 {
		time := float64(frame) / 60
		if !even {
			time += random.Float64() / 200
		}
		fmt.Fprintf(text, "%.4f,%s,1.7,0\n", time, write(motion(time)))
	}
	path, err := Parse("log.csv", []byte("time,x,y,z\n"+text.String()), axes)
	must.OK(t, err)
	return path
}

func largestJump(jumps []Jump) (metres float64) {
	for _, j := range jumps {
		metres = max(metres, j.Meters)
	}
	return metres
}

func TestJumpsAreFoundInRoundedLogsAlone(t *testing.T) {
	single := func(x float64) float64 { return float64(float32(x)) }
	for log, c := range map[string]struct {
		axes  Axes
		write func(x float64) string
		step  float64 // 0 for no jump that matters
	}{
		"double":             {Godot, func(x float64) string { return fmt.Sprint(5e5 + x) }, 0},
		"double in mm":       {Godot, func(x float64) string { return fmt.Sprintf("%.3f", 5e5+x) }, 0},
		"double in mm, near": {Godot, func(x float64) string { return fmt.Sprintf("%.3f", 2e4+x) }, 0},
		"double in cm":       {Unreal, func(x float64) string { return fmt.Sprintf("%.2f", 100*(5e5+x)) }, 0},
		"widened":            {Godot, func(x float64) string { return fmt.Sprint(single(3e5 + x)) }, 1.0 / 32},
		"shortest":           {Unity, func(x float64) string { return strconv.FormatFloat(3e5+x, 'f', -1, 32) }, 1.0 / 32},
		"three decimals":     {Godot, func(x float64) string { return fmt.Sprintf("%.3f", single(-3e5+x)) }, 1.0 / 32},
		"seven digits":       {Unity, func(x float64) string { return fmt.Sprintf("%.7g", single(3e5+x)) }, 1.0 / 32},
		"centimetres":        {Unreal, func(x float64) string { return fmt.Sprintf("%f", single(100*(2e4+x))) }, 0.125 / 100},
		"with an offset":     {Godot, func(x float64) string { return fmt.Sprint(single(2e4+x) + 7654321.123) }, 1.0 / 512},
	} {
		for _, even := range []bool{true, false} {
			for name, motion := range motions() {
				got := largestJump(logOf(t, c.axes, even, motion, c.write).Jumps(c.axes))
				if !(got >= c.step && got <= 2*c.step+1e-7) {
					t.Errorf("%s, %s, even frames %v: a jump of %v m, want %v", name, log, even, got, c.step)
				}
			}
		}
	}
}

func TestRoundNumbersAreNotRounding(t *testing.T) {
	frame := func(t float64) float64 { return math.Round(60 * t) }
	for name, motion := range map[string]func(float64) float64{
		"5 m a frame":    func(t float64) float64 { return 5 * frame(t) },
		"stop and go":    func(t float64) float64 { return 0.25 * min(math.Abs(math.Remainder(frame(t), 50)), 20) },
		"one small jump": func(t float64) float64 { return math.Floor(t / 6) },
	} {
		if jumps := logOf(t, Godot, true, motion, func(x float64) string { return fmt.Sprint(5e5 + x) }).Jumps(Godot); len(jumps) > 0 {
			t.Errorf("%s: %v", name, jumps[0])
		}
	}
	waypoints, err := Parse("log.csv", []byte("0,500000,0,0\n1,500000,0,0\n2,500000.03125,0,0\n3,500000.03125,0,0\n"), Godot)
	if must.OK(t, err); len(waypoints.Jumps(Godot)) > 0 {
		t.Error("waypoints shake")
	}
}
