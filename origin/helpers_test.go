package origin_test

import (
	"errors"
	"math"
	"math/big"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
	"pgregory.net/rapid"

	"example.com/farplane/hp"
	"example.com/farplane/origin"
)

type vec = mgl64.Vec3

var errBusy = errors.New("busy")

// must panics on an error that the test does not expect.
func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func equal[T comparable](t rapid.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("%s: got %v, want %v", what, got, want)
	}
}

func near(t rapid.TB, what string, got, want vec, metres float64) {
	t.Helper()
	if !(got.Sub(want).Len() <= metres) {
		t.Fatalf("%s: got %v, want %v within %g m", what, got, want, metres)
	}
}

func refused(t rapid.TB, what string, got, want error) {
	t.Helper()
	if got == nil || want != nil && !errors.Is(got, want) {
		t.Fatalf("%s: got error %v, want %v", what, got, want)
	}
}

func second[T any](_ T, err error) error { return err }

// started returns a frame that has had its first update, at the universe origin.
func started(s origin.Strategy) *origin.Frame {
	f := must(origin.NewFrame(origin.Config{Strategy: s}))
	goTo(f, 0)
	return f
}

func goTo(f *origin.Frame, x float64) (shifted bool) {
	return must(f.Update(origin.Focus{Position: vec{x}}))
}

// yield lets other goroutines run.
func yield() { time.Sleep(20 * time.Microsecond) }

func idle(f *origin.Frame) (shifted bool) { return must(f.Update(origin.Focus{Passive: true})) }

func rootPos(x, y, z float32) hp.RootPos { return hp.RootPos{M: mgl32.Vec3{x, y, z}} }

func wide(p hp.RootPos) vec { return vec{float64(p.M[0]), float64(p.M[1]), float64(p.M[2])} }

func rat(x float64) *big.Rat {
	if math.IsNaN(x) || math.IsInf(x, 0) {
		panic("not finite")
	}
	return new(big.Rat).SetFloat64(x)
}

func plus(a, b *big.Rat) *big.Rat  { return new(big.Rat).Add(a, b) }
func minus(a, b *big.Rat) *big.Rat { return new(big.Rat).Sub(a, b) }

func float(r *big.Rat) float64 {
	x, _ := r.Float64()
	return x
}

// exactAxis is the oracle for one axis of a lattice: its widths.
type exactAxis []float64

func (a exactAxis) sum(n int) *big.Rat {
	total := new(big.Rat)
	for _, width := range a[:n] {
		total.Add(total, rat(width))
	}
	return total
}

func (a exactAxis) start(k int64) *big.Rat {
	repeat, i := new(big.Int).DivMod(big.NewInt(k), big.NewInt(int64(len(a))), new(big.Int))
	return plus(new(big.Rat).Mul(new(big.Rat).SetInt(repeat), a.sum(len(a))), a.sum(int(i.Int64())))
}

// cell returns the index of the cell that holds x, and whether it fits in an int64.
func (a exactAxis) cell(x *big.Rat) (int64, bool) {
	ratio := new(big.Rat).Quo(x, a.sum(len(a)))
	repeat := new(big.Int).Div(ratio.Num(), ratio.Denom())
	rest := minus(x, new(big.Rat).Mul(new(big.Rat).SetInt(repeat), a.sum(len(a))))
	k := repeat.Mul(repeat, big.NewInt(int64(len(a))))
	for i := 1; a.sum(i).Cmp(rest) <= 0; i++ {
		k.Add(k, big.NewInt(1))
	}
	return k.Int64(), k.IsInt64()
}

func (a exactAxis) lattice() origin.Lattice { return must(origin.NewLattice(a, a, a)) }
