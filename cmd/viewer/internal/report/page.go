package report

import (
	_ "embed"
	"html/template"
	"io"
	"slices"
)

//go:embed page.html
var pageText string

// page is what the template is given.
type page struct {
	*Report
	Advice            Recommendation
	Conditions, Limit string
	RunCount          string
	Strategies        []string
	Overview          table
	Tables            []table
	ByDistance        []Chart
	OverTime          []timeline
	ByCost            []Chart
}

// WriteHTML writes the report as one page that needs no script and no other file.
func (r *Report) WriteHTML(w io.Writer) error {
	s := r.sweep()
	p := page{
		Report: r, Advice: s.recommend(), Conditions: r.conditions(), Limit: s.limitText(),
		RunCount: plural(int64(len(r.Runs)), "run"), Overview: s.overview(), Tables: s.runTables(),
	}
	for _, m := range s.strategies {
		p.Strategies = append(p.Strategies, m.name)
	}
	if len(r.Runs) > 0 {
		p.ByDistance, p.OverTime, p.ByCost = s.byDistance(), s.overTime(), s.byCost()
	}
	t, err := Template(pageText, template.FuncMap{"style": func(strategy string) style { return s.styles[strategy] }})
	if err != nil {
		return err
	}
	return t.Execute(w, p)
}

// style is the number of a colour in page.css and of a marker in page.html.
type style struct{ Colour, Marker int }

// chooseStyles gives each built-in strategy the same style in every report. Variants
// and users' strategies take the styles that are left, and then new pairings.
func (s *sweep) chooseStyles() map[string]style {
	kinds := []string{"none", "camera", "grid", "distance", "timer", "teleport", "player", "budget", "eye"}
	styles, used := map[string]style{}, make([]bool, len(kinds))
	var rest []*summary
	for _, m := range s.strategies {
		if i := slices.Index(kinds, m.kind()); i >= 0 && !used[i] {
			styles[m.name], used[i] = style{i, i}, true
		} else {
			rest = append(rest, m)
		}
	}
	extra := 0
	for _, m := range rest {
		if i := slices.Index(used[1:], false) + 1; i > 0 { // the first style always means plain float32
			styles[m.name], used[i] = style{i, i}, true
			continue
		}
		n := len(kinds) - 1
		styles[m.name] = style{1 + extra%n, 1 + (extra+1+extra/n)%n}
		extra++
	}
	return styles
}
