package scene

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"example.com/farplane/assets/material"
	"example.com/farplane/hp"
	"example.com/farplane/origin"
	"example.com/farplane/scene/internal/globes"
	"example.com/farplane/scene/internal/lights"
	"example.com/farplane/scene/internal/savefile"
	"example.com/farplane/scene/physics"
)

// This file saves what the program added to a world, if [World.SaveAdded] is set.

// A recipe is the call by which the program added a built-in system, so that resuming can make it again.
type recipe struct {
	kind          string // a key of rebuilders; a released format
	object, space hp.Transform
	args          any // of a type that package json can write, or whose method saved returns one
}

// addBuiltIn is AddSystem for a system that has a recipe.
func (w *World) addBuiltIn(phase Phase, s System, r recipe) error {
	if err := w.usable(); err != nil {
		return err
	}
	if e := w.extend(s, phase, hp.Transform{}); !e.loaded {
		e.recipe = &r
		w.extensions.recipes = append(w.extensions.recipes, e)
	}
	return nil
}

// The records for what was added. Their keys are a released format.
type (
	savedAdded struct {
		Environment Environment    `json:"environment"`
		Strategy    string         `json:"strategy,omitempty"`
		Named       map[string]int `json:"named,omitempty"` // how many savers of each name there have been
	}
	// savedMaker stands for each added node in turn. Node records then say where it is and how it looks.
	savedMaker struct {
		Objects int      `json:"objects,omitempty"` // a run of plain objects, or else one of these:
		Scope   *Scope   `json:"scope,omitempty"`
		Doorway *Doorway `json:"doorway,omitempty"`
	}
	savedRecipe struct {
		Kind   string          `json:"kind"`
		Object nodeKey         `json:"object,omitzero"`
		Gone   bool            `json:"gone,omitempty"` // the object was removed, and its effect is still fading
		Space  nodeKey         `json:"space,omitzero"`
		Args   json.RawMessage `json:"args,omitempty"`
		State  json.RawMessage `json:"state,omitempty"`
	}
	savedGlobe struct {
		Object nodeKey `json:"object"`
		Globe  Globe   `json:"globe"`
	}
	savedLight struct {
		Object nodeKey        `json:"object"`
		Light  material.Light `json:"light"`
	}
	// savedState is that of a Saver of the program's own, which waits until the program adds it again.
	savedState struct {
		Name  string          `json:"name"`
		State json.RawMessage `json:"state"`
	}
)

// putMakers lists the nodes that the program added.
func (s *saver) putMakers() {
	w := s.world
	for _, scope := range w.scopes {
		if scope.node.Alive() && !w.store.Marked(scope.node) {
			s.keys.add(scope.node)
			s.Put("make", savedMaker{Scope: &scope.Scope})
		}
	}
	if ds := find[doorways](w); ds != nil {
		for _, d := range ds.all {
			if d.node.Alive() && !w.store.Marked(d.node) {
				s.keys.add(d.node)
				s.Put("make", savedMaker{Doorway: &d.Doorway})
			}
		}
	}
	before := len(s.keys.added)
	for object := range w.Objects() {
		if !w.store.Marked(object) {
			s.keys.add(object)
		}
	}
	s.Put("make", savedMaker{Objects: len(s.keys.added) - before})
}

func (r *resumer) makeNodes() error {
	w := r.world
	const shortestRecord = 50 // bytes; each node has one
	return savefile.Each(r.Records, "make", func(saved *savedMaker) (err error) {
		var node hp.Transform
		switch {
		case saved.Scope != nil:
			node, err = w.AddScope(*saved.Scope)
			r.keys.add(node)
		case saved.Doorway != nil:
			node, err = w.AddDoorway(*saved.Doorway)
			r.keys.add(node)
		case saved.Objects > len(r.Text)/shortestRecord-len(r.keys.added):
			return errors.New("it has more objects than records for them")
		}
		for i := 0; i < saved.Objects && err == nil; i++ {
			node, err = w.Add(Object{})
			r.keys.add(node)
		}
		return err
	})
}

// putAdded saves the surroundings, and the systems that the program added.
func (s *saver) putAdded() {
	w := s.world
	saved := savedAdded{Environment: w.Environment, Named: w.extensions.named}
	if named, ok := w.Strategy.(fmt.Stringer); ok {
		saved.Strategy = named.String()
	}
	s.Put("added", saved)
	for object, g := range shared[globes.System](w).All {
		if key, listed := s.keys.key(object); listed {
			s.Put("globe", savedGlobe{key, Globe(g)})
		}
	}
	for object, l := range cmp.Or(find[lights.System](w), new(lights.System)).All {
		if key, listed := s.keys.key(object); listed {
			s.Put("light", savedLight{key, l})
		}
	}
	for _, e := range w.extensions.recipes {
		if !e.removed && !e.recipe.space.Stale() {
			s.putRecipe(e)
		}
	}
	for _, entry := range w.extensions.savers {
		if !entry.loaded && !entry.gone() && entry.recipe == nil {
			s.Put("state", savedState{entry.key.name, s.stateOf(entry.does)})
		}
	}
	for _, waiting := range w.extensions.waiting {
		s.Put("state", waiting)
	}
}

