// Flight is a small game: take a seaplane round a course of rings and land it, 50,000 km from the origin.
package main

import (
	"context"
	"errors"
	"log"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/hp"
	"example.com/farplane/origin"
	"example.com/farplane/render/window"
	"example.com/farplane/scene"
	"example.com/farplane/scene/pilot"
)

type vec = mgl64.Vec3

const saveFile = "flight.save"

type game struct {
	app     *window.App
	home    vec // where a new game is
	plane   *plane
	cockpit bool
	message string // what became of the last save or load
}

func main() {
	g, err := open(vec{40_000e3, 0, 30_000e3}, window.Options{Title: "Flight", Width: 960, Height: 540})
	if err == nil {
		err = errors.Join(g.app.Run(context.Background()), g.app.Close())
	}
	if err != nil {
		log.Fatal(err)
	}
}

func open(home vec, options window.Options) (*game, error) {
	app, err := window.NewApp(scene.New(), options)
	if err != nil {
		return nil, err
	}
	g := &game{app: app, home: home}
	app.Update, app.Draw = g.update, g.draw
	return g, g.play(newWorld(home))
}

// play shows a world that is new, or loaded from a save.
func (g *game) play(world *scene.World, err error) error {
	if err != nil {
		return err
	}
	g.plane, g.message = &plane{world: world}, ""
	g.plane.node, _ = world.Find("plane")
	g.follow()
	_, err = world.AddSystem(scene.Scripted, g.plane) // a save gives it its state back
	return errors.Join(err, g.app.SetWorld(world))
}

func (g *game) load() error {
	world, err := scene.Load(saveFile, assets.ReadOptions{})
	if err == nil {
		err = addLand(world)
	}
	return g.play(world, err)
}

// follow puts the camera behind the plane, or in its cockpit.
func (g *game) follow() {
	camera := pilot.Chase(g.plane.world, g.plane.node, 15)
	if camera.Pivot = (vec{0, 1.8, 0}); g.cockpit {
		camera.Pivot, camera.Distance, camera.Pitch, camera.Lag = vec{0, 1.2, 1.7}, 0, 0.03, 0
	}
}

func (g *game) update(in *window.Input) error {
	keys, pad := in.Held, in.Gamepad()
	g.plane.stick = vec{
		keys.Axis(window.KeyUp, window.KeyDown) - pad.Left.Y(),
		keys.Axis(window.KeyD, window.KeyA) + pad.Held.Axis(window.PadRightBumper, window.PadLeftBumper),
		keys.Axis(window.KeyRight, window.KeyLeft) - pad.Left.X(),
	}
	g.plane.lever = keys.Axis(window.KeyS, window.KeyW) + pad.RightTrigger - pad.LeftTrigger
	switch {
	case in.Pressed(window.KeyC) || pad.Pressed.Has(window.PadY):
		g.cockpit = !g.cockpit
		g.follow()
	case in.Pressed(window.KeyR) || pad.Pressed.Has(window.PadStart):
		return g.play(newWorld(g.home))
	case in.Pressed(window.KeyV):
		if g.app.Graph = !g.app.Graph; g.app.Graph {
			return g.app.Split(origin.None{}, origin.Grid{})
		}
		return g.app.Split()
	case in.Pressed(window.KeyF5):
		g.report("Saved", g.app.Save(saveFile))
	case in.Pressed(window.KeyF9):
		g.report("Loaded", g.load())
	case in.Pressed(window.KeyEscape):
		g.app.Quit()
	}
	return nil
}

func (g *game) report(done string, err error) {
	if g.message = done; err != nil {
		g.message = err.Error()
	}
}

const keysHelp = "Throttle\tW, S\nStick\tarrows\nRudder\tA, D\nCockpit\tC\nPlain float32\tV\nSave, load\tF5, F9\nRestart\tR"

func (g *game) draw(c *window.Canvas) {
	p := g.plane
	switch {
	case p.Crashed:
		c.Printf(window.Top, "Crashed. R restarts, and F9 loads your save")
	case p.finished():
		c.Printf(window.Top, "Finished in %.1f s. R restarts", p.Clock)
	case p.Passed == rings:
		c.Printf(window.Top, "Now close the throttle, and land gently")
	case p.Landed && !g.app.Graph:
		c.Printf(window.Top, "Hold W to start, and the down arrow to lift off")
		c.Printf(window.TopLeft, keysHelp)
	}
	c.Printf(window.TopRight, "Rings\t%d of %d\nTime\t%.1f s", p.Passed, rings, p.Clock)
	c.Printf(window.Bottom, "%s", g.message)
	dial(c, c.Min.X()+90*c.Scale, "km/h", p.Velocity.Len()*3.6, 320)
	dial(c, c.Min.X()+230*c.Scale, "throttle", p.Throttle*100, 100)
	dial(c, c.Max.X()-90*c.Scale, "metres", p.world.Height(p.pose.Position)-floatDepth, 400)

	if p.Passed < rings {
		c.Label(p.ring, vec{0, 0, -0.5}, p.world.Name(p.ring))
	}
	if g.cockpit { // a ladder of pitch, and a mark where the plane is going
		toward := func(way vec) (mgl64.Vec2, bool) { return c.Project(hp.Transform{}, p.pose.Position.Add(way.Mul(1e5))) }
		right := p.pose.Rotation.Rotate(ahead).Cross(up).Normalize()
		for degrees := -20.0; degrees <= 20; degrees += 10 {
			rung := mgl64.QuatRotate(mgl64.DegToRad(degrees), right).Rotate(up.Cross(right))
			from, seen := toward(rung.Sub(right.Mul(0.12)))
			if to, _ := toward(rung.Add(right.Mul(0.12))); seen {
				c.Line(from, to, 2, green)
				c.Textf(to.Add(to.Sub(from).Mul(0.12)), 13, green, "%.0f", degrees)
			}
		}
		if at, seen := toward(p.Velocity); seen {
			c.Textf(at, 22, green, "–o–")
		}
	}
}

// dial draws a round instrument at the bottom of the view.
func dial(c *window.Canvas, x float64, unit string, value, full float64) {
	middle := mgl64.Vec2{x, c.Max.Y() - 80*c.Scale}
	at := func(part, radius float64) mgl64.Vec2 {
		sin, cos := math.Sincos((part - 0.5) * 1.5 * math.Pi)
		return middle.Add(mgl64.Vec2{sin, -cos}.Mul(radius * c.Scale))
	}
	for tick := range 33 {
		part, col := float64(tick)/32, cream
		if part < value/full {
			col = gold
		}
		c.Line(at(part, 46+6*float64(min(tick%4, 1))), at(part, 60), 4, col)
	}
	c.Textf(middle, 28, cream, "%.0f", math.Abs(value))
	c.Textf(at(-1.0/6, 32), 13, cream, "%s", unit)
}
