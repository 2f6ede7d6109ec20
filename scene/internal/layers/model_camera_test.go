package layers_test

import (
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/assets/material"
	"example.com/farplane/hp"
	"example.com/farplane/internal/must"
	"example.com/farplane/scene"
)

// litGLTF is a triangle 1 km long, with a lamp, and a camera in a scaled node that looks along -X.
const litGLTF = `{"asset":{"version":"2.0"},
"buffers":[{"byteLength":36,"uri":"data:;base64,AAAAAAAAAAAAAAAAAAB6RAAAAAAAAAAAAAAAAAAAgD8AAAAA"}],"bufferViews":[{"buffer":0,"byteLength":36}],
"accessors":[{"bufferView":0,"componentType":5126,"type":"VEC3","count":3}],"meshes":[{"primitives":[{"attributes":{"POSITION":0}}]}],
"cameras":[{"perspective":{"yfov":0.5,"znear":0.25}}],"extensions":{"KHR_lights_punctual":{"lights":[{"type":"point","intensity":70}]}},
"nodes":[{"mesh":0},{"scale":[2,2,2],"children":[2,3]},{"name":"lamp","extensions":{"KHR_lights_punctual":{"light":0}}},
{"name":"cockpit","camera":0,"translation":[1,2,3],"rotation":[0,1,0,1]}]}`

func loadBesideModel(t *testing.T, name, text string) *scene.World {
	t.Helper()
	folder := t.TempDir()
	must.OK(t, os.WriteFile(filepath.Join(folder, "m.gltf"), []byte(litGLTF), 0o600), os.WriteFile(filepath.Join(folder, "s.yaml"), []byte(text), 0o600))
	w, err := scene.Load(filepath.Join(folder, name), assets.ReadOptions{})
	must.OK(t, err)
	return w
}

func TestAModelsCamerasBecomeSites(t *testing.T) {
	wantSite := func(w *scene.World, index int, name string, at mgl64.Vec3) {
		t.Helper()
		site := w.Sites[index]
		viewFromUniverse, err := site.Camera.Root().From(hp.Transform{})
		ahead := viewFromUniverse.Point(at.Add(mgl64.Vec3{-5, 1, 0}))
		if must.OK(t, err); site.Name != name || !(ahead.Sub(mgl64.Vec3{0, 1, -5}).Len() < 1e-6) || !(math.Abs(site.Camera.FOV-28.648) < 1e-3) {
			t.Errorf("site %d is %+v, and sees the point ahead at %v", index, site, ahead)
		}
	}
	lone := loadBesideModel(t, "m.gltf", "")
	if wantSite(lone, 1, "cockpit", mgl64.Vec3{2, 4, 6}); lone.Sites[0] != (scene.Site{Name: "overview", Camera: lone.Camera}) {
		t.Errorf("the first site is %+v", lone.Sites[0])
	}
	twice := loadBesideModel(t, "s.yaml", `{version: 1, sites: [{name: home}], tour: [{site: cockpit-2, seconds: 1}],
objects: [{model: m.gltf}, {model: m.gltf, position: [5e7, 0, 0]}]}`)
	wantSite(twice, 2, "cockpit-2", mgl64.Vec3{5e7 + 2, 4, 6})
}

func TestHazeHidesLittleOfALoneModel(t *testing.T) {
	w := loadBesideModel(t, "m.gltf", "")
	if distance := w.Camera.Position.Len(); distance/w.Environment.Visibility > 0.02 {
		t.Errorf("it is %.0f m away, and the visibility is %.0f m", distance, w.Environment.Visibility)
	}
}

func TestLightsAreSaved(t *testing.T) {
	w := loadBesideModel(t, "m.gltf", "")
	lamp, _ := w.Find("lamp")
	torch, err := w.Add(scene.Object{Name: "torch"})
	if w.Light(lamp).Intensity != 70 || w.SetLight(torch, material.Light{Intensity: math.NaN()}) == nil {
		t.Errorf("the model's light is %+v, or NaN was accepted", w.Light(lamp))
	}
	spot := material.Light{Kind: material.SpotLight, Intensity: 9, OuterAngle: 20}
	path := filepath.Join(filepath.Dir(w.Files()[0]), "w.save")
	must.OK(t, err, w.SetLight(torch, spot), w.SetLight(lamp, material.Light{}), w.Save(path))
	w, err = scene.Load(path, assets.ReadOptions{})
	must.OK(t, err)
	lamp, _ = w.Find("lamp")
	if torch, _ = w.Find("torch"); w.Light(torch) != spot || w.Light(lamp) != (material.Light{}) {
		t.Errorf("the lights are %+v and %+v", w.Light(torch), w.Light(lamp))
	}
}
