package points_test

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"image/color"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/hp"
	"example.com/farplane/internal/must"
	"example.com/farplane/scene"
	"example.com/farplane/scene/points"
	"example.com/farplane/scene/stream"
)

// writeSlope writes a square of points 0.25 m apart that rises to the east, and returns its path.
// With a side of 400 it is large enough to be cached.
func writeSlope(t testing.TB, side int) string {
	t.Helper()
	data := fmt.Appendf(nil, "ply\nformat binary_little_endian 1.0\nelement vertex %d\nproperty double x\nproperty double y\nproperty double z\n"+
		"property uchar red\nproperty uchar green\nproperty uchar blue\nproperty uchar intensity\nproperty uchar class\nend_header\n", side*side)
	for i := range side * side {
		x, y := float64(i%side)/4, float64(i/side)/4
		for _, v := range [...]float64{612000 + x, 5432000 + y, 400 + x/8} {
			data = binary.LittleEndian.AppendUint64(data, math.Float64bits(v))
		}
		data = append(data, 10, 200, 30, uint8(x), uint8(2+4*(2*(i%side)/side)))
	}
	path := filepath.Join(t.TempDir(), "slope.ply")
	must.OK(t, os.WriteFile(path, data, 0o600))
	return path
}

// open reports whether the file had to be indexed.
func open(t *testing.T, path string, format points.Format) (c *points.Cloud, indexed bool) {
	t.Helper()
	c, err := format.Open(t.Context(), path, assets.ReadOptions{Progress: func(_, _ int64) { indexed = true }})
	must.OK(t, err)
	t.Cleanup(func() { must.OK(t, c.Close()) })
	return c, indexed
}

// above looks north from over the middle of the slope.
func above(height float64) stream.View {
	view := hp.Identity().Child(hp.Pose{Position: mgl64.Vec3{612050, 406.25 + height, -5432050}, Rotation: mgl64.QuatRotate(-math.Pi/2, mgl64.Vec3{1, 0, 0})})
	return stream.View{ViewFromSource: view.Inverse(), Tan: mgl64.Vec2{1, 1}, Focal: 300, Near: 0.1}
}

func drawn(t *testing.T, c *points.Cloud, l *stream.Loader, s *stream.Selection, v stream.View, wait bool) (pieces []stream.Piece, count int) {
	t.Helper()
	placed, err := l.Select(s, v, c.Select, wait)
	must.OK(t, err)
	for _, p := range placed {
		pieces = append(pieces, p.Tile.Content().Pieces...)
		count += len(p.Tile.Content().Pieces[0].Mesh.Positions)
	}
	return pieces, count
}

func TestDetailFollowsTheCameraAndLeavesNoHoles(t *testing.T) {
	c, _ := open(t, writeSlope(t, 400), points.Format{CacheDir: t.TempDir()})
	if info := c.Info(); info.Points != 160_000 || info.Min != (mgl64.Vec3{612000, 400, -5432099.75}) || info.Max != (mgl64.Vec3{612099.75, 412.46875, -5432000}) {
		t.Errorf("got %+v", info)
	}
	var l stream.Loader
	var s stream.Selection
	defer l.Close()
	if pieces, count := drawn(t, c, &l, &s, above(5000), true); len(pieces) != 1 || count > 20_000 {
		t.Errorf("from afar: %d points in %d pieces", count, len(pieces))
	}
	l.MaxError = 0.1
	for count := 0; count != 160_000; { // as a window does, without waiting
		var pieces []stream.Piece
		pieces, count = drawn(t, c, &l, &s, above(100), false)
		var covered [10][10]int // by how many pieces' points
		for _, piece := range pieces {
			for _, p := range piece.Mesh.Positions {
				covered[int(piece.Pose.Position[0]+float64(p[0])-612000)/10][int(-piece.Pose.Position[2]-float64(p[2])-5432000)/10]++
			}
		}
		for _, row := range covered {
			if slices.Min(row[:]) == 0 || slices.Max(row[:]) > 1600 {
				t.Fatalf("with %d points drawn, squares of 1,600 have %v", count, row)
			}
		}
		if count != 160_000 && l.Stats().Pending == 0 && l.Stats().Loads > 100 {
			t.Fatalf("full detail has %d points", count)
		}
	}
	l.MaxError = 0
	pieces, count := drawn(t, c, &l, &s, above(3), true)
	if size := pieces[0].Mesh.SizeMetres; count > 70_000 || size < 0.35 || size > 0.55 {
		t.Errorf("from near: %d points, %v m wide", count, size)
	}
}

