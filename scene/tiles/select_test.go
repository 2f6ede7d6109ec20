package tiles

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"fmt"
	"hash/crc32"
	"math"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"example.com/farplane/internal/must"
	"example.com/farplane/internal/tiletest"
	"example.com/farplane/scene"
)

const levelOne = "1_0_0 1_0_1 1_1_0 1_1_1"

func TestRefinesByScreenSpaceError(t *testing.T) {
	const levels, width = 5, 1024
	r := openRig(t, tiletest.Quadtree(levels, width, "").Write(t), nil)
	for _, eye := range [][3]float64{{0, 0, 3000}, {0, 0, 2000}, {300, -200, 700}, {-450, 410, 230}, {10, 20, 100}, {5000, 0, 100}} {
		var want []string
		var walk func(level, x, y int)
		walk = func(level, x, y int) {
			size := float64(int(width) >> level)
			east := max(math.Abs((float64(x)+0.5)*size-width/2-eye[0])-size/2, 0)
			north := max(math.Abs((float64(y)+0.5)*size-width/2-eye[1])-size/2, 0)
			switch {
			case !(max(east, north) <= eye[2]+1):
			case level == levels-1 || size/8*focal/math.Hypot(math.Hypot(east, north), eye[2]-1) <= 16:
				want = append(want, fmt.Sprintf("%d_%d_%d", level, x, y))
			default:
				for corner := range 4 {
					walk(level+1, 2*x+corner%2, 2*y+corner/2)
				}
			}
		}
		walk(0, 0, 0)
		slices.Sort(want)
		r.expect(above(eye[0], eye[1], eye[2]), strings.Join(want, " "))
	}
	view, choose := above(300, -200, 700), r.source.Select
	// Loads of the views before may still be ending. Many runs make their allocations a fraction, which is dropped.
	if n := testing.AllocsPerRun(1000, func() { _, _ = r.loader.Select(&r.selection, view, choose, true) }); n != 0 {
		t.Errorf("%v allocations in a steady frame", n)
	}
}

func TestNoHolesWhileRefining(t *testing.T) {
	s := serve(t, tiletest.Quadtree(4, 1024, ""), func(_ http.ResponseWriter, _ *http.Request, name string) bool {
		time.Sleep(time.Duration(crc32.ChecksumIEEE([]byte(name))%20) * time.Millisecond)
		return false
	})
	r := openRig(t, s.url, s.client)
	r.loader.MaxError = 1
	r.expect(above(0, 0, 50_000), "0_0_0")
	counts := map[int]bool{}
	r.until(above(0, 0, 600), func(drawn []string) bool {
		if counts[len(drawn)] = true; covered(drawn) != 1 {
			t.Fatalf("%v cover %v of the square", drawn, covered(drawn))
		}
		return len(drawn) == 64
	})
	if len(counts) < 3 {
		t.Errorf("the detail came in only %d steps", len(counts))
	}
}

func TestTurningKeepsTheDetail(t *testing.T) {
	r := openRig(t, tiletest.Quadtree(3, 1024, "").Write(t), nil)
	r.expect(above(-200, -200, 190), "2_0_0 2_0_1 2_1_0 2_1_1")
	r.until(above(-200, -200, 190), func([]string) bool { return r.loader.Stats().Pending == 0 })
	if got := strings.Join(r.frame(above(-180, -200, 190), false), " "); got != "1_1_0 2_0_0 2_0_1 2_1_0 2_1_1" {
		t.Errorf("as a neighbour came into view, drew %s", got)
	}
}

func TestUnwantedLoadIsCancelled(t *testing.T) {
	var started, cancelled atomic.Bool
	s := serve(t, tiletest.Quadtree(2, 1024, ""), func(_ http.ResponseWriter, r *http.Request, name string) bool {
		if name == "1_1_1.glb" {
			started.Store(true)
			<-r.Context().Done()
			cancelled.Store(true)
		}
		return false
	})
	r := openRig(t, s.url, s.client)
	r.until(above(0, 0, 1000), func([]string) bool { return started.Load() })
	r.until(above(0, 0, 3000), func([]string) bool { return cancelled.Load() })
	if len(r.warnings) > 0 {
		t.Errorf("cancelling gave the warnings %q", r.warnings)
	}
}

