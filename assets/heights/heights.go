// Package heights holds the one rule by which the heights of every kind of layer end up above the WGS84 ellipsoid.
// A reader says what its file states, gets a [Rule] from assets.ReadOptions.HeightRule, and applies it.
package heights

import (
	"fmt"
	"math"

	"example.com/farplane/hp/egm96"
)

// Reference is what heights are measured from.
type Reference uint8

// The references. A user can ask for Sea, Ellipsoid or Ground; the others are what only a file can say.
const (
	Unstated  Reference = iota
	Sea                 // the EGM96 geoid, unless the file names one that PROJ has
	Ellipsoid           // WGS84
	Ground              // the terrain under each point
	TakeOff             // the terrain under the first point
	Absent              // the file has no heights, so each counts as 0
)

// Parse reads sea, ellipsoid or ground.
func Parse(name string) (Reference, error) {
	for _, r := range [...]Reference{Sea, Ellipsoid, Ground} {
		if name == r.String() {
			return r, nil
		}
	}
	return Unstated, fmt.Errorf("heights cannot be measured from %.40q; use sea, ellipsoid or ground", name)
}

func (r Reference) String() string {
	if names := [...]string{"unstated", "sea", "ellipsoid", "ground", "take-off", "absent"}; int(r) < len(names) {
		return names[r]
	}
	return fmt.Sprintf("Reference(%d)", uint8(r))
}

// Terrain returns the height of the ground above the ellipsoid, in metres, or NaN where it is not
// known. It takes degrees, and is safe for concurrent use.
type Terrain func(lat, lon float64) float64

// Rule turns one layer's heights into heights above the ellipsoid. The zero Rule changes nothing.
type Rule struct {
	From    Reference // Sea, Ellipsoid, Ground or TakeOff
	Stated  Reference // what the file said
	Assumed bool      // neither the file nor the user said
	Offset  float64   // metres, added last

	terrain Terrain
	takeOff float64
}

// Choose returns the rule of a layer. What the user asked for comes first, then what the file states.
// If neither says, heights are above sea level, unless there is an offset: that stands in for the geoid.
// Where terrain is nil or has no height, the ground is at sea level.
func Choose(asked, stated Reference, offset float64, terrain Terrain) Rule {
	r := Rule{Stated: stated, Offset: offset, terrain: terrain}
	switch {
	case asked != Unstated:
		r.From = asked
	case stated == Absent:
		r.From = Ground
	case stated != Unstated:
		r.From = stated
	case offset != 0:
		r.From, r.Assumed = Ellipsoid, true
	default:
		r.From, r.Assumed = Sea, true
	}
	return r
}

// Applies reports whether it is not the zero Rule.
func (r Rule) Applies() bool { return r.From != Unstated }

// String says in a few words where the heights are, as in "above sea level (assumed)". It is "" for the zero Rule.
func (r Rule) String() string {
	text := map[Reference]string{Sea: "above sea level", Ellipsoid: "above the ellipsoid", Ground: "above the ground", TakeOff: "above take-off"}[r.From]
	if r.Stated == Absent {
		text = map[Reference]string{Sea: "at sea level", Ellipsoid: "on the ellipsoid", Ground: "on the ground"}[r.From]
	}
	if r.Assumed {
		text += " (assumed)"
	}
	if r.Offset != 0 {
		text += fmt.Sprintf(", %+.6g m", r.Offset)
	}
	return text
}

// OnGround reports whether the rule needs the terrain.
func (r Rule) OnGround() bool { return r.From == Ground || r.From == TakeOff }

// StartingAt returns the rule for a layer whose first point is at a place. A rule from TakeOff needs it.
func (r Rule) StartingAt(lat, lon float64) Rule {
	if r.From == TakeOff {
		r.takeOff = r.ground(lat, lon)
	}
	return r
}

// Zero returns how far above the ellipsoid the layer's height 0 is at a place. Add it to a height in metres.
func (r Rule) Zero(lat, lon float64) float64 {
	switch r.From {
	case Sea:
		return egm96.Height(lat, lon) + r.Offset
	case Ground:
		return r.ground(lat, lon) + r.Offset
	case TakeOff:
		return r.takeOff + r.Offset
	default:
		return r.Offset
	}
}

func (r Rule) ground(lat, lon float64) float64 {
	if r.terrain != nil {
		if height := r.terrain(lat, lon); !math.IsNaN(height) {
			return height
		}
	}
	return egm96.Height(lat, lon)
}
