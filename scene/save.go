package scene

import (
	"errors"
	"fmt"

	"example.com/farplane/origin"
	"example.com/farplane/scene/internal/core"
	"example.com/farplane/scene/internal/frames"
	"example.com/farplane/scene/internal/load"
)

// Save writes the world, and the origins of the given views of it, to a file that
// [Load] resumes from: what follows is then bit for bit what would have followed here.
// The file is written whole or not at all, and replaces only a save that this
// release can read.
//
// A save holds the scene, refers to its models and tracks by path, and keeps all that has
// been added or changed since, apart from code: add your own systems and sources again.
// An address is kept without its user name, password and query; see [Loader.Following].
//
// A shift that is under way is finished first, which ends the life of that view's draw list.
func (w *World) Save(path string, views ...*View) error {
	if err := usable(w); err != nil {
		return fmt.Errorf("%s: not saved: %w", path, err)
	}
	saved := make([]frames.View, len(views))
	for i, v := range views {
		release, err := v.holdStill(&w.core)
		if err != nil {
			return fmt.Errorf("%s: not saved: %w", path, err)
		}
		defer release()
		v.holdCamera()
		saved[i] = frames.View{Set: v.frames, Camera: v.Camera, RootInUniverse: v.RootInUniverse}
	}
	return load.Save(&w.core, path, recordsOf(features(), saved))
}

// Resumed reports whether the world was loaded from a save. It then has what the program had added before.
func (w *World) Resumed() bool { return frames.Resumed(&w.core) }

// SavedViews returns new views, like those given to the [World.Save] that this world
// resumed from and in the same order, each with its strategy and its root as they were.
// It returns none if the world is not from a save.
//
// A strategy that is not built in cannot be saved. If one was in use, set
// World.Strategy to it before this call.
func (w *World) SavedViews() (views []*View, err error) {
	saved, err := frames.SavedViews(&w.core)
	for _, v := range saved {
		view := &View{Camera: v.Camera, RootInUniverse: v.RootInUniverse, world: &w.core, frames: v.Set}
		view.holdCamera()
		views = append(views, view)
	}
	return views, err
}

// holdStill holds back the view's shifts until release is called, and finishes one that is under way.
func (v *View) holdStill(w *core.World) (release func(), err error) {
	if v == nil || v.world != w {
		return nil, errors.New("a view belongs to another world")
	}
	settled, release := v.Frame().Hold("the world is being saved")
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
