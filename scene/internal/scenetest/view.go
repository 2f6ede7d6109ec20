package scenetest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/internal/must"
	"example.com/farplane/origin"
	"example.com/farplane/scene"
	"example.com/farplane/scene/drawlist"
)

// View is a world under test, and a view of it.
type View struct {
	World
	*scene.View
}

// View returns a new view. A nil strategy means the world's own.
func (w World) View(s origin.Strategy) View {
	w.T.Helper()
	v, err := scene.NewView(w.World, s)
	must.OK(w.T, err)
	return View{w, v}
}

// ListFrom moves a root of [origin.Teleport] to a universe x, leaves the camera alone, and makes a list.
func (v View) ListFrom(x float64) *drawlist.List {
	v.T.Helper()
	camera := v.World.Camera
	v.Teleport(scene.Camera{Position: mgl64.Vec3{x, 0, 0}})
	must.OK(v.T, v.Skip(640, 360))
	v.World.Camera = camera
	list, err := v.Update(640, 360)
	must.OK(v.T, err)
	v.Near("the root", v.Frame().Root().Position, mgl64.Vec3{x, 0, 0}, 0)
	return list
}

// LoadFiles writes files into a new folder, loads the first, and makes a list of 1280x720.
func LoadFiles(t testing.TB, namesAndTexts ...string) View {
	t.Helper()
	folder := t.TempDir()
	for i := 0; i < len(namesAndTexts); i += 2 {
		must.OK(t, os.WriteFile(filepath.Join(folder, namesAndTexts[i]), []byte(namesAndTexts[i+1]), 0o600))
	}
	w, err := scene.Load(filepath.Join(folder, namesAndTexts[0]), assets.ReadOptions{})
	v := own(t, w, err).View(nil)
	_, err = v.Update(1280, 720)
	must.OK(t, err)
	return v
}

// OpenView opens a scene, given its text or a built-in name, in which some words are replaced.
func OpenView(t testing.TB, source string, s origin.Strategy, oldNew ...string) (*scene.World, *scene.View) {
	t.Helper()
	if text, builtIn := assets.Scene(source); builtIn {
		source = string(text)
	}
	w := Parse(t, strings.NewReplacer(oldNew...).Replace(source))
	return w, World{w, t}.View(s).View
}

// RunFrame steps a world by 1/60 s, and makes a list of 320x180.
func RunFrame(t testing.TB, w *scene.World, v *scene.View) *drawlist.List {
	t.Helper()
	must.OK(t, w.Step(1.0/60))
	list, err := v.Update(320, 180)
	must.OK(t, err)
	return list
}
