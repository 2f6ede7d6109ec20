package draco

import (
	"bytes"
	"encoding/binary"
	"errors"
	"math"
	"os"
	"slices"
	"strings"
	"testing"
)

// lattices returns Draco's two encodings of 4 by 4 by 4 points, 1 apart. Attribute 7 is 80 times the position, in bytes.
// In a build without the decoder it checks the error and returns none.
func lattices(t testing.TB) (files [][]byte) {
	t.Helper()
	for _, name := range []string{"testdata/lattice-kd.drc", "testdata/lattice-sequential.drc"} {
		data, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		if Available {
			files = append(files, data)
		} else if _, err := Decode(data, 64); !errors.Is(err, ErrMissing) {
			t.Errorf("with no decoder, the error is %v", err)
		}
	}
	return files
}

func TestAPointCloud(t *testing.T) {
	for _, data := range lattices(t) {
		g, err := Decode(data, 64)
		if err != nil {
			t.Fatal(err)
		}
		positions, colors, seen := g.Attributes[0], g.Attributes[7], map[[3]float64]bool{}
		if g.Count != 64 || g.Indices != nil || positions.Width != 3 || len(colors.Values) != 3*64 {
			t.Fatalf("decoded %+v", g)
		}
		for i, x := range positions.Values {
			if !(math.Abs(x-colors.Values[i]/80) < 1e-3) {
				t.Errorf("the coordinate %v has the colour %v", x, colors.Values[i])
			}
			seen[[3]float64(colors.Values[i-i%3:])] = true
		}
		if len(seen) != 64 {
			t.Errorf("%d points are distinct", len(seen))
		}
	}
}

func TestDamagedData(t *testing.T) {
	for _, data := range lattices(t) {
		for n := range len(data) / 2 {
			if _, err := Decode(data[:n], 64); err == nil || !strings.Contains(err.Error(), "cut off") {
				t.Fatalf("%d of %d bytes: %v", n, len(data), err)
			}
		}
		const countAt = 11
		huge := slices.Clone(data)
		binary.LittleEndian.PutUint32(huge[countAt:], 2_000_000_000)
		if _, err := Decode(huge, 1e6); err == nil || !strings.Contains(err.Error(), "past the limit of 1000000") {
			t.Errorf("two billion points: %v", err)
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, data := range lattices(f) {
		f.Add(data)
	}
	glb, err := os.ReadFile("../../assets/testdata/odm-draco.glb")
	if err != nil {
		f.Fatal(err)
	}
	_, stream, _ := bytes.Cut(glb, []byte("DRACO"))
	f.Add(append([]byte("DRACO"), stream[:222]...)) // a mesh
	f.Fuzz(func(t *testing.T, data []byte) {
		g, err := Decode(data, 10_000)
		if err != nil {
			return
		}
		for id, a := range g.Attributes {
			if len(a.Values) != a.Width*g.Count {
				t.Errorf("attribute %d has %d values for %d vertices", id, len(a.Values), g.Count)
			}
		}
	})
}
