package released

import (
	"image/color"
	"path/filepath"
	"slices"
	"testing"

	"example.com/farplane/assets"
	"example.com/farplane/hp"
	"example.com/farplane/internal/must"
	"example.com/farplane/origin"
	"example.com/farplane/scene"
	"example.com/farplane/scene/animation"
	"example.com/farplane/scene/physics"
)

// A program is a run in which a program adds one of everything to a world.
type program struct {
	name  string
	scene string // "" for scene.New
	// kept says whether the save holds what was added. The second release left it out of
	// a loaded world unless World.SaveAdded was set, as it was for "yard".
	kept bool
}

var programs = []program{{"new", "", true}, {"yard", "yard.yaml", true}, {"yard-plain", "yard.yaml", false}}

// builder adds to a world, and ends the test at an error.
type builder struct {
	*scene.World
	t *testing.T
}

func (b builder) add(o scene.Object) hp.Transform {
	b.t.Helper()
	object, err := b.Add(o)
	must.OK(b.t, err)
	return object
}

func (b builder) named(name string) hp.Transform {
	b.t.Helper()
	object, found := b.Find(name)
	if !found {
		b.t.Fatalf("there is no %s", name)
	}
	return object
}

func at(x, y, z float64) hp.Pose { return hp.Pose{Position: vec{x, y, z}} }

// record runs the program and saves it.
func (p program) record(t *testing.T, path string) {
	b := builder{scene.New(), t}
	if p.scene != "" {
		loaded, err := scene.Load(filepath.Join(filepath.Dir(path), p.scene), assets.ReadOptions{})
		must.OK(t, err)
		b.World = loaded
		b.changeLoaded()
	}
	b.Environment, b.Strategy, b.Notes = publicEnvironment, origin.Distance{Threshold: 77}, []byte{0, 255, 'n'}
	b.addOrnaments()
	b.addMovers()
	b.addScopes()
	b.addPhysics(p.kept)
	for _, speed := range []float64{2, 5} {
		_, err := b.AddSystem(scene.Simulated, &odometer{speed: speed})
		must.OK(t, err)
	}
	b.Sites = append(b.Sites,
		scene.Site{Name: "overview", Camera: scene.Camera{Position: vec{0, 6, 25}, FOV: 80, Near: 0.1, Far: 1e12, Focus: 20}},
		scene.Site{Name: "aboard", Camera: scene.Camera{Parent: b.named("ship"), Position: vec{0, 1, 9}}})
	if p.kept {
		b.Sites = append(b.Sites, scene.Site{Name: "vault", Camera: scene.Camera{Position: vec{0, 2, 9}, Scope: "vault"}})
	}
	b.Inset = &scene.Site{Name: "corner", Camera: scene.Camera{Position: vec{4, 3, 14}}}
	must.OK(t, b.MoveTo(vec{5e7, 1.7, -3e7}))

	var views []*scene.View
	for _, strategy := range []origin.Strategy{nil, origin.Timer{Period: 0.7}, origin.Eye{}} {
		view, err := scene.NewView(b.World, strategy)
		must.OK(t, err)
		views = append(views, view)
	}
	views[1].Camera, views[2].Camera = &b.Inset.Camera, new(b.Sites[len(b.Sites)-1].Camera)
	advance(t, b.World, views, 110)
	must.OK(t, b.named("spark").Remove()) // its smoke is still fading
	if player := b.Player(); player != nil {
		player.Look(0.2, -0.1)
		before := slices.Collect(b.Objects())
		must.OK(t, player.Throw())
		for object := range b.Objects() {
			if !slices.Contains(before, object) {
				must.OK(t, b.SetMaterial(object, assets.Material{})) // a crate's texture would be most of the save
			}
		}
	} else {
		must.OK(t, b.Camera.Attach(b.named("ship")))
	}
	advance(t, b.World, views, 10)
	must.OK(t, b.Save(path, views...), b.Close())
}