func TestBadTileLeavesItsParent(t *testing.T) {
	files := tiletest.Quadtree(3, 1024, "")
	good := files["2_0_0.glb"]
	for message, fault := range map[string]func(w http.ResponseWriter){
		"404 Not Found":         func(w http.ResponseWriter) { w.WriteHeader(http.StatusNotFound) },
		"the connection failed": func(http.ResponseWriter) { panic(http.ErrAbortHandler) },
		"transfer was cut off":  func(w http.ResponseWriter) { w.Header().Set("Content-Length", "99999"); _, _ = w.Write(good) },
		"file is cut off":       func(w http.ResponseWriter) { _, _ = w.Write(good[:len(good)-40]) },
		"so it is not glTF":     func(w http.ResponseWriter) { _, _ = w.Write([]byte("<html>")) },
	} {
		var mended atomic.Bool
		s := serve(t, files, func(w http.ResponseWriter, _ *http.Request, name string) bool {
			broken := name == "2_0_0.glb" && !mended.Load()
			if broken {
				fault(w)
			}
			return broken
		})
		r := openRig(t, s.url, s.client)
		for range 3 {
			if drawn := r.frame(above(0, 0, 600), true); covered(drawn) != 1 || len(drawn) != 13 || drawn[0] != "1_0_0" {
				t.Errorf("%s: drew %v", message, drawn)
			}
		}
		if w := r.warnings; len(w) != 1 || !strings.Contains(w[0], "/2_0_0.glb: ") || !strings.Contains(w[0], message) || strings.Contains(w[0], "SECRET") {
			t.Errorf("%s: the warnings are %q", message, w)
		}
		// Only a fault of the connection is worth another try, once time has passed and the camera has moved.
		mended.Store(true)
		r.source.tree.RetryAfter = time.Nanosecond
		still, moved := len(r.frame(above(0, 0, 600), true)), len(r.frame(above(1, 0, 600), true))
		if again := strings.Contains(message, "connection") || strings.Contains(message, "transfer"); still != 13 || (moved == 16) != again {
			t.Errorf("%s: later drew %d tiles, and %d after moving", message, still, moved)
		}
	}
}

func TestAtTheBudgetDetailFallsAndNothingLoadsTwice(t *testing.T) {
	files := tiletest.Quadtree(5, 1024, "")
	s := serve(t, files, nil)
	r := openRig(t, s.url, s.client)
	r.loader.MaxError = 1
	r.frame(above(0, 0, 50_000), true)
	r.loader.Memory = 40 * r.loader.Stats().Bytes
	drawn := r.frame(above(100, 0, 700), true)
	for range 50 {
		if next := r.frame(above(100, 0, 700), true); !slices.Equal(next, drawn) {
			t.Fatalf("a still camera drew %v and then %v", drawn, next)
		}
	}
	if stats := r.loader.Stats(); !stats.Limited || stats.Bytes > r.loader.Memory || covered(drawn) != 1 || len(drawn) < 16 {
		t.Errorf("drew %v with %+v", drawn, stats)
	}
	if len(r.warnings) != 1 || !strings.Contains(r.warnings[0], "memory budget") {
		t.Errorf("the warnings are %q", r.warnings)
	}
	for name := range files {
		if s.count(name) > 1 {
			t.Errorf("%s was loaded %d times", name, s.count(name))
		}
	}
}

func tile(name string, east, half, geometricError float64, more string) string {
	return fmt.Sprintf(`%s,"geometricError":%v,"content":{"uri":%q}%s`, tiletest.Box(east, 0, half), geometricError, name, more)
}

func withSquares(files tiletest.Files, names ...string) tiletest.Files {
	for _, name := range names {
		files[name+".glb"] = tiletest.Square{}.GLB()
	}
	return files
}

func TestAdditiveExternalAndRequestVolumes(t *testing.T) {
	r := openRig(t, withSquares(tiletest.Files{
		"tileset.json": tiletest.Tileset(tile("ground.glb", 0, 1000, 50, `,"refine":"ADD","children":[{`+
			tile("room.glb", 0, 10, 0, `,"viewerRequestVolume":{"sphere":[0,0,0,100]}`)+`},{`+
			tile("town/set", 0, 10, 0, `,"transform":[1,0,0,0,0,1,0,0,0,0,1,0,600,0,0,1]`)+`}]`)),
		"town/set": tiletest.Tileset(tile("block.glb", 0, 10, 20, `,"refine":"REPLACE","children":[{`+tiletest.Box(0, 0, 10)+`,"geometricError":0,"children":[{`+
			tiletest.Box(0, 0, 10)+`,"geometricError":0,"contents":[{"uri":"house.glb"},{"uri":"tree.glb"},{"uri":"afar.glb",`+tiletest.Box(900, 0, 1)+`}]}]}]`)),
	}, "ground", "room", "town/block", "town/house", "town/tree", "town/afar").Write(t), nil)
	r.expect(above(0, 0, 900), "ground")
	r.expect(above(0, 0, 700), "ground") // the town is in view, but too far
	r.expect(above(0, 0, 90), "ground room")
	r.expect(above(600, 0, 400), "block ground")
	r.expect(above(600, 0, 100), "ground house tree")
}

