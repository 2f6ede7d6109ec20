package assets

import (
	"math"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

func TestShapesAreClosedSolids(t *testing.T) {
	for shape, volume := range map[Shape]float64{
		Cube: 1, Sphere: math.Pi / 6, Cylinder: math.Pi / 4, Cone: math.Pi / 12, Torus: 2 * math.Pi * math.Pi * 0.45 * 0.05 * 0.05,
	} {
		for detail := range ShapeLODs {
			m := shape.Mesh(detail)
			edges, got := map[[2]mgl32.Vec3]int{}, 0.0
			for i := 0; i < len(m.Indices); i += 3 {
				corner := func(k int) mgl32.Vec3 { return m.Positions[m.Indices[i+k%3]] }
				facing := corner(1).Sub(corner(0)).Cross(corner(2).Sub(corner(0))).Normalize()
				got += float64(corner(0).Dot(corner(1).Cross(corner(2)))) / 6
				for k := range 3 {
					edges[[2]mgl32.Vec3{corner(k), corner(k + 1)}]++
					if n := m.Normals[m.Indices[i+k]]; !(n.Dot(facing) > 0.6 && math.Abs(float64(n.Len())-1) < 1e-6) {
						t.Fatalf("%v %d: normal %v on a face toward %v", shape, detail, n, facing)
					}
				}
				// With v growing downward, an image that is not mirrored winds the other way.
				u, v := m.UVs[m.Indices[i+1]].Sub(m.UVs[m.Indices[i]]), m.UVs[m.Indices[i+2]].Sub(m.UVs[m.Indices[i]])
				if u[0]*v[1]-u[1]*v[0] >= 0 {
					t.Fatalf("%v %d: triangle %d mirrors its texture", shape, detail, i/3)
				}
			}
			for edge, count := range edges {
				if count != 1 || edges[[2]mgl32.Vec3{edge[1], edge[0]}] != 1 {
					t.Fatalf("%v %d: the surface is open at %v", shape, detail, edge)
				}
			}
			if least := []float64{0.55, 0.87, 0.94, 0.97}[detail]; got < least*volume || got > 1.000001*volume {
				t.Errorf("%v %d: volume %v, want a little under %v", shape, detail, got, volume)
			}
		}
	}
}

func TestShapesFillTheirBox(t *testing.T) {
	for shape := Cube; shape <= Torus; shape++ {
		want := mgl32.Vec3{0.5, 0.5, 0.5}
		if shape == Torus {
			want[1] = 0.05
		}
		for detail := -1; detail <= ShapeLODs; detail++ {
			var low, high mgl32.Vec3
			for _, p := range shape.Mesh(detail).Positions {
				for i := range p {
					low[i], high[i] = min(low[i], p[i]), max(high[i], p[i])
				}
			}
			if high != want || low != want.Mul(-1) {
				t.Errorf("%v %d: from %v to %v", shape, detail, low, high)
			}
		}
	}
}

func TestShapeNames(t *testing.T) {
	for shape := NoShape; shape <= Torus; shape++ {
		if got, err := ParseShape(strings.ToUpper(shape.String())); got != shape || err != nil {
			t.Errorf("%v: got %v, %v", shape, got, err)
		}
	}
	if _, err := ParseShape("box"); err == nil || !strings.Contains(err.Error(), "cube, sphere") {
		t.Errorf("got %v, want the list of shapes", err)
	}
	if NoShape.Mesh(0) != nil || Shape(99).Mesh(0) != nil || Shape(99).String() != "Shape(99)" {
		t.Error("what is not a shape has a mesh or a name")
	}
}
