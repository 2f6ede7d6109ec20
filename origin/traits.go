package origin

// Traits is what a strategy says of itself to a view that draws under it. The zero value suits any strategy.
type Traits struct {
	// SubtractOnGPU leaves the subtraction of the root to the vertex shader, as [Eye] does.
	// Moving the root then rebuilds no instance, unless its anchor or rotation changes.
	SubtractOnGPU bool
	// IgnoresNearest says that Next does not read [Focus.Nearest]. A view then skips
	// the search for the nearest surface, and gives the distance of its near plane.
	IgnoresNearest bool
	// OnCells says that the root is always that of a cell, as under [Grid]. Chunks of terrain then shift with it.
	OnCells bool
	// Fixed says that the root never moves, as under [None]. All scopes are then drawn in the public frame.
	Fixed bool
}

// StrategyWithTraits is a strategy that has other than the zero [Traits].
// One that embeds a built-in strategy has that one's, unless it gives its own.
type StrategyWithTraits interface {
	Strategy
	Traits() Traits
}

// TraitsOf returns a strategy's traits, or the zero ones if it gives none.
func TraitsOf(s Strategy) Traits {
	if s, has := s.(StrategyWithTraits); has {
		return s.Traits()
	}
	return Traits{}
}

// Traits implements [StrategyWithTraits].
func (None) Traits() Traits { return Traits{IgnoresNearest: true, Fixed: true} }

// Traits implements [StrategyWithTraits].
func (Camera) Traits() Traits { return Traits{IgnoresNearest: true} }

// Traits implements [StrategyWithTraits].
func (Eye) Traits() Traits { return Traits{IgnoresNearest: true, SubtractOnGPU: true} }

// Traits implements [StrategyWithTraits].
func (Player) Traits() Traits { return Traits{IgnoresNearest: true} }

// Traits implements [StrategyWithTraits].
func (Teleport) Traits() Traits { return Traits{IgnoresNearest: true} }

// Traits implements [StrategyWithTraits].
func (Distance) Traits() Traits { return Traits{IgnoresNearest: true} }

// Traits implements [StrategyWithTraits].
func (Timer) Traits() Traits { return Traits{IgnoresNearest: true} }

// Traits implements [StrategyWithTraits].
func (Grid) Traits() Traits { return Traits{IgnoresNearest: true, OnCells: true} }
