package content

import (
	"fmt"
	"image/color"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets/fetch"
	"example.com/farplane/hp"
	. "example.com/farplane/internal/tiletest" //nolint:revive // every line here builds a tile
)

// place leaves the tile's own axes as they are, with +Z up.
func place(name string) Place {
	base, _ := (*fetch.Client)(nil).Locate(name)
	return Place{Base: base, SourceFromTile: mgl64.Ident4(), ZUpFromGLTF: mgl64.Mat4{0: 1, 6: 1, 9: -1, 15: 1}}
}

func read(t *testing.T, data []byte, at Place) *Content {
	t.Helper()
	c, err := Read(t.Context(), data, at)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

// firstVertices returns where each use of each mesh puts the mesh's first vertex.
// That of a Square is its south-west corner.
func firstVertices(c *Content) (found []mgl64.Vec3) {
	for _, p := range c.Pieces {
		first := p.Mesh.Positions[0]
		if len(p.Mesh.Indices) > 0 {
			first = p.Mesh.Positions[p.Mesh.Indices[0]]
		}
		put := func(x, y, z float32) {
			found = append(found, hp.Identity().Child(p.Pose).Point(mgl64.Vec3{float64(x), float64(y), float64(z)}))
		}
		if p.Parts == nil {
			put(first.Elem())
		}
		for _, part := range p.Parts {
			put(part.Mul4x1(first.Vec4(1)).Vec3().Elem())
		}
	}
	return found
}

var (
	square  = Square{Height: 5, IDs: "_BATCHID"}.GLB() // its first vertex is (-1, -1, 5)
	batched = Tile{Magic: "b3dm", Features: `{"BATCH_LENGTH":2,"RTC_CENTER":[6378137.001,0,0]}`, Batch: `{"name":["a","b"]}`, Body: square}.Bytes()
	turned  = Tile{
		Magic: "i3dm", Batch: `{"name":["a","b","c"]}`, Body: square,
		Features: `{"INSTANCES_LENGTH":2,"POSITION":{"byteOffset":0},"NORMAL_UP":{"byteOffset":24},"NORMAL_RIGHT":{"byteOffset":48},
			"SCALE":{"byteOffset":72},"SCALE_NON_UNIFORM":{"byteOffset":80},"BATCH_ID":{"byteOffset":104,"componentType":"UNSIGNED_BYTE"}}`,
		FeatureBinary: append(Pack[float32](0, 0, 0, 100, 0, 0 /**/, 0, 1, 0, 0, 0, 1 /**/, 1, 0, 0, 0, 1, 0 /**/, 1, 2 /**/, 1, 1, 1, 1, 2, 3), 2, 0),
	}.Bytes()
	points = Tile{
		Magic: "pnts", Batch: `{"name":["a","b"]}`,
		Features: `{"POINTS_LENGTH":2,"POSITION_QUANTIZED":{"byteOffset":0},"QUANTIZED_VOLUME_OFFSET":[6000000.001,0,0],"QUANTIZED_VOLUME_SCALE":[10,20,30],
			"RGB565":{"byteOffset":12},"NORMAL_OCT16P":{"byteOffset":16}}`,
		FeatureBinary: append(Pack[uint16](65535, 0, 13107, 0, 0, 0, 0xf800, 21<<5|31), 255, 255, 128, 255),
	}.Bytes()
)

func TestPlaces(t *testing.T) {
	dir := filepath.Dir(Files{"models/square.glb": square}.Write(t))
	plain, zUp, sheared := place(filepath.Join(dir, "tile")), place("tile"), place("tile")
	doubled := place("tile")
	doubled.SourceFromTile = mgl64.Scale3D(2, 2, 2)
	zUp.ZUpFromGLTF, sheared.SourceFromTile[4] = mgl64.Ident4(), 2
	for name, c := range map[string]struct {
		data  []byte
		place Place
		want  []mgl64.Vec3
	}{
		"glTF":                           {square, plain, []mgl64.Vec3{{-1, -1, 5}}},
		"Z up":                           {square, zUp, []mgl64.Vec3{{-1, 5, 1}}},
		"sheared":                        {square, sheared, []mgl64.Vec3{{-3, -1, 5}}},
		"CESIUM_RTC":                     {Square{Root: `,"extensions":{"CESIUM_RTC":{"center":[1,2,6000000.001]}}`}.GLB(), plain, []mgl64.Vec3{{0, 1, 6000000.001}}},
		"b3dm":                           {batched, plain, []mgl64.Vec3{{6378136.001, -1, 5}}},
		"b3dm with a header of 20 bytes": {slices.Concat([]byte("b3dm"), Pack(1, uint32(20+len(square)), 2, 0), square), plain, []mgl64.Vec3{{-1, -1, 5}}},
		"b3dm with a header of 24 bytes": {slices.Concat([]byte("b3dm"), Pack(1, uint32(28+len(square)), 4, 0, 2), []byte("{}  "), square), plain, []mgl64.Vec3{{-1, -1, 5}}},
		"b3dm under a transform":         {batched, doubled, []mgl64.Vec3{{12756272.002, -2, 10}}},
		"i3dm":                           {turned, plain, []mgl64.Vec3{{-1, -1, 5}, {130, -2, -4}}},
		"pnts":                           {points, plain, []mgl64.Vec3{{6000010.001, 0, 6}}},
		"cmpt":                           {Composite(Composite(batched), points), plain, []mgl64.Vec3{{6378136.001, -1, 5}, {6000010.001, 0, 6}}},
		"east, north and up": {Tile{
			Magic: "i3dm", Body: []byte("models/square.glb   "), FeatureBinary: Pack[float32](0, 0, 0, 6378137, 0, 0),
			Features: `{"INSTANCES_LENGTH":1,"EAST_NORTH_UP":true,"POSITION":{"byteOffset":0},"RTC_CENTER":{"byteOffset":12}}`,
		}.Bytes(), plain, []mgl64.Vec3{{6378142, -1, -1}}},
		"quantized, with a centre": {Tile{
			Magic: "pnts", FeatureBinary: Pack[uint16](65535, 13107, 0),
			Features: `{"POINTS_LENGTH":1,"POSITION_QUANTIZED":{},"QUANTIZED_VOLUME_OFFSET":[1,2,3],"QUANTIZED_VOLUME_SCALE":[1000,500,9],"RTC_CENTER":[10,20,30]}`,
		}.Bytes(), plain, []mgl64.Vec3{{1011, 122, 33}}},
		"b3dm with a header of 24 bytes and a binary table": {
			slices.Concat([]byte("b3dm"), Pack(1, uint32(32+len(square)), 4, 4, 2), []byte("{}  1234"), square), plain, []mgl64.Vec3{{-1, -1, 5}},
		},
		"oct-encoded": {Tile{
			Magic: "i3dm", Body: square, FeatureBinary: Pack[uint16](0, 0, 0, 0, 0, 0, 65535, 65535, 65535, 32768),
			Features: `{"INSTANCES_LENGTH":1,"POSITION":{"byteOffset":0},"NORMAL_UP_OCT32P":{"byteOffset":12},"NORMAL_RIGHT_OCT32P":{"byteOffset":16}}`,
		}.Bytes(), plain, []mgl64.Vec3{{-1, 5, 1}}},
	} {
		got := firstVertices(read(t, c.data, c.place))
		if !slices.EqualFunc(got, c.want, func(a, b mgl64.Vec3) bool { return a.Sub(b).Len() < 2e-4 }) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestPointColorsAndNormals(t *testing.T) {
	mesh := read(t, points, place("tile")).Pieces[0].Mesh
	if !slices.Equal(mesh.Colors, []color.NRGBA{{255, 0, 0, 255}, {0, 85, 255, 255}}) || mesh.Normals[0][2] != -1 || mesh.Normals[1][1] < 0.999 {
		t.Errorf("colours %v and normals %v", mesh.Colors, mesh.Normals)
	}
}

func TestProperties(t *testing.T) {
	structural := Square{
		IDs: "_FEATURE_ID_0", Views: [][]byte{{7, 9}}, Primitive: `,"extensions":{"EXT_mesh_features":{"featureIds":[{"featureCount":2,"attribute":0,"propertyTable":0}]}}`,
		Root: `,"extensions":{"EXT_structural_metadata":{"schema":{"classes":{"house":{"properties":{"floors":{"type":"SCALAR","componentType":"UINT8"}}}}},
			"propertyTables":[{"class":"house","count":2,"properties":{"floors":{"values":2}}}]}}`,
	}.GLB()
	for name, c := range map[string]struct {
		data            []byte
		part, primitive int
		want            string
	}{
		"b3dm, first triangle":  {batched, 0, 0, "[{feature 0} {name a}]"},
		"b3dm, second triangle": {batched, 0, 1, "[{feature 1} {name b}]"},
		"i3dm, first instance":  {turned, 0, 1, "[{feature 2} {name c}]"},
		"i3dm, second instance": {turned, 1, 1, "[{feature 0} {name a}]"},
		"pnts":                  {points, 0, 1, "[{feature 1} {name b}]"},
		"structural metadata":   {structural, 0, 1, "[{feature 1} {floors 9}]"},
		"no features":           {Square{}.GLB(), 0, 0, "[]"},
	} {
		if got := fmt.Sprint(read(t, c.data, place("tile")).Feature(0, c.part, c.primitive)); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestBadContent(t *testing.T) {
	pnts := func(features string, binary []byte) []byte {
		return Tile{Magic: "pnts", Features: features, FeatureBinary: binary}.Bytes()
	}
	deep := points
	for range 20 {
		deep = Composite(deep)
	}
	for want, data := range map[string][]byte{
		"the file is empty":           nil,
		`starts with "<html>"`:        []byte("<html>"),
		"damaged or cut off":          batched[:len(batched)/2],
		"version 2":                   slices.Concat([]byte("b3dm\x02"), batched[5:]),
		"POINTS_LENGTH: it is miss":   pnts(`{}`, nil),
		"it is 4000000000; use":       pnts(`{"POINTS_LENGTH":4e9}`, nil),
		"POSITION: 30000000 values":   pnts(`{"POINTS_LENGTH":1e7,"POSITION":{"byteOffset":0}}`, make([]byte, 24)),
		"and so is POSITION":          pnts(`{"POINTS_LENGTH":1e7}`, nil),
		"not a place":                 pnts(`{"POINTS_LENGTH":1,"POSITION":{}}`, Pack(0, 0, float32(math.NaN()))),
		"16 levels":                   deep,
		"4096 inner tiles":            slices.Concat([]byte("cmpt"), Pack[uint32](1, 16, 1<<31)),
		"inner tile 0: the header is": slices.Concat([]byte("cmpt"), Pack[uint32](1, 28, 9), []byte("cmpt"), Pack[uint32](1, 0)),
	} {
		if _, err := Read(t.Context(), data, place("tile")); err == nil || !strings.Contains(err.Error(), want) || !strings.HasPrefix(err.Error(), "tile: ") {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func FuzzContent(f *testing.F) {
	for _, data := range [][]byte{batched, turned, points, Composite(points, Composite(turned))} {
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		c, err := Read(t.Context(), data, place("http://unreachable.test/")) // so that no URI can name a local file
		if err != nil {
			return
		}
		for i, piece := range c.Pieces {
			c.Feature(i, len(piece.Parts)-1, piece.Mesh.Primitives()-1)
		}
		if slices.ContainsFunc(firstVertices(c), func(v mgl64.Vec3) bool { return math.IsNaN(v.Len()) }) {
			t.Error("a vertex is NaN")
		}
	})
}
