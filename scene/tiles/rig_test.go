package tiles

import (
	"math"
	"net/http"
	"net/http/httptest"
	"path"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets/fetch"
	"example.com/farplane/hp"
	"example.com/farplane/internal/tiletest"
	"example.com/farplane/scene/stream"
)

// focal makes a tile of a tiletest.Quadtree refine when the eye is within two of its widths.
const focal = 256

// rig runs a source without a world, for a camera that looks straight down with a field of 90 degrees.
type rig struct {
	*testing.T
	source    *Source
	loader    stream.Loader
	selection stream.Selection
	warnings  []string
}

func openRig(t *testing.T, name string, client *fetch.Client) *rig {
	t.Helper()
	source, err := Format{Client: client}.Open(t.Context(), name)
	if err != nil {
		t.Fatal(err)
	}
	return rigOf(t, source)
}

func rigOf(t *testing.T, source *Source) *rig {
	r := &rig{T: t, source: source}
	r.loader.Warn = func(text string) { r.warnings = append(r.warnings, text) }
	t.Cleanup(func() {
		r.loader.Release(&r.selection)
		r.loader.Close()
		if err := source.Close(); err != nil {
			t.Error(err)
		}
	})
	return r
}

func above(east, north, height float64) stream.View {
	return stream.View{
		ViewFromSource: hp.Affine{Linear: mgl64.Mat3{1, 0, 0, 0, 0, 1, 0, -1, 0}, Pivot: mgl64.Vec3{east, height, -north}},
		Tan:            mgl64.Vec2{1, 1}, Focal: focal, Near: 0.1,
	}
}

// frame makes one selection, and returns the sorted names of the tiles that it drew.
func (r *rig) frame(view stream.View, wait bool) (names []string) {
	r.Helper()
	drawn, err := r.loader.Select(&r.selection, view, r.source.Select, wait)
	if err != nil {
		r.Fatal(err)
	}
	for _, d := range drawn {
		properties := d.Tile.Content().Properties(0, 0, 0)
		name := strings.ReplaceAll(properties[len(properties)-2].Value, `\`, "/")
		names = append(names, strings.TrimSuffix(path.Base(name), ".glb"))
	}
	slices.Sort(names)
	return names
}

func (r *rig) expect(view stream.View, want string) {
	r.Helper()
	if got := strings.Join(r.frame(view, true), " "); got != want {
		r.Errorf("drew %q, want %q", got, want)
	}
}

// until makes frames in real time until a condition holds.
func (r *rig) until(view stream.View, done func(drawn []string) bool) {
	r.Helper()
	for deadline := time.Now().Add(time.Minute); !done(r.frame(view, false)); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			r.Fatal("the condition never held")
		}
	}
}

// covered returns the share of a Quadtree that some of its tiles add up to.
func covered(names []string) (share float64) {
	for _, name := range names {
		share += math.Pow(4, -float64(name[0]-'0'))
	}
	return share
}

// server serves files on loopback, and counts the requests for each.
type server struct {
	url    string // of tileset.json, with a key that every request needs
	client *fetch.Client

	mu       sync.Mutex
	requests map[string]int
}

// serve calls fault, if that is not nil, with each request. If it returns true, it has answered.
func serve(t *testing.T, files tiletest.Files, fault func(w http.ResponseWriter, r *http.Request, name string) bool) *server {
	s := &server{requests: map[string]int{}}
	listener := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		name := r.URL.Path[1:]
		s.mu.Lock()
		s.requests[name]++
		s.mu.Unlock()
		switch {
		case r.URL.RawQuery != "key=SECRET":
			w.WriteHeader(http.StatusForbidden)
		case fault != nil && fault(w, r, name):
		case files[name] == nil:
			http.NotFound(w, r)
		default:
			_, _ = w.Write(files[name])
		}
	}))
	t.Cleanup(listener.Close)
	var err error
	s.url = listener.URL + "/tileset.json?key=SECRET"
	if s.client, err = fetch.NewClient(fetch.Options{Origins: []fetch.Origin{{URL: s.url}}, Attempts: 2, Backoff: time.Millisecond}); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.client.Close)
	return s
}

func (s *server) count(name string) int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.requests[name]
}