func TestOnlyASparseCloudIsDrawnAsDots(t *testing.T) {
	for across, dots := range map[int]bool{10: true, 100: false} {
		c, _ := open(t, writeSlope(t, across), points.Format{})
		var l stream.Loader
		pieces, _ := drawn(t, c, &l, new(stream.Selection), above(100), true)
		if m := pieces[0].Mesh; (m.SizeMetres == 0 && m.SizePixels > 2) != dots {
			t.Errorf("with %d points a side, they are %v m or %v px wide", across, m.SizeMetres, m.SizePixels)
		}
		l.Close()
	}
}

func TestEveryColouring(t *testing.T) {
	c, _ := open(t, writeSlope(t, 100), points.Format{})
	var l stream.Loader
	var s stream.Selection
	defer l.Close()
	for _, want := range []struct {
		by         string
		west, east color.NRGBA
	}{
		{"auto", color.NRGBA{10, 200, 30, 255}, color.NRGBA{10, 200, 30, 255}},
		{"height", color.NRGBA{60, 85, 190, 255}, color.NRGBA{205, 60, 60, 255}},
		{"intensity", color.NRGBA{40, 40, 40, 255}, color.NRGBA{255, 255, 255, 255}},
		{"class", color.NRGBA{0xb0, 0x8d, 0x5b, 255}, color.NRGBA{0xe1, 0x64, 0x4b, 255}},
	} {
		var by points.ColorBy
		must.OK(t, by.UnmarshalText([]byte(want.by)), c.SetColor(by))
		if pieces, _ := drawn(t, c, &l, &s, above(100), true); pieces[0].Mesh.Colors[0] != want.west || pieces[0].Mesh.Colors[99] != want.east {
			t.Errorf("by %s: %v to %v", want.by, pieces[0].Mesh.Colors[0], pieces[0].Mesh.Colors[99])
		}
	}
	path := filepath.Join(t.TempDir(), "a.xyz")
	must.OK(t, os.WriteFile(path, []byte("1 2 3\n4 5 6\n"), 0o600))
	plain, err := points.Format{Color: points.ByClass}.Open(t.Context(), path, assets.ReadOptions{Up: assets.YUp})
	must.OK(t, err)
	defer plain.Close()
	if info := plain.Info(); plain.Color() != points.ByHeight || len(info.Warnings) != 1 || plain.SetColor(points.ByRGB) == nil || info.Max != (mgl64.Vec3{4, 5, 6}) {
		t.Errorf("a cloud of bare points is coloured by %v: %+v", plain.Color(), info)
	}
}

