package report

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/farplane/internal/units"
)

// Recommendation is the advice that follows from a report's figures.
type Recommendation struct {
	Strategy string   `json:"strategy"`        // empty if nothing can be recommended
	Tied     []string `json:"tied,omitempty"`  // others that are as steady, at no more cost
	Tuned    []string `json:"tuned,omitempty"` // the largest grid, distance and timer that stay steady
	Headline string   `json:"headline"`
	Reasons  []string `json:"reasons,omitempty"`
	Warnings []string `json:"warnings,omitempty"`
}

// Recommend picks the strategy that costs least on a long flight, of those that
// are steady in the worst case on every flight at every distance.
func (r *Report) Recommend() Recommendation { return r.sweep().recommend() }

func (s *sweep) recommend() (rec Recommendation) {
	if len(s.strategies) == 0 {
		return Recommendation{Headline: "Nothing was measured."}
	}
	blind := keep(s.trials, s.unprobed)
	if len(blind) == len(s.trials) {
		return Recommendation{
			Headline: "No surface was in view, so no error was measured.",
			Reasons:  []string{"Aim the scene's camera at an object, or choose another site or flight."},
		}
	}
	steady := keep(s.strategies, func(m *summary) bool { return m.steady && m.complete })
	if beyondHelp, is := s.beyondHelp(); is {
		return beyondHelp
	}
	offered := s.offered()
	if len(steady) == 0 {
		rec = s.nothingSteady(offered)
	} else {
		rec = s.choose(steady)
	}
	rec.Tuned = offered
	rec.Reasons = slices.Concat(rec.Reasons, s.settings(offered), s.failures(), s.ranges(), s.folklore(rec.Strategy))
	rec.Warnings = append(rec.Warnings, s.drift(rec.Strategy)...)
	if len(blind) > 0 {
		rec.Warnings = append(rec.Warnings, "No surface was in view on "+blind[0].String()+"; runs with no probes prove nothing about error.")
	}
	if partial := keep(s.strategies, func(m *summary) bool { return !m.complete }); len(partial) > 0 {
		rec.Warnings = append(rec.Warnings, "Left out of the choice for lack of some runs: "+series(names(partial))+".")
	}
	return rec
}

func (s *sweep) unprobed(t trial) bool {
	return !slices.ContainsFunc(s.strategies, func(m *summary) bool {
		r := m.run(t)
		return r != nil && !r.blind()
	})
}

// probedFlights returns the flights on which some surface was in view.
func (s *sweep) probedFlights() []string {
	return keep(s.flights, func(flight string) bool {
		return slices.ContainsFunc(s.trials, func(t trial) bool { return t.flight == flight && !s.unprobed(t) })
	})
}

func (s *sweep) choose(steady []*summary) Recommendation {
	if none := s.named(plain); slices.Contains(steady, none) {
		return s.choosePlain(none, keep(steady, func(m *summary) bool { return m != none }))
	}
	best, tied := cheapest(steady)
	rec := Recommendation{Strategy: best.name, Tied: names(tied), Headline: "Use the " + best.name + " strategy."}
	rec.Reasons = append(rec.Reasons, fmt.Sprintf("Its worst error is %s on %s %s, over %s of play, with the root up to %s off and surfaces as near as %s. Up to %s counts as steady.",
		units.Pixels(best.worst.ErrorPxWorst), series(s.probedFlights()), s.span(), playTime(s.played()), units.Length(best.worst.ReachM), units.Length(best.nearest), s.limitText()))

	cost := fmt.Sprintf("A long flight costs it %s rebases a minute, at %s ms each.", rate(best.perMinute), fixed(best.rebaseMs, 3))
	switch {
	case len(tied) > 0:
		cost += fmt.Sprintf(" It is a tie with %s: the differences in cost are too small to measure or to matter. Of these, %s is the most usual of those that rebase least.",
			series(names(tied)), best.name)
	case len(s.strategies) == 1:
	case len(keep(s.strategies, func(m *summary) bool { return m.steady })) == 1:
		cost += " No other strategy is steady."
	case len(steady) > 1 && !slices.ContainsFunc(steady, func(m *summary) bool { return m != best && m.speedBound }):
		cost += " That is clearly the least of those that are steady."
	}
	rec.Reasons, rec.Warnings = append(rec.Reasons, cost), s.cautions(best, steady)
	return rec
}

