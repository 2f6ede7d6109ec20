package equal

import (
	"testing"

	"example.com/farplane/hp"
	"example.com/farplane/origin"
)

type scripted struct {
	stops []float64
	next  func(origin.State) (hp.Root, error)
}

func (s scripted) Next(state origin.State) (hp.Root, error) { return s.next(state) }

func TestStrategies(t *testing.T) {
	follow := func(move bool) origin.Strategy {
		return scripted{next: func(s origin.State) (hp.Root, error) { return s.Follow(move), nil }}
	}
	always, cell := follow(true), 64.0
	for i, c := range []struct {
		a, b origin.Strategy
		want bool
	}{
		{origin.Grid{Cell: 64}, origin.Grid{Cell: cell}, true}, {origin.Grid{Cell: 64}, origin.Grid{}, false},
		{origin.Camera{}, origin.Eye{}, false}, {nil, origin.None{}, false},
		{scripted{stops: []float64{1}}, scripted{stops: []float64{1}}, true}, {scripted{stops: []float64{1}}, scripted{}, false},
		{always, always, true}, {always, follow(false), false},
	} {
		if got := Strategies(c.a, c.b); got != c.want {
			t.Errorf("case %d: got %v", i, got)
		}
	}
}
