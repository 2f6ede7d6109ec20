package assets

import (
	"fmt"
	"image/color"
	"math"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
)

// wantSteadyModel checks that no vertex is 2,048 m from its node, for meshes whose X is in units of scale metres.
func wantSteadyModel(t *testing.T, m *Model, scale float32) {
	t.Helper()
	for _, n := range drawnModelNodes(m) {
		for _, p := range n.Mesh.Positions {
			if p[0] *= scale; max(p[0], -p[0], p[1], -p[1], p[2], -p[2]) >= 2048 {
				t.Fatalf("a vertex is %v from its node", p)
			}
		}
	}
}

// objRoad returns 100 km of road, 8 m wide, that climbs to the north-east.
func objRoad(quads int) (text string, vertices []mgl64.Vec3) {
	var out strings.Builder
	out.WriteString("mtllib m.mtl\nusemtl road\n")
	for i := range quads + 1 {
		s := 100e3 * float64(i) / float64(quads)
		for side := range 2 {
			p := mgl64.Vec3{612345.678 + 0.6*s + 6.4*float64(side), 100.001, -5432109.876 - 0.8*s + 4.8*float64(side)}
			vertices = append(vertices, p)
			fmt.Fprintf(&out, "v %.6f %.6f %.6f\nvt %f %d\n", p[0], p[1], p[2], s, side)
		}
		if i > 0 {
			out.WriteString("f -4/-4 -3/-3 -1/-1 -2/-2\n")
		}
	}
	return out.String(), vertices
}

func TestModelRoadIsSteadyAtBothEnds(t *testing.T) {
	for _, quads := range []int{1, 7, 1000} {
		text, vertices := objRoad(quads)
		m := modelFiles{"m.obj": text, "m.mtl": "newmtl road\nmap_Kd t.png", "t.png": modelPNG(color.NRGBA{})}.read(t, "m.obj", 0)
		wantModelWarnings(t, m)
		wantSteadyModel(t, m, 1)
		triangles, area := placeModel(t, m), 0.0
		for _, triangle := range triangles {
			area += modelFacing(triangle)[1]
		}
		if m.Triangles != 2*quads || len(triangles) > 2000 || !(math.Abs(area-800e3) < 10) {
			t.Errorf("%d quads: %d triangles counted, %d drawn, %v square metres facing up", quads, m.Triangles, len(triangles), area)
		}
		for _, want := range append(vertices[:2:2], vertices[len(vertices)-2:]...) {
			miss := math.Inf(1)
			for _, triangle := range triangles {
				miss = min(miss, triangle[0].Sub(want).Len(), triangle[1].Sub(want).Len(), triangle[2].Sub(want).Len())
			}
			if !(miss < 1e-4) {
				t.Errorf("%d quads: a corner is off by %v m", quads, miss)
			}
		}
		wantRoadUVs(t, m, vertices[0])
	}
}

// wantRoadUVs checks that U is the distance along the road, less whole repeats.
func wantRoadUVs(t *testing.T, m *Model, start mgl64.Vec3) {
	t.Helper()
	for _, n := range drawnModelNodes(m) {
		for i, p := range n.Mesh.Positions {
			along := n.Pose.Position.Add(mgl64.Vec3{float64(p[0]), 0, float64(p[2])}).Sub(start).Dot(mgl64.Vec3{0.6, 0, -0.8})
			if miss := math.Remainder(float64(n.Mesh.UVs[i][0])-along, 1); !(math.Abs(miss) < 5e-4) {
				t.Fatalf("U is off by %v at %v m", miss, along)
			}
		}
	}
}

func TestModelIsDividedByItsSizeInMetres(t *testing.T) {
	m := newGLTFDoc().triangle().set("nodes", `[{"mesh":0,"scale":[1e5,8,1]}]`).read(t)
	wantSteadyModel(t, m, 1e5)
	m = newGLTFDoc().triangle(0, 0, 0, 1e5, 0, 0, 0, 8, 0).set("nodes", `[{"mesh":0,"scale":[0.001,0.001,0.001]}]`).read(t)
	if len(m.Nodes) != 1 {
		t.Errorf("100 m in millimetres became %d nodes", len(m.Nodes))
	}
	m = newGLTFDoc().triangle(0, 0, 0, 1e5, 0, 0, 0, 8, 0).set("nodes", `[{"mesh":0},{"mesh":0,"rotation":[0,0.6,0,0.8]}]`).read(t)
	wantSteadyModel(t, m, 1)
	if drawn := drawnModelNodes(m); drawn[0].Mesh != drawn[len(drawn)/2].Mesh {
		t.Error("two uses of a divided mesh do not share its pieces")
	}
}

func TestModelTooWideToDivideSaysSo(t *testing.T) {
	m := readOBJText(t, "v 0 0 0\nv 1e11 0 0\nv 0 0 -1e11\nf 1 2 3", 0)
	wantModelWarnings(t, m, "too wide")
	if n := len(m.Nodes); n < 500 || n > 4097 {
		t.Errorf("%d nodes", n)
	}
}

// modelTerrain returns a square of 2·side² triangles, as OBJ and as GLB.
func modelTerrain(side int) (objText, glb string) {
	var text []byte
	var positions []float32
	var indices []uint32
	for i := range (side + 1) * (side + 1) {
		x, z := float64(i%(side+1)), float64(i/(side+1))
		y := math.Sin(x/9) * math.Cos(z/7)
		positions = append(positions, float32(x), float32(y), float32(z))
		text = fmt.Appendf(text, "v %.3f %.3f %.3f\n", 612345.678+x, y, z-5432109.876)
	}
	for i := range side * side {
		a := uint32(i + i/side)
		b := a + uint32(side) + 1
		indices = append(indices, a, b, a+1, a+1, b, b+1)
		text = fmt.Appendf(text, "f %d %d %d\nf %d %d %d\n", a+1, b+1, a+2, a+2, b+1, b+2)
	}
	return string(text), newGLTFDoc().triangle(positions...).view(0, indices).primitive(`"attributes":{"POSITION":0},"indices":1`).
		set("accessors", `[{"bufferView":0,"componentType":5126,"type":"VEC3","count":%d},{"bufferView":1,"componentType":5125,"type":"SCALAR","count":%d}]`,
			len(positions)/3, len(indices)).glb()
}

func TestLargeModelIsDividedForCulling(t *testing.T) {
	objText, glb := modelTerrain(240)
	for _, content := range []string{objText, glb} {
		m := readOBJText(t, content, YUp)
		drawn := drawnModelNodes(m)
		if n := len(placeModel(t, m)); n != 2*240*240 || m.Triangles != n || len(drawn) != 4 {
			t.Fatalf("%d triangles counted, and %d drawn in %d pieces", m.Triangles, n, len(drawn))
		}
		for _, n := range drawn {
			for _, p := range n.Mesh.Positions {
				if d := p.Sub(n.Mesh.Positions[0]); max(d[0], -d[0], d[2], -d[2]) > 130 {
					t.Fatalf("a quarter of the terrain spans %v", d)
				}
			}
		}
	}
}

func BenchmarkReadModel(b *testing.B) {
	for _, side := range []int{500, 1582} {
		objText, glb := modelTerrain(side)
		for _, file := range [][2]string{{"obj", objText}, {"glb", glb}} {
			path := modelFiles{file[0]: file[1]}.write(b, file[0])
			b.Run(fmt.Sprintf("%s/%d", file[0], 2*side*side), func(b *testing.B) {
				b.SetBytes(int64(len(file[1])))
				b.ReportAllocs()
				for b.Loop() {
					if _, err := ReadModel(path, ReadOptions{}); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
