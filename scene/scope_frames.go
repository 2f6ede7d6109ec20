package scene

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/internal/equal"
	"example.com/farplane/origin"
)

type scopeFrame struct {
	node    hp.Transform // of the scope that it was made for
	sighted bool         // like present, in the update under way
	at      mgl64.Vec3   // where a pinned scope was when it got its frame
	present bool         // the camera was in it, or could see into it, at the last update
}

// Home returns the frame that the last list was made in. That is [View.Frame],
// unless the camera is in a scope that has or shares another.
func (v *View) Home() origin.Home { return v.homeOf(v.lister.scope) }

func (v *View) homeOf(key string) origin.Home {
	if origin.TraitsOf(v.frame.Strategy()).Fixed {
		key = ""
	}
	return v.homes.ByKey(key)
}

// updateFrames updates the public frame, and those of the scopes that the camera
// is in or may see into. It returns the one that the camera's scope lives in.
func (v *View) updateFrames(focus origin.Focus, key string) (*origin.Frame, error) {
	w := v.world
	if err := v.addScopeFrames(); err != nil {
		return nil, err
	}
	focus.Nearest = min(focus.Nearest, find[doorways](w).nearest(focus, key))
	if _, err := v.frame.Update(focus); err != nil {
		return nil, err
	}
	for _, s := range w.scopes {
		if owner := v.homes.ByKey(s.Key).Owner.ID; owner != 0 && w.joined(s.Key, key) {
			v.scopeFrames[owner-1].sighted = true
		}
	}
	for i, s := range w.scopes {
		if s.Frame == OwnFrame {
			if err := v.updateOwn(&v.scopeFrames[i], s, focus); err != nil {
				return nil, err
			}
		}
	}
	return v.homeOf(key).Frame, nil
}

// updateOwn lets the view's strategy move a scope's own frame. One that is out of sight stays as it is.
func (v *View) updateOwn(h *scopeFrame, owner *scope, focus origin.Focus) error {
	frame := v.homes.ByKey(owner.Key).Frame
	focus.Teleported = focus.Teleported || !h.present
	if h.present, h.sighted = h.sighted, false; !h.present {
		return nil
	}
	if strategy := v.frame.Strategy(); !equal.Strategies(strategy, frame.Strategy()) {
		if err := frame.SetStrategy(strategy); err != nil {
			return err
		}
	}
	_, err := frame.Update(focus)
	return err
}

// addScopeFrames gives a frame to each scope that has none. If one has been made anew, or a pinned one moved, all start afresh.
func (v *View) addScopeFrames() error {
	w := v.world
	for i, h := range v.scopeFrames {
		if s := w.scopes[i]; s.node != h.node || s.Frame == PinnedFrame && s.position() != h.at {
			for id := range v.scopeFrames {
				v.homes.Remove(uint64(id + 1))
			}
			v.scopeFrames = v.scopeFrames[:0]
			break
		}
	}
	for _, s := range w.scopes[len(v.scopeFrames):] {
		var err error
		switch name := (origin.Scope{ID: uint64(len(v.scopeFrames) + 1), Key: s.Key}); s.Frame {
		case SharedFrame:
			_, err = v.homes.Share(name, w.scopeID(s.Host))
		case OwnFrame:
			_, err = v.homes.Ensure(name, origin.Lattice{})
		case PinnedFrame:
			_, err = v.homes.Pin(name, s.position())
		}
		if err != nil {
			return fmt.Errorf("scene: scope %q: %w", s.Key, err)
		}
		v.scopeFrames = append(v.scopeFrames, scopeFrame{node: s.node, at: s.position()})
	}
	return nil
}

// position returns where the scope is now, or zero if its node is gone.
func (s *scope) position() mgl64.Vec3 {
	position, _ := s.node.UniversePosition()
	return position
}
