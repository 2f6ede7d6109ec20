package scene

import (
	"errors"
	"fmt"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/scene/internal/geom"
)

// Scope describes a world or an interior of its own. All scopes have the same
// universe coordinates, but a camera sees only the one that it is in, and others
// through doorways. The public scope, whose key is "", holds all that no other does.
type Scope struct {
	Key         string
	Position    mgl64.Vec3 // of its node, in the universe
	Environment Environment
	Frame       ScopeFrame
	Host        string // the key of the scope whose frame it shares
}

// ScopeFrame says which floating origin a scope lives in. Under [origin.None]
// there are no floating origins, and every scope is drawn in plain float32.
type ScopeFrame uint8

// The frames that a scope can live in.
const (
	SharedFrame ScopeFrame = iota // its host's
	OwnFrame                      // its own, which the view's strategy moves
	PinnedFrame                   // its own, which stays at the cell corner nearest to its position
)

// scope is a top-level node whose space is apart from the universe's.
type scope struct {
	Scope
	node hp.Transform
}

// AddScope adds a scope, and returns the node that its objects hang from. Removing that
// closes its doorways, and leaves a camera that was in it in the public scope.
func (w *World) AddScope(s Scope) (hp.Transform, error) {
	switch {
	case w.usable() != nil:
		return hp.Transform{}, w.usable()
	case s.Key == "":
		return hp.Transform{}, errors.New("a scope has an empty key, which is the public scope's; give it another")
	case w.scopeID(s.Key) != 0 && !w.scopeRemoved(s.Key):
		return hp.Transform{}, fmt.Errorf("a second scope has the key %q; rename one", s.Key)
	case s.Frame > PinnedFrame:
		return hp.Transform{}, fmt.Errorf("there is no kind of frame %d; use SharedFrame, OwnFrame or PinnedFrame", s.Frame)
	case s.Frame != SharedFrame && s.Host != "":
		return hp.Transform{}, fmt.Errorf("scope %q has both a frame of its own and a host; leave one out", s.Key)
	case !geom.InRange(s.Position):
		return hp.Transform{}, geom.ErrOutOfRange
	}
	if err := w.checkScope(s.Host); err != nil {
		return hp.Transform{}, fmt.Errorf("a host must come before the scopes that share its frame: %w", err)
	}
	node, err := w.store.AddDetached(hp.Transform{}, hp.Pose{Position: s.Position})
	if err != nil {
		return node, err
	}
	if w.scopeIDs == nil {
		w.scopeIDs, w.scopeKeys = map[string]uint64{}, map[hp.Transform]string{}
	}
	if w.scopeIDs[s.Key] == 0 {
		w.scopes = append(w.scopes, new(scope))
		w.scopeIDs[s.Key] = uint64(len(w.scopes))
	}
	slot := w.scopes[w.scopeIDs[s.Key]-1]
	delete(w.scopeKeys, slot.node)
	*slot, w.scopeKeys[node] = scope{s, node}, s.Key
	return node, nil
}

// scopeID returns 0 for the public scope, and for a key that no scope has had.
func (w *World) scopeID(key string) uint64 { return w.scopeIDs[key] }

// scopeNode returns the node of a scope, which may have been removed; or zero if its id is 0.
func (w *World) scopeNode(key string) hp.Transform {
	if id := w.scopeID(key); id != 0 {
		return w.scopes[id-1].node
	}
	return hp.Transform{}
}

func (w *World) scopeRemoved(key string) bool { return w.scopeNode(key).Stale() }

func (w *World) checkScope(key string) error {
	if key == "" || w.scopeID(key) != 0 {
		return nil
	}
	if len(w.scopes) == 0 {
		return fmt.Errorf("there is no scope %q; add one with that key", key)
	}
	keys := make([]string, len(w.scopes))
	for i, s := range w.scopes {
		keys[i] = s.Key
	}
	return fmt.Errorf("there is no scope %q; use one of %s", key, strings.Join(keys, ", "))
}

// enterScope gives a frame the contents and the surroundings of a scope.
func (w *World) enterScope(s *frameState, key string) error {
	id := w.scopeID(key)
	if id == 0 {
		s.scope, s.space, s.environment = "", hp.Transform{}, &w.Environment
		return w.checkScope(key)
	}
	in := w.scopes[id-1]
	if in.node.Parent() != (hp.Transform{}) {
		return fmt.Errorf("scene: the node of scope %q was given a parent; leave it at the top level", key)
	}
	s.scope, s.space, s.environment = key, in.node, &in.Environment
	return nil
}

// environmentOf returns the surroundings of a scope.
func (w *World) environmentOf(key string) *Environment {
	if id := w.scopeID(key); id != 0 {
		return &w.scopes[id-1].Environment
	}
	return &w.Environment
}

// ScopeOf returns the key of the scope that a node is in, or "" for the public one.
func (w *World) ScopeOf(node hp.Transform) string {
	for len(w.scopes) > 0 && node.Parent() != (hp.Transform{}) {
		node = node.Parent()
	}
	return w.scopeKeys[node]
}
