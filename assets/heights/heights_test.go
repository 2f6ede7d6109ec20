package heights

import (
	"math"
	"testing"
)

func TestTheRule(t *testing.T) {
	const geoid = 47.34 // at 47.38° N, 8.54° E, from PROJ
	hill := func(lat, _ float64) float64 { return 500 + 1000*(lat-47.38) }
	nowhere := func(_, _ float64) float64 { return math.NaN() }
	for name, c := range map[string]struct {
		asked, stated Reference
		offset        float64
		terrain       Terrain
		want          float64
		assumed       bool
	}{
		"nothing is said":              {want: geoid, assumed: true},
		"an offset stands in":          {offset: 40, want: 40, assumed: true},
		"an offset is added last":      {stated: Sea, offset: 2, want: geoid + 2},
		"the file says":                {stated: Ellipsoid, terrain: hill, want: 0},
		"the user wins":                {asked: Ground, stated: Ellipsoid, offset: 1, terrain: hill, want: 501},
		"the user wins over an offset": {asked: Sea, offset: 1, want: geoid + 1},
		"no heights":                   {stated: Absent, terrain: hill, want: 500},
		"no terrain":                   {stated: Ground, want: geoid},
		"beside the terrain":           {stated: Ground, terrain: nowhere, want: geoid},
		"above take-off":               {stated: TakeOff, terrain: hill, want: 490},
	} {
		rule := Choose(c.asked, c.stated, c.offset, c.terrain).StartingAt(47.37, 8.54)
		if got := rule.Zero(47.38, 8.54); !(math.Abs(got-c.want) <= 0.1) || rule.Assumed != c.assumed {
			t.Errorf("%s: zero is at %v m and assumed is %v, want %v m and %v", name, got, rule.Assumed, c.want, c.assumed)
		}
	}
}

func TestParseTakesOnlyWhatAUserCanAskFor(t *testing.T) {
	for name, want := range map[string]Reference{"sea": Sea, "ellipsoid": Ellipsoid, "ground": Ground, "take-off": Unstated, "": Unstated} {
		if got, err := Parse(name); got != want || (err != nil) != (want == Unstated) {
			t.Errorf("%q: %v, %v; want %v", name, got, err, want)
		}
	}
}
