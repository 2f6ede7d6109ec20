package physics_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/scene/physics"
)

type vec = mgl64.Vec3

const tick = 1.0 / physics.Rate

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func near(t *testing.T, what string, got, want vec, tolerance float64) {
	t.Helper()
	if miss := got.Sub(want).Len(); !(miss <= tolerance) {
		t.Fatalf("%s is %v, want %v: off by %g, more than %g", what, got, want, miss, tolerance)
	}
}

// The oracle knows no formula for a velocity. It evaluates positions alone, at a
// time with a tiny imaginary part, and reads their derivative from the imaginary
// part of the result, which has no rounding from subtraction.
const nudge = 1e-30

type cvec [3]complex128

func lift(v vec) cvec { return cvec{complex(v[0], 0), complex(v[1], 0), complex(v[2], 0)} }

func (a cvec) plus(b cvec, k complex128) cvec {
	return cvec{a[0] + k*b[0], a[1] + k*b[1], a[2] + k*b[2]}
}

func sincos(x complex128) (sin, cos complex128) {
	s, c := math.Sincos(real(x))
	return complex(s, c*imag(x)), complex(c, -s*imag(x))
}

// about is Rodrigues' rotation by k times the length of axis.
func (a cvec) about(axis vec, k complex128) cvec {
	if axis.Len() == 0 {
		return a
	}
	n := lift(axis.Normalize())
	sin, cos := sincos(k * complex(axis.Len(), 0))
	cross := cvec{n[1]*a[2] - n[2]*a[1], n[2]*a[0] - n[0]*a[2], n[0]*a[1] - n[1]*a[0]}
	return cvec{}.plus(a, cos).plus(cross, sin).plus(n, (1-cos)*(n[0]*a[0]+n[1]*a[1]+n[2]*a[2]))
}

func (a cvec) turned(q mgl64.Quat) cvec {
	if q.V.Len() == 0 {
		return a
	}
	return a.about(q.V.Normalize(), complex(2*math.Atan2(q.V.Len(), q.W), 0))
}

// carry takes a point (weight 1) or a direction (weight 0) into the parent's space.
func carry(m physics.Motion, p cvec, weight, t complex128) cvec {
	p, origin := p.turned(m.Rotation), lift(m.Position).plus(lift(m.Velocity), t)
	if s := m.Swing; s.Period > 0 {
		sin, _ := sincos(2 * math.Pi * (t/complex(s.Period, 0) + complex(s.Phase, 0)))
		p, origin = p.about(s.Angle, sin), origin.plus(lift(s.Offset), sin)
	}
	p = p.about(m.Spin, t)
	if o := m.Orbit; o.Period > 0 {
		angle := 2 * math.Pi * t / complex(o.Period, 0)
		origin = origin.plus(lift(o.Center), 1).plus(lift(o.Center).about(o.Axis.Normalize(), angle), -1)
		if o.Turn {
			p = p.about(o.Axis.Normalize(), angle)
		}
	}
	return p.plus(origin, weight)
}

// seen is a body's position and two of its axes in the universe, with their rates of change.
type seen struct{ value, rate [3]vec }

func universe(list []physics.Zone, s physics.State) seen {
	var out seen
	for i, p := range []cvec{{}, {1, 0, 0}, {0, 1, 0}} {
		var weight complex128
		if i == 0 {
			weight = 1
		}
		own := physics.Motion{Position: s.Position, Rotation: s.Rotation, Velocity: s.Velocity, Spin: s.Spin}
		p = carry(own, p, weight, complex(0, nudge))
		for id := s.Zone; id != physics.World; id = list[id].Parent {
			p = carry(list[id].Motion, p, weight, complex(s.Time, nudge))
		}
		for k := range p {
			out.value[i][k], out.rate[i][k] = real(p[k]), imag(p[k])/nudge
		}
	}
	return out
}

// steps returns n float64 steps at the size of v, or of the outermost zone if that is more.
func steps(n float64, v vec) float64 { return n * 0x1p-52 * max(v.Len(), 1000) }

func same(t *testing.T, got, want seen) {
	t.Helper()
	near(t, "universe position", got.value[0], want.value[0], steps(4, want.value[0]))
	near(t, "universe velocity", got.rate[0], want.rate[0], 1e-9*want.rate[0].Len())
	for i := 1; i < 3; i++ {
		near(t, "an axis", got.value[i], want.value[i], 1e-13)
		near(t, "an axis's rate", got.rate[i], want.rate[i], 1e-12)
	}
}

func randomVec(r *rand.Rand, size float64) vec {
	return vec{2*r.Float64() - 1, 2*r.Float64() - 1, 2*r.Float64() - 1}.Mul(size)
}

func randomKinematics(r *rand.Rand, place, speed, spin float64) physics.Kinematics {
	return physics.Kinematics{
		Position: randomVec(r, place), Rotation: mgl64.QuatRotate(6*r.Float64(), randomVec(r, 1).Normalize()),
		Velocity: randomVec(r, speed), Spin: randomVec(r, spin),
	}
}

// randomNest returns a chain of spheres, zone i inside zone i-1, then two small side
// branches. The outermost flies at up to 2 km/s on each axis, up to 50,000 km out.
func randomNest(r *rand.Rand, depth int) []physics.Zone {
	list := []physics.Zone{{}}
	for i := 1; i <= depth+2; i++ {
		k := randomKinematics(r, 0.3, 0.1, 0.1)
		z := physics.Zone{Parent: physics.ZoneID(i - 1), Radius: 3 * float64(depth+1-i), Motion: physics.Motion{
			Position: k.Position, Rotation: k.Rotation, Velocity: k.Velocity, Spin: k.Spin,
			Swing: physics.Swing{Offset: randomVec(r, 0.1), Angle: randomVec(r, 0.05), Period: 4 + r.Float64(), Phase: r.Float64()},
			Orbit: physics.Orbit{Center: randomVec(r, 0.1), Axis: randomVec(r, 1), Period: 40 + r.Float64(), Turn: r.IntN(2) == 0},
		}}
		if i == 1 {
			z.Motion.Position, z.Motion.Velocity = randomVec(r, math.Pow(5e7, r.Float64())), randomVec(r, 2000)
		}
		if i > depth {
			z.Parent, z.Radius, z.Size = physics.ZoneID(1+r.IntN(depth)), 0, vec{2, 3, 4}
			z.Motion.Position = randomVec(r, 5)
		}
		list = append(list, z)
	}
	return list
}
