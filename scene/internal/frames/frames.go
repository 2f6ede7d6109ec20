// Package frames keeps the floating origins of one view: its own, and one for each scope that has its own.
package frames

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/internal/equal"
	"example.com/farplane/origin"
	"example.com/farplane/scene/internal/core"
	"example.com/farplane/scene/internal/scopes"
)

// Set is the frames of one view.
type Set struct {
	// Frame is the public scope's, whose strategy all the others follow.
	Frame *origin.Frame
	// Teleports is the world's count of them, when it was last seen.
	Teleports uint64

	world       *core.World
	homes       *origin.Scopes
	scopeFrames []scopeFrame // one for each of the world's scopes
}

// New returns the frames for a new view.
func New(w *core.World, strategy origin.Strategy) (*Set, error) {
	frame, err := origin.NewFrame(origin.Config{Strategy: strategy})
	if err != nil {
		return nil, err
	}
	return &Set{Frame: frame, Teleports: w.Teleports, world: w, homes: origin.NewScopes(frame)}, nil
}

type scopeFrame struct {
	node    hp.Transform // of the scope that it was made for
	sighted bool         // like present, in the update under way
	at      mgl64.Vec3   // where a pinned scope was when it got its frame
	present bool         // the camera was in it, or could see into it, at the last update
}

// Home returns the frame that a scope lives in.
func (s *Set) Home(key string) origin.Home {
	if origin.TraitsOf(s.Frame.Strategy()).Fixed {
		key = ""
	}
	return s.homes.ByKey(key)
}

// Update updates the public frame, and those of the scopes that the camera
// is in or may see into. It returns the one that the camera's scope lives in.
func (s *Set) Update(focus origin.Focus, key string) (*origin.Frame, error) {
	w := s.world
	if err := s.addScopeFrames(); err != nil {
		return nil, err
	}
	focus.Nearest = min(focus.Nearest, scopes.Nearest(w, focus, key))
	if _, err := s.Frame.Update(focus); err != nil {
		return nil, err
	}
	for _, scope := range w.Scopes {
		if owner := s.homes.ByKey(scope.Key).Owner.ID; owner != 0 && scopes.Joined(w, scope.Key, key) {
			s.scopeFrames[owner-1].sighted = true
		}
	}
	for i, scope := range w.Scopes {
		if scope.Frame == core.OwnFrame {
			if err := s.updateOwn(&s.scopeFrames[i], scope, focus); err != nil {
				return nil, err
			}
		}
	}
	return s.Home(key).Frame, nil
}

// updateOwn lets the view's strategy move a scope's own frame. One that is out of sight stays as it is.
func (s *Set) updateOwn(h *scopeFrame, owner *core.PlacedScope, focus origin.Focus) error {
	frame := s.homes.ByKey(owner.Key).Frame
	focus.Teleported = focus.Teleported || !h.present
	if h.present, h.sighted = h.sighted, false; !h.present {
		return nil
	}
	if strategy := s.Frame.Strategy(); !equal.Strategies(strategy, frame.Strategy()) {
		if err := frame.SetStrategy(strategy); err != nil {
			return err
		}
	}
	_, err := frame.Update(focus)
	return err
}

// addScopeFrames gives a frame to each scope that has none. If they are outdated, all start afresh.
func (s *Set) addScopeFrames() error {
	w := s.world
	if s.outdated() {
		for id := range s.scopeFrames {
			s.homes.Remove(uint64(id + 1))
		}
		s.scopeFrames = s.scopeFrames[:0]
	}
	for _, scope := range w.Scopes[len(s.scopeFrames):] {
		var err error
		switch name := (origin.Scope{ID: uint64(len(s.scopeFrames) + 1), Key: scope.Key}); scope.Frame {
		case core.SharedFrame:
			_, err = s.homes.Share(name, w.ScopeID(scope.Host))
		case core.OwnFrame:
			_, err = s.homes.Ensure(name, origin.Lattice{})
		case core.PinnedFrame:
			_, err = s.homes.Pin(name, positionOf(scope))
		}
		if err != nil {
			return fmt.Errorf("scene: scope %q: %w", scope.Key, err)
		}
		s.scopeFrames = append(s.scopeFrames, scopeFrame{node: scope.Node, at: positionOf(scope)})
	}
	return nil
}

// outdated reports whether a scope has been made anew since it got its frame, or a pinned one has moved.
func (s *Set) outdated() bool {
	for i, h := range s.scopeFrames {
		if scope := s.world.Scopes[i]; scope.Node != h.node || scope.Frame == core.PinnedFrame && positionOf(scope) != h.at {
			return true
		}
	}
	return false
}

// positionOf returns where a scope is now, or zero if its node is gone.
func positionOf(scope *core.PlacedScope) mgl64.Vec3 {
	position, _ := scope.Node.UniversePosition()
	return position
}