func TestTheCache(t *testing.T) {
	path, opts := writeSlope(t, 400), points.Format{CacheDir: t.TempDir()}
	cached := func() []string { names, _ := filepath.Glob(filepath.Join(opts.CacheDir, "*")); return names }
	expect := func(when string, wantIndexed bool) *points.Cloud {
		t.Helper()
		c, indexed := open(t, path, opts)
		if indexed != wantIndexed || len(cached()) != 1 || c.Info().Points != 160_000 {
			t.Fatalf("%s: indexed is %v, and the cache holds %v", when, indexed, cached())
		}
		return c
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	if _, err := (scene.Loader{Formats: []scene.Format{opts}, Options: assets.ReadOptions{Progress: func(_, _ int64) { cancel() }}}).Load(ctx, path); !errors.Is(err, context.Canceled) || len(cached()) > 0 {
		t.Errorf("interrupted: %v, leaving %v", err, cached())
	}
	must.OK(t, expect("at first", true).Close(), expect("again", false).Close(), os.Chtimes(path, time.Time{}, time.Unix(1e9, 0)))
	must.OK(t, expect("after a change", true).Close())

	index, err := os.ReadFile(cached()[0])
	index[100] ^= 1 // in the first leaf
	must.OK(t, err, os.WriteFile(cached()[0], index, 0o600))
	var warnings []string
	l := stream.Loader{Options: stream.Options{MaxError: 0.1, Warn: func(text string) { warnings = append(warnings, text) }}}
	defer l.Close()
	damaged := expect("with a damaged leaf", false)
	if _, count := drawn(t, damaged, &l, new(stream.Selection), above(100), true); count == 0 || count >= 160_000 || len(warnings) != 1 || !strings.Contains(warnings[0], "damaged") {
		t.Errorf("a damaged index draws %d points, and warns %q", count, warnings)
	}
	must.OK(t, damaged.Close(), expect("after that was seen", true).Close())

	abandoned := filepath.Join(opts.CacheDir, ".farplane-a.tmp")
	must.OK(t, os.WriteFile(abandoned, nil, 0o600), os.Chtimes(abandoned, time.Time{}, time.Unix(1e9, 0)))
	path, opts.CacheBytes = writeSlope(t, 400), int64(len(index))*3/2
	expect("with room for one", true)

	if c, _ := open(t, path, points.Format{CacheDir: filepath.Join(path, "below a file")}); len(c.Info().Warnings) != 1 || c.Info().Points != 160_000 {
		t.Errorf("with no cache: %+v", c.Info())
	}
}

func TestACloudInAWorld(t *testing.T) {
	path := writeSlope(t, 100)
	loader := scene.Loader{Formats: []scene.Format{points.Format{}}}
	first, err := loader.Parse(t.Context(), filepath.Join(filepath.Dir(path), "a.yaml"), []byte("{version: 1, objects: [{model: slope.ply}, {model: slope.ply, position: [100, 0, 0]}]}"))
	save := filepath.Join(t.TempDir(), "a.save")
	must.OK(t, err, first.Save(save), first.Close())
	w, err := loader.Load(t.Context(), save)
	must.OK(t, err)
	defer w.Close()
	if got := w.Contents(); got.Points != 20_000 || got.Max[0] != 612124.75 || got.Min[1] != 400 || scene.FindExtension[points.Cloud](w) == nil {
		t.Errorf("got %+v", got)
	}
	target := mgl64.Vec3{612120, 402.5, -5432010}
	w.Camera.Position = target.Add(mgl64.Vec3{-0.5, 4, 0})
	w.Camera.LookAt(target, mgl64.Vec3{0, 0, -1})
	view, err := scene.NewView(w, nil)
	must.OK(t, err)
	_, err = view.Update(65, 65)
	must.OK(t, err)
	hit, _ := view.Pick(32.5, 32.5)
	_, tile, piece, found := w.PieceOf(hit.Object)
	if !found || !(hit.Point.Sub(target).Len() <= 0.4) {
		t.Fatalf("picked %+v", hit)
	}
	if got := fmt.Sprint(tile.Content().Properties(piece, 0, hit.Primitive)); !strings.HasPrefix(got, "[{class 6, building} {intensity ") || !strings.HasSuffix(got, "{colour #0ac81e}]") {
		t.Errorf("the point is %s", got)
	}
}

func TestTheFormatLeavesMeshesAndTracksAlone(t *testing.T) {
	t.Chdir(t.TempDir())
	const vertices = "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\n"
	for name, c := range map[string]struct {
		text              string
		points, triangles int
	}{
		"cloud.PLY": {vertices + "element face 0\nend_header\n0 0 0\n1 0 0\n0 1 0\n", 3, 0},
		"mesh.ply":  {vertices + "element face 1\nproperty list uchar int vertex_index\nend_header\n0 0 0\n1 0 0\n0 1 0\n3 0 1 2\n", 0, 1},
		"cloud.csv": {"X,Y,Z\n100,2,3\n", 1, 0},
		"track.csv": {"lat,lon,x,y,z\n1,2,0,0,0\n", 1, 2},
	} {
		must.OK(t, os.WriteFile(name, []byte(c.text), 0o600))
		w, err := scene.Loader{Formats: []scene.Format{points.Format{}}}.Load(t.Context(), name)
		must.OK(t, err)
		if got := w.Contents(); got.Points != c.points || got.Triangles != c.triangles || !(w.Camera.Position.Sub(got.Min).Len() <= 10) {
			t.Errorf("%s: %+v, seen from %v", name, got, w.Camera.Position)
		}
		must.OK(t, w.Close())
	}
}