func (b builder) changeLoaded() {
	post, sign := b.named("post"), b.named("sign")
	must.OK(b.t,
		b.SetMesh(sign, riggedMesh()), b.SetMaterial(sign, ornaments()[0].Material), b.SetColor(post, color.NRGBA{9, 8, 7, 255}),
		b.SetLight(sign, lights["metal"]), b.SetGlobe(b.named("comet"), scene.Globe{Surface: scene.Banded, Radius: 3e6}),
		b.SetVisible(b.named("moss"), false), b.named("moss").SetParent(post, hp.KeepLocal), b.named("stump").Remove(),
		b.Animate(post, physics.Motion{Position: vec{3, 1, -2}, Velocity: vec{0.5, 0, 0}}),
		b.Animation(b.named("arm")).Play(animation.Playback{Clips: []string{"slide"}, Speed: 0.3}))
}

func (b builder) addOrnaments() {
	shelf := b.add(scene.Object{Name: "shelf", Pose: at(0, 0, -1)})
	for _, o := range ornaments() {
		if o.Parent = shelf; o.Name == "fence" {
			o.TextureSpace = shelf
		}
		must.OK(b.t, b.SetLight(b.add(o), lights[o.Name]))
	}
	must.OK(b.t, b.named("fence").SetParts(fenceParts), b.SetVisible(b.named("ghost"), false),
		b.SetGlobe(b.add(scene.Object{Name: "moon", Pose: at(5e7, 1e8, -4e8)}), scene.Globe{
			Surface: scene.Living, Radius: 2e7, Flattening: 0.1, Seed: 7, AirHeight: 9e4,
			Color: color.NRGBA{20, 200, 60, 255}, Accent: color.NRGBA{10, 30, 220, 255}, Air: color.NRGBA{200, 150, 255, 255},
		}))

	model, err := b.AddModel(puppet(), b.add(scene.Object{Name: "stand", Pose: at(4, 0, -3)}))
	must.OK(b.t, err)
	player := b.Animation(model)
	must.OK(b.t, player.SetWeight(hp.Transform{}, "smile", 0.5), player.Play(animation.Playback{Clips: []string{"kick"}}),
		player.Play(animation.Playback{Clips: []string{"kick", "swell"}, Start: 0.5, Speed: 0.8, Once: true, Fade: 4}))
}

func (b builder) addMovers() {
	ship := b.add(scene.Object{Name: "ship", Shape: assets.Cone})
	gull := b.add(scene.Object{Name: "gull", Shape: assets.Torus})
	twice := b.add(scene.Object{Name: "twice"})
	adopted := b.add(scene.Object{Name: "adopted"})
	spark := b.add(scene.Object{Name: "spark", Parent: ship, Pose: at(0, 1, 0)})
	must.OK(b.t,
		b.Animate(ship, physics.Motion{Position: vec{-2, 4, -4}, Velocity: vec{0.25, 0, -1}, Spin: vec{0, 0.1, 0}}),
		b.Animate(gull, physics.Motion{
			Position: vec{2, 5, -8}, Rotation: ornaments()[3].Pose.Rotation,
			Swing: physics.Swing{Offset: vec{0, 1, 0}, Angle: vec{0.3, 0, 0}, Period: 3, Phase: 0.25},
			Orbit: physics.Orbit{Center: vec{2, 0, 0}, Axis: vec{0, 1, 0.2}, Period: 7, Turn: true},
		}),
		b.Animate(twice, physics.Motion{Velocity: vec{1, 0, 0}}), b.Animate(twice, physics.Motion{Position: vec{0, 3, 0}, Velocity: vec{0, 0, 2}}),
		b.Animate(adopted, physics.Motion{Position: vec{1, 0, 0}, Velocity: vec{0, 0.5, 0}}), adopted.SetParent(ship, hp.KeepLocal),
		b.AddSmoke(gull, scene.Smoke{
			Space: ship, Rate: 5, Life: 1.5, Size: 0.2, Grow: 0.4, Velocity: vec{0, 1, 0}, Wind: vec{0.5, 0, 0}, Spread: 0.6,
			Color: color.NRGBA{250, 120, 20, 180}, Glow: true,
		}),
		b.AddSmoke(spark, scene.Smoke{Rate: 3, Life: 3, Spread: 1}),
		b.AddTrail(gull, scene.Trail{Space: b.named("shelf"), Life: 0.4, Width: 0.3, Color: color.NRGBA{20, 240, 220, 200}, Glow: true}),
		b.AddTrail(ship, scene.Trail{Life: 0.3}))
}

