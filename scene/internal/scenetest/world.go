// Package scenetest holds what the tests of a world's features share. Each helper ends its test at any error.
package scenetest

import (
	"math"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/hp"
	"example.com/farplane/internal/must"
	"example.com/farplane/scene"
	"example.com/farplane/scene/internal/core"
)

// Up and Down are unit vectors.
var (
	Up   = mgl64.Vec3{0, 1, 0}
	Down = mgl64.Vec3{0, -1, 0}
)

// World is a world under test. It is closed when the test ends.
type World struct {
	*scene.World
	T testing.TB
}

func own(t testing.TB, w *scene.World, err error) World {
	t.Helper()
	must.OK(t, err)
	t.Cleanup(func() { must.OK(t, w.Close()) })
	return World{w, t}
}

// New returns an empty world.
func New(t testing.TB) World { return own(t, scene.New(), nil) }

// Parse reads the text of a scene file.
func Parse(t testing.TB, text string) *scene.World {
	t.Helper()
	w, err := scene.Parse("a.yaml", []byte(text), assets.ReadOptions{})
	return own(t, w, err).World
}

// Open loads a built-in scene, or the text of a scene file without its version.
func Open(t testing.TB, source string) World {
	t.Helper()
	if text, builtIn := assets.Scene(source); builtIn {
		return World{Parse(t, string(text)), t}
	}
	return World{Parse(t, "version: 1\n"+source), t}
}

// Core returns the state that a world shares with its built-in features.
func Core(w *scene.World) *core.World {
	field := reflect.ValueOf(w).Elem().FieldByName("core")
	return reflect.NewAt(field.Type(), field.Addr().UnsafePointer()).Interface().(*core.World)
}

// Core is the function of that name.
func (w World) Core() *core.World { return Core(w.World) }

// Wait steps the world 60 times a second.
func (w World) Wait(seconds float64) {
	w.T.Helper()
	for range int(math.Round(seconds * 60)) {
		must.OK(w.T, w.Step(1.0/60))
	}
}

// Node returns a named object.
func (w World) Node(name string) hp.Transform {
	w.T.Helper()
	return Find(w.T, w.World, name)
}

// CameraIn returns the camera in the space of a named object.
func (w World) CameraIn(name string) scene.Camera {
	w.T.Helper()
	c := w.Camera
	must.OK(w.T, c.Attach(w.Node(name)))
	return c
}

// Near is [WantNear], and lets the test go on.
func (w World) Near(what string, got, want mgl64.Vec3, within float64) {
	w.T.Helper()
	if !(got.Sub(want).Len() <= within) {
		w.T.Errorf("%s is %v, want %v within %g", what, got, want, within)
	}
}

// Reload saves the world and loads it again.
func (w World) Reload() World {
	w.T.Helper()
	path := filepath.Join(w.T.TempDir(), "a.save")
	must.OK(w.T, w.Save(path))
	loaded, err := scene.Load(path, assets.ReadOptions{})
	return own(w.T, loaded, err)
}

// Find returns a named object.
func Find(t testing.TB, w *scene.World, name string) hp.Transform {
	t.Helper()
	node, found := w.Find(name)
	if !found {
		t.Fatalf("no object is named %q", name)
	}
	return node
}

// Add adds an object.
func Add(t must.T, w *scene.World, o scene.Object) hp.Transform {
	t.Helper()
	node, err := w.Add(o)
	must.OK(t, err)
	return node
}

// WantNear ends the test unless two points are within some metres.
func WantNear(t testing.TB, what string, got, want mgl64.Vec3, metres float64) {
	t.Helper()
	if !(got.Sub(want).Len() <= metres) {
		t.Fatalf("%s is %v, want %v within %g", what, got, want, metres)
	}
}
