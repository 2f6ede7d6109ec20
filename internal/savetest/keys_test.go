package savetest

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"image/color"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"
	"unicode/utf16"

	"example.com/farplane/assets/fetch"
	"example.com/farplane/internal/must"
	"example.com/farplane/internal/tiletest"
	"example.com/farplane/scene"
	"example.com/farplane/scene/tiles"
)

const (
	key      = "OPENSESAME"
	user     = "ALIBABA"
	password = "FORTYTHIEVES"
)

var base64Run = regexp.MustCompile(`[A-Za-z0-9+/]{12,}`)

// secretIn looks in text, in UTF-16 and in base64, however deeply they are nested.
func secretIn(data []byte) string {
	data = bytes.ReplaceAll(data, []byte{0}, nil)
	for _, secret := range []string{key, user, password} {
		if bytes.Contains(data, []byte(secret)) {
			return secret
		}
	}
	for _, run := range base64Run.FindAll(data, -1) {
		decoded, _ := base64.RawStdEncoding.AppendDecode(nil, run) // as far as it goes
		if secret := secretIn(decoded); secret != "" {
			return secret
		}
	}
	return ""
}

func inUTF16(order binary.AppendByteOrder, text string) string {
	var data []byte
	for _, unit := range utf16.Encode([]rune("\ufeff" + text)) {
		data = order.AppendUint16(data, unit)
	}
	return string(data)
}

func TestSecretsAreFoundInAnyEncoding(t *testing.T) {
	hidden := base64.StdEncoding.EncodeToString([]byte(inUTF16(binary.BigEndian, "a?key="+key)))
	if secretIn([]byte(`{"text":"`+hidden+`"}`)) != key {
		t.Error("the key was not found")
	}
}

// sceneTexts returns the ways in which a scene file can hold a URL.
func sceneTexts(url string) map[string]string {
	plain := fmt.Sprintf("version: 1\nobjects:\n  - model: %s\n", url)
	before, after, _ := strings.Cut(url, "?")
	return map[string]string{
		"plain":                 plain,
		"UTF-16":                inUTF16(binary.LittleEndian, plain),
		"UTF-16, big-endian":    inUTF16(binary.BigEndian, plain),
		"a folded scalar":       strings.Replace(plain, "model: ", "model: >-\n      ", 1),
		"a literal scalar":      strings.Replace(plain, "model: ", "model: |-\n      ", 1),
		"a tag":                 strings.Replace(plain, "model: ", "model: !!str ", 1),
		"a broken line":         fmt.Sprintf("version: 1\nobjects:\n  - model: \"%s\\\n      ?%s\"\n", before, after),
		"an anchor":             strings.Replace(plain, "model: ", "model: &city ", 1),
		"an alias of a name":    fmt.Sprintf("version: 1\ntemplates: [{name: &city '%s'}]\nobjects: [{model: *city}]\n", url),
		"a merged template":     fmt.Sprintf("version: 1\ntemplates: [&city {model: '%s'}]\nobjects: [{<<: *city}]\n", url),
		"an unused template":    fmt.Sprintf("%stemplates: [{model: '%s&old=1'}]\n", plain, url),
		"an overridden key":     fmt.Sprintf("version: 1\nobjects: [{<<: {model: '%s&old=1'}, model: '%[1]s'}]\n", url),
		"a comment":             fmt.Sprintf("%s# it was %s\n", plain, url),
		"a scope":               fmt.Sprintf("version: 1\nscopes: [{key: town, objects: [{children: [{model: '%s'}]}]}]\ncamera: {scope: town, position: [0, 500, 900], look_at: [0, 0, 0]}\n", url),
		"the schema's URL":      fmt.Sprintf("%s$schema: %s\n", plain, url),
		"a warning":             plain + "    up: z\n",
		"JSON":                  fmt.Sprintf(`{"version": 1, "objects": [{"model": "%s"}]}`, url),
		"JSON with \\/":         fmt.Sprintf(`{"version": 1, "objects": [{"model": "%s"}]}`, strings.ReplaceAll(url, "/", `\/`)),
		"JSON with \\u escapes": fmt.Sprintf(`{"version": 1, "objects": [{"m\u006fdel": "%s"}]}`, strings.NewReplacer(":", `\u003a`, "?", `\u003f`).Replace(url)),
	}
}

func TestASaveHoldsNoKeyAndItsSuccessorReachesTheServer(t *testing.T) {
	files := tiletest.Quadtree(1, 100, "")
	var served atomic.Int64
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if u, p, _ := r.BasicAuth(); r.URL.Query().Get("key") != key || u != user || p != password {
			w.WriteHeader(http.StatusForbidden)
			return
		}
		served.Add(1)
		_, _ = w.Write(files[r.URL.Path[1:]])
	}))
	defer server.Close()
	client, err := fetch.NewClient(fetch.Options{Hosts: []string{server.URL}})
	must.OK(t, err)
	defer client.Close()
	loader := scene.Loader{Formats: []scene.Format{tiles.Format{Client: client}}}
	url := strings.Replace(server.URL, "//", "//"+user+":"+password+"@", 1) + "/tileset.json?key=" + key

	ways := map[string]func(t *testing.T) (*scene.World, error){
		"alone": func(t *testing.T) (*scene.World, error) { return loader.Load(t.Context(), url) },
		"as layers": func(t *testing.T) (*scene.World, error) {
			return loader.LoadLayers(t.Context(), url, "testdata/arm.gltf")
		},
		"added to a scene": func(t *testing.T) (*scene.World, error) {
			return loader.LoadLayers(t.Context(), "testdata/ferry.yaml", url)
		},
	}
	for name, text := range sceneTexts(url) {
		ways[name] = func(t *testing.T) (*scene.World, error) {
			path := filepath.Join(t.TempDir(), "city.yaml")
			must.OK(t, os.WriteFile(path, []byte(text), 0o600))
			return loader.Load(t.Context(), path)
		}
	}
	for name, open := range ways {
		t.Run(name, func(t *testing.T) {
			path := filepath.Join(t.TempDir(), "a.save")
			w, err := open(t)
			must.OK(t, err)
			for range 2 { // a resumed world passes its keys on too
				layer := w.Layers()[0].Node
				must.OK(t, layer.SetPosition(vec{0, -1, 0}), w.SetColor(layer, color.NRGBA{1, 2, 3, 255}), w.Save(path))
				data, err := os.ReadFile(path)
				if must.OK(t, err); secretIn(data) != "" {
					t.Errorf("the save holds %s", secretIn(data))
				}
				served.Store(0)
				next, err := loader.Following(w).Load(t.Context(), path)
				if must.OK(t, w.Close(), err); served.Load() == 0 {
					t.Error("the server was not asked")
				}
				w = next
			}
			must.OK(t, w.Close())
		})
	}
}
