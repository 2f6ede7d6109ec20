package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/scene"
)

const (
	gravity    = 9.81
	thrust     = 6    // m/s² at full throttle
	wing       = 0.01 // m/s² of lift for each (m/s)², at a lift coefficient of 1
	floatDepth = 1.6  // metres from the plane's origin down to its waterline
	hardest    = 6    // m/s: any faster into the ground is a crash
)

// state is what a save must keep, besides the world.
type state struct {
	Velocity, Spin  vec // in the universe, and about the plane's own axes
	Throttle, Clock float64
	Passed          int // rings
	Landed, Crashed bool
}

// plane is a system of the world: it flies the object named "plane" round the rings.
type plane struct {
	state
	world      *scene.World
	node, ring hp.Transform // the ring is the next one
	pose       hp.Pose
	stick      vec     // nose up, yaw left and roll left
	lever      float64 // moves the throttle
}

func (p *plane) SaveName() string               { return "plane" }
func (p *plane) SaveState() ([]byte, error)     { return json.Marshal(p.state) }
func (p *plane) RestoreState(data []byte) error { return json.Unmarshal(data, &p.state) }

// Step flies the plane for one frame, in steps of at most 10 ms.
func (p *plane) Step(time, dt float64) (err error) {
	p.ring, _ = p.world.Find(fmt.Sprint("ring ", p.Passed+1))
	if p.pose, err = p.node.Local(); p.Crashed {
		p.stick, p.lever = vec{-1, 0, 1}, -10 // a wreck spirals down
	}
	_, hit := p.world.Raycast(scene.Ray{ // into a tree, a cliff or the rim of a ring?
		Origin: p.pose.Position, Direction: p.Velocity, Max: 1 + p.Velocity.Len()*dt,
		Skip: func(object hp.Transform) bool { return object.Parent() == p.node || p.Velocity.Len() < hardest },
	})
	for steps, i := math.Ceil(dt*100), 0.0; i < steps; i++ {
		p.fly(dt / steps)
		hit = p.touch(dt/steps) || hit
	}
	if at, _ := p.ring.Position(); p.Passed < rings && at.Sub(p.pose.Position).Len() < ringWidth/2 {
		p.Passed++
		err = errors.Join(err, p.world.SetColor(p.ring, green))
	}
	if hit && !p.Crashed {
		p.Crashed, p.Velocity = true, p.Velocity.Mul(0.15)
		err = errors.Join(err, p.world.AddSmoke(p.node, flames), p.world.AddSmoke(p.node, smoke))
	} else if p.Passed > 0 && !p.finished() && !p.Crashed {
		p.Clock += dt
	}
	propeller, _ := p.world.Find("propeller")
	return errors.Join(err, p.node.SetLocal(p.pose), propeller.SetRotation(mgl64.QuatRotate(time*41, ahead)))
}

func (p *plane) finished() bool { return p.Passed == rings && p.Landed && p.Velocity.Len() < 10 }

// fly applies thrust, lift, drag and gravity, and turns the nose into the wind.
func (p *plane) fly(dt float64) {
	p.Throttle = mgl64.Clamp(p.Throttle+p.lever*dt, 0, 1)
	toPlane := p.pose.Rotation.Conjugate()
	air, sky := toPlane.Rotate(p.Velocity), toPlane.Rotate(up)
	speed, attack, slip := air.Len(), math.Atan2(-air.Y(), 0.1-air.Z()), math.Atan2(air.X(), 0.1-air.Z())
	lift := (0.3 + 5*attack) / (1 + math.Pow(attack/0.4, 6)) // the wing stalls past about 17 degrees
	force := vec{-slip * speed, -lift * air.Z(), lift * air.Y()}.Sub(air.Mul(0.09 + 0.06*lift*lift)).Mul(wing * speed)
	p.Velocity = p.Velocity.Add(p.pose.Rotation.Rotate(force.Add(ahead.Mul(thrust * p.Throttle))).Sub(up.Mul(gravity)).Mul(dt))
	p.pose.Position = p.pose.Position.Add(p.Velocity.Mul(dt))

	// Hands off, the plane trims itself to hold its climb, and slowly levels its wings.
	level := gravity * (1 - sky.Z()*sky.Z()) / max(sky.Y(), 0.5) / (wing*speed*speed + 1e-9)
	trim, grip := min((level-0.3)/5, 0.12), min(speed/45, 1.3)
	wanted := vec{4 * (trim + 0.13*p.stick.X() - attack), 0.6*p.stick.Y() - 4*slip, 1.3*p.stick.Z() - 0.3*sky.X()}
	p.Spin = p.Spin.Add(wanted.Mul(grip).Sub(p.Spin).Mul(7 * dt))
	p.turn(p.pose.Rotation.Rotate(p.Spin).Mul(dt))
}

// turn rotates the plane about an axis of the universe, by that axis's length in radians.
func (p *plane) turn(by vec) {
	p.pose.Rotation = mgl64.Quat{W: 1, V: by.Mul(0.5)}.Mul(p.pose.Rotation).Normalize()
}

// touch sets the plane down if its floats have reached the water or the ground, and reports whether that was a crash.
func (p *plane) touch(dt float64) (crash bool) {
	height := func(x, z float64) float64 { return p.world.Height(p.pose.Position.Add(vec{x, 0, z})) }
	depth := floatDepth - height(0, 0)
	if p.Landed = depth > -0.05; depth <= 0 {
		return false
	}
	normal := vec{height(1, 0) - height(-1, 0), 2, height(0, 1) - height(0, -1)}.Normalize()
	sink, top := -p.Velocity.Dot(normal), p.pose.Rotation.Rotate(up)
	p.pose.Position[1] += depth
	side := p.pose.Rotation.Rotate(vec{1, 0, 0})
	p.Velocity = p.Velocity.Add(normal.Mul(max(sink, 0))).Sub(side.Mul(p.Velocity.Dot(side) * 3 * dt))
	p.Velocity = p.Velocity.Mul(max(0, 1-(3-2.5*p.Throttle)*dt/(p.Velocity.Len()+1e-9))) // friction, in m/s²
	p.turn(top.Cross(normal).Mul(4).Add(normal.Mul(0.4 * p.stick.Y())).Mul(dt))
	return sink > hardest || top.Dot(normal) < 0.85
}
