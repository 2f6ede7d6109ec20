package core

import (
	"errors"
	"fmt"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/scene/internal/geom"
)

// Scope describes a world or an interior of its own.
type Scope struct {
	Key         string      `json:"Key"`
	Position    mgl64.Vec3  `json:"Position"` // of its node, in the universe
	Environment Environment `json:"Environment"`
	Frame       ScopeFrame  `json:"Frame"`
	Host        string      `json:"Host"` // the key of the scope whose frame it shares
}

// ScopeFrame says which floating origin a scope lives in.
type ScopeFrame uint8

// The frames that a scope can live in.
const (
	SharedFrame ScopeFrame = iota
	OwnFrame
	PinnedFrame
)

// PlacedScope is a top-level node whose space is apart from the universe's.
type PlacedScope struct {
	Scope
	Node   hp.Transform // it may have been removed
	Loaded bool         // the scene made it, and not the program
}

// scopeList is the scopes of a world.
type scopeList struct {
	// Scopes has one for each key that a scope has had. The id of each is its index plus one.
	Scopes    []*PlacedScope
	scopeIDs  map[string]uint64
	scopeKeys map[hp.Transform]string // by node
}

// AddScope adds a scope, and returns the node that its objects hang from.
func (w *World) AddScope(s Scope) (hp.Transform, error) {
	if err := w.Usable(); err != nil {
		return hp.Transform{}, err
	}
	if w.ScopeID(s.Key) != 0 && !w.ScopeRemoved(s.Key) {
		return hp.Transform{}, fmt.Errorf("a second scope has the key %q; rename one", s.Key)
	}
	return w.ReplaceScope(s)
}

// ReplaceScope is AddScope, and takes the key from any scope that has it. The caller must then remove that one's node.
func (w *World) ReplaceScope(s Scope) (hp.Transform, error) {
	id := w.ScopeID(s.Key)
	switch {
	case s.Key == "":
		return hp.Transform{}, errors.New("a scope has an empty key, which is the public scope's; give it another")
	case s.Frame > PinnedFrame:
		return hp.Transform{}, fmt.Errorf("there is no kind of frame %d; use SharedFrame, OwnFrame or PinnedFrame", s.Frame)
	case s.Frame != SharedFrame && s.Host != "":
		return hp.Transform{}, fmt.Errorf("scope %q has both a frame of its own and a host; leave one out", s.Key)
	case !geom.InRange(s.Position):
		return hp.Transform{}, geom.ErrOutOfRange
	case id != 0 && w.ScopeID(s.Host) >= id:
		return hp.Transform{}, fmt.Errorf("a host must come before the scopes that share its frame, and the key %q was in use before %q; give the scope a new key", s.Key, s.Host)
	}
	if err := w.CheckScope(s.Host); err != nil {
		return hp.Transform{}, fmt.Errorf("a host must come before the scopes that share its frame: %w", err)
	}
	node, err := w.Store.AddDetached(hp.Transform{}, hp.Pose{Position: s.Position})
	if err != nil {
		return node, err
	}
	if w.scopeIDs == nil {
		w.scopeIDs, w.scopeKeys = map[string]uint64{}, map[hp.Transform]string{}
	}
	if id == 0 {
		w.Scopes = append(w.Scopes, new(PlacedScope))
		w.scopeIDs[s.Key] = uint64(len(w.Scopes))
	}
	slot := w.ScopeNamed(s.Key)
	delete(w.scopeKeys, slot.Node)
	*slot, w.scopeKeys[node] = PlacedScope{s, node, !w.Loaded}, s.Key
	return node, nil
}

// ScopeID returns 0 for the public scope, and for a key that no scope has had.
func (l *scopeList) ScopeID(key string) uint64 { return l.scopeIDs[key] }

// ScopeNamed returns the scope that has or had a key, or nil if its id is 0.
func (l *scopeList) ScopeNamed(key string) *PlacedScope {
	if id := l.ScopeID(key); id != 0 {
		return l.Scopes[id-1]
	}
	return nil
}

// ScopeNode returns the node of a scope, which may have been removed; or zero if its id is 0.
func (l *scopeList) ScopeNode(key string) hp.Transform {
	if s := l.ScopeNamed(key); s != nil {
		return s.Node
	}
	return hp.Transform{}
}

// ScopeRemoved reports whether the scope that had a key was removed.
func (l *scopeList) ScopeRemoved(key string) bool { return l.ScopeNode(key).Stale() }

// CheckScope refuses a key that no scope has had.
func (l *scopeList) CheckScope(key string) error {
	if key == "" || l.ScopeID(key) != 0 {
		return nil
	}
	if len(l.Scopes) == 0 {
		return fmt.Errorf("there is no scope %q; add one with that key", key)
	}
	keys := make([]string, len(l.Scopes))
	for i, s := range l.Scopes {
		keys[i] = s.Key
	}
	return fmt.Errorf("there is no scope %q; use one of %s", key, strings.Join(keys, ", "))
}

// ScopeOf returns the key of the scope that a node is in, or "" for the public one.
func (l *scopeList) ScopeOf(node hp.Transform) string {
	for len(l.Scopes) > 0 && node.Parent() != (hp.Transform{}) {
		node = node.Parent()
	}
	return l.scopeKeys[node]
}

// EnvironmentOf returns the surroundings of a scope.
func (w *World) EnvironmentOf(key string) *Environment {
	if s := w.ScopeNamed(key); s != nil {
		return &s.Environment
	}
	return w.Environment
}
