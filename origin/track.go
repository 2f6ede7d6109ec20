package origin

import (
	"errors"
	"github.com/go-gl/mathgl/mgl64"
)

// Tracker is a further player that a frame re-centres on, beside the focus.
//
// Under [Grid], a player who goes from the origin cell past the boundary takes
// the origin along. The players left behind do not pull it back: they count again
// once they have been in the origin cell, or when nobody is within the boundary.
// So each shift takes a walk across the margin, however the players are spread.
//
// Other strategies follow the focus or, if that is passive, the first tracker that is not.
type Tracker struct {
	frame    *Frame
	position mgl64.Vec3
	passive  bool
	home     bool // it has been in the origin cell since the last shift
}

// Track adds a player at a position in the space of the focus's anchor.
func (f *Frame) Track(position mgl64.Vec3) (*Tracker, error) {
	if !f.made() {
		return nil, errNoFrame
	}
	t := &Tracker{frame: f}
	if err := t.Move(position); err != nil {
		return nil, err
	}
	f.trackers = append(f.trackers, t)
	return t, nil
}

// Move sets the player's position for the next update.
func (t *Tracker) Move(position mgl64.Vec3) error {
	if t.frame == nil {
		return errors.New("origin: the tracker is zero; make one with Frame.Track")
	}
	if _, err := t.frame.origin.Lattice.Locate(position); err != nil {
		return err
	}
	t.position = position
	return nil
}

// AllowRecentering says whether this player may move the origin, as it may at first.
func (t *Tracker) AllowRecentering(allow bool) { t.passive = !allow }

// Leave makes the frame forget the player.
func (t *Tracker) Leave() {
	if t.frame == nil {
		return
	}
	t.frame.trackers = without(t.frame.trackers, t)
}

// leader returns the focus moved to the player whom the strategy should follow, if any.
func (f *Frame) leader(focus Focus) (Focus, bool) {
	if f.locked || f.pinned {
		return focus, false
	}
	best := 0
	if !focus.Passive {
		if len(f.trackers) == 0 || focus.Teleported {
			return focus, true
		}
		best = f.claim(focus.Position, f.focusHome)
	}
	for _, t := range f.trackers {
		if claim := f.claim(t.position, t.home); !t.passive && claim > best {
			best, focus.Position = claim, t.position
		}
	}
	return focus, best > 0
}

// claim ranks a player's claim to be followed.
func (f *Frame) claim(position mgl64.Vec3, home bool) int {
	const away, within, leaving = 1, 2, 3
	grid, isGrid := f.strategy.(Grid)
	if !isGrid {
		return away
	}
	p, err := f.origin.Lattice.Locate(position)
	switch {
	case err == nil && grid.holds(f.origin, f.cells, p):
		return within
	case home:
		return leaving
	}
	return away
}

// noteHomes records which players have been in the origin cell since the last shift.
func (f *Frame) noteHomes(focus Focus, shifted bool) {
	note := func(home *bool, position mgl64.Vec3) {
		if shifted || !*home {
			p, err := f.origin.Lattice.Locate(position)
			*home = err == nil && p.Cell == f.origin.Cell
		}
	}
	note(&f.focusHome, focus.Position)
	for _, t := range f.trackers {
		note(&t.home, t.position)
	}
}
