package viewer

import (
	"slices"

	"example.com/farplane/internal/display"
	"example.com/farplane/origin"
)

// remember keeps strategies' values, for when their kinds come round again.
func (s *Session) remember(strategies ...origin.Strategy) {
	for _, strategy := range strategies {
		if s.lastOfKind[display.StrategyKind(strategy)] = strategy; strategy != (origin.None{}) {
			s.lastSteady = strategy
		}
	}
}

// setStrategy changes that of one main pane.
func (s *Session) setStrategy(index int, strategy origin.Strategy) error {
	all := s.Loop.Strategies()
	s.remember(all...)
	all[index] = strategy
	s.toast("%s: %s", [...]string{"Strategy", "Left", "Right"}[len(all)-1+index], strategy)
	return s.app.Split(all...)
}

func (s *Session) cycle(index, step int) (err error) {
	names := origin.Names()
	name := names[cycleIndex(slices.Index(names, display.StrategyKind(s.Loop.Strategies()[index])), step, len(names))]
	next, known := s.lastOfKind[name]
	if !known {
		if next, err = origin.Parse(name); err != nil {
			return err
		}
	}
	return s.setStrategy(index, next)
}

func (s *Session) cycleRight(key command) error { return s.cycle(len(s.Loop.Main())-1, key.step) }

func (s *Session) cycleLeft(key command) error {
	if len(s.Loop.Main()) == 1 {
		return s.toggleSplit(key)
	}
	return s.cycle(0, key.step)
}

func (s *Session) toggleJitter(command) error {
	all := s.Loop.Strategies()
	last := len(all) - 1
	if all[last] == (origin.None{}) {
		return s.setStrategy(last, s.lastSteady)
	}
	return s.setStrategy(last, origin.None{})
}

func (s *Session) toggleSplit(command) error {
	all := s.Loop.Strategies()
	switch {
	case len(all) > 1:
		s.lastLeft = all[0]
		return s.app.Split(all[1])
	case all[0] != s.lastLeft:
		return s.app.Split(s.lastLeft, all[0])
	case all[0] == origin.None{}: // two halves alike would show nothing
		return s.app.Split(all[0], s.lastSteady)
	}
	return s.app.Split(origin.None{}, all[0])
}
