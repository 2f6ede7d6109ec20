package origin

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
)

// Scope names a world or an interior. The zero Scope is the public one.
type Scope struct {
	ID  uint64
	Key string // optional; no two scopes may have the same
}

// Home says which frame a scope lives in.
type Home struct {
	Frame  *Frame // never nil
	Owner  Scope  // whose frame it is; its ID is the frame's id, 0 for the public frame
	Owns   bool   // the frame is this scope's own; false for the public scope and for sharers
	Shares bool   // it lives in the frame through [Scopes.Share]
	Pinned bool   // the frame never shifts
}

// Scopes gives each of a process's worlds a frame to live in. Make it with [NewScopes].
//
// Its methods are safe from any goroutine, and each frame may be updated on a
// goroutine of its own. Only an Ensure that changes a frame's cells must be made
// from that frame's goroutine.
type Scopes struct {
	public *Frame

	mu        sync.RWMutex
	byID      map[uint64]resident
	byKey     map[string]uint64
	listeners []*listener
}

type listener struct {
	call      func(Scope, Shift)
	cancelled atomic.Bool
}

type resident struct {
	Home
	key string
}

// NewScopes returns scopes that all live in the public frame, which must not be
// in an update on another goroutine. For a nil or zero frame it makes one
// with the zero [Config], which ByID(0) returns.
func NewScopes(public *Frame) *Scopes {
	if !public.made() {
		public, _ = NewFrame(Config{}) // the zero Config is valid
	}
	s := &Scopes{public: public, byID: map[uint64]resident{}, byKey: map[string]uint64{}}
	s.watch(Scope{}, public)
	return s
}

// ByID returns a scope's home. One that has no frame lives in the public frame.
func (s *Scopes) ByID(id uint64) Home {
	s.mu.RLock()
	defer s.mu.RUnlock()
	return s.home(id)
}

// ByKey is [Scopes.ByID] for a key.
func (s *Scopes) ByKey(key string) Home {
	s.mu.RLock()
	defer s.mu.RUnlock()
	return s.home(s.byKey[key])
}

func (s *Scopes) home(id uint64) Home {
	if r, found := s.byID[id]; found {
		return r.Home
	}
	return Home{Frame: s.public}
}

// Frames returns every frame, as its owner's home: the public one first, then by id.
func (s *Scopes) Frames() []Home {
	s.mu.RLock()
	defer s.mu.RUnlock()
	homes := []Home{{Frame: s.public}}
	for _, r := range s.byID {
		if r.Owns {
			homes = append(homes, r.Home)
		}
	}
	slices.SortFunc(homes, func(a, b Home) int { return cmp.Compare(a.Owner.ID, b.Owner.ID) })
	return homes
}

// Len returns the number of frames, not counting the public one.
func (s *Scopes) Len() int { return len(s.Frames()) - 1 }

// Ensure gives a scope its own [Grid] frame with the given cells, or returns the
// frame that it has or shares. If that is its own and not pinned, it takes the new
// cells, and nothing moves. Update the frame as you would any other.
func (s *Scopes) Ensure(scope Scope, cells Lattice) (*Frame, error) {
	home, made, err := s.settle(scope, func() (Home, error) {
		f, err := NewFrame(Config{Lattice: cells})
		return Home{Frame: f, Owner: scope, Owns: true}, err
	})
	if f := home.Frame; err == nil && !made && home.Owns && !home.Pinned && f.Lattice() != cells {
		strategy := f.strategy
		if grid, ok := strategy.(Grid); ok {
			strategy = Grid{Margin: grid.Margin}
		}
		f.configure(strategy, cells)
	}
	return home.Frame, err
}

// Pin gives a scope a frame that never shifts, or returns the frame that it has
// or shares. Its origin cell is the cell of the public frame whose least corner is
// nearest to a universe position; when the public origin is there, the two coincide.
func (s *Scopes) Pin(scope Scope, near mgl64.Vec3) (*Frame, error) {
	home, _, err := s.settle(scope, func() (Home, error) {
		s.public.mu.Lock()
		cells := layout{lattice: s.public.origin.Lattice, position: s.public.cells.position}
		s.public.mu.Unlock()
		cell, err := cells.lattice.nearest(near)
		f := &Frame{strategy: Grid{}, cells: cells, pinned: true}
		f.origin = f.originAt(hp.Transform{}, cell)
		return Home{Frame: f, Owner: scope, Owns: true, Pinned: true}, err
	})
	return home.Frame, err
}

