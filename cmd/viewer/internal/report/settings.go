package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"example.com/farplane/hp"
	"example.com/farplane/internal/units"
	"example.com/farplane/origin"
)

// Tuning is the search for settings of grid, distance and timer. Settings are written as --strategy takes them.
type Tuning struct {
	Passed []string // kept the tolerance
	// Drifted kept it with the root far off, and then lost it in play. Only float32 storage has any.
	Drifted []string
	PlayedS float64 // how long those that passed were played
	// Hopeless says that rounding is over the tolerance at any setting.
	Hopeless bool
	// ChildOffsetM is the farthest that a float32 position is kept from its parent, and Parent is that parent's name.
	ChildOffsetM float64
	Parent       string
}

// setting is a strategy that has a size: how far, or how long, it lets the root fall behind.
type setting struct {
	name, kind string
	size       float64
}

// parseSetting returns the zero setting for any other strategy.
func parseSetting(name string) setting {
	strategy, _ := origin.Parse(name) // a name that is not known has no size
	switch s := strategy.(type) {
	case origin.Grid:
		cell := cmp.Or(s.Cell, 1024)
		return setting{name, "grid", cell + cmp.Or(s.Margin, min(50, cell/4))}
	case origin.Distance:
		return setting{name, "distance", cmp.Or(s.Threshold, 1000)}
	case origin.Timer:
		return setting{name, "timer", cmp.Or(s.Period, 1)}
	}
	return setting{}
}

// MayOffer reports whether the advice could offer a setting, should it pass.
func (r *Report) MayOffer(name string) bool {
	s := r.sweep()
	_, beyondHelp := s.beyondHelp()
	return !beyondHelp && s.mayOffer(parseSetting(name))
}

// mayOffer reports whether a setting is smaller than every one of its kind that the table fails.
func (s *sweep) mayOffer(p setting) bool {
	return slices.Contains(s.tunedKinds(), p.kind) && !slices.ContainsFunc(s.strategies, func(m *summary) bool {
		flown := parseSetting(m.name)
		return !m.steady && flown.kind == p.kind && flown.size <= p.size
	})
}

// offered returns the largest setting of each kind that may be offered and has passed, in the search or in the table.
func (s *sweep) offered() (offered []string) {
	var passed []setting
	for _, name := range slices.Concat(s.tuning.Passed, names(keep(s.strategies, func(m *summary) bool { return m.steady && m.complete }))) {
		passed = append(passed, parseSetting(name))
	}
	for _, kind := range s.tunedKinds() {
		if safe := keep(passed, func(p setting) bool { return p.kind == kind && s.mayOffer(p) }); len(safe) > 0 {
			offered = append(offered, slices.MaxFunc(safe, func(a, b setting) int { return cmp.Compare(a.size, b.size) }).name)
		}
	}
	return offered
}

// tunedKinds leaves out timer if the camera never moved, since any period would do.
func (s *sweep) tunedKinds() []string {
	if s.topSpeed > 0 {
		return []string{"grid", "distance", "timer"}
	}
	return []string{"grid", "distance"}
}

// settings gives the settings to paste, or says why there are none.
func (s *sweep) settings(offered []string) []string {
	if len(offered) == 0 {
		return s.noSetting()
	}
	text := "The largest settings that stayed within " + s.limitText()
	if s.float32 {
		played := s.played()
		if slices.ContainsFunc(offered, func(name string) bool { return s.named(name) == nil }) {
			played = min(played, s.tuning.PlayedS)
		}
		text += " for " + playTime(played) + " of play"
	}
	if slices.ContainsFunc(offered, func(name string) bool { return strings.HasPrefix(name, "timer") }) {
		text += ", at up to " + units.Speed(s.topSpeed)
	}
	return []string{text + ": " + strings.Join(offered, ", ")}
}

func (s *sweep) noSetting() []string {
	t, kinds := &s.tuning, s.tunedKinds()
	if slices.ContainsFunc(s.strategies, func(m *summary) bool { return m.steady && slices.Contains(kinds, m.kind()) }) {
		return nil // it passed where a smaller one failed, so it is not offered
	}
	text := "No setting of " + strings.Replace(series(kinds), " and ", " or ", 1) + " will do: "
	switch {
	case t.Hopeless:
		return append([]string{text + "rounding is over " + s.limitText() + " however near the root is."}, s.farChild()...)
	case len(t.Drifted) > 0 && len(t.Passed) == 0:
		text += fmt.Sprintf("in play, positions drift by over %s under all that were tried, down to %s.", s.limitText(), series(smallest(t.Drifted)))
		return append([]string{text, "Keep positions in float64, or work them out anew in each frame from a state that is."}, s.farChild()...)
	}
	return nil
}

// smallest returns the smallest setting of each kind.
func smallest(names []string) []string {
	return keep(names, func(name string) bool {
		own := parseSetting(name)
		return !slices.ContainsFunc(names, func(name string) bool {
			other := parseSetting(name)
			return other.kind == own.kind && other.size < own.size
		})
	})
}

// farChild blames the hierarchy, if a float32 step of some child would show on the nearest surface.
func (s *sweep) farChild() []string {
	t, nearest := &s.tuning, math.Inf(1)
	for _, m := range s.strategies {
		nearest = min(nearest, m.nearest)
	}
	step := hp.Step32(t.ChildOffsetM)
	if !(step*s.focal/nearest > s.limit) {
		return nil
	}
	parent := "its parent"
	if t.Parent != "" {
		parent += fmt.Sprintf(", %q", t.Parent)
	}
	return []string{fmt.Sprintf("A child lies %s from %s. There a float32 has steps of %s, and no rebase changes that. Put it at the top level, or under a parent that is near it.",
		units.ShortLength(t.ChildOffsetM), parent, units.Length(step))}
}

// played returns the seconds that the shortest run lasted.
func (s *sweep) played() float64 {
	seconds := math.Inf(1)
	for _, m := range s.strategies {
		for _, r := range m.runs {
			seconds = min(seconds, r.PlayedS)
		}
	}
	return seconds
}

// playTime words a time, and never as more than it was.
func playTime(seconds float64) string {
	switch seconds += 1e-6; {
	case seconds >= 120:
		return plural(int64(seconds/60), "minute")
	case seconds >= 1:
		return plural(int64(seconds), "second")
	}
	return fmt.Sprintf("%.2f seconds", math.Floor(100*seconds)/100)
}
