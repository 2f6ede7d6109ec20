package viewer

import (
	"slices"

	"example.com/farplane/origin"
)

// tour is the leg being followed.
type tour struct {
	aids   Aids
	split  []origin.Strategy // the leg's
	before []origin.Strategy // what legs without a split go back to
}

func (p *Presenter) followTour() error {
	leg, touring := p.Loop.World.Leg()
	if !touring || p.Detail == Bare {
		p.tour, p.State.Caption = tour{}, ""
		return nil
	}
	p.State.Caption, p.tour.aids = leg.Caption, 0
	for _, name := range leg.Show {
		p.tour.aids |= aidNamed(name)
	}
	if p.KeepSplit || slices.Equal(leg.Split, p.tour.split) {
		return nil
	}
	if p.tour.before == nil {
		p.tour.before = p.Loop.Strategies()
	}
	wanted := leg.Split
	if p.tour.split = leg.Split; len(wanted) == 0 {
		wanted = p.tour.before
	}
	if err := p.Loop.SetStrategies(wanted...); err != nil {
		return err
	}
	return p.Loop.Advance(0)
}
