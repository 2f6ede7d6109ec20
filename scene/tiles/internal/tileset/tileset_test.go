package tileset

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets/fetch"
	"example.com/farplane/hp/wgs84"
	"example.com/farplane/internal/tiletest"
)

func open(t *testing.T, files tiletest.Files) *Tile {
	t.Helper()
	base, _ := (*fetch.Client)(nil).Locate(files.Write(t))
	root, err := Parse(t.Context(), files["tileset.json"], base, nil)
	if err != nil {
		t.Fatal(err)
	}
	return root
}

const explicit = `{"asset":{"version":"1.0","gltfUpAxis":"z","copyright":"A; B","extras":{"cesium":{"credits":[{"html":"<a href='x'>C &amp; D</a>"}]}}},
	"metadata":{"properties":{"author":"me"}},"groups":[{"properties":{"layer":2}}],
	"root":{"transform":[0,2,0,0,-2,0,0,0,0,0,2,0,6000000.001,0,0,1],"refine":"ADD","geometricError":8,"boundingVolume":{"sphere":[1,0,0,5]},
	"children":[{"transform":[1,0,0,0,0,1,0,0,0,0,1,0,0,0,3,1],"geometricError":1,"boundingVolume":{"box":[0,0,0,1,0,0,0,2,0,0,0,3]},
		"viewerRequestVolume":{"region":[3.1,0,-3.1,0.1,0,100]},"contents":[{"uri":"a.glb","group":0},{"url":"b.glb"}]}]}}`

func TestEachUpAxisIsTurnedToZ(t *testing.T) {
	for axis, want := range map[string]mgl64.Vec3{`"X"`: {-3, 2, 1}, `"Y"`: {1, -3, 2}, "null": {1, -3, 2}, `"Z"`: {1, 2, 3}} {
		root := open(t, tiletest.Files{"tileset.json": []byte(strings.Replace(explicit, `"z"`, axis, 1))})
		if got := root.Set.ZUpFromGLTF.Mat3().Mul3x1(mgl64.Vec3{1, 2, 3}); got != want {
			t.Errorf("with %s up, (1, 2, 3) is %v, want %v", axis, got, want)
		}
	}
}

func TestExplicitTiles(t *testing.T) {
	root := open(t, tiletest.Files{"tileset.json": []byte("\ufeff" + explicit)})
	child := root.Children()[0]
	if want := (mgl64.Vec3{6000000.001, 0, -2}); root.Volume.Box.Center != want || root.Volume.Radius != 10 || root.Error != 16 {
		t.Errorf("the root is %+v with an error of %v; want a radius of 10 at %v, and 16", root.Volume, root.Error, want)
	}
	if box := child.Volume.Box; box.Center != (mgl64.Vec3{6000000.001, 6, 0}) || box.HalfAxes != (mgl64.Mat3{0, 0, -2, -4, 0, 0, 0, 6, 0}) {
		t.Errorf("the child's box is %+v", box)
	}
	if !child.Additive || child.Level != 1 || len(child.Contents) != 2 || child.Contents[1].URI != "b.glb" || root.Set.ZUpFromGLTF != mgl64.Ident4() {
		t.Errorf("the child is %+v", child)
	}
	for place, want := range map[wgs84.Geo]bool{{Lat: 1, Lon: 180, Height: 50}: true, {Lat: 1, Lon: -179, Height: 50}: true, {Lat: 1, Height: 50}: false, {Lat: 1, Lon: 180, Height: 101}: false} {
		if child.RequestVolume.Contains(place.Universe()) != want {
			t.Errorf("the request volume holds %v: got %v", place, !want)
		}
	}
	if got := fmt.Sprint(root.Set.Credits, child.Properties(&child.Contents[0])); got != "[A B C & D] [{group.layer 2} {tileset.author me}]" {
		t.Errorf("credits and properties: %s", got)
	}
}

