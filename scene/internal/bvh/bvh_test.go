package bvh_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/hp"
	"example.com/farplane/scene/internal/bvh"
)

type vec = mgl64.Vec3

var inf = math.Inf(1)

func random(r *rand.Rand, size float64) vec {
	return vec{2*r.Float64() - 1, 2*r.Float64() - 1, 2*r.Float64() - 1}.Mul(size)
}

func narrow(p vec) mgl32.Vec3 { return mgl32.Vec3{float32(p[0]), float32(p[1]), float32(p[2])} }

// soup is n loose triangles in a cube of edge 2, the largest of about the given size.
func soup(r *rand.Rand, n int, size float64) *assets.Mesh {
	mesh := new(assets.Mesh)
	for range n {
		center, own := random(r, 1), size*r.Float64()
		for range 3 {
			mesh.Indices = append(mesh.Indices, uint32(len(mesh.Positions)))
			mesh.Positions = append(mesh.Positions, narrow(center.Add(random(r, own))))
		}
	}
	return mesh
}

// hills is 2·side² triangles that face up, from -1 to 1.
func hills(side int) *assets.Mesh {
	mesh, row := new(assets.Mesh), uint32(side+1)
	for n := range row * row {
		x, z := 2*float64(n%row)/float64(side)-1, 2*float64(n/row)/float64(side)-1
		mesh.Positions = append(mesh.Positions, narrow(vec{x, 0.1*math.Sin(7*x)*math.Cos(5*z) + 0.005*math.Sin(90*x+70*z), z}))
		if n%row < row-1 && n/row < row-1 {
			mesh.Indices = append(mesh.Indices, n, n+row+1, n+1, n, n+row, n+row+1)
		}
	}
	return mesh
}

// solve finds the first hit by solving a linear system for every triangle.
func solve(m *bvh.Mesh, count int, ray bvh.Ray, backFaces bool) (first int, at float64) {
	first, at = -1, ray.Max
	for i := range count {
		c := m.Triangle(i)
		system := mgl64.Mat3FromCols(c[1].Sub(c[0]), c[2].Sub(c[0]), ray.Direction.Mul(-1))
		x := system.Inv().Mul3x1(ray.Origin.Sub(c[0]))
		if det := system.Det(); (det > 1e-18 || backFaces && det < -1e-18) && min(x[0], x[1], x[2]) >= 0 && x[0]+x[1] <= 1 && x[2] < at {
			first, at = i, x[2]
		}
	}
	return first, at
}

func TestCastAgreesWithEveryTriangleTried(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	mesh := soup(r, 400, 0.4)
	m, hits := bvh.NewMesh(mesh), 0
	for round := range 6 {
		for i := range 300 {
			ray := bvh.Ray{Origin: random(r, 2), Max: []float64{inf, 0.3}[i/2%2]}
			ray.Direction = random(r, 1).Sub(ray.Origin).Mul(3)
			if i%5 == 0 {
				ray.Origin, ray.Direction = random(r, 1), vec{0, -1, 0}
			}
			want, at := solve(m, mesh.Primitives(), ray, i%2 == 0)
			got, found := m.Cast(ray, i%2 == 0)
			if found != (want >= 0) || found && (got.Primitive != want || !(math.Abs(got.T-at) < 1e-10) || !(got.Normal.Dot(ray.Direction) < 0)) {
				t.Fatalf("round %d, %+v: got %+v, %v; want triangle %d at %v", round, ray, got, found, want, at)
			}
			if scanned, _ := bvh.Scan(mesh, hp.SphereBox(vec{}, 9), ray, i%2 == 0); found && scanned.Primitive != want {
				t.Fatalf("round %d, %+v: scanning gave %+v, want triangle %d", round, ray, scanned, want)
			}
			if found {
				hits++
			}
		}
		// The first changes are refitted, and the later ones rebuilt.
		for i, p := range mesh.Positions {
			mesh.Positions[i] = p.Add(narrow(random(r, 0.001*math.Pow(4, float64(round)))))
		}
		if round == 4 {
			mesh = soup(r, 90, 0.6)
		}
		m.Update(mesh)
	}
	if hits < 600 {
		t.Errorf("only %d rays hit", hits)
	}
}

func TestNoRaySlipsThroughAnEdgeOrACorner(t *testing.T) {
	r, mesh := rand.New(rand.NewPCG(2, 2)), hills(16)
	m := bvh.NewMesh(mesh)
	for i := range 20_000 {
		c := m.Triangle(r.IntN(mesh.Primitives()))
		aim := c[0].Add(c[1+i%2].Sub(c[0]).Mul(float64(i%3) / 2))
		if max(math.Abs(aim[0]), math.Abs(aim[2])) == 1 {
			continue
		}
		away := vec{0, 1, 0}.Add(random(r, 0.3*float64(i%7/6))).Mul([]float64{1, 5e7}[i%5/4])
		if hit, found := m.Cast(bvh.Ray{Origin: aim.Add(away), Direction: away.Mul(-1), Max: inf}, false); !found || !(math.Abs(hit.T-1) < 1e-12) {
			t.Fatalf("a ray from %v at %v gave %+v, %v", away, aim, hit, found)
		}
	}
}

