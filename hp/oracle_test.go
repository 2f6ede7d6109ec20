package hp_test

import (
	"math"
	"math/big"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl64"
	"pgregory.net/rapid"

	"example.com/farplane/hp"
)

// The oracle does exact rational arithmetic, and turns by quaternion products
// where the package uses matrices.

type (
	vec   = mgl64.Vec3
	exact [3]*big.Rat
)

var universe hp.Transform

func rat(x float64) *big.Rat     { return new(big.Rat).SetFloat64(x) }
func add(a, b *big.Rat) *big.Rat { return new(big.Rat).Add(a, b) }
func sub(a, b *big.Rat) *big.Rat { return new(big.Rat).Sub(a, b) }
func mul(a, b *big.Rat) *big.Rat { return new(big.Rat).Mul(a, b) }
func quo(a, b *big.Rat) *big.Rat { return new(big.Rat).Quo(a, b) }
func exactOf(v vec) exact        { return exact{rat(v[0]), rat(v[1]), rat(v[2])} }

func (a exact) each(op func(a, b *big.Rat) *big.Rat, b exact) exact {
	return exact{op(a[0], b[0]), op(a[1], b[1]), op(a[2], b[2])}
}

func (a exact) float() (v vec) {
	for i := range v {
		v[i], _ = a[i].Float64()
	}
	return v
}

func hamilton(a, b [4]*big.Rat) (c [4]*big.Rat) {
	c[3] = mul(a[3], b[3])
	for i := range 3 {
		j, k := (i+1)%3, (i+2)%3
		c[3] = sub(c[3], mul(a[i], b[i]))
		c[i] = add(add(mul(a[3], b[i]), mul(a[i], b[3])), sub(mul(a[j], b[k]), mul(a[k], b[j])))
	}
	return c
}

// turned is q·a·q* / |q|².
func (a exact) turned(q mgl64.Quat) exact {
	if q == (mgl64.Quat{}) {
		return a
	}
	parts := func(q mgl64.Quat) [4]*big.Rat { return [4]*big.Rat{rat(q.V[0]), rat(q.V[1]), rat(q.V[2]), rat(q.W)} }
	left, right := parts(q), parts(q.Conjugate())
	r, norm := hamilton(hamilton(left, [4]*big.Rat{a[0], a[1], a[2], rat(0)}), right), hamilton(left, right)[3]
	return exact{r[0], r[1], r[2]}.each(quo, exact{norm, norm, norm})
}

// inUniverse takes a point of n's space all the way up.
func inUniverse(n hp.Transform, local vec) exact {
	p := exactOf(local)
	for ; n != universe; n = n.Parent() {
		pose := must(n.Local())
		p = p.each(mul, exactOf(pose.Scale)).turned(pose.Rotation).each(add, exactOf(pose.Position))
	}
	return p
}

// inRoot measures a universe point from the root, along its unscaled axes.
func inRoot(r hp.Root, p exact) vec {
	var unturn func(n hp.Transform, p exact) exact
	unturn = func(n hp.Transform, p exact) exact {
		if n == universe {
			return p
		}
		return unturn(n.Parent(), p).turned(must(n.Local()).Rotation.Conjugate())
	}
	return unturn(r.Anchor, p.each(sub, inUniverse(r.Anchor, r.Position))).turned(r.Rotation.Conjugate()).float()
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func ok(t rapid.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// near fails on NaN too.
func near(t rapid.TB, what string, got, want vec, metres float64) {
	t.Helper()
	for i := range got {
		if !(math.Abs(got[i]-want[i]) <= metres) {
			t.Fatalf("%s: got %v, want %v within %g", what, got, want, metres)
		}
	}
}

func wide(p hp.RootPos) vec { return vec{float64(p.M[0]), float64(p.M[1]), float64(p.M[2])} }

type dice struct{ *rand.Rand }

func newDice(seed uint64) dice { return dice{rand.New(rand.NewPCG(seed, 1))} }

func (d dice) vec(size float64) vec {
	return vec{2*d.Float64() - 1, 2*d.Float64() - 1, 2*d.Float64() - 1}.Mul(size)
}

func (d dice) turn() mgl64.Quat { return mgl64.Quat{W: 2*d.Float64() - 1, V: d.vec(1)} }

// pose is sometimes turned, and sometimes scaled unevenly or mirrored.
func (d dice) pose(size float64) hp.Pose {
	p := hp.Pose{Position: d.vec(size)}
	if d.IntN(3) > 0 {
		p.Rotation = d.turn()
	}
	if d.IntN(3) == 0 {
		p.Scale = d.vec(0.5).Add(vec{1, float64(1 - 2*d.IntN(2)), 1})
	}
	return p
}

func distances() []float64 {
	return []float64{1e-3, 1, 1e3, 6.4e6, 5e7, hp.AU, 4e15, hp.LightYear, 26_000 * hp.LightYear}
}
