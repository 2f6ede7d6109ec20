package meter

import (
	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/origin"
)

// scout is the strategy of a view that the meter keeps for itself. It notes what any strategy
// would be told, and puts the root on the camera, or wherever the meter wants it.
type scout struct {
	offset hp.Root // where the root is wanted; its position is from the camera

	focus    origin.Focus
	seen     bool       // the focus is this frame's
	moved    mgl64.Vec3 // since the frame before, in the anchor's space; zero on a teleport
	topSpeed float64    // metres a second
}

// Next implements [origin.Strategy].
func (s *scout) Next(state origin.State) (hp.Root, error) {
	if !s.seen { // scopes with frames of their own ask again
		s.moved = mgl64.Vec3{}
		if elapsed := state.Time - s.focus.Time; !state.Teleported && elapsed > 0 {
			s.moved = state.Position.Sub(s.focus.Position)
			s.topSpeed = max(s.topSpeed, metres(state.Anchor, s.moved)/elapsed)
		}
		s.focus, s.seen = state.Focus, true
	}
	return hp.Root{Anchor: state.Anchor, Position: state.Position.Add(s.offset.Position), Rotation: s.offset.Rotation}, nil
}

// nextFrame puts the root back on the camera.
func (s *scout) nextFrame() { s.offset, s.seen = hp.Root{}, false }
