package tiles

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"example.com/farplane/internal/tiletest"
)

func empty(geometricError float64, more string) string {
	return fmt.Sprintf(`%s,"geometricError":%v%s`, tiletest.Box(0, 0, 50), geometricError, more)
}

func children(tiles ...string) string { return `,"children":[{` + strings.Join(tiles, "},{") + `}]` }

// From 200 m up the coarse tile must be refined, and what lies between it and the fine one need not.
func TestNoHoleAtAnEmptyTile(t *testing.T) {
	fine := tile("fine.glb", 0, 50, 0, "")
	for name, c := range map[string]struct{ middle, inner, want string }{
		"empty":             {middle: empty(1, children(fine)), want: "fine"},
		"empty twice":       {middle: empty(2, children(empty(1, children(fine)))), want: "fine"},
		"empty and ADD":     {middle: empty(1, `,"refine":"ADD"`+children(fine)), want: "fine"},
		"external":          {middle: tile("inner.json", 0, 50, 10, ""), inner: empty(10, children(fine)), want: "fine"},
		"external and ADD":  {middle: tile("inner.json", 0, 50, 10, ""), inner: empty(10, `,"refine":"ADD"`+children(fine)), want: "fine"},
		"failed":            {middle: tile("gone.glb", 0, 50, 1, children(fine)), want: "fine"},
		"nothing below":     {middle: empty(1, ""), want: "coarse"},
		"nothing, twice":    {middle: tile("inner.json", 0, 50, 10, ""), inner: empty(10, children(empty(0, ""))), want: "coarse"},
		"failed below":      {middle: empty(1, children(tile("gone.glb", 0, 50, 0, ""))), want: "coarse"},
		"not yet requested": {middle: empty(1, children(fine+`,"viewerRequestVolume":{"sphere":[0,0,0,10]}`)), want: "coarse"},
		"implicit": {want: "fine", middle: tile("fine.glb", 0, 50, 1,
			`,"implicitTiling":{"subdivisionScheme":"QUADTREE","subtreeLevels":2,"availableLevels":2,"subtrees":{"uri":"sub"}}`)},
	} {
		t.Run(name, func(t *testing.T) {
			arrive := make(chan struct{})
			s := serve(t, withSquares(tiletest.Files{
				"tileset.json": tiletest.Tileset(tile("coarse.glb", 0, 50, 20, `,"refine":"REPLACE"`+children(c.middle))),
				"inner.json":   tiletest.Tileset(c.inner),
				"sub": tiletest.Subtree(`{"buffers":[{}],"bufferViews":[{"byteLength":1},{"byteOffset":1,"byteLength":1}],"tileAvailability":{"bitstream":0},
					"contentAvailability":[{"bitstream":1}],"childSubtreeAvailability":{"constant":0}}`, []byte{0b11, 0b10}),
			}, "coarse", "fine"), func(_ http.ResponseWriter, r *http.Request, name string) bool {
				if name == "fine.glb" {
					select {
					case <-arrive:
					case <-r.Context().Done():
					}
				}
				return false
			})
			r := openRig(t, s.url, s.client)
			r.expect(above(0, 0, 400), "coarse")
			r.until(above(0, 0, 200), func(drawn []string) bool {
				if !slices.Equal(drawn, []string{"coarse"}) {
					t.Fatalf("before the fine tile had arrived, drew %q", drawn)
				}
				return s.count("fine.glb") > 0 || r.loader.Stats().Missing == 0
			})
			close(arrive)
			r.expect(above(0, 0, 200), c.want)
		})
	}
}

func TestEmptyTilesHideWhatIsTooFarIfNothingElseIsDrawn(t *testing.T) {
	r := openRig(t, withSquares(tiletest.Files{"tileset.json": tiletest.Tileset(empty(20, children(empty(1, children(tile("fine.glb", 0, 50, 0, ""))))))}, "fine").Write(t), nil)
	r.expect(above(0, 0, 200), "")
	r.expect(above(0, 0, 10), "fine")
}

func TestTurningTowardAnEmptyTileKeepsTheDetail(t *testing.T) {
	west := tile("west.glb", -500, 500, 0, "")
	east := tiletest.Box(500, 0, 500) + `,"geometricError":0` + children(tile("east.glb", 500, 500, 0, ""))
	r := openRig(t, withSquares(tiletest.Files{"tileset.json": tiletest.Tileset(tile("all.glb", 0, 1000, 99, children(west, east)))}, "all", "west", "east").Write(t), nil)
	r.expect(above(-200, 0, 100), "west")
	r.until(above(-200, 0, 100), func([]string) bool { return r.loader.Stats().Pending == 0 })
	if got := r.frame(above(0, 0, 100), false); !slices.Equal(got, []string{"east", "west"}) {
		t.Errorf("drew %q", got)
	}
}

func TestABadTileCostsOnlyItsBranch(t *testing.T) {
	good := tile("a.glb", -25, 25, 10, children(tile("aa.glb", -25, 25, 0, "")))
	volume := func(text string) string { return `"boundingVolume":` + text + `,"content":{"uri":"b.glb"}` }
	for bad, says := range map[string]string{
		volume(`{"box":[1,2,3]}`):                      "root.children[0].children[1].boundingVolume: box has 3 numbers",
		volume(`{"sphere":[0,0,null,5]}`):              "sphere is not a list of finite numbers",
		volume(`{"sphere":[0,0,"NaN",1e999]}`):         "sphere is not a list of finite numbers",
		volume(`{"region":[8,46,9,47,0,1]}`):           "in radians",
		volume(`[]`):                                   "root.children[0].children[1] has a JSON array where",
		`"content":{"uri":"b.glb"}`:                    "has no boundingVolume",
		tile("b.glb", 0, 1, 0, `,"transform":[1]`):     "transform has 1 numbers",
		volume(`{"sphere":[0,0,0,5]}`) + `,"refine":1`: "has a JSON number where",
		tile("gone.glb", 25, 25, 0, ""):                "gone.glb",
		tile("damaged.json", 25, 25, 0, ""):            "damaged.json",
	} {
		r := openRig(t, withSquares(tiletest.Files{
			"tileset.json": tiletest.Tileset(empty(99, children(tile("all.glb", 0, 50, 50, children(good, bad))))), "damaged.json": []byte(`{"root":`),
		}, "all", "a", "aa", "b").Write(t), nil)
		r.expect(above(0, 0, 100), "aa")
		if w := slices.Concat(r.source.root.Set.Warnings, r.warnings); len(w) != 1 || !strings.Contains(w[0], says) || r.loader.Stats().Failing {
			t.Errorf("%s: the warnings are %q, want %q; %+v", bad, w, says, r.loader.Stats())
		}
	}
}

func TestAViewFailsWithMostOfItsTiles(t *testing.T) {
	for gone, want := range map[string]bool{"": false, "0_0_0": false, "1_": false, "2_0_0": false, "2_0_": false, "2_": true, ".glb": true} {
		files := tiletest.Quadtree(3, 1024, "")
		for name := range files {
			if gone != "" && (strings.HasPrefix(name, gone) || strings.HasSuffix(name, gone)) {
				delete(files, name)
			}
		}
		r := openRig(t, files.Write(t), nil)
		if drawn := r.frame(above(0, 0, 600), true); r.loader.Stats().Failing != want || gone != ".glb" && covered(drawn) != 1 {
			t.Errorf("without %s*, drew %v, and failing is %v", gone, drawn, !want)
		}
	}
}
