package scene

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/hp"
	"example.com/farplane/internal/must"
	"example.com/farplane/scene/internal/flight"
	"example.com/farplane/scene/internal/optics"
	"example.com/farplane/scene/internal/zones"
)

// outing is a world under test, stepped 60 times a second.
type outing struct {
	*World
	t testing.TB
}

// goOut loads a built-in scene, or the text of a scene file without its version.
func goOut(t testing.TB, source string) outing {
	t.Helper()
	text, builtIn := assets.Scene(source)
	if !builtIn {
		text = []byte("version: 1\n" + source)
	}
	w, err := Parse("outing.yaml", text, assets.ReadOptions{})
	o := outing{w, t}
	must.OK(o.t, err)
	t.Cleanup(func() { must.OK(o.t, w.Close()) })
	return o
}

func (o outing) wait(seconds float64) {
	o.t.Helper()
	for range int(math.Round(seconds * 60)) {
		must.OK(o.t, o.Step(1.0/60))
	}
}

func (o outing) node(name string) hp.Transform {
	o.t.Helper()
	node, found := o.Find(name)
	if !found {
		o.t.Fatalf("no object is named %q", name)
	}
	return node
}

// cameraIn returns the camera in the space of a named object.
func (o outing) cameraIn(name string) Camera {
	c := o.Camera
	must.OK(o.t, c.Attach(o.node(name)))
	return c
}

func (o outing) chain() string {
	var at Whereabouts
	o.Whereabouts(&at)
	return strings.Join(at.Zones, " ")
}

func (o outing) visit(name string) {
	site, err := o.Site(name)
	must.OK(o.t, err)
	o.Teleport(site.Camera)
}

func (o outing) near(what string, got, want mgl64.Vec3, within float64) {
	o.t.Helper()
	if !(got.Sub(want).Len() <= within) {
		o.t.Errorf("%s is %v, want %v within %g", what, got, want, within)
	}
}

func TestTheFreeCameraKeepsMillimetresInFarZones(t *testing.T) {
	o := goOut(t, `
ground: none
camera: {parent: star, position: [1au, 0, 20]}
objects:
  - {position: [2.5e20, 0, 0], children: [{name: star, zone: {radius: 1e13}, children: [
      {name: room, position: [1au, 0, 0], rotation: [0, 0, 90], zone: {radius: 10}}]}]}`)
	previous := o.cameraIn("room")
	for step := 1; step <= 400; step++ {
		o.Camera.Position = o.Camera.Position.Add(optics.Forward(o.Camera).Mul(0.05))
		o.wait(1.0 / 60)
		now := o.cameraIn("room")
		o.near("the camera", now.Position, mgl64.Vec3{0, 0, 20 - 0.05*float64(step)}, 1e-4)
		if turned := optics.Filled(now).Rotation.Rotate(yUp).Sub(optics.Filled(previous).Rotation.Rotate(yUp)).Len(); !(turned <= 0.11) {
			t.Fatalf("up jumps by %.2f at step %d", turned, step)
		}
		previous = now
	}
	if o.Camera.Parent != o.node("room") || o.chain() != "star room" {
		t.Errorf("the camera is in %q, with parent %q", o.chain(), o.Name(o.Camera.Parent))
	}
	o.near("up", o.Camera.Rotation.Rotate(yUp), yUp, 1e-4)
}

// Outside the zone float64 has steps of 33 km, so the camera has to be caught at the border, with no jump.
func TestTheFreeCameraFliesIntoTheProbesZone(t *testing.T) {
	for _, start := range []string{"outpost", ""} {
		o := goOut(t, "solar")
		probe, view := o.node("probe"), o.rooted()
		o.Camera = Camera{Parent: probe, Position: mgl64.Vec3{0, 0, 1500e3}}
		parent, _ := o.Find(start)
		must.OK(o.t, o.Camera.Attach(parent), o.Step(0))
		for range 60 {
			before := o.cameraIn("probe").Position
			step := min(100e3, (before.Len()-2)/2)
			toward, err := hp.Between(o.Camera.Parent, probe)
			must.OK(o.t, err)
			o.Camera.Position = o.Camera.Position.Add(toward.Vector(before.Normalize().Mul(-step)))
			flown := o.cameraIn("probe").Position
			must.OK(o.t, o.Step(1.0/60), view.Skip(160, 90))
			o.near("the camera after a step", o.cameraIn("probe").Position, flown, 1e-6)
		}
		if distance := o.Camera.Position.Len(); o.Camera.Parent != probe || must.Differ(distance, 2, 1e-3) {
			t.Errorf("from %q it ends %v m from the origin of %q, want 2 m from the probe", start, distance, o.Name(o.Camera.Parent))
		}
	}
}

func TestTheFreeCameraKeepsPaceWithTheShipThatItLeaves(t *testing.T) {
	o := goOut(t, "station")
	o.visit("door")
	must.OK(o.t, o.Player().SetWalking(false))
	for range 120 {
		o.Camera.Position = o.Camera.Position.Add(optics.Forward(o.Camera).Mul(0.1))
		o.wait(1.0 / 60)
	}
	if away := o.cameraIn("carrier").Position.Len(); o.chain() != "" || away > 42 {
		t.Errorf("the camera is in %q, %.0f m from the carrier", o.chain(), away)
	}
}

