package effects_test

import (
	"testing"

	"example.com/farplane/assets"
	"example.com/farplane/internal/must"
	"example.com/farplane/scene"
)

func TestSmokeIsDarkAtNightAndFlamesAreNot(t *testing.T) {
	light := func(setting, glow string) (sum float64) {
		w, err := scene.Parse("a.yaml", []byte("version: 1\n"+setting+"\ncamera: {}\nobjects: [{position: [0, 1, -5], smoke: {glow: "+glow+"}}]"), assets.ReadOptions{})
		must.OK(t, err)
		view, err := scene.NewView(w, nil)
		must.OK(t, err)
		list, err := view.Update(160, 90)
		must.OK(t, err)
		for _, v := range list.Effects {
			sum += float64(v.Color.G)
		}
		must.OK(t, w.Close())
		return sum
	}
	const day, night, airless = "stars: false", "sun: [0, -1, 0]", `background: "#000000"`
	if got, want := light(day, "false"), light(airless, "false"); got != want || want == 0 {
		t.Errorf("by day smoke has %v of light, and with no air %v", got, want)
	}
	if share := light(night, "false") / light(day, "false"); !(share > 0.1 && share < 0.35) {
		t.Errorf("at night smoke is %.2f as bright as by day", share)
	}
	if got, want := light(night, "true"), light(day, "true"); got != want {
		t.Errorf("at night a flame has %v of light, and by day %v", got, want)
	}
}