// The box must hold every point of the region, and some point must come near each face.
func TestBoxAroundRegion(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 60 {
		size := math.Pow(10, -4*random.Float64()*random.Float64())
		west, south := (2*random.Float64()-1)*math.Pi, (random.Float64()-0.5)*math.Pi
		width := 2 * math.Pi * size * random.Float64()
		r := []float64{west, south, math.Remainder(west+width, 2*math.Pi), min(south+math.Pi*size, math.Pi/2), -400, 9000}
		box := boxAroundRegion(r)
		var low, high mgl64.Vec3
		const steps = 30
		for i := range 2 * (steps + 1) * (steps + 1) {
			lon, lat := west+width*float64(i/2%(steps+1))/steps, south+(r[3]-south)*float64(i/2/(steps+1))/steps
			gap := wgs84.Geo{Lat: mgl64.RadToDeg(lat), Lon: mgl64.RadToDeg(lon), Height: r[4+i%2]}.Universe().Sub(box.Center)
			for a := range 3 {
				share := gap.Dot(box.HalfAxes.Col(a)) / box.HalfAxes.Col(a).LenSqr()
				low[a], high[a] = min(low[a], share), max(high[a], share)
			}
		}
		for _, share := range slices.Concat(high[:], []float64{-low[0], -low[1], -low[2]}) {
			if !(share > 0.97 && share < 1+1e-9) {
				t.Fatalf("region %v reaches from %v to %v of its box", r, low, high)
			}
		}
	}
}

func TestShearedBoxIsEnclosed(t *testing.T) {
	sheared := mgl64.Mat3{2, 0, 0, 1, 1, 0, -3, 1, 0.5}
	v := Volume{}
	v.Box.HalfAxes = rightAngled(sheared)
	for corner := range 8 {
		p := sheared.Mul3x1(mgl64.Vec3{float64(corner&1) - 0.5, float64(corner>>1&1) - 0.5, float64(corner>>2) - 0.5}).Mul(1.999)
		if !v.Contains(p) {
			t.Errorf("%v is outside %v", p, v.Box.HalfAxes)
		}
	}
}

// walk lists the contents of all tiles, with their volumes' centres and their errors.
func walk(t *testing.T, tile *Tile) (found []string) {
	if tile.NeedsSubtree() {
		var err error
		if tile, _, err = tile.ReadSubtree(t.Context()); err != nil {
			t.Fatal(err)
		}
	}
	for _, c := range tile.Contents {
		where := fmt.Sprint(tile.Volume.Box.Center.Add(mgl64.Vec3{}))
		if tile.Volume.region != nil {
			where = fmt.Sprint(tile.Volume.region)
		}
		found = append(found, fmt.Sprintf("%s %s %v%v", c.URI, where, tile.Error, tile.Properties(&c)))
	}
	for _, child := range tile.Children() {
		found = append(found, walk(t, &child)...)
	}
	return found
}

// Of the five tiles, the root and (1, 0) and (0, 1) exist, and the last two have content. The one child
// subtree has the Morton index 0b0110, which is x = 0b10 and y = 0b01.
var quadtreeRoot = tiletest.Subtree(`{"buffers":[{}],"bufferViews":[{"byteLength":1},{"byteOffset":1,"byteLength":1},{"byteOffset":2,"byteLength":2},{"byteOffset":4,"byteLength":3}],
	"tileAvailability":{"bitstream":0},"contentAvailability":[{"bitstream":1}],"childSubtreeAvailability":{"bitstream":2},
	"propertyTables":[{"class":"tile","count":3,"properties":{"top":{"values":3}}}],"tileMetadata":0}`, []byte{0b01101, 0b01100, 1 << 6, 0, 90, 70, 50})

const quadtree = `{"schema":{"classes":{"tile":{"properties":{"top":{"type":"SCALAR","componentType":"UINT8","semantic":"TILE_MAXIMUM_HEIGHT"}}}}},
	"root":{"boundingVolume":{"region":[0,0,1,0.5,0,100]},"geometricError":64,"content":{"uri":"{level}/{x}/{y}"},
	"implicitTiling":{"subdivisionScheme":"QUADTREE","subtreeLevels":2,"availableLevels":4,"subtrees":{"uri":"sub/{level}.{x}.{y}"}}}}`

