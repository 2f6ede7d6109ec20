package scenefile

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"example.com/farplane/assets/material"
	"example.com/farplane/hp"
	"example.com/farplane/scene/internal/core"
	"example.com/farplane/scene/internal/divide"
	"example.com/farplane/scene/internal/save"
	"example.com/farplane/scene/internal/strict"
)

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
		each(func(k *Keys) func() error { return k.AdjustCameras }), b.addInset,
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
	*w.Environment = spec.Surroundings()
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