func (s *sweep) choosePlain(none *summary, others []*summary) Recommendation {
	beyond := "If the camera may go further, rebase."
	if len(others) > 0 {
		best, _ := cheapest(others)
		beyond = "If the camera may go further, use " + best.name + "."
	}
	farthest := slices.MaxFunc(none.probed, func(a, b *Run) int { return cmp.Compare(a.SceneM, b.SceneM) })
	return Recommendation{
		Strategy: plain, Headline: "Plain float32 is enough within " + units.ShortLength(none.safeRange) + " of the origin.",
		Reasons: []string{fmt.Sprintf("The camera and all the objects stay within %s of it, over %s of play. With no rebasing there is nothing to build or to pay for.",
			units.Length(farthest.SceneM), playTime(s.played()))},
		Warnings: []string{fmt.Sprintf("That is for surfaces no nearer than %s; at half the distance the error doubles. %s", units.Length(none.nearest), beyond)},
	}
}

// What counts as a real difference in cost.
const (
	msPerMinuteFloor = 0.05 * 3600 // a twentieth of a millisecond in each frame
	rebaseRatio      = 1.5
)

// cheapest returns the strategy to name, and those that tie with it. Timings decide only what ties;
// among those it goes by counts, which are free of noise. One that holds only up to a speed comes last.
func cheapest(steady []*summary) (best *summary, tied []*summary) {
	if sound := keep(steady, func(m *summary) bool { return !m.speedBound }); len(sound) > 0 {
		steady = sound
	}
	level := keep(steady, func(m *summary) bool { return !slices.ContainsFunc(steady, m.costsMoreThan) })
	fewest := slices.MinFunc(level, func(a, b *summary) int { return cmp.Compare(a.perMinute, b.perMinute) })
	best = slices.MinFunc(keep(level, func(m *summary) bool { return m.perMinute <= rebaseRatio*fewest.perMinute }), func(a, b *summary) int {
		return cmp.Or(cmp.Compare(a.rarity(), b.rarity()), byError(a.worst, b.worst))
	})
	return best, keep(level, func(m *summary) bool { return m != best })
}

// costsMoreThan tells whether m's rebases take longer by an amount that matters, wherever in their spread the timings lie.
func (m *summary) costsMoreThan(other *summary) bool {
	return m.perMinute*m.rebaseLow > 1.25*other.perMinute*other.rebaseHigh+msPerMinuteFloor
}

// rarity puts the default strategy first, and those that ask the most of an engine last.
func (m *summary) rarity() int {
	order := []string{"grid", "distance", "budget", "camera", "eye", "player"}
	if i := slices.Index(order, m.kind()); i >= 0 {
		return i
	}
	return len(order)
}

func (s *sweep) cautions(best *summary, steady []*summary) (warnings []string) {
	rest := keep(steady, func(m *summary) bool { return m.kind() != "eye" })
	if best.kind() == "eye" && len(rest) > 0 {
		next, _ := cheapest(rest)
		warnings = append(warnings, "eye needs its own vertex shader code. To keep your shaders as they are, use "+next.name+".")
	}
	if bound := keep(steady, func(m *summary) bool { return m.speedBound }); len(bound) > 0 {
		warnings = append(warnings, fmt.Sprintf("The worst case of %s grows with speed, and was measured at %s. Give --speed or --path as fast as your camera ever flies.",
			series(names(bound)), units.Speed(s.topSpeed)))
	}
	return warnings
}
