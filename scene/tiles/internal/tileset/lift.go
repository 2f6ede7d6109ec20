package tileset

import (
	"errors"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets/heights"
	"example.com/farplane/hp/wgs84"
)

// Lift moves each point of an Earth-fixed tileset along its own vertical, so it suits a tileset of any size.
// The zero Lift moves nothing.
type Lift struct {
	rule heights.Rule
	// No point moves further than most, and the distance changes by at most slope for each metre along the ground.
	most, slope float64
}

// NewLift returns the lift that puts a tileset's heights where a rule says that they are.
func NewLift(rule heights.Rule) (Lift, error) {
	const deepestGeoid, steepestGeoid = 108, 4e-4
	l := Lift{rule: rule, most: math.Abs(rule.Offset)}
	switch rule.From {
	case heights.Ground, heights.TakeOff:
		return Lift{}, errors.New("a tileset's heights cannot be measured from the ground, since its tiles would be bent to the terrain; " +
			"use sea or ellipsoid, and a height offset to move it")
	case heights.Sea:
		l.most, l.slope = l.most+deepestGeoid, steepestGeoid
	}
	return l, nil
}

// Moves reports whether the lift does anything.
func (l Lift) Moves() bool { return l.most != 0 }

// At returns how a point of the source's space is moved.
func (l Lift) At(p mgl64.Vec3) mgl64.Vec3 {
	if !l.Moves() {
		return mgl64.Vec3{}
	}
	place := wgs84.FromUniverse(p)
	_, _, up := place.ENU()
	return up.Mul(l.rule.Zero(place.Lat, place.Lon))
}

// volume returns a volume that holds all that v does, once that is moved.
func (l Lift) volume(v Volume) Volume {
	if !l.Moves() {
		return v
	}
	x, y, z := v.Box.HalfAxes.Cols()
	radius := x.Add(y).Add(z).Len()
	// The vertical turns by a radian in the Earth's radius, and faster about a middle that lies deep.
	room := min(2*l.most, radius*(l.slope+4*l.most/wgs84.Polar))
	if r := slices.Clone(v.region); r != nil {
		rise := l.rule.Zero(mgl64.RadToDeg(r[1]+r[3])/2, mgl64.RadToDeg(math.Remainder(r[0]+span(r)/2, 2*math.Pi)))
		r[4], r[5] = r[4]+rise-room, r[5]+rise+room
		return Volume{Box: boxAroundRegion(r), region: r}
	}
	v.Box.Center = v.Box.Center.Add(l.At(v.Box.Center))
	for i, axis := range [3]mgl64.Vec3{x, y, z} {
		if length := axis.Len(); length > 0 {
			v.Box.HalfAxes.SetCol(i, axis.Mul(1+room/length))
		}
	}
	if v.Radius > 0 {
		v.Radius += room
	}
	return v
}

// Lifted gives a tileset a lift, and returns its root anew. t is the root that Parse returned.
func (t *Tile) Lifted(l Lift) *Tile {
	t.Set.Lift = l
	return new(t.Set.place(t.json, aboveRoot()))
}
