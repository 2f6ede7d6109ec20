package origin

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
)

// Focus is what the origin follows in one frame: a camera, or a player.
type Focus struct {
	Anchor     hp.Transform // the node whose space the focus is in; zero for the universe
	Position   mgl64.Vec3   // in the anchor's space
	Rotation   mgl64.Quat   // in the anchor's space; zero means no rotation
	Time       float64      // scene seconds; [Timer] needs them
	Teleported bool         // it jumped here
	Passive    bool         // it must not move the origin; see also [Frame.Track]

	// [Budget] needs these three.
	FocalPixels float64 // (height/2)/tan(fov/2); 0 assumes 1280x720 at 60 degrees
	CornerTan   float64 // tan of the angle from the view axis to a screen corner; 0 assumes the same
	Nearest     float64 // metres to the nearest visible surface; 0 assumes 1; may be +Inf
}

// State is all that a strategy decides from.
type State struct {
	// Focus is this frame's. Its Teleported is also set on the first update, after
	// a change of anchor or strategy, and for as long as a teleport is delayed.
	Focus

	Origin   Origin  // where the frame stands now
	Distance float64 // metres from the root to the focus
	Elapsed  float64 // scene seconds since the last shift or teleport

	cells layout
}

// Follow returns a root at the focus if move is true or the focus has teleported,
// and otherwise the present root.
func (s State) Follow(move bool) hp.Root {
	if move || s.Teleported {
		return hp.Root{Anchor: s.Anchor, Position: s.Position}
	}
	return s.Origin.Root
}

// Strategy says where the root should be. It keeps no state, so it may be asked
// again while a shift is delayed, and one value may serve many frames.
type Strategy interface {
	// Next returns the root for the coming frame: s.Origin.Root to stay. A root
	// made from s.Position needs s.Anchor too, or it is wrong aboard a ship.
	Next(s State) (hp.Root, error)
}

// None stays at the universe origin: plain float32, for comparison.
type None struct{}

// Next implements [Strategy].
func (None) Next(State) (hp.Root, error) { return hp.Root{}, nil }

// Camera moves to the focus every frame.
type Camera struct{}

// Next implements [Strategy].
func (Camera) Next(s State) (hp.Root, error) { return s.Follow(true), nil }

// Eye moves like [Camera], and asks the renderer to subtract the root on the GPU.
type Eye struct{}

// Next implements [Strategy].
func (Eye) Next(s State) (hp.Root, error) { return s.Follow(true), nil }

// Player takes the position and the rotation of the focus every frame: the
// viewer stands still and the world turns.
type Player struct{}

// Next implements [Strategy].
func (Player) Next(s State) (hp.Root, error) {
	return hp.Root{Anchor: s.Anchor, Position: s.Position, Rotation: s.Rotation}, nil
}

// Teleport moves only on a teleport, to its destination.
type Teleport struct{}

// Next implements [Strategy].
func (Teleport) Next(s State) (hp.Root, error) { return s.Follow(false), nil }

// Distance moves to the focus when that is more than a threshold away.
type Distance struct {
	Threshold float64 // metres; 0 means 1,000
}

// Next implements [Strategy].
func (d Distance) Next(s State) (hp.Root, error) {
	return s.Follow(s.Distance > cmp.Or(d.Threshold, 1000)), nil
}

// Timer moves to the focus every period of scene time.
type Timer struct {
	Period float64 // seconds; 0 means 1
}

// Next implements [Strategy].
func (t Timer) Next(s State) (hp.Root, error) {
	const slack = 1 - 1e-6 // sixty steps of 1/60 s may add up to just under a second
	return s.Follow(math.Abs(s.Elapsed) >= cmp.Or(t.Period, 1)*slack), nil
}