func TestFolderArchiveAndURL(t *testing.T) {
	files := tiletest.Quadtree(2, 1024, "")
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	for name, data := range files {
		var packed bytes.Buffer
		z := gzip.NewWriter(&packed)
		_, _ = z.Write(data)
		_ = z.Close()
		files[name] = packed.Bytes()
		entry, _ := w.Create(name)
		_, _ = entry.Write(data)
	}
	_ = w.Close()
	files["all.3TZ"], files["city.json"], files["scene.json"] = archive.Bytes(), files["tileset.json"], []byte(`{"objects":[{"name":"root"}]}`)
	dir, s := filepath.Dir(files.Write(t)), serve(t, files, nil)
	for _, name := range []string{
		dir, filepath.Join(dir, "city.json"), filepath.Join(dir, "all.3TZ"),
		s.url, strings.Replace(s.url, "tileset.json", "", 1), strings.Replace(s.url, "tileset.json", "all.3TZ", 1),
	} {
		if !(Format{}).Match(name) {
			t.Errorf("%s does not match", name)
		}
		openRig(t, name, s.client).expect(above(0, 0, 1000), levelOne)
	}
	for _, name := range []string{t.TempDir(), filepath.Join(dir, "scene.json"), filepath.Join(dir, "0_0_0.glb"), "https://a.test/{z}/{x}/{y}.png"} {
		if (Format{}).Match(name) {
			t.Errorf("%s matches", name)
		}
	}
}

func TestEndlessTilesetsAreCutShort(t *testing.T) {
	endless := func(content string) tiletest.Files {
		return tiletest.Files{
			"tileset.json": tiletest.Tileset(tiletest.Box(0, 0, 10) + content +
				`,"geometricError":1e20,"implicitTiling":{"subdivisionScheme":"OCTREE","subtreeLevels":20,"availableLevels":40,"subtrees":{"uri":"all"}}`),
			"all": []byte(`{"tileAvailability":{"constant":1},"contentAvailability":[{"constant":1}],"childSubtreeAvailability":{"constant":0}}`),
		}
	}
	for want, files := range map[string]tiletest.Files{
		"contains itself": {
			"tileset.json": tiletest.Tileset(tile("a/b.json", 0, 10, 1, "")), "a/b.json": tiletest.Tileset(tile("../tileset.json", 0, 10, 1, "")),
		},
		"more than 100,000 tiles": endless(""),
		"The tile is left out":    endless(`,"content":{"uri":"{level}-{x}-{y}-{z}"}`),
	} {
		r := openRig(t, files.Write(t), nil)
		r.expect(above(0, 0, 100), "")
		if !slices.ContainsFunc(r.warnings, func(w string) bool { return strings.Contains(w, want) }) || len(r.warnings) > 21 {
			t.Errorf("the warnings are %q, want %q", r.warnings, want)
		}
	}
}

func TestSavesHoldNoKey(t *testing.T) {
	s := serve(t, tiletest.Quadtree(1, 10, ""), nil)
	loader := scene.Loader{Formats: []scene.Format{Format{Client: s.client}}}
	for _, objects := range []string{"[{model: %q}]", "[{model: '%s', name: a}]", "\n  - model: %s # the town\n", ""} {
		w, err := loader.Load(t.Context(), s.url)
		if objects != "" {
			must.OK(t, err, w.Close())
			w, err = loader.Parse(t.Context(), "a.yaml", fmt.Appendf(nil, "version: 1\nobjects: "+objects, s.url))
		}
		must.OK(t, err)
		path := filepath.Join(t.TempDir(), "a.save")
		must.OK(t, w.Save(path), w.Close())
		// The server refuses a request without the key, so the save has the address and not the key.
		if _, err := loader.Load(t.Context(), path); err == nil || !strings.Contains(err.Error(), "/tileset.json: the server answered 403") {
			t.Errorf("objects: %s resumed with %v", objects, err)
		}
	}
}
