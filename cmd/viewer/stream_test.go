package main

import (
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"example.com/farplane/cmd/viewer/internal/bench"
	"example.com/farplane/internal/gltest"
	"example.com/farplane/internal/must"
	"example.com/farplane/internal/tiletest"
)

// squareScene looks down on all of a tileset that is 16 m wide.
const squareScene = "version: 1\nground: none\ncamera: {position: [1, 20, 6], look_at: [0, 0, 0]}\nobjects: [{model: %q, rotation: [0, 20, 0]}]\n"

func inFolderWithTiles(t *testing.T, files tiletest.Files) {
	inFolderOf(t, map[string]string{"square.yaml": fmt.Sprintf(squareScene, files.Write(t))})
}

func TestBenchCountsTiles(t *testing.T) {
	inFolderWithTiles(t, tiletest.Quadtree(3, 16, ""))
	for maxError, tiles := range map[string]int{"16": 1, "0.1": 16} {
		var got bench.Result
		out := callApart(t, "bench", "square.yaml", "--size=96x96", "--frames=1", "--json", "--max-error", maxError).mustSucceed(t)
		must.OK(t, json.Unmarshal([]byte(out), &got))
		if got.Tiles != tiles || got.Triangles != 2*tiles || !(got.Load >= got.FirstPicture && got.FirstPicture > got.Build && got.UpdateMax > 0) {
			t.Errorf("at %s px, want %d tiles: %s", maxError, tiles, out)
		}
	}
	callWithin(t, "bench", "--flight", "walk").mustFail(t, 2, "--flight needs a scene")
	callWithin(t, "bench", "square.yaml", "--moving", "1").mustFail(t, 2, "--moving is for the field")
}

func TestTilesAreTheSameFarOutAndShakeUnderNone(t *testing.T) {
	inFolderWithTiles(t, tiletest.Quadtree(4, 16, ""))
	shoot := func(flags string) image.Image {
		callApart(t, strings.Fields("shot square.yaml --size 96x96 --quality low --max-error 0.1 --out a.png "+flags)...).mustSucceed(t)
		file, err := os.Open("a.png")
		must.OK(t, err)
		defer file.Close()
		picture, err := png.Decode(file)
		must.OK(t, err)
		return picture
	}
	near := shoot("")
	for flags, same := range map[string]bool{
		"--distance 50000km --strategy grid": true, "--distance 50000km --strategy eye": true, "--distance 50000km --strategy none": false,
		"--show levels": false, "--show bounds": false,
	} {
		if share := gltest.Differ(near, shoot(flags)); same && share > 0.002 || !same && share < 0.05 {
			t.Errorf("with %s, %.1f%% of the pixels differ", flags, 100*share)
		}
	}
}

func TestAPictureWithoutMostOfItsTilesIsWrittenAndIsAFailure(t *testing.T) {
	files := tiletest.Quadtree(3, 16, "")
	for name := range files {
		if strings.HasPrefix(name, "2_") && name != "2_0_0.glb" {
			files[name] = []byte("damaged")
		}
	}
	inFolderWithTiles(t, files)
	for _, args := range [][]string{{"shot", "--out=a.png"}, {"record", "--frames=2", "--out=a.gif"}} {
		callApart(t, append(args, "square.yaml", "--size=32x32", "--max-error=0.1")...).mustFail(t, 1, "most tiles of a layer could not be loaded")
		_, err := os.Stat(strings.TrimPrefix(args[len(args)-1], "--out="))
		must.OK(t, err)
	}
	if got := callApart(t, "bench", "square.yaml", "--size=32x32", "--frames=1", "--max-error=0.1"); got.code != 1 || got.out == "" {
		t.Errorf("bench ended with %d, and printed %q", got.code, got.out)
	}
}

func TestURLKeepsItsSecrets(t *testing.T) {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	var reached atomic.Int32
	other := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if reached.Add(1); strings.Contains(fmt.Sprint(r.URL, r.Header), "SECRET") {
			t.Errorf("the other server got %v with %v", r.URL, r.Header)
		}
		_, _ = w.Write(tiletest.Square{}.GLB())
	}))
	defer other.Close()
	files := tiletest.Quadtree(2, 16, "")
	home := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case r.URL.RawQuery != "key=SECRET" || r.Header.Get("X-Token") != "SECRET, too":
			w.WriteHeader(http.StatusUnauthorized)
		case r.URL.Path == "/1_0_0.glb":
			http.Redirect(w, r, other.URL, http.StatusFound)
		default:
			_, _ = w.Write(files[r.URL.Path[1:]])
		}
	}))
	defer home.Close()
	address := home.URL + "/tileset.json?key=SECRET"
	inFolderOf(t, map[string]string{"remote.yaml": fmt.Sprintf(squareScene, address)})

	callWithin(t, "inspect", "remote.yaml").mustFail(t, 1, "--allow-host "+home.Listener.Addr().String())
	callWithin(t, "inspect", address).mustFail(t, 1, "401", "--header")
	callWithin(t, "inspect", "remote.yaml", "--header", "X-Token: SECRET").mustFail(t, 2, "--header needs one server")
	callWithin(t, "inspect", "remote.yaml", "--header", home.URL+" X-Token: SECRET, too").mustSucceed(t)

	flags := []string{address, "--header", "X-Token: SECRET, too", "--size=64x36", "--max-error=0.1"}
	refused := callApart(t, append([]string{"shot", "--out=a.png"}, flags...)...)
	if refused.mustSucceed(t); reached.Load() != 0 || strings.Count(refused.log, "--allow-host") != 1 {
		t.Errorf("the other server got %d requests, and the viewer said %s", reached.Load(), refused.log)
	}
	allowed := callApart(t, append([]string{"compare", "--out=report", "--strategy=grid", "--flight=orbit", "--frames=2", "--allow-host", other.URL}, flags...)...)
	written := refused.log + allowed.log + allowed.mustSucceed(t)
	reports, _ := filepath.Glob("report/*")
	for _, name := range reports {
		text, _ := os.ReadFile(name)
		written += string(text)
	}
	if reached.Load() == 0 || len(reports) == 0 || strings.Contains(written, "SECRET") {
		t.Errorf("the other server got %d requests; %d reports; a secret was written: %v", reached.Load(), len(reports), strings.Contains(written, "SECRET"))
	}
}

func TestMemorySizes(t *testing.T) {
	for text, want := range map[string]memory{"512MB": 512e6, "1.5 gb": 15e8, "2GiB": 2 << 30, "64M": 64e6, "512": 0, "lots": 0, "1.2.3GB": 0} {
		var got memory
		if err := got.UnmarshalText([]byte(text)); got != want || (err == nil) != (want != 0) {
			t.Errorf("%s gave %d, %v; want %d", text, got, err, want)
		}
	}
}
