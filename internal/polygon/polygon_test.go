package polygon

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
)

// wantCover checks that the triangles all face as the outline does and add up to its area.
func wantCover(t *testing.T, outline []mgl64.Vec2, area float64) {
	t.Helper()
	right, up := mgl64.Vec3{0, 0, -1}, mgl64.Vec3{0, 1, 0}
	var corners []mgl64.Vec3
	for _, p := range outline {
		corners = append(corners, mgl64.Vec3{612345, 0, -5432109}.Add(right.Mul(p[0])).Add(up.Mul(p[1])))
	}
	order, err := new(Divider).Divide(corners)
	if err != nil || len(order) != 3*(len(outline)-2) {
		t.Fatalf("%d indices for %d corners: %v", len(order), len(outline), err)
	}
	sum := 0.0
	for i := range slices.Chunk(order, 3) {
		sum += corners[i[1]].Sub(corners[i[0]]).Cross(corners[i[2]].Sub(corners[i[0]])).Len() / 2
	}
	if !(math.Abs(sum-area) < 1e-6*area) {
		t.Fatalf("%d corners: the triangles cover %v, want %v", len(outline), sum, area)
	}
}

func TestStars(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for n := 4; n < 200; n++ {
		var outline []mgl64.Vec2
		step, area := 2*math.Pi/float64(n), 0.0
		for i := range n {
			outline = append(outline, mgl64.Vec2{math.Cos(float64(i) * step), math.Sin(float64(i) * step)}.Mul(1+9*random.Float64()))
		}
		for i, p := range outline {
			area += p.Len() * outline[(i+1)%n].Len() * math.Sin(step) / 2
		}
		wantCover(t, outline, area)
		slices.Reverse(outline)
		wantCover(t, outline, area)
	}
}

func TestSlitsAndStraightCornersFromEveryStart(t *testing.T) {
	for area, outline := range map[float64][]mgl64.Vec2{
		12: {{0, 0}, {4, 0}, {4, 4}, {0, 4}, {0, 0}, {1, 1}, {1, 3}, {3, 3}, {3, 1}, {1, 1}},
		4:  {{0, 0}, {1, 0}, {2, 0}, {2, 1}, {2, 2}, {2, 2}, {1, 2}, {0, 2}, {0, 1}},
		5:  {{0, 0}, {3, 0}, {3, 2}, {2, 2}, {2, 1}, {2, 1}, {1, 1}, {1, 2}, {0, 2}},
	} {
		for start := range outline {
			wantCover(t, slices.Concat(outline[start:], outline[:start]), area)
		}
	}
}

func TestCoastline(t *testing.T) {
	const n = 50_000
	var outline []mgl64.Vec2
	radius := func(i int) float64 { return 10_000 + float64(i%2) }
	for i := range n {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / n)
		outline = append(outline, mgl64.Vec2{cos, sin}.Mul(radius(i)))
	}
	wantCover(t, outline, n*radius(0)*radius(1)*math.Sin(2*math.Pi/n)/2)
}

func TestTangleIsRefusedOnceTheAllowanceIsSpent(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	corners := make([]mgl64.Vec3, 5000)
	for i := range corners {
		corners[i] = mgl64.Vec3{random.Float64(), random.Float64()}
	}
	if order, err := new(Divider).Divide(corners[:50]); err != nil || len(order) != 3*48 {
		t.Errorf("a small tangle gave %d indices: %v", len(order), err)
	}
	if _, err := (&Divider{steps: freeSteps}).Divide(corners); err == nil {
		t.Error("a large tangle was divided")
	}
}
