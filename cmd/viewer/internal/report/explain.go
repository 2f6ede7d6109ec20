package report

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/farplane/hp"
	"example.com/farplane/internal/units"
)

// beyondHelp returns the advice if no strategy is steady, for a cause that no strategy can mend.
func (s *sweep) beyondHelp() (rec Recommendation, is bool) {
	if slices.ContainsFunc(s.strategies, func(m *summary) bool { return m.steady }) {
		return rec, false
	}
	if r := s.nearestRun(func(r *Run) bool { return r.Float64Px > s.limit }); r != nil {
		return s.float64Advice(r), true
	}
	if r := s.nearestRun(func(r *Run) bool { return r.PathShakePx > s.limit }); r != nil {
		return s.pathAdvice(r), true
	}
	return rec, false
}

// nearestRun returns the run nearest to the origin of those that are wanted, or nil.
func (s *sweep) nearestRun(wanted func(*Run) bool) (nearest *Run) {
	for _, m := range s.strategies {
		for _, r := range m.runs {
			if wanted(r) && (nearest == nil || nearer(r.DistanceM, nearest.DistanceM) < 0) {
				nearest = r
			}
		}
	}
	return nearest
}

func (s *sweep) pathAdvice(r *Run) Recommendation {
	return Recommendation{
		Headline: "No strategy can help: the path itself shakes, by " + units.Pixels(r.PathShakePx) + ".",
		Reasons: []string{
			fmt.Sprintf("It moves in jumps of %s, which is float32's step there; up to %s counts as steady.", units.Length(r.PathJumpM), s.limitText()),
			"Its positions were rounded before they were logged, and error is measured from them. A small error as flown proves nothing.",
			"If your engine holds the camera in float32 there, that is your shake: shift the origin or use doubles, and log again. If only the log is rounded, write every digit of a double.",
		},
	}
}

func (s *sweep) float64Advice(r *Run) Recommendation {
	return Recommendation{
		Headline: "No strategy can help: float64 itself runs out at " + units.ShortLength(r.DistanceM) + ".",
		Reasons: []string{
			fmt.Sprintf("On %s, float64 rounds positions by up to %s before any root is subtracted; up to %s counts as steady.",
				r.trial(), units.Pixels(r.Float64Px), s.limitText()),
			"The camera and slow objects then move in jumps, or not at all. A small error as flown proves nothing there.",
			"Give the camera and what is near it a common parent, so that their own positions stay small.",
		},
	}
}

func (s *sweep) nothingSteady(offered []string) Recommendation {
	complete := keep(s.strategies, func(m *summary) bool { return m.complete })
	if len(complete) == 0 {
		return Recommendation{Headline: "No strategy ran on every flight at every distance."}
	}
	rec := Recommendation{Headline: "Nothing measured stays steady within " + s.limitText() + "."}
	if slices.ContainsFunc(s.strategies, func(m *summary) bool { return m.steady }) {
		rec.Headline = "No strategy was steady on every flight at every distance."
	}
	if closest := slices.MinFunc(complete, func(a, b *summary) int { return byError(a.worst, b.worst) }); len(complete) > 1 && !closest.worst.unlimited() {
		rec.Reasons = append(rec.Reasons, fmt.Sprintf("The least error is that of %s: %s on %s.", closest.name, fault(closest.worst), closest.worst.trial()))
	}
	switch camera := s.named("camera"); {
	case len(offered) > 0 || s.farChild() != nil || s.tuning.Hopeless && camera == nil:
	case camera == nil:
		rec.Reasons = append(rec.Reasons, "Compare camera too: it keeps the root nearest to the eye.")
	case camera.drift == 0 && !camera.steady:
		rec.Reasons = append(rec.Reasons, "No rebase can bring the root nearer than camera does: look for a very wide mesh, or a surface very near the eye.")
	}
	return rec
}

// failures lists the strategies that set a limit, but too far off.
func (s *sweep) failures() []string {
	var failed []string
	for _, m := range s.strategies {
		if !m.steady && !m.worst.unlimited() {
			failed = append(failed, m.name+" ("+s.failure(m)+")")
		}
	}
	if len(failed) == 0 {
		return nil
	}
	return []string{"Not steady: " + series(failed) + "."}
}

// failure says why a strategy is not steady.
func (s *sweep) failure(m *summary) string {
	if len(m.probed) == 0 {
		return "no surface was in view"
	}
	r := slices.MaxFunc(keep(m.probed, func(r *Run) bool { return !r.steady(s.limit) }), byError)
	switch {
	case r.Float64Px > s.limit:
		return "float64 runs out on " + r.trial().String()
	case r.PathShakePx > s.limit:
		return "the path itself shakes by " + units.Pixels(r.PathShakePx)
	case r.unlimited():
		return "its error has no limit"
	}
	return fault(r) + " on " + r.trial().String()
}

