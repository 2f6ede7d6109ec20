package tiles

import (
	"archive/zip"
	"bytes"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"example.com/farplane/assets/fetch"
	"example.com/farplane/internal/must"
	"example.com/farplane/internal/tiletest"
)

// everyKindOfFile is a tileset that draws "a", and needs each of its files for that or for its metadata.
func everyKindOfFile(t *testing.T) tiletest.Files {
	files := tiletest.Files{
		"tileset.json": tiletest.Tileset(tile("inner.json", 0, 10, 0, "")),
		"inner.json": bytes.Replace(tiletest.Tileset(tile("a.glb", 0, 10, 0,
			`,"implicitTiling":{"subdivisionScheme":"QUADTREE","subtreeLevels":1,"availableLevels":1,"subtrees":{"uri":"sub"}}`)),
			[]byte(`"root"`), []byte(`"schemaUri":"schema.json","root"`), 1),
		"schema.json": []byte(`{"classes":{}}`),
		"sub": []byte(`{"buffers":[{"uri":"bits","byteLength":64}],"bufferViews":[{"byteOffset":63,"byteLength":1}],
			"tileAvailability":{"constant":1},"contentAvailability":[{"bitstream":0}],"childSubtreeAvailability":{"constant":0}}`),
		"bits":      bytes.Repeat([]byte{1}, 64),
		"a.glb":     tiletest.Tile{Magic: "i3dm", Features: `{"INSTANCES_LENGTH":1,"POSITION":{"byteOffset":0}}`, FeatureBinary: make([]byte, 12), Body: []byte("model.glb")}.Bytes(),
		"model.glb": tiletest.Square{}.GLB(),
	}
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	for name, data := range files {
		entry, err := w.Create(name)
		must.OK(t, err)
		_, _ = entry.Write(data)
	}
	must.OK(t, w.Close())
	files["all.3tz"] = archive.Bytes()
	return files
}

func TestWhatCannotBeDecodedIsNotCached(t *testing.T) {
	files := everyKindOfFile(t)
	for bad, good := range files {
		for _, reply := range [][]byte{[]byte("<html>Back soon</html>"), good[:len(good)/2], []byte("\x1f\x8b\x08 and no more of it")} {
			var mended atomic.Bool
			s := serve(t, files, func(w http.ResponseWriter, _ *http.Request, name string) bool {
				if w.Header().Set("Cache-Control", "max-age=9999"); name != bad || mended.Load() {
					return false
				}
				_, _ = w.Write(reply)
				return true
			})
			client, err := fetch.NewClient(fetch.Options{Hosts: []string{s.url}, CacheDir: t.TempDir()})
			must.OK(t, err)
			url := s.url
			if bad == "all.3tz" {
				url = strings.Replace(url, "tileset.json", bad, 1)
			}
			if source, err := (Format{Client: client}).Open(t.Context(), url); err == nil {
				r := rigOf(t, source)
				if r.frame(above(0, 0, 50), true); len(r.warnings) == 0 {
					t.Errorf("%s as %.20q gave no warning", bad, reply)
				}
			}
			mended.Store(true)
			for range 2 {
				r := openRig(t, url, client)
				if r.expect(above(0, 0, 50), "a"); len(r.warnings) > 0 || s.count(bad) != 2 {
					t.Errorf("after %s came as %.20q, it was asked for %d times in all, with the warnings %q", bad, reply, s.count(bad), r.warnings)
				}
			}
			client.Close()
		}
	}
}

// A run may end between the arrival of a reply and its decoding.
func TestABadReplyInTheCacheIsFetchedAgainAtOnce(t *testing.T) {
	var mended atomic.Bool
	s := serve(t, tiletest.Quadtree(1, 10, ""), func(w http.ResponseWriter, _ *http.Request, _ string) bool {
		if w.Header().Set("Cache-Control", "max-age=9999"); !mended.Load() {
			_, _ = w.Write([]byte("<html>"))
		}
		return !mended.Load()
	})
	client, err := fetch.NewClient(fetch.Options{Hosts: []string{s.url}, CacheDir: t.TempDir()})
	must.OK(t, err)
	defer client.Close()
	for _, url := range []string{s.url, strings.Replace(s.url, "tileset.json", "0_0_0.glb", 1)} {
		file, _ := client.Locate(url)
		_, _, err := file.Read(t.Context())
		must.OK(t, err)
	}
	mended.Store(true)
	openRig(t, s.url, client).expect(above(0, 0, 50), "0_0_0")
}
