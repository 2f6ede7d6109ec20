package nav_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/scene/nav"
)

type vec = mgl64.Vec3

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// yard is a square of unit cells, some of them blocked. No two blocks touch.
type yard struct {
	size   int
	blocks [][2]float64
	warp   mgl64.Mat3 // from cells to metres
}

func randomYard(r *rand.Rand) yard {
	y := yard{size: 9, warp: mgl64.Ident3()}
	if r.IntN(2) == 0 {
		y.warp = mgl64.Rotate3DY(r.Float64() * 7).Mul3(mgl64.Diag3(vec{0.5 + 3*r.Float64(), 1, 0.5 + r.Float64()}))
	}
	for range 25 {
		b := [2]float64{float64(1 + r.IntN(y.size-2)), float64(1 + r.IntN(y.size-2))}
		if !slices.ContainsFunc(y.blocks, func(o [2]float64) bool { return max(math.Abs(o[0]-b[0]), math.Abs(o[1]-b[1])) < 2 }) {
			y.blocks = append(y.blocks, b)
		}
	}
	return y
}

// mesh covers the free cells with strips and triangles that share no vertex index.
func (y yard) mesh(r *rand.Rand, offset vec) *nav.Mesh {
	var vertices []vec
	var polygons [][]int
	free := func(x, z int) bool {
		return x < y.size && !slices.Contains(y.blocks, [2]float64{float64(x), float64(z)})
	}
	for z := range y.size {
		for x := 0; x < y.size; x++ {
			if !free(x, z) {
				continue
			}
			first, n := x, len(vertices)
			for free(x+1, z) && r.IntN(3) > 0 {
				x++
			}
			for _, c := range [][2]int{{first, z}, {x + 1, z}, {x + 1, z + 1}, {first, z + 1}} {
				vertices = append(vertices, y.warp.Mul3x1(vec{float64(c[0]), 0, float64(c[1])}).Add(offset))
			}
			if r.IntN(2) == 0 {
				polygons = append(polygons, []int{n, n + 1, n + 2, n + 3})
			} else {
				polygons = append(polygons, []int{n, n + 1, n + 2}, []int{n + 3, n + 2, n})
			}
		}
	}
	return must(nav.NewMesh(vertices, polygons))
}

// clear reports whether a line, in cells, misses the inside of every block.
func (y yard) clear(a, b vec) bool {
	for _, block := range y.blocks {
		enter, leave := 0.0, 1.0
		for i, axis := range []int{0, 2} {
			t0, t1 := (block[i]+1e-5-a[axis])/(b[axis]-a[axis]), (block[i]+1-1e-5-a[axis])/(b[axis]-a[axis])
			enter, leave = max(enter, min(t0, t1)), min(leave, max(t0, t1))
		}
		if enter < leave {
			return false
		}
	}
	return true
}

// shortest is the oracle: Floyd-Warshall over the visibility graph of the blocks.
func (y yard) shortest(a, b vec) float64 {
	nodes := []vec{a, b}
	for _, k := range y.blocks {
		nodes = append(nodes, vec{k[0], 0, k[1]}, vec{k[0] + 1, 0, k[1]}, vec{k[0], 0, k[1] + 1}, vec{k[0] + 1, 0, k[1] + 1})
	}
	d := make([][]float64, len(nodes))
	for i, p := range nodes {
		for _, q := range nodes {
			length := math.Inf(1)
			if y.clear(p, q) {
				length = y.warp.Mul3x1(p.Sub(q)).Len()
			}
			d[i] = append(d[i], length)
		}
	}
	for k := range d {
		for i := range d {
			for j := range d {
				d[i][j] = min(d[i][j], d[i][k]+d[k][j])
			}
		}
	}
	return d[0][1]
}

// point returns a free point, often on an edge or a vertex, where paths tie.
func (y yard) point(r *rand.Rand) vec {
	for {
		p := vec{r.Float64() * float64(y.size), 0, r.Float64() * float64(y.size)}
		if r.IntN(3) > 0 {
			p = vec{math.Round(2*p[0]) / 2, 0, math.Round(2*p[2]) / 2}
		}
		if y.clear(p, p) {
			return p
		}
	}
}

func TestPathsAreShortestAndTheSameFarOut(t *testing.T) {
	far := vec{5e7 + 0.1, 0, 5e7 + 0.7}
	for seed := range uint64(100) {
		r := rand.New(rand.NewPCG(seed, 1))
		y := randomYard(r)
		home, away := y.mesh(rand.New(rand.NewPCG(seed, 2)), vec{}), y.mesh(rand.New(rand.NewPCG(seed, 2)), far)
		for range 20 {
			a, b := y.point(r), y.point(r)
			from, to := y.warp.Mul3x1(a), y.warp.Mul3x1(b)
			path := must(home.Path(nil, from, to))
			length := from.Sub(path[0]).Len() + to.Sub(path[len(path)-1]).Len()
			for i, p := range path[1:] {
				length += p.Sub(path[i]).Len()
				if back := y.warp.Inv(); !y.clear(back.Mul3x1(path[i]), back.Mul3x1(p)) {
					t.Fatalf("seed %d: %v cuts a block", seed, path)
				}
			}
			if want := y.shortest(a, b); !(math.Abs(length-want) < 1e-5) {
				t.Fatalf("seed %d, %v to %v: %v is %v m long, want %v", seed, a, b, path, length, want)
			}
			moved := must(away.Path(nil, from.Add(far), to.Add(far)))
			if !slices.EqualFunc(path, moved, func(p, q vec) bool { return q.Sub(far).Sub(p).Len() < 1e-6 }) {
				t.Fatalf("seed %d: %v became %v", seed, path, moved)
			}
		}
	}
}

