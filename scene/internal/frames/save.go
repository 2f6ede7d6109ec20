package frames

import (
	"cmp"
	"errors"
	"fmt"

	"example.com/farplane/hp"
	"example.com/farplane/origin"
	"example.com/farplane/scene/internal/core"
	"example.com/farplane/scene/internal/optics"
	"example.com/farplane/scene/internal/save"
)

const maxViews = 256

type (
	viewRecord struct {
		Frame  []byte   `json:"frame"`
		Anchor save.Key `json:"anchor,omitzero"` // of the frame's root
		// Strategy is for people to read. The frame holds its own.
		Strategy       string       `json:"strategy,omitempty"`
		Jumped         bool         `json:"jumped,omitempty"` // a teleport had yet to reach the frame
		Inset          bool         `json:"inset,omitempty"`
		Camera         *save.Camera `json:"camera,omitempty"` // if it has one of its own, other than the inset's
		RootInUniverse bool         `json:"root_in_universe,omitempty"`
	}
	// homeRecord is the frame that a view has for a scope that owns one. Pinned frames follow from the scene.
	homeRecord struct {
		View    int      `json:"view"` // from 0
		Scope   string   `json:"scope"`
		Frame   []byte   `json:"frame"`
		Anchor  save.Key `json:"anchor,omitzero"`
		Present bool     `json:"present,omitempty"`
	}
)

// View is what a save keeps of a view.
type View struct {
	*Set
	Camera         *optics.Camera // nil for the world's
	RootInUniverse bool
}

// Records is what a save keeps of some views. No shift may be under way in them.
func Records(views []View) save.Records {
	return save.Records{Finish: read, Write: func(w *save.Writer) {
		if len(views) > maxViews {
			w.Note(fmt.Errorf("a save holds at most %d views", maxViews))
			return
		}
		for number, v := range views {
			v.write(w, number)
		}
	}}
}

func (v View) write(w *save.Writer, number int) {
	inset, camera := *v.world.Inset, cmp.Or(v.Camera, v.world.Camera)
	saved := viewRecord{Inset: inset != nil && v.Camera == &inset.Camera, Strategy: save.StrategyName(v.Frame.Strategy()), RootInUniverse: v.RootInUniverse}
	if v.Camera != nil && !saved.Inset {
		saved.Camera = new(w.Camera(*camera))
	}
	var anchored bool
	saved.Frame, saved.Anchor, anchored = stateOf(w, v.Frame, camera)
	saved.Jumped = v.Teleports != v.world.Teleports || !anchored
	if w.Put("view", saved); v.outdated() {
		return
	}
	for i, h := range v.scopeFrames {
		if owner := v.world.Scopes[i]; owner.Frame == core.OwnFrame {
			frame, anchor, anchored := stateOf(w, v.homes.ByKey(owner.Key).Frame, camera)
			w.Put("home", homeRecord{number, owner.Key, frame, anchor, h.present && anchored})
		}
	}
}

// stateOf returns a frame's state and its anchor. If a save cannot name that, the root must start afresh.
func stateOf(w *save.Writer, f *origin.Frame, camera *optics.Camera) (state []byte, key save.Key, anchored bool) {
	state, err := f.MarshalBinary()
	w.Note(err)
	key, anchored = w.Key(cmp.Or(f.Root().Anchor, camera.Parent))
	return state, key, anchored
}

// resumed is what a world keeps of the views of the save that it came from.
type resumed struct {
	views     []resumedView
	teleports uint64 // the world's, at the time
}

type resumedView struct {
	*viewRecord
	anchor hp.Transform
	camera *optics.Camera
	homes  []resumedHome
}

type resumedHome struct {
	*homeRecord
	anchor hp.Transform
}

func read(r *save.Reader) error {
	w, all := r.World, core.Shared[resumed](r.World)
	all.teleports = w.Teleports
	return cmp.Or(save.Each(r, "view", func(saved *viewRecord) error {
		view := resumedView{viewRecord: saved}
		var found bool
		switch view.anchor, found = r.Node(saved.Anchor); {
		case len(all.views) == maxViews:
			return fmt.Errorf("there are more than %d views", maxViews)
		case saved.Inset && *w.Inset == nil:
			return errors.New("its view is of an inset that the save does not have")
		case !found:
			saved.Jumped = true
		}
		if saved.Camera != nil {
			camera, err := r.Camera(saved.Camera)
			if err != nil {
				return err
			}
			view.camera = &camera
		}
		all.views = append(all.views, view)
		return nil
	}), save.Each(r, "home", func(saved *homeRecord) error {
		if saved.View < 0 || saved.View >= len(all.views) {
			return errors.New("its frame belongs to no view")
		}
		if scope := w.ScopeNamed(saved.Scope); scope != nil && scope.Frame == core.OwnFrame { // a save of version 1 may lack the scope
			anchor, found := r.Node(saved.Anchor)
			saved.Present = saved.Present && found
			all.views[saved.View].homes = append(all.views[saved.View].homes, resumedHome{saved, anchor})
		}
		return nil
	}))
}

// Resumed reports whether a world came from a save.
func Resumed(w *core.World) bool { return core.Find[resumed](w) != nil }

// SavedViews returns new views like those of the save that a world came from.
func SavedViews(w *core.World) (views []View, err error) {
	all := cmp.Or(core.Find[resumed](w), new(resumed))
	for i := range all.views {
		v, err := all.views[i].resume(w, all.teleports)
		if err != nil {
			return nil, fmt.Errorf("scene: view %d of the save: %w", i+1, err)
		}
		views = append(views, v)
	}
	return views, nil
}

func (saved *resumedView) resume(w *core.World, teleports uint64) (v View, err error) {
	if v.Set, err = New(w, *w.Strategy); err != nil {
		return v, err
	}
	if v.Teleports, v.RootInUniverse = teleports, saved.RootInUniverse; saved.Jumped {
		v.Teleports--
	}
	if inset := *w.Inset; saved.Inset && inset != nil {
		v.Camera = &inset.Camera
	} else if saved.camera != nil {
		v.Camera = new(*saved.camera)
	}
	if err := cmp.Or(v.restore(v.Frame, saved.Frame, saved.anchor), v.addScopeFrames()); err != nil {
		return v, err
	}
	for _, home := range saved.homes {
		frame := v.homes.ByKey(home.Scope).Frame
		if err := cmp.Or(frame.SetStrategy(v.Frame.Strategy()), v.restore(frame, home.Frame, home.anchor)); err != nil {
			return v, err
		}
		v.scopeFrames[w.ScopeID(home.Scope)-1].present = home.Present
	}
	return v, nil
}

func (s *Set) restore(f *origin.Frame, state []byte, anchor hp.Transform) error {
	if !s.world.Owns(anchor) {
		// A frame whose focus was in a node wants one. Finding the camera elsewhere counts as a teleport.
		anchor = s.world.DatumNode
	}
	return f.Restore(state, anchor)
}