// ranges says how far one may fly under each strategy that sets no limit.
func (s *sweep) ranges() (sentences []string) {
	for _, m := range keep(s.strategies, func(m *summary) bool { return !m.steady && m.worst.unlimited() && len(m.probed) > 0 }) {
		switch {
		case m.name == plain:
			sentences = append(sentences, s.plainFloat32(m)...)
		case m.safeRange > 0:
			sentences = append(sentences, fmt.Sprintf("%s sets no limit: the camera may fly %s from where it last arrived, and no further if the picture is to stay steady.",
				m.name, units.ShortLength(m.safeRange)))
		default:
			sentences = append(sentences, m.name+" sets no limit, and is not steady at any distance from its root.")
		}
	}
	return sentences
}

// plainFloat32 says how far one gets with no rebasing.
func (s *sweep) plainFloat32(none *summary) []string {
	verdict := "Plain float32 is not enough at any distance"
	if none.safeRange > 0 {
		verdict = "Plain float32 is enough only within " + units.ShortLength(none.safeRange) + " of the origin"
	}
	failure := none.firstFailure(s.limit)
	if failure == nil {
		return []string{verdict + ", and the scene reaches further."}
	}
	verdict += fmt.Sprintf(": it is off by %s on %s", faultAsFlown(failure), failure.trial())
	if none.worst != failure {
		verdict += fmt.Sprintf(", and by %s on %s", faultAsFlown(none.worst), none.worst.trial())
	}
	return append([]string{verdict + "."}, s.stepAt(failure.DistanceM)...)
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

// folklore says what following the camera costs beside the chosen strategy.
func (s *sweep) folklore(chosen string) []string {
	camera, best := s.named("camera"), s.named(chosen)
	if camera == nil || best == nil || camera == best || !camera.complete {
		return nil
	}
	const frameMs = 1000.0 / 60
	return []string{fmt.Sprintf("Following the camera adds %s ms to every frame, %s%% of one at 60 Hz. It rebuilds %s matrices a frame against %s.",
		fixed(camera.rebaseMs, 3), fixed(100*camera.rebaseMs/frameMs, 1), rate(camera.matrices), rate(best.matrices))}
}

// drift says what storing positions as float32 adds.
func (s *sweep) drift(chosen string) (warnings []string) {
	if most := slices.MaxFunc(s.strategies, func(a, b *summary) int { return cmp.Compare(a.drift, b.drift) }); most.drift > 0 {
		warnings = append(warnings, fmt.Sprintf("Stored as float32, positions strayed by up to %s, under %s. Drift piles up with every move and shift, "+
			"so the figures and the advice hold for %s of play; give --play to try longer.", units.Length(most.drift), most.name, playTime(s.played())))
		if most.steady {
			warnings = append(warnings, "Drift counts objects out of view, and error does not. To see what it does to those, give a --path that comes back to them.")
		}
	}
	if stalled := keep(s.strategies, func(m *summary) bool { return m.stalls > 0 }); len(stalled) > 0 {
		warnings = append(warnings, "Under "+series(names(stalled))+", some moves were too small for a float32 position and were lost: slow movers stall.")
	}
	if best := s.named(chosen); s.float32 && best != nil && best.worst.ReachM >= 1 && !best.worst.unlimited() {
		step := hp.Step32(best.worst.ReachM)
		warnings = append(warnings, fmt.Sprintf("With the root %s off, stored positions have steps of %s. At 60 frames a second, what is slower than %s stalls there.",
			units.Length(best.worst.ReachM), units.Length(step), units.Speed(step/2*60)))
	}
	return warnings
}

// fault words a run's worst error.
func fault(r *Run) string { return pixels(r.ErrorPxWorst, r) }

func faultAsFlown(r *Run) string { return pixels(r.ErrorPxMax, r) }

func pixels(px float64, r *Run) string {
	text := units.Pixels(px)
	if !finite(px) {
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

func names(list []*summary) (words []string) {
	for _, m := range list {
		words = append(words, m.name)
	}
	return words
}

// series joins one or more words, as in "a, b and c".
func series(words []string) string {
	last := len(words) - 1
	if last == 0 {
		return words[0]
	}
	return strings.Join(words[:last], ", ") + " and " + words[last]
}