// A window's physics lags by as many ticks as its goroutine is late.
func TestThePlayerDriftsOutAndComesBackWithNoJump(t *testing.T) {
	for _, lag := range []int{0, 3} {
		o := goOut(t, "station")
		o.visit("door")
		o.wait(0.1)
		p, z, chains := o.Player(), zones.Find(&o.core), []string{o.chain()}
		previous, pace := o.cameraIn("course"), zero
		for frame := range 60 * 16 {
			switch outside := len(chains) == 2; {
			case frame < 180:
				p.Move(0, 0, 3, frame == 130)
			case outside: // brake, and head for a point inside the door
				wish := mgl64.Vec3{5, 3.5, -28}.Sub(previous.Position).Mul(0.5).Sub(pace.Mul(90))
				wish = previous.Rotation.Conjugate().Rotate(wish.Mul(min(1, 3/wish.Len())))
				p.Move(wish[0], wish[1], -wish[2], false)
			default:
				p.Move(0, 0, -1, false)
			}
			if lag == 0 {
				o.wait(1.0 / 60)
			} else { // what the zone system does, with physics held back
				o.core.Time += 1.0 / 60
				must.OK(o.t, o.core.RunPhase(Scripted, 0), z.Prepare(1.0/60))
				z.Sim.Step(o.Time() - float64(lag+2)/120)
				z.Sim.Follow(o.Time() - float64(lag)/120)
				must.OK(o.t, z.Show(), p.Drive(nil, 0))
			}
			now := o.cameraIn("course")
			step := now.Position.Sub(previous.Position)
			if !(step.Sub(pace).Len() <= 0.1*float64(1+lag)) || !(optics.Forward(now).Sub(optics.Forward(previous)).Len() <= 0.05) {
				t.Fatalf("lag %d, frame %d, in %q: a step of %v follows one of %v", lag, frame, o.chain(), step, pace)
			}
			if previous, pace = now, step; o.chain() != chains[len(chains)-1] {
				chains = append(chains, o.chain())
			}
		}
		if !slices.Equal(chains, []string{"carrier", "", "carrier"}) {
			t.Errorf("lag %d: went through %q, and ended at %v", lag, chains, previous.Position)
		}
	}
}

func TestThePlayerWalksUpTheRampAndRidesTheLift(t *testing.T) {
	o := goOut(t, "station")
	o.wait(11.3)
	o.Teleport(Camera{Parent: o.node("shuttle"), Position: mgl64.Vec3{0, 1.2, 10.4}})
	o.Player().Move(0, 0, 3, false)
	o.wait(2.75)
	o.Player().Move(0, 0, 0, false)
	o.wait(7)
	var at Whereabouts
	if o.Whereabouts(&at); o.chain() != "carrier shuttle lift" || at.ZoneSpeed > 0.01 || must.Differ(at.UniverseSpeed, 2000, 1) {
		t.Errorf("the player is at %+v", at)
	}
	if height := o.cameraIn("shuttle").Position[1]; must.Differ(height, 3.2+0.06+1.7, 0.02) {
		t.Errorf("the eye is %.2f m up the shuttle", height)
	}
}

func TestSitesAndFlightsTakeTheCameraFromThePlayer(t *testing.T) {
	for _, name := range []string{"station", "effects"} {
		o := goOut(t, name)
		for _, site := range o.Sites {
			o.Teleport(site.Camera)
			o.wait(1)
			if aloft := slices.Contains([]string{"outside", "bow", "above"}, site.Name); o.Player().Walking() == aloft {
				t.Errorf("%s: walking is %v", site.Name, aloft)
			}
			if site.Name != "lift" || o.chain() == "carrier shuttle lift" {
				o.near(site.Name, o.Camera.Position, site.Camera.Position, 0.02)
				o.near(site.Name+"'s heading", optics.Forward(o.Camera), optics.Forward(site.Camera), 0.01)
			} else {
				t.Errorf("the lift's site is in %q", o.chain())
			}
		}
		o.visit(o.Sites[0].Name)
		start := o.Camera
		must.OK(o.t, o.Fly("orbit"))
		o.wait(1)
		if want, _ := flight.PlanOf(&o.core).At("orbit", start, 1); o.Player().Walking() || !(o.Camera.Position.Sub(want.Position).Len() <= 1e-9) {
			t.Errorf("%s: the flight has the camera at %v, want %v", name, o.Camera.Position, want.Position)
		}
	}
}

func TestRemovingAZoneLetsThePlayerGo(t *testing.T) {
	o := goOut(t, "station")
	o.visit("lift")
	o.wait(0.5)
	must.OK(o.t, o.node("lift").Remove())
	if o.wait(2); o.chain() != "carrier shuttle" || o.Camera.Parent.Stale() {
		t.Errorf("the player is in %q", o.chain())
	}
}

func TestZonesRefuseWhatPhysicsCannotFollow(t *testing.T) {
	for object, want := range map[string]string{
		"{zone: {}}":                "either a size or a radius",
		"{zone: {size: [1, 0, 1]}}": "flat",
		"{scale: 2, children: [{zone: {radius: 1}}]}": "scaled",
		"{solid: true}": "needs a shape",
		"{shape: cube, body: {}, motion: {spin: [0, 1, 0]}}":                               "physics alone",
		"{shape: cube, body: {}, solid: true}":                                             "cannot be a zone or a solid",
		"{body: {}, children: [{shape: cube, solid: true}]}":                               "body",
		"{agent: {goals: [[0, 0, 0]]}}":                                                    "needs a floor",
		"{navigation: {polygons: [[[0, 0, 0], [1, 0, 0]]]}}":                               "polygon",
		"{scale: [1, 3, 1], children: [{shape: cube, solid: true, rotation: [0, 0, 30]}]}": "sheared",
	} {
		if _, err := Parse("bad.yaml", []byte("version: 1\nobjects: ["+object+"]"), assets.ReadOptions{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", object, err, want)
		}
	}
}
