package flight

import (
	"cmp"
	"fmt"

	"example.com/farplane/scene/internal/core"
	"example.com/farplane/scene/internal/geom"
	"example.com/farplane/scene/internal/optics"
)

// driver is the flight that has the camera.
type driver struct {
	plan   *Plan
	name   string
	start  optics.Camera
	began  float64
	leg    int
	rate   float64       // its own seconds for each of the world's; 0 means 1
	tether optics.Tether // for start
}

// Fly makes a flight the camera's driver, at a mean speed in metres a second or with 0 at its own. An empty name ends the flight.
func Fly(w *core.World, name string, speed float64) error {
	if !(speed >= 0 && speed <= geom.MaxLength) {
		return fmt.Errorf("scene: a speed of %v m/s; use one above zero, or 0 for the flight's own", speed)
	}
	if name == "" {
		if Name(w) != "" {
			w.Driver = nil
		}
		return nil
	}
	plan := PlanOf(w)
	if err := cmp.Or(w.Usable(), plan.check(name)); err != nil {
		return err
	}
	w.HoldCamera()
	d := &driver{plan: plan, name: name, start: optics.Filled(*w.Camera), began: w.Time}
	if speed > 0 {
		if own := plan.meanSpeed(name, d.start); own > 0 {
			d.rate = speed / own
		}
	}
	w.Driver = d
	w.HoldCamera()
	return d.Drive(w.Camera, 0)
}

// Name returns that of the flight that has the camera, or "".
func Name(w *core.World) string {
	if d, flying := w.Driver.(*driver); flying {
		return d.name
	}
	return ""
}

// CurrentLeg returns the leg that the tour is on, if the tour is being flown.
func CurrentLeg(w *core.World) (leg Leg, touring bool) {
	d, flying := w.Driver.(*driver)
	if touring = flying && d.name == "tour"; touring {
		leg, _, _ = d.plan.legAt(d.elapsed())
	}
	return leg, touring
}

// HoldCameras implements core.CameraKeeper.
func (d *driver) HoldCameras() { d.plan.world.Hold(&d.start, &d.tether) }

func (d *driver) elapsed() float64 { return (d.plan.world.Time - d.began) * cmp.Or(d.rate, 1) }

// Drive puts the camera where the flight is now.
func (d *driver) Drive(c *optics.Camera, _ float64) error {
	flown, leg := d.plan.At(d.name, d.start, d.elapsed())
	if *c = flown; leg != d.leg {
		d.plan.world.Teleport(*c)
	}
	d.leg = leg
	return nil
}
