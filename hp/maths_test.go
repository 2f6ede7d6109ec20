package hp_test

import (
	"errors"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
)

func TestLookAlong(t *testing.T) {
	d := newDice(8)
	for range 50 {
		forward := d.vec(1).Normalize()
		for _, up := range []vec{d.vec(1), {}, forward, forward.Add(d.vec(1e-8)), d.vec(1e300)} {
			for _, size := range []float64{1, 1e-200, 1e200} {
				near(t, "forward", hp.LookAlong(forward.Mul(size), up).Rotate(vec{0, 0, -1}), forward, 1e-14)
			}
		}
		level := vec{-forward[2], 0, forward[0]}.Normalize()
		near(t, "right", hp.LookAlong(forward, vec{0, 1e-200, 0}).Rotate(vec{1}), level, 1e-14)
	}
	near(t, "no direction", hp.LookAlong(vec{}, vec{1}).Rotate(vec{1, 2, 3}), vec{1, 2, 3}, 0)
}

func TestSlerpGoesTheShortWay(t *testing.T) {
	about := func(degrees float64) mgl64.Quat { return mgl64.QuatRotate(mgl64.DegToRad(degrees), vec{0, 1, 0}) }
	for _, c := range [][4]float64{{10, 50, 0.25, 20}, {10, 350, 0.5, 0}, {30, 30, 0.5, 30}, {0, 179, 1, 179}, {0, 1e-9, 0.5, 5e-10}} {
		near(t, "X axis", hp.Slerp(about(c[0]), about(c[1]).Scale(3), c[2]).Rotate(vec{1}), about(c[3]).Rotate(vec{1}), 2e-15)
	}
}

func TestAlmostUnitRotationKeepsALongArm(t *testing.T) {
	q := newDice(9).turn().Normalize().Scale(1 + 1e-10)
	near(t, "tip", hp.Identity().Child(hp.Pose{Rotation: q}).Point(vec{hp.AU}), exactOf(vec{hp.AU}).turned(q).float(), 3e-4)
}

func TestPoseOf(t *testing.T) {
	d := newDice(10)
	for range 200 {
		a, p := hp.Identity().Child(d.pose(10)), d.vec(1)
		near(t, "point", hp.Identity().Child(must(hp.PoseOf(a.Mat4()))).Point(p), a.Point(p), 1e-14)
	}
	for want, m := range map[error]mgl64.Mat4{
		hp.ErrShear: mgl64.ShearX3D(0.01, 0), hp.ErrDegenerate: mgl64.Scale3D(1, 0, 1), hp.ErrNotFinite: mgl64.Scale3D(1, math.NaN(), 1),
	} {
		if _, err := hp.PoseOf(m); !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
	}
}

func TestStep32(t *testing.T) {
	for _, x := range []float32{0, 1e-40, 1, 1023.5, 1024, 1e5, 5e7, 1e30} {
		if got, want := hp.Step32(float64(-x)), float64(math.Nextafter32(x, math.MaxFloat32)-x); got != want {
			t.Errorf("at %v: got %v, want %v", x, got, want)
		}
	}
	if !math.IsNaN(hp.Step32(math.NaN())) || !math.IsInf(hp.Step32(math.Inf(-1)), 1) {
		t.Error("a step that is not finite was given as a finite one")
	}
}

func TestParseLength(t *testing.T) {
	for text, want := range map[string]float64{
		"12": 12, "-2.5 KM": -2500, "1.001km": 1001, "0.07cm": 0.0007, "3mm": 0.003, "1e3m": 1000, ".5km": 500,
		"1au": 149_597_870_700, "0.4ly": 3_784_292_189_032_320, "1e-999999999km": 0,
	} {
		if got, err := hp.ParseLength(text); err != nil || got != want {
			t.Errorf("%q: got %v, %v; want %v", text, got, err, want)
		}
	}
	for _, text := range []string{"", "km", "NaN", "-inf", "1e308ly", "1e999", "1,5", "3ft", "5Mm", "1/2"} {
		if got, err := hp.ParseLength(text); err == nil {
			t.Errorf("%q was read as %v", text, got)
		}
	}
}

// On arm64 a product is fused with the subtraction that follows it, also in an inlined call.
func TestProductsAreFinite(t *testing.T) {
	for _, factor := range []float64{0.3, math.Pi, math.Inf(1), math.NaN()} {
		v := vec{factor, 0.1, 0.7}
		if got := hp.Finite(v.Mul(factor)); got != (factor < 4) {
			t.Errorf("%v times %v: Finite is %v", v, factor, got)
		}
	}
}
