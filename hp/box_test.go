package hp_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
)

func TestBoxGathersPointsAndIgnoresNaN(t *testing.T) {
	b := hp.BoxOf(mgl64.Vec3{1, -4, 2}, mgl64.Vec3{math.NaN(), 0, 2}, mgl64.Vec3{3, 2, 2})
	b.Include(hp.EmptyBox())
	if want := (hp.Box{Min: mgl64.Vec3{1, -4, 2}, Max: mgl64.Vec3{3, 2, 2}}); b != want || b.Empty() || !hp.BoxOf().Empty() {
		t.Fatalf("the box is %v, want %v", b, want)
	}
	if b.Center() != (mgl64.Vec3{2, -1, 2}) || b.Size() != (mgl64.Vec3{2, 6, 0}) || b.Reach() != (mgl64.Vec3{3, 4, 2}) {
		t.Errorf("centre %v, size %v, reach %v", b.Center(), b.Size(), b.Reach())
	}
	touching, apart := hp.SphereBox(mgl64.Vec3{4, 0, 3}, 1), hp.SphereBox(mgl64.Vec3{4, 0, 3}, 0.99)
	if !b.Overlaps(&touching) || b.Overlaps(&apart) || !touching.Holds(&apart) || apart.Holds(&touching) {
		t.Errorf("%v is misplaced against %v and %v", b, touching, apart)
	}
}

func TestMappedBoxFitsItsMappedCorners(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	random := func(size float64) mgl64.Vec3 {
		return mgl64.Vec3{r.NormFloat64(), r.NormFloat64(), r.NormFloat64()}.Mul(size)
	}
	for range 200 {
		b := hp.BoxOf(random(10), random(10))
		a := hp.Affine{Linear: mgl64.Mat3FromCols(random(1), random(1), random(1)), Pivot: random(5), Offset: random(100)}
		corners := hp.EmptyBox()
		for i := range 8 {
			ends := [2]mgl64.Vec3{b.Min, b.Max}
			corners.Add(a.Point(mgl64.Vec3{ends[i&1][0], ends[i>>1&1][1], ends[i>>2][2]}))
		}
		if got := b.Mapped(&a); !(got.Min.Sub(corners.Min).Len()+got.Max.Sub(corners.Max).Len() < 1e-11) {
			t.Fatalf("%v maps to %v, want %v", b, got, corners)
		}
	}
	if empty, a := hp.EmptyBox(), hp.Identity(); !empty.Mapped(&a).Empty() {
		t.Error("an empty box holds something once it is mapped")
	}
}
