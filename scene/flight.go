package scene

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/origin"
	"example.com/farplane/scene/internal/flight"
	"example.com/farplane/scene/internal/geom"
	"example.com/farplane/scene/internal/globes"
	"example.com/farplane/scene/internal/optics"
	"example.com/farplane/scene/internal/savefile"
)

// Leg is one part of a scene's tour.
type Leg struct {
	Site    string // "" for where the tour began
	Flight  string // flown from the site
	Seconds float64
	// Glide is how many of those seconds go on flying from the end of the leg before. With none, the camera jumps.
	Glide   float64
	Caption string
	// Split, if not empty, is the strategies that the leg wants shown side by side.
	Split []origin.Strategy
	// Show names the aids that it wants: graph, magnifier, root, cells or lattice.
	Show []string
}

// Flights returns the names that Fly takes.
func Flights() []string { return flight.Names() }

// Fly makes a scripted flight the camera's [Driver]. It starts from where the camera
// is now. An empty name ends the flight, if there is one.
func (w *World) Fly(name string) error { return w.FlyAt(name, 0) }

// FlyAt is Fly at a mean speed in metres a second, or with 0 at the flight's own. The course is the same at any speed.
func (w *World) FlyAt(name string, speed float64) error {
	if !(speed >= 0 && speed <= geom.MaxLength) {
		return fmt.Errorf("scene: a speed of %v m/s; use one above zero, or 0 for the flight's own", speed)
	}
	if name == "" {
		if w.Flight() != "" {
			w.SetDriver(nil)
		}
		return nil
	}
	if err := w.flightPlan().Check(name); err != nil {
		return err
	}
	f := &flightDriver{world: w, name: name, start: w.Camera.filled(), began: w.time}
	if speed > 0 {
		if own := w.flightPlan().MeanSpeed(name, optics.Camera(f.start)); own > 0 {
			f.rate = speed / own
		}
	}
	w.SetDriver(f)
	w.holdCamera()
	return f.Drive(&w.Camera, 0)
}

// Flight returns the name of the flight that has the camera, or "".
func (w *World) Flight() string {
	if f, flying := w.Driver().(*flightDriver); flying {
		return f.name
	}
	return ""
}

// Leg returns the leg that the tour is on, if the tour is being flown.
func (w *World) Leg() (leg Leg, touring bool) {
	if f, flying := w.Driver().(*flightDriver); flying && f.name == "tour" {
		return Leg(w.flightPlan().LegAt(f.elapsed())), true
	}
	return Leg{}, false
}

type flightDriver struct {
	world  *World
	name   string
	start  Camera
	began  float64
	leg    int
	rate   float64       // its own seconds for each of the world's; 0 means 1
	tether optics.Tether // for start
}

func (f *flightDriver) holdCameras() { f.world.hold(&f.start, &f.tether) }

func (f *flightDriver) elapsed() float64 { return (f.world.Time() - f.began) * cmp.Or(f.rate, 1) }

func (f *flightDriver) Drive(c *Camera, _ float64) error {
	flown, leg := f.world.flightPlan().At(f.name, optics.Camera(f.start), f.elapsed())
	if *c = Camera(flown); leg != f.leg {
		f.world.Teleport(*c)
	}
	f.leg = leg
	return nil
}

func (w *World) flightPlan() *flight.Plan {
	plan := shared[flight.Plan](w)
	plan.World = flightWorld{w}
	return plan
}

// flightWorld tells flights what they have to find and to avoid.
type flightWorld struct{ *World }

func (w flightWorld) Up(c optics.Camera) mgl64.Vec3 { return w.World.Up(Camera(c)) }

func (w flightWorld) SiteCount() int { return len(w.Sites) }

func (w flightWorld) SiteAt(i int) (string, optics.Camera) {
	return w.Sites[i].Name, optics.Camera(w.Sites[i].Camera)
}

func (w flightWorld) Detour(eye hp.Root, scope string, chord mgl64.Vec3, part float64) mgl64.Vec3 {
	return shared[globes.System](w.World).Detour(eye, scope, chord, part)
}

func (w flightWorld) GroundAt(p mgl64.Vec3) float64 { return p[1] - w.aboveTerrain(p) }

func (w flightWorld) Relief() (metres float64) {
	for field := range w.extensions.heightFields.all {
		metres = max(metres, field.Relief())
	}
	return metres
}

// savedFlight is a record of a save. Its keys are a released format.
type savedFlight struct {
	Name  string      `json:"name"`
	Start savedCamera `json:"start"`
	Began float64     `json:"began"`
	Leg   int         `json:"leg"`
	Rate  float64     `json:"rate,omitempty"`
}

func (s *saver) putFlight() {
	if f, flying := s.world.Driver().(*flightDriver); flying {
		s.Put("flight", savedFlight{f.name, s.camera(f.start), f.began, f.leg, f.rate})
	}
}

func (r *resumer) restoreFlight() error {
	w := r.world
	return savefile.Each(r.Records, "flight", func(saved *savedFlight) error {
		switch {
		case w.flightPlan().Check(saved.Name) != nil:
			return fmt.Errorf("there is no flight %.40q", saved.Name)
		case saved.Rate < 0:
			return errors.New("the flight runs backward")
		case saved.Began < 0 || saved.Began > w.time:
			return errors.New("the flight begins at a time that has not come")
		}
		start, err := r.camera(&saved.Start)
		w.SetDriver(&flightDriver{world: w, name: saved.Name, start: start, began: saved.Began, leg: saved.Leg, rate: saved.Rate})
		return err
	})
}
