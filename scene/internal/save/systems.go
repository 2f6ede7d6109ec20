package save

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"

	"example.com/farplane/hp"
	"example.com/farplane/scene/internal/core"
	"example.com/farplane/scene/internal/savefile"
)

// saver is an extension that has a state: a stateSaver or a NodeSaver.
type saver interface{ SaveName() string }

// stateSaver is a scene.Saver.
type stateSaver interface {
	saver
	SaveState() ([]byte, error)
	RestoreState(state []byte) error
}

// A NodeSaver is a built-in system whose state names nodes.
type NodeSaver interface {
	saver
	Save(w *Writer) ([]byte, error)
	Restore(r *Reader, state []byte) error
}

// Recipe is the call that added a built-in system, so that resuming can make it again.
type Recipe struct {
	Kind          string // a key of some feature's Rebuild
	Object, Space hp.Transform
	Args          json.RawMessage // from [JSON]
}

// A Rebuildable is a built-in system that a program may add. They are made again in the order in which they were added.
type Rebuildable interface {
	// Recipe returns none if the system is as the scene made it, or has no more to do.
	Recipe(w *Writer, loaded bool) (r Recipe, needed bool)
}

// A Rebuilder makes the call of a recipe again.
type Rebuilder func(r *Reader, object, space hp.Transform, args json.RawMessage) error

// RebuilderOf returns a Rebuilder that decodes the arguments for a call.
func RebuilderOf[Args any](call func(r *Reader, object, space hp.Transform, args Args) error) Rebuilder {
	return func(r *Reader, object, space hp.Transform, data json.RawMessage) error {
		var args Args
		if err := json.Unmarshal(data, &args); err != nil {
			return err
		}
		return call(r, object, space, args)
	}
}

// JSON returns a value as a part of a record.
func JSON[T any](w *Writer, value T) json.RawMessage {
	data, err := savefile.Marshal(value)
	w.Note(err)
	return data
}

type (
	// systemRecord is the state of a system that the scene made.
	systemRecord struct {
		Kind  string          `json:"kind"`
		N     int             `json:"n"` // among those of its kind
		State json.RawMessage `json:"state,omitempty"`
		Gone  bool            `json:"gone,omitempty"` // it has expired, and has no state
	}
	recipeRecord struct {
		Kind   string          `json:"kind"`
		Object Key             `json:"object,omitzero"`
		Gone   bool            `json:"gone,omitempty"` // the object was removed, and its effect is still fading
		Space  Key             `json:"space,omitzero"`
		Args   json.RawMessage `json:"args,omitempty"`
		State  json.RawMessage `json:"state,omitempty"`
	}
	// stateRecord is the state of any other system that was added. It waits until the system is added again.
	stateRecord struct {
		Name  string          `json:"name"`
		State json.RawMessage `json:"state"`
	}
)

// waitingStates are those of a save that no system has claimed yet.
type waitingStates []stateRecord

// saverKey names a system that has a state.
type saverKey struct {
	name string
	n    int
}

func keyOfSaver(hook core.Hook[saver]) saverKey { return saverKey{hook.Value.SaveName(), hook.Number} }

type rebuiltState struct {
	saver
	state json.RawMessage
}

// savers returns the extensions that have a state. A program's own may have a method SaveName and be none.
func savers(w *core.World) core.Hooks[saver] {
	return slices.DeleteFunc(slices.Clone(core.All[saver](w)), func(hook core.Hook[saver]) bool {
		switch hook.Value.(type) {
		case stateSaver, NodeSaver:
			return false
		}
		return true
	})
}

func (w *Writer) putSystems() {
	for _, hook := range core.All[Rebuildable](w.World) {
		if !hook.Gone() {
			w.putRecipe(hook)
		}
	}
	living := map[saverKey]bool{}
	for _, hook := range savers(w.World) {
		living[keyOfSaver(hook)] = !hook.Gone()
		_, hasRecipe := hook.Value.(Rebuildable)
		switch name := hook.Value.SaveName(); {
		case hook.Gone():
		case hook.Loaded:
			w.Put("system", systemRecord{Kind: name, N: hook.Number, State: w.stateOf(hook.Value)})
		case !hasRecipe:
			w.Put("state", stateRecord{name, w.stateOf(hook.Value)})
		}
	}
	for _, key := range w.baseline.savers {
		if !living[key] {
			w.Put("system", systemRecord{Kind: key.name, N: key.n, Gone: true})
		}
	}
	for _, waiting := range *core.Shared[waitingStates](w.World) {
		w.Put("state", waiting)
	}
}

