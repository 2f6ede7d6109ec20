// Package pilot moves a world's camera by hand: [Fly], [Orbit], [Map], [Chase] or [Walk].
//
// Each of those takes the camera from whatever had it. Then pass each frame's
// [Controls] to [Steer], and step the world. An App of render/window does both.
// The package needs neither cgo nor a window.
package pilot

import (
	"cmp"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/scene"
)

const (
	notchesPerDecade = 5
	boost            = 10
	turnRate         = 1.5 // radians a second
	maxPitch         = 89.5 * math.Pi / 180
)

// Controls are the user's wishes for one frame.
type Controls struct {
	// Seconds is how long the frame lasts for the user, so that the camera
	// still moves while the world is paused. 0 means as long as the world's step.
	Seconds float64

	Move mgl64.Vec3 // right, up and ahead, each from -1 to 1
	Turn mgl64.Vec3 // yaw left, pitch up and roll left, each from -1 to 1
	// Look is the radians to yaw left and pitch up at once. It is scaled down for a field of view below 60 degrees.
	Look mgl64.Vec2
	// Notches raise a flying camera's speed, or bring an orbiting or chasing one nearer.
	Notches float64
	Boost   bool // fly ten times as fast, or run
	Brake   bool // stop, and level the horizon
	Jump    bool
}

// Steering reports whether the controls would move or turn a camera.
func (c *Controls) Steering() bool {
	return c.Move != mgl64.Vec3{} || c.Turn != mgl64.Vec3{} || c.Look != mgl64.Vec2{} || c.Brake
}

// look returns Look, scaled so that the picture follows the mouse in a zoomed camera too.
func (c *Controls) look(camera *scene.Camera) mgl64.Vec2 {
	return c.Look.Mul(min(cmp.Or(camera.FOV, 60)/60, 1))
}

// yawPitch returns the radians to yaw left and pitch up in a frame of dt seconds.
func (c *Controls) yawPitch(camera *scene.Camera, dt float64) mgl64.Vec2 {
	return c.look(camera).Add(c.Turn.Vec2().Mul(turnRate * dt))
}

// Steerer is a [scene.Driver] that takes controls, as the cameras of this package do.
type Steerer interface {
	scene.Driver
	// Steer sets the controls for the world's next step.
	Steer(c Controls)
}

// Steer gives controls to the world's driver, if that is a Steerer or the player. They count for one step.
func Steer(w *scene.World, c Controls) {
	switch driver := w.Driver().(type) {
	case Steerer:
		driver.Steer(c)
	case *scene.Player:
		steerPlayer(w, driver, &c)
	}
}

// pending holds the controls for the next step.
type pending struct{ controls Controls }

// Steer sets the controls for the world's next step.
func (p *pending) Steer(c Controls) { p.controls = c }

// take returns the controls and clears them. Their Seconds is dt if it was 0.
func (p *pending) take(dt float64) (c Controls) {
	c, p.controls = p.controls, Controls{}
	c.Seconds = cmp.Or(c.Seconds, dt)
	return c
}

// errNoWorld is the error of a camera that was made as a struct literal.
func errNoWorld(constructor string) error {
	return fmt.Errorf("pilot: the camera has no world; make it with pilot.%s, and then set its fields", constructor)
}

// smoothed returns the part of a gap that closes in dt seconds.
func smoothed(dt, smoothing float64) float64 { return -math.Expm1(-dt / smoothing) }

// maxNorm returns the greatest magnitude in v, or +Inf if any is not finite.
func maxNorm(v mgl64.Vec3) float64 {
	if !hp.Finite(v) {
		return math.Inf(1)
	}
	return max(math.Abs(v[0]), math.Abs(v[1]), math.Abs(v[2]))
}
