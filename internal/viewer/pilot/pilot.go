// Package pilot flies a world's camera by hand.
package pilot

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/scene"
)

// The range of the set speed, in metres a second. A world that Fastest would
// take minutes to cross allows more.
const (
	Slowest = 0.01
	Fastest = 10_000e3
)

const (
	notchesPerDecade = 5
	boost            = 10
	turnRate         = 1.5  // radians a second
	torque           = 1.2  // radians a second, each second
	mostSpin         = 6    // radians a second
	moveEase         = 0.08 // seconds in which the velocity closes on the wanted one by a factor of e
	levelEase        = 0.35 // the same for the roll
	steepest         = 89.5 * math.Pi / 180
	reach            = 1e21 // metres on each axis: within 2^63 cells of the default grid
)

// Controls are what the hands do in one frame.
type Controls struct {
	Move    mgl64.Vec3 // right, up and ahead, each from -1 to 1
	Turn    mgl64.Vec3 // yaw left, pitch up and roll left, each from -1 to 1
	Look    mgl64.Vec2 // radians to yaw left and pitch up at once
	Notches float64    // each multiplies the set speed by the fifth root of ten
	Boost   bool       // go ten times as fast
	Brake   bool       // stop, and level the horizon
}

// Steering reports whether the controls would move or turn a camera.
func (c *Controls) Steering() bool {
	return c.Move != mgl64.Vec3{} || c.Turn != mgl64.Vec3{} || c.Look != mgl64.Vec2{} || c.Brake
}

// Swing returns the radians to yaw left and pitch up in a frame of dt seconds.
func (c *Controls) Swing(dt float64) mgl64.Vec2 { return c.Look.Add(c.Turn.Vec2().Mul(turnRate * dt)) }

// Pilot is the state of a flight. Its vectors lie along the camera's own axes, so
// they hold whatever parent the camera is handed to. Saves use the names in its tags.
type Pilot struct {
	// Speed is the set speed in metres a second. In inertial flight, thrust adds that much each second.
	Speed float64 `json:"Speed"`
	// Inertial makes the controls thrust and torque. Nothing then slows the camera or levels it.
	Inertial bool       `json:"Inertial"`
	Velocity mgl64.Vec3 `json:"Velocity"` // metres a second
	Spin     mgl64.Vec3 `json:"Spin"`     // radians a second
	Bank     float64    `json:"Bank"`     // radians of roll to the left, at which the camera settles
}

// Take hands the camera to the pilot as it is, at rest.
func (p *Pilot) Take(w *scene.World) {
	p.Velocity, p.Spin = mgl64.Vec3{}, mgl64.Vec3{}
	p.Bank = attitudeOf(rotation(w), w.Up(w.Camera)).roll
}

// Pace sets a speed that suits what the camera is looking at.
func (p *Pilot) Pace(w *scene.World) {
	notches := math.Round(notchesPerDecade * math.Log10(cmp.Or(w.Camera.Focus, 10)/2))
	p.Speed = 1
	p.Throttle(w, notches)
}

// Throttle changes the set speed by some notches, within its range.
func (p *Pilot) Throttle(w *scene.World, notches float64) {
	if p.Speed *= math.Pow(10, notches/notchesPerDecade); !(p.Speed > Slowest) {
		p.Speed = Slowest
	} else if p.Speed > Fastest {
		p.Speed = min(p.Speed, topSpeed(w))
	}
}

// topSpeed is Fastest, or in a wider world a power of ten that reaches its furthest site in seconds.
func topSpeed(w *scene.World) float64 {
	const wide = 30 * Fastest
	furthest := 0.0
	here, _ := w.Camera.UniversePosition()
	for _, site := range w.Sites {
		if there, err := site.Camera.UniversePosition(); err == nil {
			furthest = max(furthest, there.Sub(here).Len())
		}
	}
	if furthest = max(furthest, here.Sub(w.Datum()).Len()); !(furthest > wide) {
		return Fastest
	}
	return math.Pow(10, math.Floor(math.Log10(furthest)))
}