// Share makes a scope live in the frame that host lives in, and returns that. The
// bond is to the frame's owner, so it outlasts a host that only shares. A scope that
// already has or shares a frame keeps it, and one cannot be its own host.
func (s *Scopes) Share(scope Scope, host uint64) (*Frame, error) {
	home, _, err := s.settle(scope, func() (Home, error) {
		if host == scope.ID {
			return Home{}, fmt.Errorf("origin: scope %d cannot share its own frame; name another scope as the host", host)
		}
		home := s.home(host)
		home.Owns, home.Shares = false, true
		return home, nil
	})
	return home.Frame, err
}

// settle returns a scope's home, making one if it has none.
func (s *Scopes) settle(scope Scope, build func() (Home, error)) (home Home, made bool, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if err := s.check(scope); err != nil {
		return Home{}, false, err
	}
	if _, found := s.byID[scope.ID]; found || scope.ID == 0 {
		return s.home(scope.ID), false, nil
	}
	if home, err = build(); err != nil {
		return Home{}, false, err
	}
	if s.byID[scope.ID] = (resident{home, scope.Key}); scope.Key != "" {
		s.byKey[scope.Key] = scope.ID
	}
	if home.Owns {
		s.watch(scope, home.Frame)
	}
	return home, true, nil
}

func (s *Scopes) check(scope Scope) error {
	if s.public == nil {
		return errors.New("origin: these are zero Scopes; make them with NewScopes")
	}
	if scope.Key == "" {
		return nil
	}
	if scope.ID == 0 {
		return errors.New("origin: id 0 is the public scope, which has no key; give the scope an id above 0")
	}
	if id, taken := s.byKey[scope.Key]; taken && id != scope.ID {
		return fmt.Errorf("origin: the key %q belongs to scope %d; give scope %d another", scope.Key, id, scope.ID)
	}
	if r, found := s.byID[scope.ID]; found && r.key != scope.Key {
		return fmt.Errorf("origin: scope %d has the key %q, not %q; remove it first to rename it", scope.ID, r.key, scope.Key)
	}
	return nil
}

// Remove forgets the frame that a scope has or shares, and reports whether there
// was one. The scope then lives in the public frame, as do those that shared a
// frame it owned. The public frame cannot be removed.
func (s *Scopes) Remove(id uint64) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.remove(id)
}

// Unpin is [Scopes.Remove] for a scope that owns a pinned frame, and leaves any other alone.
func (s *Scopes) Unpin(id uint64) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	home := s.home(id)
	return home.Owns && home.Pinned && s.remove(id)
}

func (s *Scopes) remove(id uint64) bool {
	if _, found := s.byID[id]; !found {
		return false
	}
	maps.DeleteFunc(s.byID, func(other uint64, r resident) bool {
		gone := other == id || r.Owner.ID == id
		if gone {
			delete(s.byKey, r.key)
		}
		return gone
	})
	return true
}

// OnShift calls fn for every shift of any frame, the public one too, on that
// frame's goroutine, until cancel is called.
func (s *Scopes) OnShift(fn func(owner Scope, shift Shift)) (cancel func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	l := &listener{call: fn}
	s.listeners = append(s.listeners, l)
	return func() {
		l.cancelled.Store(true)
		s.mu.Lock()
		defer s.mu.Unlock()
		s.listeners = without(s.listeners, l)
	}
}

// watch passes on a frame's shifts for as long as it is the owner's.
func (s *Scopes) watch(owner Scope, f *Frame) {
	listening := func() []*listener {
		s.mu.RLock()
		defer s.mu.RUnlock()
		if s.home(owner.ID).Frame != f {
			return nil
		}
		return s.listeners
	}
	f.OnShift(func(shift Shift) {
		for _, l := range listening() {
			if !l.cancelled.Load() {
				l.call(owner, shift)
			}
		}
	})
}
