package scenefile

import (
	"fmt"

	"example.com/farplane/origin"
	"example.com/farplane/scene/internal/strict"
)

// Origin is the value of the key origin.
type Origin struct {
	strict.Place
	Strategy  string  `key:"strategy" doc:"none, camera, grid (the default), distance, timer, teleport, player, budget or eye; or NAME:VALUE."`
	Cell      Length  `key:"cell" above:"0" doc:"For grid: the width of a cell. Default 1024."`
	Margin    Length  `key:"margin" above:"0" doc:"For grid: how far past a border the camera goes before the root follows."`
	Threshold Length  `key:"threshold" above:"0" doc:"For distance: how far the camera goes before the root follows. Default 1000."`
	Period    Seconds `key:"period" above:"0" doc:"For timer: the time between rebases. Default 1s."`
	Pixels    float64 `key:"pixels" above:"0" doc:"For budget: the error allowed. Default 0.05."`
}

// Parse returns the strategy that the keys describe.
func (s *Origin) Parse() (origin.Strategy, error) {
	if s.Strategy == "" {
		s.Strategy = "grid"
	}
	strategy, err := origin.Parse(s.Strategy)
	if err != nil {
		return nil, err
	}
	unused := *s
	switch named := strategy.(type) {
	case origin.Grid:
		strategy = origin.Grid{Cell: take(&unused.Cell, named.Cell), Margin: take(&unused.Margin, named.Margin)}
	case origin.Distance:
		strategy = origin.Distance{Threshold: take(&unused.Threshold, named.Threshold)}
	case origin.Timer:
		strategy = origin.Timer{Period: take(&unused.Period, named.Period)}
	case origin.Budget:
		strategy = origin.Budget{Pixels: take(&unused.Pixels, named.Pixels)}
	}
	if unused != (Origin{Place: s.Place, Strategy: s.Strategy}) {
		return nil, fmt.Errorf("origin has a key that %s does not use; cell and margin are for grid, threshold for distance, period for timer and pixels for budget", s.Strategy)
	}
	_, err = origin.NewFrame(origin.Config{Strategy: strategy})
	return strategy, err
}

// ParseSplit returns the strategies that a split key names.
func ParseSplit(names []string) (strategies []origin.Strategy, err error) {
	if len(names) > 2 {
		return nil, fmt.Errorf("split names %d strategies; give one or two", len(names))
	}
	for _, name := range names {
		strategy, err := origin.Parse(name)
		if err != nil {
			return nil, err
		}
		strategies = append(strategies, strategy)
	}
	return strategies, nil
}

// take empties a key and returns its value, or else the one given after the strategy's name.
func take[T ~float64](key *T, named float64) float64 {
	if *key == 0 {
		return named
	}
	value := *key
	*key = 0
	return float64(value)
}