func TestThickRaysMeetLinesPointsAndRibbons(t *testing.T) {
	var row []mgl32.Vec3
	var pairs, triples []uint32
	for i := range uint32(50) {
		row = append(row, mgl32.Vec3{float32(i), 0, -10})
		pairs, triples = append(pairs, i, min(i+1, 49)), append(triples, i, i, min(i+1, 49))
	}
	for _, c := range []struct {
		mesh           assets.Mesh
		x, y           float64
		radius, spread float64
		want           int
	}{
		{assets.Mesh{Mode: assets.Points}, 7.05, 0.05, 0, 0.01, 7},
		{assets.Mesh{Mode: assets.Points}, 7.5, 0, 0, 0.01, -1},
		{assets.Mesh{Mode: assets.Points, Indices: []uint32{3, 9}}, 9.2, 0, 0.3, 0, 1},
		{assets.Mesh{Mode: assets.Lines, Indices: pairs}, 7.5, 0.09, 0, 0.01, 7},
		{assets.Mesh{Mode: assets.Lines, Indices: pairs}, 7.5, 0.11, 0, 0.01, -1},
		{assets.Mesh{Ribbon: 0.5, Indices: triples}, 20.5, 0.24, 0, 0, 20},
		{assets.Mesh{Ribbon: 0.5, Indices: triples}, 20.5, 0.26, 0, 0, -1},
		{assets.Mesh{}, 0, 0, 1, 0, -1},
	} {
		c.mesh.Positions = row
		hit, found := bvh.NewMesh(&c.mesh).Cast(bvh.Ray{Origin: vec{c.x, c.y, 0}, Direction: vec{0, 0, -1}, Max: inf, Radius: c.radius, Spread: c.spread}, false)
		if found != (c.want >= 0) || found && (hit.Primitive != c.want || !(math.Abs(hit.T-10) < 1e-12)) {
			t.Errorf("mode %d at %v, %v: got %+v, %v; want %d", c.mesh.Mode, c.x, c.y, hit, found, c.want)
		}
	}
}

func TestOverlappingFindsEveryBox(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 3))
	for name, place := range map[string]func(i int) hp.Box{
		"scattered":        func(int) hp.Box { return hp.SphereBox(random(r, 10).Add(vec{5e7}), r.Float64()) },
		"all in one place": func(int) hp.Box { return hp.SphereBox(vec{}, 1) },
		"ever further":     func(i int) hp.Box { return hp.SphereBox(vec{math.Pow(30, float64(i%100))}, 1) },
		"some empty or endless": func(i int) hp.Box {
			return []hp.Box{hp.EmptyBox(), hp.SphereBox(vec{}, inf), hp.SphereBox(random(r, 9), 1), hp.SphereBox(random(r, 9), 2)}[i%4]
		},
	} {
		boxes := make([]hp.Box, 300)
		var tree bvh.Tree
		for range 2 {
			for i := range boxes {
				boxes[i] = place(i)
			}
			tree.Update(len(boxes), func(i int) hp.Box { return boxes[i] })
			pairs := map[[2]int]int{}
			tree.Pairs(func(a, b int) { pairs[[2]int{min(a, b), max(a, b)}]++ })
			for k, query := range boxes {
				var got []int
				tree.Overlapping(query, func(i int) { got = append(got, i) })
				for i, b := range boxes {
					if b.Overlaps(&query) && (!slices.Contains(got, i) || i < k && pairs[[2]int{i, k}] != 1) {
						t.Fatalf("%s: %v misses box %d", name, query, i)
					}
				}
				if name == "scattered" && len(got) > 60 {
					t.Fatalf("%d of %d boxes were visited", len(got), len(boxes))
				}
			}
		}
	}
}

func TestQueriesAndUpdatesAllocateNothing(t *testing.T) {
	mesh := hills(20)
	m := bvh.NewMesh(mesh)
	if n := testing.AllocsPerRun(10, func() {
		m.Update(mesh)
		m.Cast(bvh.Ray{Origin: vec{0, 1, 0}, Direction: vec{0.1, -1, 0}, Max: inf}, false)
		m.Overlapping(hp.SphereBox(vec{}, 0.2), func(int) {})
	}); n != 0 {
		t.Errorf("%v allocations, want 0", n)
	}
}

// Every ray is new, so most of the tree is not in the processor's cache.
func BenchmarkRayAgainstAMillionTriangles(b *testing.B) {
	r := rand.New(rand.NewPCG(4, 4))
	land, loose := bvh.NewMesh(hills(708)), bvh.NewMesh(soup(r, 1_000_000, 0.01))
	for _, c := range []struct {
		name   string
		mesh   *bvh.Mesh
		height float64
	}{{"hills/steep", land, 2}, {"hills/grazing", land, 0.12}, {"loose", loose, 2}} {
		b.Run(c.name, func(b *testing.B) {
			hits := 0
			for b.Loop() {
				from, to := random(r, 1), random(r, 1)
				from[1], to[1] = c.height, 0
				if _, found := c.mesh.Cast(bvh.Ray{Origin: from, Direction: to.Sub(from), Max: inf}, false); found {
					hits++
				}
			}
			b.ReportMetric(float64(hits)/float64(b.N), "hits/ray")
		})
	}
}

func BenchmarkBuildOfAMillionTriangles(b *testing.B) {
	mesh := hills(708)
	for b.Loop() {
		bvh.NewMesh(mesh)
	}
}
