package savetest

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/assets/material"
	"example.com/farplane/hp"
	"example.com/farplane/internal/must"
	"example.com/farplane/origin"
	"example.com/farplane/scene"
	"example.com/farplane/scene/physics"
	"example.com/farplane/scene/stream"
)

func load(t *testing.T, path string) *scene.World {
	t.Helper()
	w, err := scene.Load(path, assets.ReadOptions{})
	must.OK(t, err)
	t.Cleanup(func() { must.OK(t, w.Close()) })
	return w
}

func find(t *testing.T, w *scene.World, name string) hp.Transform {
	t.Helper()
	object, found := w.Find(name)
	if !found {
		t.Fatalf("there is no %s", name)
	}
	return object
}

func TestASaveLoadsThoughPhysicsIsAnHourBehind(t *testing.T) {
	r, path := start(t, ""), filepath.Join(t.TempDir(), "a.save")
	defer func() { must.OK(t, r.close()) }()
	r.RealTime = true
	must.OK(t, second(r.AddBody(find(t, r.World, "post"), physics.Body{Radius: 0.5})), r.Step(3600), r.Save(path))
	w := load(t, path)
	if must.OK(t, w.Step(0.5)); w.Time() != 3600.5 || w.Body(find(t, w, "post")) == nil {
		t.Errorf("the clock is at %v, or the body is gone", w.Time())
	}
}

