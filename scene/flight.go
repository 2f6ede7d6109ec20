package scene

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"
)

// flight is a scripted camera: a pure function of the time since it began, so
// that any run of it can be repeated.
type flight struct {
	name  string // "" if there is none
	start Camera
	began float64
	leg   int // a change of leg is a teleport
}

// Flights returns the names that Fly takes.
func Flights() []string {
	return []string{"still", "drift", "walk", "orbit", "sprint", "border", "hop", "track", "tour"}
}

// Fly hands the camera to a scripted flight, which starts from where the camera
// is now. An empty name takes it back.
func (w *World) Fly(name string) error {
	if name != "" && !slices.Contains(Flights(), name) {
		return fmt.Errorf("there is no flight %q; use one of %s", name, strings.Join(Flights(), ", "))
	}
	if name == "track" && len(w.route.stops) == 0 {
		return errors.New("the track flight follows a GPX or CSV track, and this scene has none; use another flight")
	}
	w.flight = flight{name: name, start: w.Camera.filled(), began: w.time}
	return w.fly()
}

// Flight returns the name of the flight that has the camera, or "".
func (w *World) Flight() string { return w.flight.name }

func (w *World) fly() error {
	f := &w.flight
	if f.name == "" {
		return nil
	}
	camera, leg := w.flown(f.name, f.start, w.time-f.began)
	if w.Camera = camera; leg != f.leg {
		w.Teleport(camera)
	}
	f.leg = leg
	return nil
}

const (
	walkSpeed   = 1.4  // metres a second
	walkRadius  = 1.5  // metres
	sprintSpeed = 1000 // metres a second
	orbitPeriod = 30   // seconds
	hopPeriod   = 0.5  // seconds
	borderCell  = 1024 // metres; an edge of this cell is one of any smaller power of two
	borderPace  = 2    // metres to either side
)

// flown returns the camera t seconds into a flight from start.
func (w *World) flown(name string, start Camera, t float64) (c Camera, leg int) {
	c = start.filled()
	up := w.Up(c)
	right := c.Rotation.Rotate(mgl64.Vec3{1, 0, 0})
	ahead := up.Cross(right)
	target := c.forward().Mul(c.Focus)
	// circle moves the camera about its focus, and keeps it facing that.
	circle := func(angle float64) {
		turn := mgl64.QuatRotate(angle, up)
		c.Position, c.Rotation = c.Position.Add(target.Sub(turn.Rotate(target))), turn.Mul(c.Rotation)
	}
	switch name {
	case "drift":
		circle(0.035 * math.Sin(t/2.5))
		c.Position = c.Position.Add(c.forward().Mul(0.02 * c.Focus * (1 - math.Cos(t/3.7))))
	case "walk":
		sin, cos := math.Sincos(t * walkSpeed / walkRadius)
		c.Position = c.Position.Add(right.Mul(walkRadius * sin).Add(ahead.Mul(walkRadius * (cos - 1))))
	case "orbit":
		circle(2 * math.Pi * t / orbitPeriod)
	case "sprint":
		c.Position = c.Position.Add(ahead.Mul(sprintSpeed * t))
	case "border":
		c.Position[0] = borderCell*math.Round(c.Position[0]/borderCell) + borderPace*math.Sin(t*2*math.Pi)
		c.LookAt(start.Position.Add(target), up)
	case "hop":
		return w.hop(c, t)
	case "track":
		return w.alongRoute(c, t), 0
	case "tour":
		return w.toured(c, t)
	}
	return c, 0
}

// hop teleports to each site in turn, or without sites to points around the start, and walks a little at each.
func (w *World) hop(start Camera, t float64) (Camera, int) {
	leg := int(t / hopPeriod)
	switch stop := leg % (len(w.Sites) + 1); {
	case len(w.Sites) == 0:
		start, _ = w.flown("orbit", start, float64(leg)*orbitPeriod*0.382)
	case stop > 0 && w.Sites[stop-1].Camera.Parent.Alive():
		start = w.Sites[stop-1].Camera
	}
	c, _ := w.flown("walk", start, t-float64(leg)*hopPeriod)
	return c, leg
}
