package scene

import (
	"cmp"
	"errors"
	"fmt"

	"example.com/farplane/hp"
	"example.com/farplane/origin"
	"example.com/farplane/scene/internal/savefile"
)

const maxSavedViews = 256

type savedView struct {
	Frame  []byte  `json:"frame"`
	Anchor nodeKey `json:"anchor,omitzero"` // of the frame's root
	// Strategy is for people to read. The frame holds its own.
	Strategy string       `json:"strategy,omitempty"`
	Jumped   bool         `json:"jumped,omitempty"` // a teleport had yet to reach the frame
	Inset    bool         `json:"inset,omitempty"`
	Camera   *savedCamera `json:"camera,omitempty"` // if it has one of its own, other than the inset's
}

// savedHome is the frame that a view has for a scope that owns one. Pinned frames follow from the scene.
type savedHome struct {
	View    int     `json:"view"` // from 0
	Scope   string  `json:"scope"`
	Frame   []byte  `json:"frame"`
	Anchor  nodeKey `json:"anchor,omitzero"`
	Present bool    `json:"present,omitempty"`
}

// resumption is what a world keeps of the save that it came from.
type resumption struct {
	views     []resumedView
	teleports uint64 // the world's, at the time
}

type resumedView struct {
	*savedView
	anchor hp.Transform
	camera *Camera
	homes  []resumedHome
}

type resumedHome struct {
	*savedHome
	anchor hp.Transform
}

// holdStill holds back the view's shifts until release is called, and finishes one that is under way.
func (v *View) holdStill(w *World) (release func(), err error) {
	if v.world != w {
		return nil, errors.New("a view belongs to another world")
	}
	settled, release := v.frame.Hold("the world is being saved")
	const mostUpdates = 100_000
	for range mostUpdates {
		select {
		case <-settled:
			return release, nil
		default:
		}
		if err = v.Skip(1280, 720); err != nil { // with shifts held, the size decides nothing
			break
		}
	}
	release()
	return nil, errors.Join(fmt.Errorf("%w; save again when it has ended", origin.ErrShifting), err)
}

func (s *saver) putView(number int, v *View) {
	w := s.world
	saved := savedView{Inset: w.Inset != nil && v.Camera == &w.Inset.Camera}
	camera := &w.Camera
	if v.Camera != nil {
		if camera = v.Camera; !saved.Inset {
			saved.Camera = new(s.camera(*camera))
		}
	}
	if named, ok := v.frame.Strategy().(fmt.Stringer); ok {
		saved.Strategy = named.String()
	}
	var anchored bool
	saved.Frame, saved.Anchor, anchored = s.frame(v.frame, camera)
	saved.Jumped = v.teleports != w.control.teleports || !anchored
	s.Put("view", saved)
	for i, h := range v.scopeFrames {
		if owner := w.scopes[i]; owner.Frame == OwnFrame {
			frame, anchor, anchored := s.frame(v.homes.ByKey(owner.Key).Frame, camera)
			s.Put("home", savedHome{number, owner.Key, frame, anchor, h.present && anchored})
		}
	}
}

// frame returns a frame's state and its anchor. If a save cannot name that, the root must start afresh.
func (s *saver) frame(f *origin.Frame, camera *Camera) (state []byte, key nodeKey, anchored bool) {
	state, err := f.MarshalBinary()
	s.Note(err)
	anchor := cmp.Or(f.Root().Anchor, camera.Parent)
	if key, anchored = s.keys.key(anchor); !anchored || anchor.Stale() {
		return state, nodeKey{}, false
	}
	return state, key, true
}

func (r *resumer) restoreViews() error {
	w := r.world
	w.resumed = &resumption{teleports: w.control.teleports}
	return savefile.Each(r.Records, "view", func(saved *savedView) error {
		view := resumedView{savedView: saved}
		var found bool
		switch view.anchor, found = r.keys.node(saved.Anchor); {
		case len(w.resumed.views) == maxSavedViews:
			return fmt.Errorf("there are more than %d views", maxSavedViews)
		case saved.Inset && w.Inset == nil:
			return errors.New("its view is of an inset that the save does not have")
		case !found:
			saved.Jumped = true
		}
		if saved.Camera != nil {
			camera, err := r.camera(saved.Camera)
			if err != nil {
				return err
			}
			view.camera = &camera
		}
		w.resumed.views = append(w.resumed.views, view)
		return nil
	})
}

func (r *resumer) restoreHomes() error {
	w := r.world
	return savefile.Each(r.Records, "home", func(saved *savedHome) error {
		if saved.View < 0 || saved.View >= len(w.resumed.views) {
			return errors.New("its frame belongs to no view")
		}
		if id := w.scopeID(saved.Scope); id != 0 && w.scopes[id-1].Frame == OwnFrame { // or else the program added the scope
			anchor, found := r.keys.node(saved.Anchor)
			saved.Present = saved.Present && found
			view := &w.resumed.views[saved.View]
			view.homes = append(view.homes, resumedHome{saved, anchor})
		}
		return nil
	})
}

// SavedViews returns new views, like those given to the [World.Save] that this world
// resumed from and in the same order, each with its strategy and its root as they were.
// It returns none if the world is not from a save.
//
// A strategy that is not built in cannot be saved. If one was in use, set
// World.Strategy to it before this call.
func (w *World) SavedViews() ([]*View, error) {
	if w.resumed == nil {
		return nil, nil
	}
	var views []*View
	for i, saved := range w.resumed.views {
		v, err := NewView(w, nil)
		if err == nil {
			views = append(views, v)
			err = v.resume(saved)
		}
		if err != nil {
			for _, v := range views {
				v.Close()
			}
			return nil, fmt.Errorf("scene: view %d of the save: %w", i+1, err)
		}
	}
	return views, nil
}

func (v *View) resume(saved resumedView) error {
	w := v.world
	if v.teleports = w.resumed.teleports; saved.Jumped {
		v.teleports--
	}
	if saved.Inset && w.Inset != nil {
		v.Camera = &w.Inset.Camera
	} else if saved.camera != nil {
		v.Camera = new(*saved.camera)
	}
	if err := cmp.Or(w.restoreFrame(v.frame, saved.Frame, saved.anchor), v.addScopeFrames()); err != nil {
		return err
	}
	for _, home := range saved.homes {
		frame := v.homes.ByKey(home.Scope).Frame
		if err := cmp.Or(frame.SetStrategy(v.frame.Strategy()), w.restoreFrame(frame, home.Frame, home.anchor)); err != nil {
			return err
		}
		v.scopeFrames[w.scopeID(home.Scope)-1].present = home.Present
	}
	return nil
}

func (w *World) restoreFrame(f *origin.Frame, state []byte, anchor hp.Transform) error {
	if !anchor.Alive() {
		// A frame whose focus was in a node wants one. Finding the camera elsewhere counts as a teleport.
		anchor = w.stage
	}
	return f.Restore(state, anchor)
}