// oddities put a world in states that no scene file could. Any of them may be refused.
func oddities(t *testing.T) map[string]func(r *run) error {
	post := func(r *run) hp.Transform { return find(t, r.World, "post") }
	set := func(change func(r *run)) func(r *run) error { return func(r *run) error { change(r); return nil } }
	// afterAdding changes an object's data in place.
	afterAdding := func(change func(o *scene.Object)) func(r *run) error {
		return func(r *run) error {
			o := scene.Object{Mesh: assets.Cube.Mesh(0), Material: assets.Material{Shader: &material.Shader{
				Source:   "uniform float k; uniform sampler2D map; void surface(inout Surface s) {}",
				Textures: map[string]*material.Texture{"map": {Image: image.NewNRGBA(image.Rect(0, 0, 1, 1))}},
			}}}
			defer change(&o)
			return second(r.Add(o))
		}
	}
	removed := func(r *run) hp.Transform {
		object := post(r)
		must.OK(t, object.Remove())
		return object
	}
	foreign := func() hp.Transform {
		object, err := new(hp.Tree).Add(hp.Transform{}, hp.Pose{})
		must.OK(t, err)
		return object
	}
	all := map[string]func(r *run) error{
		"a ground of no kind":            set(func(r *run) { r.Environment.Ground = 99 }),
		"no strategy":                    set(func(r *run) { r.Strategy, r.Split = nil, []origin.Strategy{nil} }),
		"three strategies side by side":  set(func(r *run) { r.Split = []origin.Strategy{origin.Eye{}, origin.None{}, origin.Grid{}} }),
		"a strategy of the program's":    set(func(r *run) { r.Strategy, r.Split = own{}, []origin.Strategy{own{}} }),
		"a camera in no scope":           set(func(r *run) { r.Camera.Scope = "nowhere" }),
		"a camera on a removed object":   set(func(r *run) { r.Camera.Parent = removed(r) }),
		"a camera in another tree":       set(func(r *run) { r.Camera.Parent = foreign() }),
		"a site in another tree":         set(func(r *run) { r.Sites = []scene.Site{{Camera: scene.Camera{Parent: foreign()}}} }),
		"a site on a removed object":     set(func(r *run) { r.Sites = []scene.Site{{Camera: scene.Camera{Parent: removed(r)}}} }),
		"labels with no object":          set(func(r *run) { r.Labels = []scene.Label{{Text: "a"}, {Object: removed(r)}, {Object: foreign()}} }),
		"text that is not UTF-8":         func(r *run) error { return second(r.Add(scene.Object{Name: "\xff\x00"})) },
		"a negative memory":              set(func(r *run) { r.Streaming.Memory = -1 }),
		"an index past the end":          afterAdding(func(o *scene.Object) { o.Mesh.Indices[0] = 1e6 }),
		"an emptied mesh":                afterAdding(func(o *scene.Object) { *o.Mesh = assets.Mesh{} }),
		"an emptied shader":              afterAdding(func(o *scene.Object) { o.Material.Shader.Source = "" }),
		"a shader with a nil texture":    afterAdding(func(o *scene.Object) { o.Material.Shader.Textures = map[string]*material.Texture{"map": nil} }),
		"a shader with an empty texture": afterAdding(func(o *scene.Object) { o.Material.Shader.Textures = map[string]*material.Texture{"map": {}} }),
		"a removed inset that is viewed": set(func(r *run) {
			r.Inset = &scene.Site{Camera: scene.Camera{Parent: removed(r)}}
			r.views[1].Camera = &r.Inset.Camera
		}),
		"a scope with a parent": func(r *run) error {
			node, err := r.AddScope(scene.Scope{Key: "vault"})
			return errors.Join(err, node.SetParent(post(r), hp.KeepLocal))
		},
		"a scope whose host is gone": func(r *run) error {
			host, err := r.AddScope(scene.Scope{Key: "vault", Frame: scene.OwnFrame})
			return errors.Join(err, second(r.AddScope(scene.Scope{Key: "closet", Host: "vault"})), host.Remove())
		},
		"a zone that is then scaled": func(r *run) error {
			return errors.Join(r.AddZone(post(r), scene.Zone{Radius: 3}), post(r).SetScale(vec{2, 2, 2}))
		},
		"a tour whose sites are gone": func(r *run) error {
			r.Sites = []scene.Site{{Name: "gate"}}
			defer func() { r.Sites = nil }()
			return r.Fly("tour")
		},
		"thousands of moves": func(r *run) (err error) {
			for i := range 5000 {
				err = errors.Join(err, r.MoveTo(vec{float64(i), 2, 0}))
			}
			return err
		},
	}
	for _, x := range []float64{math.NaN(), math.Inf(1), -1, 1e-300, 1e16, 1e31, 1e300} {
		v := vec{x, x, x}
		for name, change := range map[string]func(r *run) error{
			"the clock":             func(r *run) error { return errors.Join(r.Step(x), r.Step(x)) },
			"the clock of a flight": func(r *run) error { return errors.Join(r.Step(x), r.Fly("orbit"), r.Step(x)) },
			"a flight's speed":      func(r *run) error { return errors.Join(r.FlyAt("walk", x), r.Step(1)) },
			"the camera's position": set(func(r *run) { r.Camera.Position = v }),
			"the camera's rotation": set(func(r *run) { r.Camera.Rotation = mgl64.Quat{W: x, V: v} }),
			"the camera's lens":     set(func(r *run) { r.Camera.FOV, r.Camera.Near = x, x }),
			"the camera's focus":    set(func(r *run) { r.Camera.Focus = x }),
			"a site":                set(func(r *run) { r.Sites = []scene.Site{{Camera: scene.Camera{Position: v, Far: x}}} }),
			"the environment":       set(func(r *run) { r.Environment = scene.Environment{Sun: v, Ambient: x, Visibility: x, ShadowRange: x} }),
			"a scope's environment": func(r *run) error {
				return second(r.AddScope(scene.Scope{Key: "vault", Environment: scene.Environment{Ambient: x}}))
			},
			"a strategy": set(func(r *run) {
				r.Strategy, r.Split = origin.Grid{Cell: x}, []origin.Strategy{origin.Distance{Threshold: x}}
			}),
			"streaming": set(func(r *run) { r.Streaming = stream.Options{MaxError: x} }),
			"the datum": func(r *run) error { return errors.Join(r.MoveTo(v), r.MoveTo(v.Mul(-1))) },
			"a pose":    func(r *run) error { return post(r).SetLocal(hp.Pose{Position: v, Scale: v}) },
			"a part":    func(r *run) error { return post(r).SetParts([]mgl32.Mat4{mgl32.Translate3D(float32(x), 0, 0)}) },
			"a motion":  func(r *run) error { return errors.Join(r.Animate(post(r), physics.Motion{Velocity: v}), r.Step(1e15)) },
			"gravity":   func(r *run) error { return r.SetGravity(v) },
			"a body's speed": func(r *run) error {
				body, err := r.AddBody(post(r), physics.Body{Radius: 0.5})
				must.OK(t, err)
				return errors.Join(body.Launch(v, v), r.Step(0.05))
			},
			"the player's head": func(r *run) error {
				p, err := r.AddPlayer()
				must.OK(t, err)
				p.Yaw, p.Pitch = x, x
				return nil
			},
			"a shader's parameter": afterAdding(func(o *scene.Object) { o.Material.Shader.Params = map[string][]float32{"k": {float32(x)}} }),
			"a vertex":             afterAdding(func(o *scene.Object) { o.Mesh.Positions[0][0] = float32(x) }),
		} {
			all[fmt.Sprint(name, " at ", x)] = change
		}
	}
	return all
}

