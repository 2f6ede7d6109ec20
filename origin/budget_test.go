package origin_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/origin"
)

// lens is a picture's height in pixels, its aspect and its vertical field of view in degrees.
type lens struct{ height, aspect, fov float64 }

func (l lens) tan() float64   { return math.Tan(mgl64.DegToRad(l.fov) / 2) }
func (l lens) focal() float64 { return l.height / 2 / l.tan() }

// apply multiplies as a GPU does, rounding each product and sum, with the translation first or last.
func apply(m mgl32.Mat4, v mgl32.Vec3, translationFirst bool) (out mgl32.Vec3) {
	for i := range out {
		x, y, z := float32(m.At(i, 0)*v[0]), float32(m.At(i, 1)*v[1]), float32(m.At(i, 2)*v[2])
		if out[i] = x + y + z + m.At(i, 3); translationFirst {
			out[i] = m.At(i, 3) + x + y + z
		}
	}
	return out
}

func randomTurn(r *rand.Rand) mgl64.Quat {
	q := mgl64.Quat{W: r.NormFloat64(), V: vec{r.NormFloat64(), r.NormFloat64(), r.NormFloat64()}}
	return q.Scale(1 / q.Len())
}

// miss draws a vertex on the nearest surface, at a screen corner, through the
// float32 pipeline and returns how many pixels it lands from where it should.
func miss(r *rand.Rand, l lens, root hp.Root, focus origin.Focus) float64 {
	ray := vec{math.Copysign(l.tan()*l.aspect, r.NormFloat64()), math.Copysign(l.tan(), r.NormFloat64()), -1}
	inView := ray.Mul(focus.Nearest / ray.Len())
	vertex := rootPos(r.Float32(), r.Float32(), r.Float32()).M.Mul(float32(focus.Nearest / 4))
	turn := randomTurn(r)
	model := focus.Position.Sub(root.Position).Add(focus.Rotation.Rotate(inView)).Sub(turn.Rotate(wide(hp.RootPos{M: vertex})))

	rootFromModel := hp.Narrow(hp.Identity().Child(hp.Pose{Position: model, Rotation: turn}))
	viewFromRoot := hp.Narrow(must(hp.Root{Position: focus.Position, Rotation: focus.Rotation}.FromRoot(root)))
	order := r.IntN(2) == 0
	got := apply(viewFromRoot, apply(rootFromModel, vertex, order), order)
	scale := float32(1 / l.tan())
	x, y := float32(got[0]*scale)/-got[2], float32(got[1]*scale)/-got[2]
	return math.Hypot(float64(x)*l.height/2-ray[0]*l.focal(), float64(y)*l.height/2-ray[1]*l.focal())
}

func TestBudgetHoldsInFloat32(t *testing.T) {
	r := rand.New(rand.NewPCG(4, 4))
	for _, l := range []lens{{720, 16.0 / 9, 60}, {2160, 16.0 / 9, 100}, {1080, 1, 5}} {
		for _, pixels := range []float64{0.05, 1} {
			f, worst := started(origin.Budget{Pixels: pixels}), 0.0
			focus := origin.Focus{
				Position: vec{5e7, 1.7, 5e7}, Nearest: 0.1 + 3*r.Float64(),
				FocalPixels: l.focal(), CornerTan: l.tan() * math.Hypot(1, l.aspect),
			}
			for range 10_000 {
				focus.Position = focus.Position.Add(vec{1, 0.3, 0.8}.Mul(pixels * focus.Nearest))
				focus.Rotation = randomTurn(r)
				must(f.Update(focus))
				worst = max(worst, miss(r, l, f.Root(), focus))
			}
			t.Logf("%v, budget %g px: worst %.3g px in %d shifts", l, pixels, worst, f.Shifts())
			if !(worst <= pixels && worst > pixels/10) {
				t.Errorf("%v: the worst error is %g px, want between a tenth of %g px and all of it", l, worst, pixels)
			}
		}
	}
}

func walkShifts(s origin.Strategy, view origin.Focus) uint64 {
	f := started(s)
	for frame := range 3600 {
		view.Time = float64(frame) / 60
		view.Position, view.Nearest = vec{5e7 + 1.4*view.Time, 1.7, 5e7}, 2+math.Sin(view.Time)
		must(f.Update(view))
	}
	return f.Shifts()
}

func TestBudgetRarelyShiftsOnAWalk(t *testing.T) {
	camera, budget := walkShifts(origin.Camera{}, origin.Focus{}), walkShifts(origin.Budget{}, origin.Focus{})
	equal(t, "camera's shifts", camera, 3600)
	equal(t, "budget's shifts", budget, 2)
	l := lens{720, 16.0 / 9, 60}
	stated := origin.Focus{FocalPixels: l.focal(), CornerTan: l.tan() * math.Hypot(1, l.aspect)}
	equal(t, "the default view", walkShifts(origin.Budget{Pixels: 0.002}, origin.Focus{}), walkShifts(origin.Budget{Pixels: 0.002}, stated))
	if hopeless := walkShifts(origin.Budget{Pixels: 1e-6}, origin.Focus{}); hopeless > camera/10 || hopeless < 20 {
		t.Errorf("%d shifts under a budget that cannot be met, want about one for each 2 m", hopeless)
	}
}

func TestBudgetFollowsTheNearestSurface(t *testing.T) {
	f := started(origin.Budget{})
	for _, c := range []struct {
		nearest float64
		shifted bool
	}{{math.Inf(1), false}, {1e5, false}, {1e3, true}} {
		equal(t, "shifted", must(f.Update(origin.Focus{Position: vec{1e6}, Nearest: c.nearest})), c.shifted)
	}
}
