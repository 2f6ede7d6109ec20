package main

import (
	"fmt"
	"image"
	"image/color"
	"image/png"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"example.com/farplane/assets/fetch"
	"example.com/farplane/internal/earthtest"
	"example.com/farplane/internal/gltest"
	"example.com/farplane/internal/must"
	"example.com/farplane/internal/tiletest"
	"example.com/farplane/scene"
	"example.com/farplane/scene/earth"
	"example.com/farplane/scene/tiles"
)

// layerServer has a tileset at /t.json and a map at any other path. asked returns the ids in the queries since it was last called.
func layerServer(t *testing.T) (url string, asked func() string) {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	var mu sync.Mutex
	var ids []string
	picture := earthtest.PNG(t, 8, func(_, _ int) color.NRGBA { return color.NRGBA{200, 0, 0, 255} })
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		mu.Lock()
		defer mu.Unlock()
		switch ids = append(ids, r.URL.Query().Get("id")); {
		case !strings.HasPrefix(r.URL.Query().Get("key"), "SECRET"):
			w.WriteHeader(http.StatusForbidden)
		case r.URL.Path == "/t.json":
			_, _ = w.Write(tiletest.Tileset(tiletest.Box(0, 0, 1)))
		default:
			_, _ = w.Write(picture)
		}
	}))
	t.Cleanup(server.Close)
	return server.URL, func() string {
		mu.Lock()
		defer mu.Unlock()
		slices.Sort(ids)
		all := strings.Join(slices.Compact(ids), " ")
		ids = nil
		return all
	}
}

func TestURLsThatDifferInTheirQueryAreTwoLayers(t *testing.T) {
	server, asked := layerServer(t)
	client, err := fetch.NewClient(fetch.Options{Hosts: []string{server}})
	must.OK(t, err)
	defer client.Close()
	loader := scene.Loader{Formats: []scene.Format{earth.Format{Client: client}, tiles.Format{Client: client}}}
	for _, pattern := range []string{"/t.json?id=%s&key=%s", "/{z}/{x}/{y}?id=%s&key=%s#maxzoom=3", "/map?id=%s&key=%s&x={x}&y={y}&z={z}"} {
		url := func(id, key string) string { return server + fmt.Sprintf(pattern, id, key) }
		a, b := url("a", "SECRET"), url("b", "SECRET")
		inFolderOf(t, map[string]string{"typed.yaml": fmt.Sprintf("version: 1\nobjects:\n- model: %s\n- {model: %q}\n", a, b)})
		if out := callWithin(t, "inspect", a, b).mustSucceed(t); asked() != "a b" || strings.Contains(out, "SECRET") {
			t.Errorf("%s: not both were read, or a key was shown: %s", pattern, out)
		}
		for _, paths := range [][]string{{a, b}, {"typed.yaml"}} {
			var w *scene.World
			if len(paths) == 1 {
				w, err = loader.Load(t.Context(), paths[0])
			} else {
				w, err = loader.LoadLayers(t.Context(), paths...)
			}
			must.OK(t, err)
			text, err := w.LayersFile(".")
			must.OK(t, err, os.WriteFile("layers.yaml", text, 0o600), w.Save("a.save"), w.Close())
			if asked(); strings.Contains(string(text), "SECRET") {
				t.Errorf("the file of layers is %s", text)
			}
			for _, file := range []string{"layers.yaml", "a.save"} {
				callWithin(t, "inspect", file, "--allow-host", url("b", "SECRET2"), "--allow-host="+url("a", "SECRET2")).mustSucceed(t)
				if got := asked(); got != "a b" {
					t.Errorf("%s of %q, with a new key, read %q", file, paths, got)
				}
				callWithin(t, "inspect", file, "--allow-host", b).mustFail(t, 1, "give the whole URL again")
				asked()
			}
		}
	}
}

func TestAURLWithNoSchemeKeepsItsKey(t *testing.T) {
	inFolderOf(t, map[string]string{"a.yaml": postScene, "b.yaml": "version: 1\nobjects: [{model: 'maps.test/{z}/{x}/{y}.png?key=SECRET'}]"})
	for _, url := range []string{"maps.test/t.json?key=SECRET", "maps.test/{z}/{x}/{y}.png?key=SECRET", "me:SECRET@maps.test/t.json", "htps://maps.test/t?key=SECRET", "https:/maps.test/t?SECRET"} {
		for _, args := range [][]string{{url}, {"inspect", url}, {"inspect", "a.yaml", url}, {"inspect", "a.yaml", "--allow-host=" + url}, {"inspect", "a.yaml", "--site", url}, {"inspect", "b.yaml"}} {
			if got := callWithin(t, args...); got.code == 0 || strings.Contains(got.out+got.log, "SECRET") || !strings.Contains(got.log, "maps.test") {
				t.Errorf("viewer %q ended with %d, and said %s", args, got.code, got.log)
			}
		}
	}
}

func TestAShotShowsTheCreditOfAMap(t *testing.T) {
	server, _ := layerServer(t)
	inFolderOf(t, nil)
	shoot := func(settings string) image.Image {
		url := strings.Replace(server, ".1:", ".{s}:", 1) + "/{z}/{x}/{y}?key=SECRET#maxzoom=0,subdomain=1" + settings
		callApart(t, "shot", url, "--size=160x90", "--quality=low", "--max-error=200", "--out=a.png").mustSucceed(t)
		file, err := os.Open("a.png")
		must.OK(t, err)
		defer file.Close()
		picture, err := png.Decode(file)
		must.OK(t, err)
		return picture
	}
	if share := gltest.Differ(shoot(""), shoot(",credit=© The makers")); !(share > 0.03) {
		t.Errorf("the credit changes %.1f%% of the pixels", 100*share)
	}
}
