package pilot

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/scene"
)

// lookHold is the seconds for which a chasing camera keeps looking aside once the mouse is still.
const lookHold = 1.5

// ChaseCamera follows an object that faces along its own -Z, and turns as that does. Look turns it
// aside for a moment, and Notches zoom. It leaves Move and Turn to the program, and stays above the ground.
//
// For a cockpit, put Pivot at the pilot's eye, and set Distance, Pitch and Lag to 0.
type ChaseCamera struct {
	// Target is the object that is followed. If it is removed, the camera stays where it is.
	Target   hp.Transform
	Pivot    mgl64.Vec3 // the point that the camera faces, in the target's space
	Distance float64    // metres behind the pivot
	Pitch    float64    // radians by which the camera looks down on the pivot
	Lag      float64    // seconds in which the camera closes on the target's rotation by a factor of e

	pending
	world    *scene.World
	followed hp.Transform // the target that heading belongs to
	heading  mgl64.Quat   // the target's rotation, smoothed
	aside    mgl64.Vec2   // radians of yaw and pitch from Look
	idle     float64      // seconds since the last Look
}

// Chase hands the world's camera to a new ChaseCamera: a distance behind an object, a little above it, with a short lag.
func Chase(w *scene.World, target hp.Transform, distance float64) *ChaseCamera {
	p := &ChaseCamera{Target: target, Distance: distance, Pitch: 0.2, Lag: 0.3, world: w}
	w.SetDriver(p)
	return p
}

// Drive moves the camera for one step. The world calls it.
//
// The camera takes the target's parent and not the target, so that the root does not turn with every bank.
func (p *ChaseCamera) Drive(camera *scene.Camera, dt float64) error {
	if p.world == nil {
		return errNoWorld("Chase")
	}
	c := p.take(dt)
	if p.Target.Stale() {
		return nil
	}
	pose, err := p.Target.Local()
	if err != nil {
		return err
	}
	next := *camera
	next.Parent, next.Position = p.Target.Parent(), hp.Identity().Child(pose).Point(p.Pivot)
	if p.Lag > 0 && p.followed == p.Target && next.Parent == camera.Parent && !p.world.Teleported() {
		p.heading = hp.Slerp(p.heading, pose.Rotation, smoothed(dt, p.Lag))
	} else {
		p.heading, p.followed = pose.Rotation, p.Target
	}
	aside, distance := p.lookAside(c.look(camera), c.Seconds), p.Distance
	if distance > 0 {
		distance = zoomed(distance, c.Notches)
	}
	next.Rotation = p.heading.Mul(mgl64.QuatRotate(aside[0], mgl64.Vec3{0, 1, 0})).Mul(mgl64.QuatRotate(aside[1]-p.Pitch, mgl64.Vec3{1, 0, 0}))
	if !math.IsNaN(distance) && lookFromBehind(p.world, camera, next, distance) {
		p.aside, p.Distance = aside, distance
	}
	return nil
}

// lookAside returns the yaw and pitch after a frame: further round, or on the way back.
func (p *ChaseCamera) lookAside(look mgl64.Vec2, dt float64) mgl64.Vec2 {
	if p.idle += dt; look != (mgl64.Vec2{}) {
		p.idle = 0
	}
	aside := p.aside.Add(look)
	if p.idle > lookHold {
		aside = aside.Mul(1 - smoothed(dt, rollSmoothing))
	}
	return mgl64.Vec2{math.Remainder(aside[0], 2*math.Pi), mgl64.Clamp(aside[1], p.Pitch-maxPitch, p.Pitch+maxPitch)}
}
