package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"example.com/farplane/internal/units"
)

// Recommendation is the advice that follows from a report's figures.
type Recommendation struct {
	Strategy string   `json:"strategy"` // empty if nothing can be recommended
	Headline string   `json:"headline"`
	Reasons  []string `json:"reasons,omitempty"`
	Warnings []string `json:"warnings,omitempty"`
}

// Recommend picks the cheapest strategy that was steady on every flight at
// every distance.
func (r *Report) Recommend() Recommendation { return r.sweep().recommend() }

func (s *sweep) recommend() (rec Recommendation) {
	if len(s.strategies) == 0 {
		return Recommendation{Headline: "Nothing was measured."}
	}
	blind := keep(s.trials, s.unprobed)
	if len(blind) == len(s.trials) {
		return Recommendation{
			Headline: "No surface was in view, so no error was measured.",
			Reasons:  []string{"Aim the scene's camera at an object, or choose another site or flight. Globes, such as the Earth, are not probed."},
		}
	}
	steady := keep(s.strategies, func(m *summary) bool { return m.steady && m.complete })
	if len(steady) == 0 {
		rec = s.nothingSteady()
	} else {
		rec = s.choose(steady)
	}
	rec.Reasons = slices.Concat(rec.Reasons, s.plainFloat32(), s.failures(), s.folklore(rec.Strategy))
	if len(blind) > 0 {
		rec.Warnings = append(rec.Warnings, "No surface was in view on "+blind[0].String()+"; runs with no probes prove nothing about error.")
	}
	if partial := keep(s.strategies, func(m *summary) bool { return !m.complete }); len(partial) > 0 {
		rec.Warnings = append(rec.Warnings, "Left out of the choice for lack of some runs: "+names(partial)+".")
	}
	return rec
}

// unprobed tells whether a trial's lack of error is only a lack of probes.
func (s *sweep) unprobed(t trial) bool {
	return !slices.ContainsFunc(s.strategies, func(m *summary) bool {
		r := m.run(t)
		return r != nil && (r.Probes > 0 || r.ErrorPxMax != 0)
	})
}

// probedFlights returns the flights on which some surface was in view.
func (s *sweep) probedFlights() []string {
	return keep(s.flights, func(flight string) bool {
		return slices.ContainsFunc(s.trials, func(t trial) bool { return t.flight == flight && !s.unprobed(t) })
	})
}

func (s *sweep) choose(steady []*summary) Recommendation {
	best, why := s.named("none"), "With no rebasing there is nothing to build or to pay for."
	headline := "Plain float32 is enough " + s.span() + "."
	if !slices.Contains(steady, best) {
		// Teleport passes any flight that is short enough, so it wins only alone.
		if sound := keep(steady, func(m *summary) bool { return m.kind() != "teleport" }); len(sound) > 0 {
			best, why = cheapest(sound)
		} else {
			best, why = cheapest(steady)
		}
		headline = "Use the " + best.name + " strategy."
	}
	result := fmt.Sprintf("Its error is at most %s on %s %s; up to %s counts as steady.",
		units.Pixels(best.worst.ErrorPxMax), series(s.probedFlights()), s.span(), s.limitText())
	return Recommendation{best.name, headline, []string{result, why}, s.cautions(best, steady)}
}

// cheapest judges by frame time, and where that cannot tell, by counts that
// are free of noise. It also says why.
func cheapest(steady []*summary) (*summary, string) {
	if len(steady) == 1 {
		return steady[0], "No other strategy is a sound choice on these figures."
	}
	fastest := slices.MinFunc(steady, func(a, b *summary) int { return cmp.Compare(a.frameMs, b.frameMs) })
	fast := keep(steady, func(m *summary) bool { return !m.slowerThan(fastest) })
	if len(fast) == 1 {
		return fastest, fmt.Sprintf("It is clearly the fastest of those in the running, at %s ms a frame.", units.Number(fastest.frameMs))
	}
	least := slices.MinFunc(fast, func(a, b *summary) int { return cmp.Compare(a.work(), b.work()) })
	lean := keep(fast, func(m *summary) bool { return m.work() <= least.work()*(1+workMargin) })
	best := slices.MinFunc(lean, func(a, b *summary) int {
		return cmp.Or(cmp.Compare(a.rebases, b.rebases), cmp.Compare(a.unusual(), b.unusual()))
	})
	why := fmt.Sprintf("Frame times of %s are too close to rank, so work decides: it uploads %s and rebuilds %s matrices a frame",
		names(fast), units.Bytes(int64(math.Round(best.upload))), units.Number(best.matrices))
	if others := keep(lean, func(m *summary) bool { return m != best }); len(others) > 0 {
		return best, why + ", level with " + names(others) + ", and rebases no more often."
	}
	return best, why + ", the least of them."
}

// What counts as a real difference in cost.
const (
	workMargin  = 0.05
	timeMargin  = 0.15 // doubled when there are too few trials to outvote one bad timing
	timeFloorMs = 0.05
)

// slowerThan tells whether m was slower, beyond timing noise, in four trials of five.
func (m *summary) slowerThan(other *summary) bool {
	margin, slower := timeMargin, 0
	if len(m.runs) < 3 {
		margin *= 2
	}
	for _, r := range m.runs {
		if o := other.run(r.trial()); o != nil && r.FrameMsP50-o.FrameMsP50 > max(margin*o.FrameMsP50, timeFloorMs) {
			slower++
		}
	}
	return 5*slower >= 4*len(m.runs)
}

// work is the bytes written in a frame, to the GPU and as 4x4 float32 matrices.
func (m *summary) work() float64 { return m.upload + 64*m.matrices }

// unusual breaks a dead heat in favour of the default strategy.
func (m *summary) unusual() int {
	if m.kind() == "grid" {
		return 0
	}
	return 1
}

func (s *sweep) cautions(best *summary, steady []*summary) (warnings []string) {
	const drift = "it rebases only on a teleport, so its error grows with every metre flown, and a longer flight will shake."
	switch {
	case best.kind() == "none":
		warnings = append(warnings, "Error grows in step with distance and with nearness to a surface: measure at the farthest place that your world reaches.")
	case best.kind() == "teleport":
		warnings = append(warnings, "Use teleport only if the camera never travels farther than it did here: "+drift)
	case slices.ContainsFunc(steady, func(m *summary) bool { return m.kind() == "teleport" }):
		warnings = append(warnings, "teleport was steady too, but is passed over: "+drift)
	}
	rest := keep(steady, func(m *summary) bool { return m.kind() != "eye" && m.kind() != "teleport" })
	if best.kind() == "eye" && len(rest) > 0 {
		next, _ := cheapest(rest)
		warnings = append(warnings, "eye needs its own vertex shader code. To keep your shaders as they are, use "+next.name+".")
	}
	if best.kind() == "timer" {
		warnings = append(warnings, "timer's error grows with speed: measure it as fast as your camera flies.")
	}
	return warnings
}
