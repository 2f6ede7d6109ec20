package report

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"example.com/farplane/internal/proptest"
)

// sized are settings whose order of size, within a kind, is their order here.
var sized = strings.Fields("grid:64m grid:512m grid grid:16km distance:10m distance:500m distance distance:2000m timer:0.5s timer timer:4s")

// randomReport has figures that need not agree with each other or with its tuning, as noise and drift can make them.
func randomReport(t *rapid.T) *Report {
	rarely := func(label string, v float64) float64 {
		if rapid.IntRange(0, 29).Draw(t, label) == 17 {
			return v
		}
		return 0
	}
	some := func(label string, from []string, least int) []string {
		return rapid.SliceOfNDistinct(rapid.SampledFrom(from), least, 5, rapid.ID).Draw(t, label)
	}
	r := &Report{
		Height: 720, FOV: 60, TopSpeed: rapid.SampledFrom([]float64{0, 300}).Draw(t, "speed"), Storage: rapid.SampledFrom([]string{"float32", "float64"}).Draw(t, "storage"),
		Tuning: Tuning{Passed: some("passed", sized, 0), Drifted: some("drifted", sized, 0), Hopeless: rapid.Bool().Draw(t, "hopeless"), PlayedS: 300},
	}
	flights := []string{"walk", "sprint"}[:rapid.IntRange(1, 2).Draw(t, "flights")]
	for _, name := range some("strategies", append(strings.Fields("none teleport camera eye budget"), sized...), 1) {
		for _, flight := range flights {
			flown := rapid.SampledFrom([]float64{0.001, 0.002, 0.02, 0.1, 0.3}).Draw(t, "flown")
			run := Run{
				Strategy: name, Flight: flight, DistanceM: 1e3, Probes: 9, NearestM: 2, ErrorPxMax: flown, ReachM: 100, PlayedS: 600,
				RangeM: rapid.SampledFrom([]float64{0, 500, 2000}).Draw(t, "range"), SceneM: 1e3, SpeedBound: strings.HasPrefix(name, "timer"),
				Float64Px: rarely("float64", 2), PathShakePx: rarely("path", 6), ProbesLost: int64(rarely("lost", 1)), DriftMMax: rarely("drift", 1),
				RebasesPerMin: rapid.Float64Range(0, 3600).Draw(t, "rebases"), RebaseMs: 1, RebaseMsP25: 0.9, RebaseMsP75: 1.1,
			}
			run.ErrorPxWorst = max(flown*rapid.SampledFrom([]float64{1, 2}).Draw(t, "worst"), run.Float64Px, run.PathShakePx) + rarely("NaN", math.NaN())
			if name == "none" || name == "teleport" {
				run.ErrorPxWorst, run.ReachM = math.Inf(1), math.Inf(1)
			}
			if rarely("blind", 1) > 0 {
				run.Probes, run.ErrorPxMax = 0, 0
			}
			if rarely("missing", 1) == 0 || len(r.Runs) == 0 {
				r.Runs = append(r.Runs, run)
			}
		}
	}
	return r
}

// printed is what a reader sees in the terminal.
type printed struct {
	steady map[string]bool   // by the table of all runs
	worst  map[string]string // likewise
	failed map[string]bool   // some row of some table says that it is not steady
	advice string
}

func readPrinted(text string) printed {
	tables, advice, _ := strings.Cut(text, "Recommendation: ")
	p := printed{map[string]bool{}, map[string]string{}, map[string]bool{}, strings.Join(strings.Fields(advice), " ")}
	overview := false
	for line := range strings.Lines(tables) {
		cells := regexp.MustCompile(`  +`).Split(strings.TrimSpace(line), -1)
		if overview = overview || cells[0] == "All runs"; len(cells) < 3 || cells[0] == "strategy" {
			continue
		}
		name, verdict := cells[0], cells[len(cells)-1]
		if p.failed[name] = p.failed[name] || verdict != "yes" && verdict != "no probes"; overview {
			p.steady[name], p.worst[name] = verdict == "yes", cells[1]
		}
	}
	return p
}

// contradiction returns how the advice disagrees with the tables, or "".
func (p printed) contradiction(r *Report) string {
	rec, says := r.Recommend(), func(text string) bool { return strings.Contains(p.advice, text) }
	for _, name := range append(slices.Clone(rec.Tied), rec.Strategy) {
		if name != "" && (!p.steady[name] || p.failed[name]) {
			return "it recommends " + name
		}
	}
	if rec.Strategy != "" && rec.Strategy != "none" && !says("worst error is "+p.worst[rec.Strategy]+" px") {
		return "its worst error is not the table's"
	}
	for _, name := range rec.Tuned {
		if !says(name) || !p.steady[name] && !slices.Contains(r.Tuning.Passed, name) || says("No setting") {
			return "it offers " + name + ", which did not pass"
		}
		kind, _, _ := strings.Cut(name, ":")
		for _, smaller := range sized[:slices.Index(sized, name)+1] {
			if strings.HasPrefix(smaller, kind) && p.failed[smaller] {
				return "it offers " + name + ", though " + smaller + " failed"
			}
		}
	}
	for name, steady := range p.steady {
		if why := p.contradictionOf(r, name, steady, rec.Strategy); why != "" {
			return name + ": " + why
		}
	}
	return ""
}

func (p printed) contradictionOf(r *Report, name string, steady bool, chosen string) string {
	says := func(text string) bool { return strings.Contains(p.advice, text) }
	worst, err := strconv.ParseFloat(p.worst[name], 64)
	switch {
	case steady == slices.ContainsFunc(r.Unsteady(), func(text string) bool { return strings.HasPrefix(text, name+" (") }):
		return "the check disagrees"
	case !steady && (says("use "+name+".") || name == "none" && says("Plain float32 is enough within")):
		return "it is named as a way out"
	case !steady:
		return ""
	case p.failed[name] || name != "none" && (err != nil || worst > 0.1):
		return "it is steady, and yet failed a run"
	case says("Nothing measured") || says("No strategy can help") || says("No surface was in view, so") || says(" "+name+" ("):
		return "it is steady, and said not to be"
	case says("No other strategy is steady") && name != chosen:
		return "it is steady too"
	case says("No setting") && slices.Contains(sized, name) && (r.TopSpeed > 0 || !strings.HasPrefix(name, "timer")):
		return "it is a setting that will do"
	}
	return ""
}

func TestAdviceNeverContradictsTheTable(t *testing.T) {
	seen := map[string]int{}
	proptest.Check(t, 800, 1, func(t *rapid.T) {
		r, text := randomReport(t), new(strings.Builder)
		if err := r.WriteText(text); err != nil {
			t.Fatal(err)
		}
		p := readPrinted(text.String())
		if why := p.contradiction(r); why != "" {
			t.Fatalf("%s\n%s", why, text)
		}
		for _, phrase := range []string{"Use the", "Plain float32 is enough within", "Nothing measured", "No strategy can help", "No setting", "The largest settings"} {
			seen[phrase] += strings.Count(p.advice, phrase)
		}
	})
	for phrase, count := range seen {
		if count == 0 {
			t.Errorf("no report said %q", phrase)
		}
	}
}