// storeys is a floor, a ramp beside it, a landing, and an upper floor over the first.
func storeys(offset vec) *nav.Mesh {
	vertices := []vec{
		{0, 0, 0}, {4, 0, 0}, {4, 0, 10}, {0, 0, 10},
		{4, 0, 0}, {6, 0, 0}, {6, 0, 2}, {4, 0, 2},
		{6, 3, 8}, {4, 3, 8}, {6, 3, 10}, {4, 3, 10},
		{0, 3, 0}, {4, 3, 0}, {0, 3, 10},
	}
	for i := range vertices {
		vertices[i] = vertices[i].Add(offset)
	}
	return must(nav.NewMesh(vertices, [][]int{{0, 1, 2, 3}, {4, 5, 6, 7}, {7, 6, 8, 9}, {9, 8, 10, 11}, {12, 13, 11, 14}}))
}

func TestPathsFollowRamps(t *testing.T) {
	m := storeys(vec{})
	for _, want := range [][]vec{
		{{1, 0, 5}, {4, 0, 2}, {4, 3, 8}, {1, 3, 5}},
		{{5, 0, 1}, {5, 0, 2}, {5, 3, 8}, {5, 3, 9}},
	} {
		got := must(m.Path(nil, want[0], want[len(want)-1]))
		if !slices.EqualFunc(got, want, func(p, q vec) bool { return p.Sub(q).Len() < 1e-9 }) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}

func TestNearest(t *testing.T) {
	m := storeys(vec{})
	for _, c := range [][2]vec{
		{{1, 1, 5}, {1, 0, 5}}, {{1, 2, 5}, {1, 3, 5}}, {{-3, -1, -4}, {0, 0, 0}},
		{{9, 1.5, 5}, {6, 1.5, 5}}, {{5.5, 1.7, 4.9}, {5.5, 1.5, 5}},
	} {
		if got := m.Nearest(c[0]); !(got.Sub(c[1]).Len() < 1e-9) {
			t.Errorf("Nearest(%v) = %v, want %v", c[0], got, c[1])
		}
	}
}

func TestAVertexAloneJoinsNothing(t *testing.T) {
	m := must(nav.NewMesh([]vec{{0, 0, 0}, {1, 0, 0}, {1, 0, 1}, {2, 0, 1}, {2, 0, 2}}, [][]int{{0, 1, 2}, {2, 3, 4}}))
	if _, err := m.Path(nil, vec{}, vec{2, 0, 2}); !errors.Is(err, nav.ErrNoPath) {
		t.Errorf("got %v, want ErrNoPath", err)
	}
	if _, err := nav.NewAgent(m, []vec{{}, {2, 0, 2}}, 1); !errors.Is(err, nav.ErrNoPath) {
		t.Errorf("got %v, want ErrNoPath", err)
	}
}

func TestEdgesWithinAMillimetreAreWelded(t *testing.T) {
	for _, gap := range []float64{-8e-4, 8e-4} {
		m := must(nav.NewMesh([]vec{
			{0, 0, 0}, {4, 0, 0}, {4, 0, 4}, {0, 0, 4},
			{4 + gap, 0, 1}, {8, 0, 1}, {8, 0, 2}, {4 + gap, 0, 2},
		}, [][]int{{0, 1, 2, 3}, {4, 5, 6, 7}}))
		if path, err := m.Path(nil, vec{3, 0, 4}, vec{8, 0, 1.5}); err != nil || len(path) != 3 {
			t.Errorf("gap %v: got %v, %v; want one corner", gap, path, err)
		}
	}
}

func TestBadMeshes(t *testing.T) {
	vertices := []vec{{0, 0, 0}, {4, 0, 0}, {4, 0, 4}, {0, 0, 4}, {3, 0, 1}, {0, 1, 4}, {8, 0, 0}}
	for want, polygons := range map[string][][]int{
		"empty":                   nil,
		"polygon 1 has 2":         {{0, 1, 2}, {0, 1}},
		"uses vertex 7":           {{0, 1, 7}},
		"uses vertex -1":          {{0, 1, -1}},
		"at one spot":             {{0, 1, 2, 1}},
		"no area":                 {{0, 1, 6}},
		"not convex":              {{0, 1, 2, 4}},
		"not flat":                {{0, 1, 2, 5}},
		"polygons 0 and 1 lie on": {{0, 1, 2}, {3, 1, 0}},
	} {
		if _, err := nav.NewMesh(vertices, polygons); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: got %v, want %q", polygons, err, want)
		}
	}
	vertices[2][1] = math.NaN()
	if _, err := nav.NewMesh(vertices, [][]int{{0, 1, 2}}); err == nil || !strings.Contains(err.Error(), "vertex 2") {
		t.Errorf("NaN: got %v", err)
	}
}

func FuzzMesh(f *testing.F) {
	f.Add([]byte{0, 1, 5, 0, 5, 4, 1, 2, 5, 4, 5, 8})
	f.Fuzz(func(t *testing.T, data []byte) {
		var vertices []vec
		var polygons [][]int
		for i, b := range data[:min(len(data), 60)] {
			vertices = append(vertices, vec{float64(b&3) + float64(b>>6)*4e-4, float64(b >> 4 & 1), float64(b>>2&3) + float64(b>>5&1)*9e-4})
			if i%3 == 2 {
				polygons = append(polygons, []int{i - 2, i - 1, i})
			}
		}
		m, err := nav.NewMesh(vertices, polygons)
		if err != nil {
			return
		}
		for _, to := range vertices {
			path, _ := m.Path(nil, vertices[0], to)
			for _, p := range path {
				if !(m.Nearest(p).Sub(p).Len() < 0.01) {
					t.Fatalf("%v leaves the mesh", path)
				}
			}
		}
	})
}
