package origin

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"example.com/farplane/hp"
)

// builtIn is a strategy that [Parse] can make.
type builtIn interface {
	Strategy
	fmt.Stringer
}

func builtIns() []builtIn {
	return []builtIn{None{}, Camera{}, Grid{}, Distance{}, Timer{}, Teleport{}, Player{}, Budget{}, Eye{}}
}

// Names returns the names of the built-in strategies.
func Names() []string {
	var names []string
	for _, s := range builtIns() {
		names = append(names, s.String())
	}
	return names
}

// Parse reads NAME or NAME:VALUE, as in "camera", "grid:512m", "distance:2km",
// "timer:2s" or "budget:0.05px". A grid may also have a margin: "grid:512m:20m",
// or "grid::20m" with the default cell.
func Parse(text string) (Strategy, error) {
	s, err := parse(strings.ToLower(text))
	if err == nil {
		err = checkStrategy(s)
	}
	if err != nil {
		return nil, fmt.Errorf("strategy %q: %w", text, err)
	}
	return s, nil
}

func parse(text string) (Strategy, error) {
	name, value, hasValue := strings.Cut(text, ":")
	name, value = strings.TrimSpace(name), strings.TrimSpace(value)
	for _, s := range builtIns() {
		if s.String() == name && hasValue {
			return withValue(s, value)
		} else if s.String() == name {
			return s, nil
		}
	}
	return nil, fmt.Errorf("unknown name; use one of %s", strings.Join(Names(), ", "))
}

func withValue(s builtIn, value string) (Strategy, error) {
	switch s.(type) {
	case Grid:
		return parseGrid(value)
	case Distance:
		metres, err := positive(hp.ParseLength(value))
		return Distance{metres}, err
	case Timer:
		seconds, err := positive(parseSeconds(value))
		return Timer{seconds}, err
	case Budget:
		pixels, err := positive(parseNumber(value, "px", "a number of pixels, as in budget:0.05px"))
		return Budget{pixels}, err
	}
	return nil, fmt.Errorf("it takes no value; write %s alone", s)
}

func parseGrid(value string) (g Grid, err error) {
	cell, margin, hasMargin := strings.Cut(value, ":")
	if cell != "" || !hasMargin {
		g.Cell, err = positive(hp.ParseLength(cell))
	}
	if err == nil && hasMargin {
		g.Margin, err = positive(hp.ParseLength(margin))
	}
	return g, err
}

func parseSeconds(value string) (float64, error) {
	seconds, err := parseNumber(value, "s", "a time, as in timer:2s or timer:500ms")
	if d, durationErr := time.ParseDuration(value); err != nil && durationErr == nil {
		return d.Seconds(), nil
	}
	return seconds, err
}

func parseNumber(value, unit, want string) (float64, error) {
	number, err := strconv.ParseFloat(strings.TrimSpace(strings.TrimSuffix(value, unit)), 64)
	if err != nil || math.IsNaN(number) {
		return 0, fmt.Errorf("%q is not %s", value, want)
	}
	return number, nil
}

func positive(value float64, err error) (float64, error) {
	if err == nil && value <= 0 {
		err = errors.New("the value must be above zero; leave it out for the default")
	}
	return value, err
}

// checkStrategy refuses a built-in strategy whose fields are neither zero nor in range.
func checkStrategy(s Strategy) error {
	switch s := s.(type) {
	case nil:
		return errors.New("there is no strategy; use origin.Grid{} for the default")
	case *None, *Camera, *Grid, *Distance, *Timer, *Teleport, *Player, *Budget, *Eye:
		return fmt.Errorf("the strategy is a pointer, %T; pass the value", s)
	case Grid:
		return errors.Join(checkField("cell size", s.Cell, minLength, maxLength, "m"),
			checkField("margin", s.Margin, 1e-6, maxLength, "m"))
	case Distance:
		return checkField("threshold", s.Threshold, minLength, maxLength, "m")
	case Timer:
		return checkField("period", s.Period, 1e-3, 1e9, "s")
	case Budget:
		return checkField("budget", s.Pixels, 1e-6, 1e4, "px")
	}
	return nil
}

func checkField(what string, value, least, most float64, unit string) error {
	if value == 0 || value >= least && value <= most {
		return nil
	}
	return fmt.Errorf("a %s of %g%s is out of range; use one from %g%[3]s to %[5]g%[3]s", what, value, unit, least, most)
}

// suffix writes ":VALUE", or nothing for the default.
func suffix(value float64, unit string) string {
	if value == 0 {
		return ""
	}
	return ":" + strconv.FormatFloat(value, 'f', -1, 64) + unit
}

// String returns the text that [Parse] reads.
func (g Grid) String() string {
	if g.Cell == 0 && g.Margin != 0 {
		return "grid:" + suffix(g.Margin, "m")
	}
	return "grid" + suffix(g.Cell, "m") + suffix(g.Margin, "m")
}

// String returns the text that [Parse] reads.
func (d Distance) String() string { return "distance" + suffix(d.Threshold, "m") }

// String returns the text that [Parse] reads.
func (t Timer) String() string { return "timer" + suffix(t.Period, "s") }

// String returns the text that [Parse] reads.
func (b Budget) String() string { return "budget" + suffix(b.Pixels, "px") }

// String returns "none".
func (None) String() string { return "none" }

// String returns "camera".
func (Camera) String() string { return "camera" }

// String returns "teleport".
func (Teleport) String() string { return "teleport" }

// String returns "player".
func (Player) String() string { return "player" }

// String returns "eye".
func (Eye) String() string { return "eye" }
