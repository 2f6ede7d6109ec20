package scenefile

import (
	"cmp"
	"context"
	"fmt"
	"reflect"
	"slices"

	"example.com/farplane/assets/material"
	"example.com/farplane/hp"
	"example.com/farplane/scene/internal/core"
	"example.com/farplane/scene/internal/divide"
	"example.com/farplane/scene/internal/save"
	"example.com/farplane/scene/internal/strict"
)

// Keys is one feature's part of reading one scene file. Any field may be nil. Its functions are called in
// the order of the fields, and each for every feature in turn.
type Keys struct {
	// Scene and Object are tagged structs, whose keys the file and each of its objects may have. [strict.Extra] finds them.
	// If a pointer to Object has a method Carries() bool, that says whether the object has axes of its own, for textures to follow.
	Scene, Object reflect.Type

	// Begin is called before any object is added. It may refuse the file, or bring an old one up to date.
	Begin func() error
	// Admit counts an object toward the feature's limits. A whole list is admitted before any of it is added, so
	// that a few lines of aliases cannot ask for minutes of work.
	Admit func(spec *Object) error
	// Prepare is given each list that has been admitted, with its children.
	Prepare func(specs []Object) error
	// Add is given each object once it is in the world, and before its children are.
	Add func(o *Placed) error
	// Populate adds what is not in the file's list of objects.
	Populate func() error
	// Frame may move the camera and the sites, which the file has placed by then.
	Frame func() error
	// Finish is called last.
	Finish func() error
}

// A Feature returns its Keys for a builder, which is empty until Begin is called.
type Feature func(b *Builder) Keys

// Builder turns a scene file into a world.
type Builder struct {
	Context context.Context
	World   *core.World
	Source  *Source
	File    Scene

	features []Keys
	textures map[string]*material.Texture
	shaders  shaders
	cutter   divide.Cutter
	warned   map[string]bool
	needed   map[string]bool
	copies   Limit
	placed   []placedObject
	field    save.Field
}

type placedObject struct {
	node hp.Transform
	at   strict.Place
}

// NewBuilder returns a builder for an empty world, and gives the world its Source.
func NewBuilder(ctx context.Context, w *core.World, source *Source, features []Feature) *Builder {
	w.Extend(core.Scripted, source)
	b := &Builder{
		Context: ctx, World: w, Source: source, textures: map[string]*material.Texture{}, warned: map[string]bool{}, needed: map[string]bool{},
		copies: Limit{Most: 10_000_000, What: "copies made by repeat", Remedy: "use smaller counts"},
	}
	for _, f := range features {
		b.features = append(b.features, f(b))
	}
	return b
}

func extrasOf(features []Feature) strict.Extras {
	extras := strict.Extras{}
	add := func(to, keys reflect.Type) {
		if keys != nil {
			extras[to] = append(extras[to], keys)
		}
	}
	for _, f := range features {
		keys := f(new(Builder))
		add(reflect.TypeFor[Scene](), keys.Scene)
		add(reflect.TypeFor[Object](), keys.Object)
	}
	return extras
}

// Schema describes the scene files that some features can read.
func Schema(features []Feature) strict.Schema {
	return strict.SchemaOf[Scene]("Farplane scene file, version "+Version, extrasOf(features))
}

// Decode reads the text of a scene file.
func Decode(text []byte, features []Feature, into *Scene) error {
	node, err := strict.Parse(text)
	if err != nil {
		return err
	}
	// A newer file may have keys that this release lacks, so its version is the fault to report.
	if version, at, found := strict.Lookup(node, "version"); found && version != Version && version != Version+".0" {
		return at.Errorf("the file has version %q, and this release reads version %s; update Farplane, or correct the number", version, Version)
	}
	return strict.Decode(node, into, extrasOf(features))
}

// Build fills the world from the File.
func (b *Builder) Build() error {
	w := b.World
	each := func(step func(*Keys) func() error) func() error {
		return func() (err error) {
			for i := 0; i < len(b.features) && err == nil; i++ {
				if run := step(&b.features[i]); run != nil {
					err = run()
				}
			}
			return err
		}
	}
	for _, step := range []func() error{
		b.setUp, each(func(k *Keys) func() error { return k.Begin }),
		func() error { return b.AddObjects(b.File.Objects, hp.Transform{}) },
		each(func(k *Keys) func() error { return k.Populate }), b.addField,
		func() error { return w.RunPhase(core.Scripted, 0) }, b.addCameras,
		each(func(k *Keys) func() error { return k.Frame }), b.addInset,
		each(func(k *Keys) func() error { return k.Finish }),
		func() error { return w.Step(0) },
	} {
		if err := step(); err != nil {
			return b.File.Wrap(err)
		}
	}
	b.noteFarCamera()
	b.End()
	return nil
}

func (b *Builder) setUp() (err error) {
	w, spec := b.World, &b.File
	*w.Environment = spec.Environment.Read()
	if spec.Origin != nil {
		if *w.Strategy, err = spec.Origin.Parse(); err != nil {
			return spec.Origin.Wrap(err)
		}
	}
	*w.Split, err = ParseSplit(spec.Split)
	return err
}

// End hands the world to the program: what is added or changed from now on goes into saves.
func (b *Builder) End() {
	slices.SortStableFunc(b.placed, func(a, b placedObject) int { return cmp.Or(a.at.Line-b.at.Line, a.at.Column-b.at.Column) })
	objects := make([]hp.Transform, len(b.placed))
	for i := range objects {
		objects[i] = b.placed[i].node
	}
	save.EndLoading(b.World, objects, b.field)
}

// OnEarth says that something is placed on the Earth. That becomes the ground, unless the file names another.
func (b *Builder) OnEarth() {
	if b.Source.Geographic = true; b.File.Ground == "" {
		b.World.Environment.Ground = core.Earth
	}
}

// Warn says a thing once.
func (b *Builder) Warn(text string) {
	if !b.warned[text] {
		b.warned[text] = true
		b.World.Warn(text)
	}
}

// WarnAt warns of something at a place in the scene file.
func (b *Builder) WarnAt(at strict.Place, text string) { b.Warn(b.nameOf(at) + ": " + text) }

func (b *Builder) nameOf(at strict.Place) string {
	if b.Source.Generated {
		return b.Source.Name
	}
	return fmt.Sprintf("%s:%d:%d", b.Source.Name, at.Line, at.Column)
}

// Limit counts what the objects of one file ask for.
type Limit struct {
	Most         float64
	What, Remedy string
	Count        float64
}

// Add counts some more for an object, and names that object if they pass the limit.
func (l *Limit) Add(spec *Object, count float64) error {
	if l.Count += count; l.Count > l.Most {
		return spec.Errorf("with this object the file has more than %.0f %s; %s", l.Most, l.What, l.Remedy)
	}
	return nil
}
