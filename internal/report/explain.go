package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/farplane/hp"
	"example.com/farplane/internal/units"
)

func (s *sweep) nothingSteady() Recommendation {
	complete := keep(s.strategies, func(m *summary) bool { return m.complete })
	if len(complete) == 0 {
		return Recommendation{Headline: "No strategy ran on every flight at every distance."}
	}
	closest := slices.MinFunc(complete, func(a, b *summary) int { return byError(a.worst, b.worst) })
	remedy := "Compare camera too: it keeps the root nearest to the eye."
	if s.named("camera") != nil {
		remedy = "No rebase can bring the root nearer than camera does: look for a very wide mesh, or a surface very near the eye."
	}
	return Recommendation{
		Headline: "Nothing measured stays steady within " + s.limitText() + ".",
		Reasons: []string{
			fmt.Sprintf("The least error is that of %s: %s on %s.", closest.name, fault(closest.worst), closest.worst.trial()),
			remedy,
		},
	}
}

// plainFloat32 says how far one gets with no rebasing, if not all the way.
func (s *sweep) plainFloat32() []string {
	none := s.named("none")
	if none == nil || none.steady {
		return nil
	}
	failure := none.firstFailure(s.limit)
	verdict := "Plain float32 is not enough at any distance measured"
	if reach, ok := none.reach(s.limit); ok && reach == 0 {
		verdict = "Plain float32 is enough only at the origin"
	} else if ok {
		verdict = "Plain float32 is enough up to " + units.ShortLength(reach)
	}
	verdict += fmt.Sprintf(": it is off by %s on %s", fault(failure), failure.trial())
	if none.worst != failure {
		verdict += fmt.Sprintf(", and by %s on %s", fault(none.worst), none.worst.trial())
	}
	return append([]string{verdict + "." + s.furtherOnSomeFlight(none)}, s.stepAt(failure.DistanceM)...)
}

// stepAt says what plain float32 does at a distance to cameras other than the one measured.
func (s *sweep) stepAt(distance float64) []string {
	step := hp.Step32(distance)
	if nearest := step * s.focal; finite(nearest) && nearest > 0 && distance != 0 {
		return []string{fmt.Sprintf("At %s a float32 has steps of %s: over a pixel on anything within %s of the camera.",
			units.ShortLength(distance), units.Length(step), units.Length(nearest))}
	}
	return nil
}

// furtherOnSomeFlight names the flight on which a strategy holds out farthest,
// if that is farther than on all of them.
func (s *sweep) furtherOnSomeFlight(m *summary) (sentence string) {
	best, found := m.reach(s.limit)
	for _, flight := range s.probedFlights() {
		one := summary{runs: keep(m.runs, func(r *Run) bool { return r.Flight == flight })}
		if reach, ok := one.reach(s.limit); ok && (!found || nearer(reach, best) > 0) {
			best, found = reach, true
			sentence = fmt.Sprintf(" On %s alone it is enough up to %s.", flight, units.ShortLength(reach))
		}
	}
	return sentence
}

func (s *sweep) failures() []string {
	var failed []string
	for _, m := range s.strategies {
		if !m.steady && m.name != "none" {
			r := slices.MaxFunc(keep(m.runs, func(r *Run) bool { return !r.steady(s.limit) }), byError)
			failed = append(failed, fmt.Sprintf("%s (%s on %s)", m.name, fault(r), r.trial()))
		}
	}
	if len(failed) == 0 {
		return nil
	}
	return []string{"Not steady: " + series(failed) + "."}
}

// folklore says what following the camera costs beside the chosen strategy.
func (s *sweep) folklore(chosen string) []string {
	camera, best := s.named("camera"), s.named(chosen)
	if camera == nil || best == nil || camera == best || !camera.complete {
		return nil
	}
	verdict := "is not measurably slower here"
	if camera.slowerThan(best) {
		verdict = "is slower here"
	}
	text := fmt.Sprintf("Following the camera %s: %s ms a frame against %s, rebuilding %s matrices a frame against %s.",
		verdict, units.Number(camera.frameMs), units.Number(best.frameMs), units.Number(camera.matrices), units.Number(best.matrices))
	if camera.sceneMs > 2*best.sceneMs+timeFloorMs { // a cost that slow drawing can hide
		text += fmt.Sprintf(" Before drawing it does cost more: %s ms against %s.", units.Number(camera.sceneMs), units.Number(best.sceneMs))
	}
	return []string{text}
}

// fault words a run's error.
func fault(r *Run) string {
	text := units.Pixels(r.ErrorPxMax)
	if !finite(r.ErrorPxMax) {
		text = "an unbounded amount"
	}
	if r.ProbesLost > 0 {
		text += " with probes lost"
	}
	return text
}

func (s *sweep) limitText() string { return strconv.FormatFloat(s.limit, 'g', -1, 64) + " px" }

func (s *sweep) span() string {
	if s.farthest() == 0 {
		return "at the origin"
	}
	if len(s.distances) == 1 {
		return "at " + units.ShortLength(s.farthest())
	}
	return "up to " + units.ShortLength(s.farthest())
}

func names(list []*summary) string {
	words := make([]string, len(list))
	for i, m := range list {
		words[i] = m.name
	}
	return series(words)
}

// series joins one or more words, as in "a, b and c".
func series(words []string) string {
	last := len(words) - 1
	if last == 0 {
		return words[0]
	}
	return strings.Join(words[:last], ", ") + " and " + words[last]
}