func (b builder) addScopes() {
	for _, s := range []scene.Scope{
		{Key: "vault", Position: vec{0, 0, -2}, Frame: scene.OwnFrame, Environment: vaultEnvironment},
		{Key: "closet", Position: vec{1, 0, -3}, Host: "vault"},
		{Key: "cellar", Position: vec{9e6, 0, 0}, Frame: scene.PinnedFrame},
	} {
		node, err := b.AddScope(s)
		must.OK(b.t, err)
		b.add(scene.Object{Name: s.Key + " chest", Parent: node, Pose: at(0, 1, -4), Shape: assets.Cube})
	}
	for _, d := range []scene.Doorway{
		{Back: "vault", Parent: b.named("shelf"), Pose: at(6, 1.5, 0), Width: 2, Height: 3},
		{Front: "vault", Back: "closet", Pose: hp.Pose{Position: vec{-1, 1, -2}, Rotation: ornaments()[2].Pose.Rotation}, Width: 1.5, Height: 2},
	} {
		_, err := b.AddDoorway(d)
		must.OK(b.t, err)
	}
}

// addPhysics leaves out what would have the second release refuse a save that does not keep it.
func (b builder) addPhysics(kept bool) {
	drop := func(name string, parent hp.Transform, pose hp.Pose, shape physics.Body, velocity vec) {
		body, err := b.AddBody(b.add(scene.Object{Name: name, Parent: parent, Pose: pose, Shape: assets.Sphere}), shape)
		must.OK(b.t, err)
		must.OK(b.t, body.Launch(velocity, vec{0, 1, 0}))
	}
	slab := func(name string, parent hp.Transform, position vec) hp.Transform {
		return b.add(scene.Object{Name: name, Parent: parent, Pose: hp.Pose{Position: position, Scale: vec{8, 1, 8}}, Shape: assets.Cube})
	}
	must.OK(b.t, b.SetGravity(vec{0, -4, 0}), b.AddSolid(slab("table", hp.Transform{}, vec{20, 3, 0})), b.AddMeshSolid(slab("bench", hp.Transform{}, vec{-20, 3, 0})))
	// These two land after the save.
	drop("ball", hp.Transform{}, at(20, 16, 0), physics.Body{Radius: 0.5, Mass: 3, Friction: 0.4, Rolling: 0.02, Bounce: 0.6}, vec{0.5, 0, 0})
	drop("crate", hp.Transform{}, at(-20, 16, 0), physics.Body{Radius: 0.4, Cube: true}, vec{})
	if !kept {
		return
	}
	ferry, drum := b.add(scene.Object{Name: "ferry"}), b.add(scene.Object{Name: "centrifuge"})
	must.OK(b.t,
		b.Animate(ferry, physics.Motion{Position: vec{0, 50, -60}, Velocity: vec{3, 0, 0}}),
		b.AddZone(ferry, scene.Zone{Center: vec{0, 4, 0}, Size: vec{20, 30, 20}, Gravity: vec{0, -2, 0}}), b.AddSolid(slab("deck", ferry, vec{0, -0.5, 0})),
		b.Animate(drum, physics.Motion{Position: vec{0, 90, -90}, Spin: vec{0, 0, 0.3}}), b.AddZone(drum, scene.Zone{Radius: 15, Centrifugal: true}))
	drop("passenger", ferry, at(1, 7, 0), physics.Body{Radius: 0.3, Height: 1.6, Step: 0.2}, vec{})
	drop("bolt", drum, at(3, 0, 0), physics.Body{Radius: 0.1}, vec{0, 0, 0.5})
	player, err := b.AddPlayer()
	must.OK(b.t, err)
	player.Move(0.1, 0, 0.5, false)
}
