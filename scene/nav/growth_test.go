package nav_test

import (
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/scene/nav"
)

// The floor is 35 m square, with a pillar on every ninth square metre: about the most that a scene file may hold.
func BenchmarkFourThousandPaths(b *testing.B) {
	var vertices []mgl64.Vec3
	var polygons [][]int
	for i := range 35 * 35 {
		if x, z, n := float64(i/35), float64(i%35), len(vertices); i/35%3 != 1 || i%35%3 != 1 {
			vertices = append(vertices, mgl64.Vec3{x, 0, z}, mgl64.Vec3{x + 1, 0, z}, mgl64.Vec3{x + 1, 0, z + 1}, mgl64.Vec3{x, 0, z + 1})
			polygons = append(polygons, []int{n, n + 1, n + 2, n + 3})
		}
	}
	for b.Loop() {
		mesh, err := nav.NewMesh(vertices, polygons)
		r := rand.New(rand.NewPCG(1, 1))
		var path []mgl64.Vec3
		var from mgl64.Vec3
		for i := 0; i < 4000 && err == nil; i++ {
			to := mgl64.Vec3{35 * r.Float64(), 0, 35 * r.Float64()}
			path, err = mesh.Path(path[:0], from, to)
			from = to
		}
		if err != nil {
			b.Fatal(err)
		}
	}
}
