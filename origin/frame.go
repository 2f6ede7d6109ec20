package origin

import (
	"errors"
	"fmt"
	"sync"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
)

// ErrPinned refuses to move a frame that [Scopes.Pin] made.
var ErrPinned = errors.New("origin: a pinned frame never shifts; unpin its scope first")

var errNoFrame = errors.New("origin: the frame is nil or zero; make one with NewFrame")

// Config sets up a frame. The zero Config is a [Grid] of 1,024 m cubes.
type Config struct {
	Strategy Strategy // nil means Grid{}
	Lattice  Lattice  // the cells, unless the strategy is a Grid with a size of its own
	Start    Start    // the origin until the first shift

	// Boundary is how many metres past the origin cell's border a player may go,
	// on each axis, before a Grid re-centres. 0 means the Grid's margin, and +Inf never.
	Boundary mgl64.Vec3
}

// Frame is one floating origin. Make it with [NewFrame].
type Frame struct {
	strategy   Strategy
	locked     bool
	pinned     bool
	teleported bool         // a teleport has yet to reach the strategy
	anchor     hp.Transform // of the last focus
	movedAt    float64      // scene time of the last shift or teleport
	lastSeen   hp.Root      // the root in universe space, in case its anchor is removed
	adrift     bool         // that has happened, and no shift has followed yet
	focusHome  bool         // the focus has been in the origin cell since the last shift
	trackers   []*Tracker
	users      []*member
	shift      Shift // the latest
	updating   bool

	// mu guards what other goroutines reach. Only the frame's own goroutine writes
	// the first five fields, so it reads them freely.
	mu       sync.Mutex
	cells    layout
	origin   Origin
	shifts   uint64
	shifting bool
	delay    error
	request  *Change
	holds    []*hold
}

// NewFrame returns a frame whose first update counts as a teleport.
func NewFrame(cfg Config) (*Frame, error) {
	if cfg.Strategy == nil {
		cfg.Strategy = Grid{}
	}
	cells := layout{cfg.Lattice, cfg.Start.Position, cfg.Boundary}
	if err := errors.Join(checkStrategy(cfg.Strategy), cells.check()); err != nil {
		return nil, fmt.Errorf("origin: %w", err)
	}
	f := &Frame{strategy: cfg.Strategy, cells: cells, teleported: true}
	f.origin = f.originAt(hp.Transform{}, cfg.Start.Cell)
	return f, nil
}

// made reports whether the frame came from NewFrame.
func (f *Frame) made() bool { return f != nil && f.strategy != nil }

func (c layout) check() error {
	if !hp.Finite(c.position) {
		return fmt.Errorf("the origin position: %w", hp.ErrNotFinite)
	}
	if b := c.boundary; b[0] >= 0 && b[1] >= 0 && b[2] >= 0 {
		return nil
	}
	return fmt.Errorf("the boundary is %v; use metres above zero, or 0 for the default", c.boundary)
}

// originAt returns the origin that has the given origin cell, if the strategy allows one.
func (f *Frame) originAt(anchor hp.Transform, cell Cell) Origin {
	lattice := f.cells.latticeFor(f.strategy)
	if _, none := f.strategy.(None); none {
		return Origin{Lattice: lattice}
	}
	return atCell(anchor, lattice, Start{cell, f.cells.position})
}

// Origin returns where the frame stands now.
func (f *Frame) Origin() Origin {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.origin
}

// Root returns the point and axes that float32 coordinates are measured from.
func (f *Frame) Root() hp.Root { return f.Origin().Root }

// Lattice returns the cells in use.
func (f *Frame) Lattice() Lattice { return f.Origin().Lattice }

// Shifts returns how often the root has moved.
func (f *Frame) Shifts() uint64 {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.shifts
}

// Strategy returns the strategy in use.
func (f *Frame) Strategy() Strategy { return f.strategy }

// SetStrategy changes the strategy. The next update counts as a teleport.
func (f *Frame) SetStrategy(s Strategy) error {
	if !f.made() {
		return errNoFrame
	}
	if err := checkStrategy(s); err != nil {
		return fmt.Errorf("origin: %w", err)
	}
	if f.pinned {
		return ErrPinned
	}
	f.configure(s, f.cells.lattice)
	f.teleported = true
	return nil
}

// configure changes the strategy and the cells, and moves nothing.
func (f *Frame) configure(s Strategy, base Lattice) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.strategy, f.cells.lattice = s, base
	if lattice := f.cells.latticeFor(s); lattice != f.origin.Lattice {
		o := atRoot(f.origin.Root, lattice, f.cells.position)
		o.rootFromAnchor = f.origin.rootFromAnchor
		f.origin = o
	}
}

// AllowRecentering says whether the strategy may move the origin, as it may at
// first. While it may not, only [Frame.Request] and [Frame.Restore] do.
func (f *Frame) AllowRecentering(allow bool) { f.locked = !allow }

// Change is a change of origin made by hand.
type Change struct {
	Cell Cell // the new origin cell, in the space of the focus's anchor

	// Ready, if set, delays this change for as long as it returns an error.
	// With [Stream.Loaded] it loads a region before going there.
	Ready func() error

	// Apply, if set, runs in the same step, before users are told. Move the player here.
	Apply func()
}

// Request queues a change for the next update that nothing delays, in place of
// any that is still waiting. It takes precedence over the strategy for that one
// update: move the focus too, or forbid re-centring, or the strategy will go back.
// Under [None] the root stays at zero.
func (f *Frame) Request(c Change) error {
	if !f.made() {
		return errNoFrame
	}
	if f.pinned {
		return ErrPinned
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	f.request = &c
	return nil
}