func (s *saver) putRecipe(e *extension) {
	value := e.recipe.args
	if refers, ok := value.(interface{ saved(s *saver) any }); ok {
		value = refers.saved(s)
	}
	args, err := json.Marshal(value)
	s.Note(err)
	saved := savedRecipe{Kind: e.recipe.kind, Args: args}
	object, listed := s.keys.key(e.recipe.object)
	if saved.Gone = !listed || e.recipe.object.Stale(); !saved.Gone {
		saved.Object = object
	}
	_, saved.Space = s.keys.nearestListed(e.recipe.space)
	if saver, saves := e.value.(Saver); saves {
		saved.State = s.stateOf(saver)
	}
	s.Put("recipe", saved)
}

// rebuilder makes the call of a recipe again.
type rebuilder func(w *World, object, space hp.Transform, args json.RawMessage) error

func rebuilderOf[Args any](call func(w *World, object, space hp.Transform, args Args) error) rebuilder {
	return func(w *World, object, space hp.Transform, data json.RawMessage) error {
		var args Args
		if err := json.Unmarshal(data, &args); err != nil {
			return err
		}
		return call(w, object, space, args)
	}
}

func (r *resumer) rebuilders() map[string]rebuilder {
	return map[string]rebuilder{
		"motion":    rebuilderOf(func(w *World, object, _ hp.Transform, m physics.Motion) error { return w.Animate(object, m) }),
		"animation": rebuilderOf(r.rebuildPlayer),
		"smoke":     rebuilderOf((*World).addSmoke),
		"trail":     rebuilderOf((*World).addTrail),
		"zones":     func(w *World, _, _ hp.Transform, _ json.RawMessage) error { _, err := w.physics(); return err },
	}
}

// rebuildSystems makes the added systems again. Their states come later, once all of them are there.
func (r *resumer) rebuildSystems() error {
	w, kinds := r.world, r.rebuilders()
	return savefile.Each(r.Records, "recipe", func(saved *savedRecipe) (err error) {
		object, found := r.keys.node(saved.Object)
		space, spaceFound := r.keys.node(saved.Space)
		switch {
		case kinds[saved.Kind] == nil:
			r.warn("it has a %.40q, which this release does not know", saved.Kind)
			return nil
		case !found || !spaceFound: // restoreNodes has warned
			return nil
		case saved.Gone:
			if object, err = w.Add(Object{}); err != nil {
				return err
			}
			defer func() { err = cmp.Or(err, object.Remove()) }()
		}
		before := len(w.extensions.recipes)
		if err := kinds[saved.Kind](w, object, space, saved.Args); err != nil {
			return err
		}
		for _, e := range w.extensions.recipes[before:] {
			if saver, saves := e.value.(Saver); saves {
				r.rebuilt = append(r.rebuilt, rebuiltSaver{saver, saved.State})
			}
		}
		return nil
	})
}

type rebuiltSaver struct {
	Saver
	state json.RawMessage
}

func (r *resumer) restoreSurroundings() error {
	w := r.world
	return cmp.Or(savefile.Each(r.Records, "added", func(saved *savedAdded) error {
		w.SaveAdded, w.Environment, r.named = true, saved.Environment, saved.Named
		if strategy, err := origin.Parse(saved.Strategy); err == nil { // or else it was the program's own
			w.Strategy = strategy
		}
		*shared[globes.System](w) = globes.System{World: globeWorld{w}}
		*cmp.Or(find[lights.System](w), new(lights.System)) = lights.System{World: w}
		return nil
	}), savefile.Each(r.Records, "globe", func(saved *savedGlobe) error {
		if object, found := r.keys.node(saved.Object); found {
			return w.SetGlobe(object, saved.Globe)
		}
		return nil
	}), savefile.Each(r.Records, "light", func(saved *savedLight) error {
		if object, found := r.keys.node(saved.Object); found {
			return w.SetLight(object, saved.Light)
		}
		return nil
	}))
}

func (r *resumer) restoreAddedStates() error {
	x := &r.world.extensions
	for _, s := range r.rebuilt {
		if err := s.RestoreState(s.state); err != nil {
			return fmt.Errorf("the state of a %s cannot be restored: %w; use an earlier save", s.SaveName(), err)
		}
	}
	err := savefile.Each(r.Records, "state", func(saved *savedState) error {
		x.waiting = append(x.waiting, *saved)
		return nil
	})
	for _, entry := range x.savers {
		if !entry.loaded && entry.recipe == nil && err == nil {
			err = x.restoreWaiting(entry.does)
		}
	}
	for name, count := range r.named {
		x.named[name] = max(x.named[name], count)
	}
	return err
}

// restoreWaiting gives an extension that is a Saver the first state of its name that a save left waiting.
func (x *extensions) restoreWaiting(value any) error {
	s, saves := value.(Saver)
	i := slices.IndexFunc(x.waiting, func(waiting savedState) bool { return saves && waiting.Name == s.SaveName() })
	if i < 0 {
		return nil
	}
	if err := s.RestoreState(x.waiting[i].State); err != nil {
		return fmt.Errorf("scene: the saved state of %q cannot be restored: %w", s.SaveName(), err)
	}
	x.waiting = slices.Delete(x.waiting, i, i+1)
	return nil
}
