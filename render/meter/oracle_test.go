package meter

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/scene"
)

// fraction is a quaternion of exact fractions, W first. A vector has a W of zero.
type fraction [4]*big.Rat

func exactly(w float64, v mgl64.Vec3) (q fraction) {
	for i, x := range [...]float64{w, v[0], v[1], v[2]} {
		q[i] = new(big.Rat).SetFloat64(x)
	}
	return q
}

func (a fraction) each(op func(z, x, y *big.Rat) *big.Rat, b fraction) (c fraction) {
	for i := range c {
		c[i] = op(new(big.Rat), a[i], b[i])
	}
	return c
}

// hamilton multiplies quaternions.
func (a fraction) hamilton(b fraction) fraction {
	signs := [4][4]int64{{1, 1, 1, 1}, {1, -1, 1, -1}, {1, -1, -1, 1}, {1, 1, -1, -1}}
	c := exactly(0, mgl64.Vec3{})
	for i := range a {
		for j := range b {
			term := new(big.Rat).Mul(a[i], b[j])
			c[i^j].Add(c[i^j], term.Mul(term, big.NewRat(signs[i][j], 1)))
		}
	}
	return c
}

// rotated returns q·v·q⁻¹.
func (a fraction) rotated(q mgl64.Quat) fraction {
	by, back := exactly(q.W, q.V), exactly(q.W, q.V.Mul(-1))
	norm := by.hamilton(back)[0]
	return by.hamilton(a).hamilton(back).each((*big.Rat).Quo, fraction{norm, norm, norm, norm})
}

func exactlyInUniverse(node hp.Transform, point mgl64.Vec3) fraction {
	p := exactly(0, point)
	for ; node != (hp.Transform{}); node = node.Parent() {
		pose := poseOf(node)
		p = p.each((*big.Rat).Mul, exactly(0, pose.Scale)).rotated(pose.Rotation).each((*big.Rat).Add, exactly(0, pose.Position))
	}
	return p
}

// exactlyInView goes the long way, through the universe, with no rounding at all.
func exactlyInView(c scene.Camera, node hp.Transform, point mgl64.Vec3) (v mgl64.Vec3) {
	p := exactlyInUniverse(node, point).each((*big.Rat).Sub, exactlyInUniverse(c.Parent, c.Position))
	turns := []mgl64.Quat{c.Rotation}
	for n := c.Parent; n != (hp.Transform{}); n = n.Parent() {
		turns = append(turns, poseOf(n).Rotation)
	}
	for i := range turns {
		p = p.rotated(turns[len(turns)-1-i].Conjugate())
	}
	for i := range v {
		v[i], _ = p[1+i].Float64()
	}
	return v
}

func TestOracleMatchesExactFractions(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 8))
	vec := func(size float64) mgl64.Vec3 {
		return mgl64.Vec3{random.NormFloat64(), random.NormFloat64(), random.NormFloat64()}.Mul(size)
	}
	turn := func() mgl64.Quat { return mgl64.Quat{W: random.NormFloat64(), V: vec(1)} }
	for _, far := range []float64{1, 5e7, hp.AU, 2.5e20, 1e29} {
		for range 12 {
			var tree hp.Tree
			add := func(parent hp.Transform, at mgl64.Vec3) hp.Transform {
				n, err := tree.Add(parent, hp.Pose{Position: at, Rotation: turn(), Scale: vec(0.3).Add(mgl64.Vec3{1, -2, 1})})
				if err != nil {
					t.Fatal(err)
				}
				return n
			}
			at := vec(far)
			galaxy := add(hp.Transform{}, at)
			ship := add(galaxy, vec(1e9))
			camera := scene.Camera{Parent: add(ship, vec(1)), Position: vec(1), Rotation: turn(), FOV: 40}
			node := add(add(ship, vec(1)), vec(1))
			if far < 1e21 && random.IntN(2) == 0 { // related only through the universe, and a few metres apart
				camera.Parent, node = galaxy, add(add(hp.Transform{}, at), vec(1))
			}
			point := vec(1)
			o := newOracle(camera, 1280, 720)
			got, want := o.see(node, widen(point)), exactlyInView(camera, node, point)
			across := got.pixel.Sub(mgl64.Vec2{640, 360}).Mul(got.depth * math.Tan(math.Pi/9) / 360)
			if miss := across.Vec3(-got.depth).Sub(want).Len(); !(miss < 1e-10) || !(math.Abs(got.distance-want.Len()) < 1e-10) {
				t.Errorf("%g m out: off by %g m, at a distance of %v m for %v m", far, miss, got.distance, want.Len())
			}
		}
	}
}

// A float64 rotation is wrong by 1e-16 of its arm, which at 1 au is 16 micrometres.
func TestOracleKeepsALongTurnedArm(t *testing.T) {
	var tree hp.Tree
	hub, err := tree.Add(hp.Transform{}, hp.Pose{Rotation: mgl64.QuatRotate(0.7, mgl64.Vec3{0.6, 0, 0.8})})
	if err != nil {
		t.Fatal(err)
	}
	tip := mgl64.Vec3{hp.AU, 0, 0}
	camera := scene.Camera{Position: poseOf(hub).Rotation.Rotate(tip).Add(mgl64.Vec3{0, 0, 2}), Rotation: mgl64.QuatIdent()}
	o := newOracle(camera, 1280, 720)
	if got, want := o.see(hub, widen(tip)).depth, -exactlyInView(camera, hub, tip)[2]; !(math.Abs(got-want) < 1e-14) {
		t.Errorf("depth %v, want %v", got, want)
	}
}
