package models

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"example.com/farplane/assets"
	"example.com/farplane/hp"
	"example.com/farplane/scene/animation"
	"example.com/farplane/scene/internal/core"
	"example.com/farplane/scene/internal/scenefile"
	"example.com/farplane/scene/internal/strict"
)

// AnimationKeys is the value of the key animation.
type AnimationKeys struct {
	strict.Place
	Clip    clips              `key:"clip" doc:"An animation's name or index, or a list of them to play together; or all, or none. Default: the first."`
	Begin   scenefile.Seconds  `key:"start" min:"-1e15" max:"1e15" doc:"How far into the clip it is when the scene starts."`
	Speed   *float64           `key:"speed" min:"-1e6" max:"1e6" doc:"Below zero plays backward, and 0 holds it still. Default 1."`
	Loop    *bool              `key:"loop" doc:"If false, it plays once and holds its last pose. Default true."`
	Weights map[string]float64 `key:"weights" doc:"Morph targets by name or index, with weights that replace their defaults."`
}

// Shorthand implements strict.Shorthand.
func (AnimationKeys) Shorthand() string { return "clip" }

// clips is one name, or a list of them.
type clips []clipName

// Uniform implements strict.Uniform.
func (clips) Uniform() {}

// clipName is a name or an index.
type clipName string

// SetText implements strict.Scalar.
func (c *clipName) SetText(text string) error {
	*c = clipName(text)
	return nil
}

// Schema implements strict.Scalar.
func (*clipName) Schema() strict.Schema {
	return strict.Schema{Description: "An animation's name, or its index from 0.", AnyOf: []strict.Schema{{Type: "string"}, {Type: "integer"}}}
}

// maxAnimationCost limits what one step has to do for all the models of a file.
const maxAnimationCost = 2_000_000

// Start sets the model below an object going, and adds the work of each step to cost. With no key, the first animation plays.
func (spec *AnimationKeys) Start(w *core.World, object, holder hp.Transform, m *assets.Model, cost *int) error {
	p := Player(w, holder)
	if p != nil {
		core.Find[players](w).Set(object, p)
	}
	if spec == nil {
		return new(AnimationKeys).start(p, m, cost)
	}
	return spec.Wrap(spec.start(p, m, cost))
}

func (spec *AnimationKeys) start(p *animation.Player, m *assets.Model, cost *int) error {
	if p == nil {
		if len(spec.Weights) > 0 || len(spec.Clip) > 0 && !slices.Equal(spec.Clip, clips{"none"}) {
			return errors.New("the model has no animations or morph targets; leave out the key animation")
		}
		return nil
	}
	playback := animation.Playback{Clips: spec.clipNames(m), Start: float64(spec.Begin), Once: spec.Loop != nil && !*spec.Loop}
	if spec.Speed != nil {
		playback.Speed, playback.Paused = *spec.Speed, *spec.Speed == 0
	}
	if *cost += spec.cost(m, len(playback.Clips)); *cost > maxAnimationCost {
		return fmt.Errorf("the models have more than the limit of %d channels, joints and morph weights in all; use fewer", maxAnimationCost)
	}
	for _, target := range slices.Sorted(maps.Keys(spec.Weights)) {
		if err := p.SetWeight(hp.Transform{}, target, spec.Weights[target]); err != nil {
			return err
		}
	}
	return p.Play(playback)
}

func (spec *AnimationKeys) clipNames(m *assets.Model) (names []string) {
	count := len(m.Animations)
	switch {
	case len(spec.Clip) == 0:
		count = min(count, 1)
	case slices.Equal(spec.Clip, clips{"none"}):
		count = 0
	case !slices.Equal(spec.Clip, clips{"all"}):
		for _, name := range spec.Clip {
			names = append(names, string(name))
		}
		return names
	}
	for i := range count {
		names = append(names, strconv.Itoa(i))
	}
	return names
}

// cost counts each clip as the model's largest.
func (spec *AnimationKeys) cost(m *assets.Model, clips int) (total int) {
	for i := range m.Animations {
		total = max(total, clips*len(m.Animations[i].Channels))
	}
	for _, b := range m.Bindings {
		total += len(b.Meshes)*(len(b.Joints)+len(b.Weights)) + len(spec.Weights)
	}
	return total + len(m.Animations)
}