// own is a strategy that is not built in.
type own struct{ origin.Strategy }

func TestWhateverIsWrittenLoads(t *testing.T) {
	for name, change := range oddities(t) {
		t.Run(name, func(t *testing.T) {
			r, path := start(t, ""), filepath.Join(t.TempDir(), "a.save")
			defer func() { must.OK(t, r.close()) }()
			must.OK(t, r.step(0), r.Save(path, r.views...))
			good, err := os.ReadFile(path)
			must.OK(t, err)

			_ = change(r) // what is refused may still have done a part
			if refusal := r.Save(path, r.views...); refusal == nil {
				must.OK(t, r.resume(path))
			} else if now, err := os.ReadFile(path); err != nil || !bytes.Equal(now, good) {
				t.Errorf("the earlier save is not as it was, after %v", refusal)
			}
		})
	}
}

func TestALoadedWorldKeepsWhatTheProgramDid(t *testing.T) {
	w, path := load(t, "testdata/yard.yaml"), filepath.Join(t.TempDir(), "a.save")
	light, streaming := material.Light{Intensity: 12}, stream.Options{MaxError: 3, Memory: 1 << 27, ColorByLevel: true}
	stone, err := w.Add(scene.Object{Name: "stone", Shape: assets.Sphere, Pose: hp.Pose{Position: vec{0, 500, 0}}})
	must.OK(t, err, w.SetLight(find(t, w, "pond"), light), w.Animate(find(t, w, "fence"), physics.Motion{Velocity: vec{2, 0, 0}}), w.SetGravity(vec{0, 0, 4}))
	w.Labels, w.Streaming = []scene.Label{{Text: "a stone", Object: stone}}, streaming
	must.OK(t, w.Save(path))

	w = load(t, path)
	stone = find(t, w, "stone")
	body, err := w.AddBody(stone, physics.Body{Radius: 0.5})
	must.OK(t, err, w.Step(1))
	if velocity, _ := body.Velocity(); !(velocity.Sub(vec{0, 0, 4}).Len() < 0.1) {
		t.Errorf("the stone falls at %v", velocity)
	}
	mustBeAt(t, find(t, w, "fence"), vec{-3, 1, -4})
	if got := w.Light(find(t, w, "pond")); got != light {
		t.Errorf("the light is %+v", got)
	}
	if len(w.Labels) != 1 || w.Labels[0] != (scene.Label{Text: "a stone", Object: stone}) {
		t.Errorf("the labels are %v", w.Labels)
	}
	if s := w.Streaming; s.MaxError != streaming.MaxError || s.Memory != streaming.Memory || !s.ColorByLevel {
		t.Errorf("streaming is %+v", s)
	}
}