func TestImplicitQuadtree(t *testing.T) {
	got := walk(t, open(t, tiletest.Files{
		"tileset.json": []byte(quadtree), "sub/0.0.0": quadtreeRoot, "sub/bits.bin": {0b10000},
		"sub/2.2.1": []byte(`{"buffers":[{"uri":"bits.bin"}],"bufferViews":[{"byteLength":1}],
			"tileAvailability":{"constant":1},"contentAvailability":{"bufferView":0},"childSubtreeAvailability":{"constant":1}}`),
	}))
	want := []string{"1/1/0 [0.5 0 1 0.25 0 70] 32[{tile.top 70}]", "3/5/3 [0.625 0.1875 0.75 0.25 0 100] 8[]", "1/0/1 [0 0.25 0.5 0.5 0 50] 32[{tile.top 50}]"}
	if !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func TestImplicitOctree(t *testing.T) {
	got := walk(t, open(t, tiletest.Files{
		"tileset.json": tiletest.Tileset(`"boundingVolume":{"box":[10,20,30,2,0,0,0,4,0,0,0,8]},"geometricError":2,"contents":[{"uri":"a"},{"uri":"b{x}{y}{z}"}],
			"implicitTiling":{"subdivisionScheme":"OCTREE","subtreeLevels":2,"availableLevels":2,"subtrees":{"uri":"sub"}}`),
		"sub": tiletest.Subtree(`{"buffers":[{}],"bufferViews":[{"byteLength":2}],"tileAvailability":{"constant":1},
			"contentAvailability":[{"constant":0},{"bitstream":0}],"childSubtreeAvailability":{"constant":0}}`, []byte{1 << (1 + 0b101), 0}),
	}))
	if want := []string{"b101 [11 34 -18] 1[]"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestBadTilesets(t *testing.T) {
	box := tiletest.Box(0, 0, 1)
	tile := func(members string) string { return string(tiletest.Tileset(box + "," + members)) }
	base, _ := (*fetch.Client)(nil).Locate("bad.json")
	for text, want := range map[string]string{
		`{"asset":{}}`:                          `no "root" tile`,
		"{\n\"root\":{":                         "line 2, column 8",
		`{"asset":{"version":"2.0"},"root":{}}`: `asset.version is "2.0"`,
		`{"extensionsRequired":["3DTILES_bounding_volume_S2"],"root":{}}`:                                 `unsupported extension "3DTILES_bounding_volume_S2"`,
		tile(`"geometricError":"1"`):                                                                      "string where a finite number belongs",
		tile(`"geometricError":-1`):                                                                       "root.geometricError is -1",
		tile(`"refine":"MERGE"`):                                                                          "use ADD or REPLACE",
		tile(`"children":[null]`):                                                                         "root.children[0] has no boundingVolume",
		tile(`"children":[{"boundingVolume":{"box":[1]}}]`):                                               "root.children[0].boundingVolume: box has 1 numbers and needs 12",
		tile(`"viewerRequestVolume":{"region":[8,46,9,47,0,1]}`):                                          "in radians",
		tile(`"transform":[1,0,0,5,0,1,0,0,0,0,1,0,0,0,0,1]`):                                             "column by column",
		tile(`"children":[` + strings.Repeat("{},", 200_000) + `{}]`):                                     "too many for real tiles",
		strings.Replace(quadtree, `"subtreeLevels":2`, `"subtreeLevels":99`, 1):                           "subtreeLevels is 99; use 1 to 30",
		tile(strings.Repeat(`"children":[{`+box+",", 300) + `"refine":"ADD"` + strings.Repeat("}]", 300)): "root has tiles nested past the limit",
	} {
		if _, err := Parse(t.Context(), []byte(text), base, nil); err == nil || !strings.Contains(err.Error(), want) || !strings.HasPrefix(err.Error(), "bad.json: ") {
			t.Errorf("%.200s\n gave %v\n want %s", text, err, want)
		}
	}
}

func FuzzTileset(f *testing.F) {
	f.Add([]byte(explicit), quadtreeRoot)
	f.Add([]byte(quadtree), quadtreeRoot)
	base, _ := (*fetch.Client)(nil).Locate("http://unreachable.test/") // so that no URI can name a local file
	f.Fuzz(func(t *testing.T, text, subtreeFile []byte) {
		root, err := Parse(t.Context(), text, base, nil)
		if err != nil {
			return
		}
		for queue, visits := []Tile{*root}, 0; len(queue) > 0 && visits < 50; queue, visits = queue[1:], visits+1 {
			tile := &queue[0]
			if tile.NeedsSubtree() {
				s := &subtree{tiling: tile.json.ImplicitTiling, level: tile.address.level}
				if s.parse(subtreeFile, tile.Set.schema(), func(string) ([]byte, error) { return text, nil }) != nil {
					continue
				}
				tile.enter(s)
			}
			if box := tile.Volume.Box; math.IsNaN(box.Center.Len() + box.HalfAxes.Trace()) {
				t.Fatalf("a tile's box is %v", box)
			}
			for _, c := range tile.Contents {
				tile.Properties(&c)
			}
			queue = append(queue, tile.Children()...)
		}
	})
}