// Fly moves the world's camera for dt seconds. A step that would leave it
// anywhere but at a finite place is not taken.
func (p *Pilot) Fly(w *scene.World, c *Controls, dt float64) {
	if c.Notches != 0 {
		p.Throttle(w, c.Notches)
	}
	speed := p.Speed
	if c.Boost {
		speed *= boost
	}
	if c.Brake {
		p.Velocity, p.Spin, p.Bank = mgl64.Vec3{}, mgl64.Vec3{}, 0
	}
	next, up := w.Camera, w.Up(w.Camera)
	if p.Inertial {
		next.Rotation = p.coast(rotation(w), c, speed, dt)
	} else {
		next.Rotation = p.steer(rotation(w), up, c, speed, dt)
	}
	next.Position = next.Position.Add(next.Rotation.Rotate(p.Velocity).Mul(dt))
	if p.land(w, &next); !p.Inertial {
		next.Rotation = arc(up, w.Up(next)).Mul(next.Rotation) // level flight follows a curved ground
	}
	length := next.Rotation.Len()
	if !(longest(next.Position) <= max(reach, longest(w.Camera.Position)) && length > 0.5 && length < 2) {
		p.Take(w)
		return
	}
	if math.Abs(length-1) > 1e-14 { // so that a camera at rest keeps every bit
		next.Rotation = next.Rotation.Scale(1 / length)
	}
	w.Camera = next
}

// steer is a frame of plain flight: the camera goes where it is pointed, and keeps its horizon.
func (p *Pilot) steer(q mgl64.Quat, up mgl64.Vec3, c *Controls, speed, dt float64) mgl64.Quat {
	now, rolled := attitudeOf(q, up), c.Turn[2]*turnRate*dt
	swing := mgl64.Rotate2D(-now.roll).Mul2x1(c.Swing(dt))
	pitch := mgl64.Clamp(now.pitch+swing[1], min(-steepest, now.pitch), max(steepest, now.pitch)) - now.pitch
	if off := math.Remainder(p.Bank-now.roll, 2*math.Pi); math.Abs(off) > 1e-9 && now.known {
		rolled += off * eased(dt, levelEase)
	}
	p.Bank = math.Remainder(p.Bank+c.Turn[2]*turnRate*dt, 2*math.Pi)
	q = mgl64.QuatRotate(swing[0], up).Mul(mgl64.QuatRotate(pitch, now.right)).Mul(q).Mul(mgl64.QuatRotate(rolled, back))

	wanted := mgl64.Vec3{c.Move[0], 0, -c.Move[2]}.Add(q.Conjugate().Rotate(up).Mul(c.Move[1]))
	wanted = wanted.Mul(speed / max(wanted.Len(), 1))
	p.Velocity, p.Spin = p.Velocity.Add(wanted.Sub(p.Velocity).Mul(eased(dt, moveEase))), mgl64.Vec3{}
	if p.Velocity.Sub(wanted).Len() < speed/1000 {
		p.Velocity = wanted
	}
	return q
}

// coast is a frame of inertial flight. The mouse aims directly; the keys give torque.
func (p *Pilot) coast(q mgl64.Quat, c *Controls, thrust, dt float64) mgl64.Quat {
	p.Spin = p.Spin.Add(mgl64.Vec3{c.Turn[1], c.Turn[0], c.Turn[2]}.Mul(torque * dt))
	p.Spin = p.Spin.Mul(mostSpin / max(p.Spin.Len(), mostSpin))
	turn := about(p.Spin.Mul(dt).Add(mgl64.Vec3{c.Look[1], c.Look[0], 0}))
	p.Velocity = turn.Conjugate().Rotate(p.Velocity).Add(mgl64.Vec3{c.Move[0], c.Move[1], -c.Move[2]}.Mul(thrust * dt))
	return q.Mul(turn)
}

func rotation(w *scene.World) mgl64.Quat {
	q := cmp.Or(w.Camera.Rotation, mgl64.QuatIdent())
	if length := q.Len(); math.Abs(length-1) > 1e-14 {
		return q.Scale(1 / length)
	}
	return q
}

// eased returns the part of a gap that closes in dt seconds.
func eased(dt, ease float64) float64 { return -math.Expm1(-dt / ease) }

// longest returns the greatest magnitude in v, or +Inf if any is not finite.
func longest(v mgl64.Vec3) float64 {
	if !hp.Finite(v) {
		return math.Inf(1)
	}
	return max(math.Abs(v[0]), math.Abs(v[1]), math.Abs(v[2]))
}