func (w *Writer) putRecipe(hook core.Hook[Rebuildable]) {
	recipe, needed := hook.Value.Recipe(w, hook.Loaded)
	if !needed || recipe.Space.Stale() {
		return
	}
	object, listed := w.Key(recipe.Object)
	saved := recipeRecord{Kind: recipe.Kind, Object: object, Gone: !listed, Args: recipe.Args}
	_, saved.Space = w.NearestListed(recipe.Space)
	if s, saves := hook.Value.(saver); saves {
		saved.State = w.stateOf(s)
	}
	w.Put("recipe", saved)
}

func (w *Writer) stateOf(s saver) (state json.RawMessage) {
	var err error
	switch s := s.(type) {
	case NodeSaver:
		state, err = s.Save(w)
	case stateSaver:
		state, err = s.SaveState()
	}
	if err == nil && !json.Valid(state) {
		err = fmt.Errorf("the state of %q is not JSON; have its SaveState use json.Marshal", s.SaveName())
	}
	w.Note(err)
	return state
}

func (r *Reader) restoreState(s saver, state []byte) error {
	if s, is := s.(NodeSaver); is {
		return s.Restore(r, state)
	}
	return s.(stateSaver).RestoreState(state)
}

// rebuildSystems makes the added systems again. Their states come later, once all of them are there.
func (r *Reader) rebuildSystems(features []Records) error {
	return Each(r, "recipe", func(saved *recipeRecord) (err error) {
		i := slices.IndexFunc(features, func(f Records) bool { return f.Rebuild[saved.Kind] != nil })
		object, found := r.Node(saved.Object)
		space, spaceFound := r.Node(saved.Space)
		switch {
		case i < 0:
			r.Warn("it has a %.40q, which this release does not know", saved.Kind)
			return nil
		case !found || !spaceFound: // restoreNodes has warned
			return nil
		case saved.Gone:
			if object, err = r.World.AddEmpty("", hp.Transform{}); err != nil {
				return err
			}
			defer func() { err = cmp.Or(err, object.Remove()) }()
		}
		before := len(core.All[Rebuildable](r.World))
		if err := features[i].Rebuild[saved.Kind](r, object, space, saved.Args); err != nil {
			return err
		}
		for _, hook := range core.All[Rebuildable](r.World)[before:] {
			if s, saves := hook.Value.(saver); saves {
				r.rebuilt = append(r.rebuilt, rebuiltState{s, saved.State})
			}
		}
		return nil
	})
}

// restoreLoadedStates leaves a system that has no record as the scene made it.
func (r *Reader) restoreLoadedStates() error {
	waiting := map[saverKey]core.Hook[saver]{}
	for _, hook := range savers(r.World) {
		if hook.Loaded {
			waiting[keyOfSaver(hook)] = hook
		}
	}
	return Each(r, "system", func(saved *systemRecord) error {
		hook, found := waiting[saverKey{saved.Kind, saved.N}]
		if !found {
			return fmt.Errorf("the scene has no %.40q number %d to restore", saved.Kind, saved.N)
		}
		if delete(waiting, keyOfSaver(hook)); saved.Gone {
			return r.World.Remove(hook.Extension)
		}
		return r.restoreState(hook.Value, saved.State)
	})
}

func (r *Reader) restoreAddedStates() error {
	for _, s := range r.rebuilt {
		if err := r.restoreState(s.saver, s.state); err != nil {
			return fmt.Errorf("the state of a %s cannot be restored: %w; use an earlier save", s.SaveName(), err)
		}
	}
	waiting := core.Shared[waitingStates](r.World)
	err := Each(r, "state", func(saved *stateRecord) error {
		*waiting = append(*waiting, *saved)
		return nil
	})
	for _, hook := range savers(r.World) {
		if _, hasRecipe := hook.Value.(Rebuildable); !hook.Loaded && !hasRecipe && err == nil {
			err = Claim(r.World, hook.Value)
		}
	}
	for name, count := range r.named {
		r.World.Named()[name] = max(r.World.Named()[name], count)
	}
	return err
}

// Claim gives a system or a source that is a scene.Saver the first state of its name that a save left waiting.
func Claim[T any](w *core.World, extension T) error {
	s, saves := any(extension).(stateSaver)
	waiting := core.Find[waitingStates](w)
	if !saves || waiting == nil {
		return nil
	}
	i := slices.IndexFunc(*waiting, func(record stateRecord) bool { return record.Name == s.SaveName() })
	if i < 0 {
		return nil
	}
	if err := s.RestoreState((*waiting)[i].State); err != nil {
		return fmt.Errorf("scene: the saved state of %q cannot be restored: %w", s.SaveName(), err)
	}
	*waiting = slices.Delete(*waiting, i, i+1)
	return nil
}
