package origin

import (
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
)

var errReentered = errors.New("origin: a frame cannot be updated or restored from inside its own callback; use Request")

// plan is what one update means to do.
type plan struct {
	from, to Origin
	request  *Change // nil if the strategy chose
	chosen   bool    // a request or the strategy had its say
	adrift   bool    // from stands in for a root whose anchor is gone
}

// Update moves the root if a request or the strategy calls for it and nothing
// delays it, and then advances the work of a shift under way. Call it once
// between two frames. It allocates nothing, and if it returns an error it has
// changed nothing.
func (f *Frame) Update(focus Focus) (shifted bool, err error) {
	if !f.made() {
		return false, errNoFrame
	}
	if f.updating {
		return false, errReentered
	}
	if err := focus.check(); err != nil {
		return false, err
	}
	f.updating = true
	defer func() { f.updating = false }()

	focus.Teleported = focus.Teleported || f.teleported || focus.Anchor != f.anchor
	p, err := f.plan(focus)
	if err != nil {
		return false, err
	}
	f.anchor, f.teleported, f.adrift = focus.Anchor, focus.Teleported, p.adrift
	shifted = f.carryOut(p, focus)
	f.noteHomes(focus, shifted)
	f.noteRoot()
	f.work()
	return shifted, nil
}

func (f Focus) check() error {
	switch {
	case f.Anchor.Stale():
		return fmt.Errorf("origin: the focus's anchor: %w", hp.ErrStale)
	case !hp.Finite(f.Position) || !hp.Finite(f.Rotation.V) || !hp.Finite(mgl64.Vec3{f.Rotation.W, f.Time}):
		return fmt.Errorf("origin: the focus's position, rotation or time: %w", hp.ErrNotFinite)
	case hp.Finite(mgl64.Vec3{f.FocalPixels, f.CornerTan}) && min(f.FocalPixels, f.CornerTan, f.Nearest) >= 0:
		return nil
	}
	return fmt.Errorf("origin: the focus has FocalPixels %g, CornerTan %g and Nearest %g; use numbers above zero, or 0 if unknown",
		f.FocalPixels, f.CornerTan, f.Nearest)
}

// plan works out where the origin should be, and changes nothing.
func (f *Frame) plan(focus Focus) (p plan, err error) {
	var rootFromFocus hp.Affine
	p.from, rootFromFocus, p.adrift = f.relativeTo(focus.Anchor)
	p.to = p.from
	f.mu.Lock()
	p.request = f.request
	f.mu.Unlock()

	if p.request != nil {
		p.chosen = true
		p.to, err = f.originAt(focus.Anchor, p.request.Cell).oriented()
		return p, err
	}
	if focus, p.chosen = f.leader(focus); !p.chosen {
		return p, nil
	}
	root, err := f.strategy.Next(State{
		Focus: focus, Origin: p.from, cells: f.cells,
		Distance: rootFromFocus.Point(focus.Position).Len(), Elapsed: focus.Time - f.movedAt,
	})
	if err != nil || sameRoot(root, p.from.Root) {
		return p, err
	}
	if p.to, err = atRoot(root, f.cells.latticeFor(f.strategy), f.cells.position).oriented(); err != nil {
		return p, fmt.Errorf("origin: the root that %T chose: %w", f.strategy, err)
	}
	return p, nil
}

// relativeTo returns the present origin and its map from a living node. If the root's
// anchor is gone, or in another tree, the origin is where that root was last seen.
func (f *Frame) relativeTo(node hp.Transform) (o Origin, rootFromNode hp.Affine, adrift bool) {
	o, adrift = f.origin, f.adrift
	rootFromNode, err := o.Root.From(node)
	if err != nil {
		o, adrift = atRoot(f.lastSeen, o.Lattice, f.cells.position), true
		rootFromNode, _ = o.Root.From(node) // the universe is related to every living node
	}
	if o.Root.Anchor != (hp.Transform{}) || adrift {
		o, _ = o.oriented() // the anchor's scale may have changed
	}
	return o, rootFromNode, adrift
}

// noteRoot remembers where an attached root is in the universe.
func (f *Frame) noteRoot() {
	if f.origin.Root.Anchor == (hp.Transform{}) {
		return
	}
	if root, err := f.origin.Root.Attach(hp.Transform{}); err == nil && hp.Finite(root.Position) {
		f.lastSeen = root
	}
}

// carryOut follows a plan unless something delays it, and reports whether the root moved.
func (f *Frame) carryOut(p plan, focus Focus) (shifted bool) {
	moves := p.chosen && (p.adrift || !p.to.samePlace(p.from))
	var delay error
	if p.request != nil && p.request.Ready != nil {
		delay = p.request.Ready()
	}
	if moves && delay == nil {
		delay = f.begin(p.from, p.to, f.shifts+1)
	}
	shifted = moves && delay == nil
	done := p.chosen && delay == nil

	f.mu.Lock()
	if f.delay = delay; !shifted && p.from.Lattice == f.origin.Lattice {
		f.origin = p.from
	}
	if done && f.request == p.request {
		f.request = nil
	}
	f.mu.Unlock()

	if shifted || done && focus.Teleported {
		f.movedAt, f.teleported = focus.Time, false
	}
	if done && p.request != nil && p.request.Apply != nil {
		p.request.Apply()
	}
	if shifted {
		f.announce()
	}
	return shifted
}
