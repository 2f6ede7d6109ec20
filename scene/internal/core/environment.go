package core

import (
	"cmp"
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/hp/wgs84"
	"example.com/farplane/scene/internal/optics"
)

// Environment is what surrounds the objects. The zero Environment is the plane, under an afternoon sky.
type Environment struct {
	Ground      Ground      `json:"Ground"`
	GroundColor color.NRGBA `json:"GroundColor"` // sRGB; zero means pale sand, or the Earth's land and sea
	// Background, unless zero, is drawn in place of the sky, and only a globe's air gives haze.
	Background color.NRGBA `json:"Background"`
	Stars      bool        `json:"Stars"` // draw stars over the background
	Sun        mgl64.Vec3  `json:"Sun"`   // toward the sun, in the universe; zero means an afternoon sun, wherever on the Earth the camera is
	// Ambient scales the light that comes from all around. 0 means 1.
	Ambient float64 `json:"Ambient"`
	// Visibility is the distance in metres at which haze hides half of a thing. 0 means 6 km.
	Visibility  float64 `json:"Visibility"`
	Shadows     bool    `json:"Shadows"`
	ShadowRange float64 `json:"ShadowRange"` // how far from the camera shadows reach, in metres; 0 means 49 km
}

// Ground is a kind of ground.
type Ground uint8

// The kinds of ground.
const (
	Plane Ground = iota
	NoGround
	Earth
)

// DefaultSun returns the direction that a zero [Environment.Sun] stands for.
func DefaultSun() mgl64.Vec3 { return mgl64.Vec3{-0.8, 0.4, 0.45} }

// What the extensions of a world may say of its ground and its gravity. Package scene describes them.
type (
	gravityProvider interface {
		UpIn(node hp.Transform, position mgl64.Vec3) (up mgl64.Vec3, found bool)
	}
	heightProvider interface {
		HeightAt(p mgl64.Vec3) float64
		Relief() float64
	}
)

// Up returns the direction that is up for a camera, in its parent's space.
func (w *World) Up(c optics.Camera) mgl64.Vec3 {
	if w.Owner == nil {
		return mgl64.Vec3{0, 1, 0}
	}
	for field := range All[gravityProvider](w).Each {
		if up, pulled := field.UpIn(c.Parent, c.Position); pulled && (c.Parent != hp.Transform{} || w.Environment.Ground != Earth) {
			return up
		}
	}
	if c.Parent != (hp.Transform{}) {
		return mgl64.Vec3{0, 1, 0}
	}
	up, _ := w.Vertical(w.Environment, c.Position)
	return up
}

// Vertical returns the upward direction at a universe position, and its height above the ground.
func (w *World) Vertical(e *Environment, position mgl64.Vec3) (up mgl64.Vec3, height float64) {
	position = position.Sub(w.Datum())
	if e.Ground != Earth {
		return mgl64.Vec3{0, 1, 0}, position[1]
	}
	geo := wgs84.FromUniverse(position)
	_, _, up = geo.ENU()
	return up, geo.Height - w.EarthLevel
}

// AboveTerrain returns how far a point, measured from the datum, is above the highest height field, or +Inf.
func (w *World) AboveTerrain(p mgl64.Vec3) float64 {
	least := math.Inf(1)
	for _, field := range All[heightProvider](w) {
		if fieldFromDatum, err := hp.Between(cmp.Or(field.Node, w.DatumNode), w.DatumNode); err == nil && w.Shows(field.Extension, "") {
			local := fieldFromDatum.Point(p)
			least = min(least, (local[1]-field.Value.HeightAt(local))/fieldFromDatum.Linear.Row(1).Len())
		}
	}
	return least
}

// Relief returns about how high the peaks of the height fields are, or 0 if there is none.
func (w *World) Relief() (metres float64) {
	for field := range All[heightProvider](w).Each {
		metres = max(metres, field.Relief())
	}
	return metres
}
