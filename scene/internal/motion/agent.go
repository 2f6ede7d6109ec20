package motion

import (
	"cmp"
	"errors"
	"image/color"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/scene/internal/core"
	"example.com/farplane/scene/nav"
	"example.com/farplane/scene/paint"
)

// Lines over a navigation mesh, in metres.
const (
	meshLift, meshLineWidth   = 0.04, 0.08
	routeLift, routeLineWidth = 0.09, 0.16
)

var up = mgl64.Vec3{0, 1, 0}

// agent is the system that has an object walk a route, and paints that.
type agent struct {
	mover
	walk  *nav.Agent
	route []mgl64.Vec3
	color color.NRGBA
}

// AddAgent has an object walk as an agent does. Unless the colour is zero, its route is drawn.
func AddAgent(w *core.World, object hp.Transform, walk *nav.Agent, route color.NRGBA) error {
	switch {
	case !w.Owns(object):
		return hp.ErrStale
	case walk == nil:
		return errors.New("scene: the agent is nil; make one with nav.NewAgent")
	}
	movers := Of(w)
	if err := cmp.Or(w.Usable(), movers.stop(object)); err != nil {
		return err
	}
	a := &agent{mover: mover{world: w, object: object, movers: movers}, walk: walk, color: route}
	if route.A > 0 {
		a.route = walk.Route()
	}
	a.extension, movers.agents[object] = w.Extend(core.Scripted, a), a
	return a.Step(w.Time, 0)
}

// Step puts the object where the agent is at a time.
func (a *agent) Step(time, _ float64) error {
	now := a.walk.At(time)
	return a.place(now.Position, now.Rotation)
}

// Paint paints the route.
func (a *agent) Paint(c *paint.Canvas) {
	if len(a.route) < 2 || a.Expired() || a.world.ScopeOf(a.object) != c.Scope {
		return
	}
	b := floorBrush{c.In(cmp.Or(a.object.Parent(), a.world.DatumNode)), c.Focal}
	for i, to := range a.route[1:] {
		b.line(a.route[i], to, routeLift, routeLineWidth, paint.Premultiply(a.color))
	}
}

// floor paints a navigation mesh.
type floor struct {
	world    *core.World
	space    hp.Transform
	polygons [][]mgl64.Vec3
	color    color.NRGBA
}

// ShowNavigation draws a navigation mesh that lies in an object's space, or in the world's if that is zero.
func ShowNavigation(w *core.World, space hp.Transform, mesh *nav.Mesh, c color.NRGBA) error {
	if mesh == nil {
		return errors.New("scene: the navigation mesh is nil; make one with nav.NewMesh")
	}
	return show(&floor{w, cmp.Or(space, w.DatumNode), mesh.Polygons(), cmp.Or(c, core.DefaultColor())})
}

// show adds a floor. One that the program shows again, as after resuming, takes the place of the first.
func show(f *floor) error {
	w := f.world
	if !w.Owns(f.space) {
		return cmp.Or(w.Usable(), hp.ErrStale)
	}
	for _, old := range core.All[*floor](w) {
		if !old.Loaded && !old.Gone() && old.Value.space == f.space && slices.EqualFunc(old.Value.polygons, f.polygons, slices.Equal) {
			old.Value.color = f.color
			return nil
		}
	}
	w.Extend(core.Scripted, f)
	return w.Usable()
}

// Expired reports whether the mesh's node was removed.
func (f *floor) Expired() bool { return !f.space.Alive() }

// Paint paints the mesh's edges, and a faint wash inside them.
func (f *floor) Paint(c *paint.Canvas) {
	if f.Expired() || f.world.ScopeOf(f.space) != c.Scope {
		return
	}
	edge := paint.Premultiply(f.color)
	b, wash := floorBrush{c.In(f.space), c.Focal}, paint.Fade(edge, 0.12)
	for _, corners := range f.polygons {
		for i := 1; i+1 < len(corners); i += 2 { // a fan of quads
			for _, k := range [4]int{0, i, min(i+2, len(corners)-1), i + 1} {
				b.Vertex(corners[k].Add(up.Mul(meshLift)), 0, wash)
			}
		}
	}
	for _, corners := range f.polygons {
		for i, from := range corners {
			b.line(from, corners[(i+1)%len(corners)], meshLift, meshLineWidth, edge)
		}
	}
}

type floorBrush struct {
	paint.Brush
	focal float64
}

// line paints a line that lies flat, a little above a floor. Far away it stays
// wide enough to see, and grows fainter instead.
func (b *floorBrush) line(from, to mgl64.Vec3, lift, width float64, tint color.RGBA) {
	side := to.Sub(from).Cross(up)
	if side == (mgl64.Vec3{}) {
		return
	}
	side = side.Normalize()
	for _, end := range [2]mgl64.Vec3{from, to} {
		end[1] += lift
		inView := b.ViewFromSpace.Point(end)
		seen := b.ViewFromSpace.Vector(side).Cross(inView).Len() / max(inView.Len(), 1e-9)
		wide := max(width, 2.5*math.Abs(inView[2])/b.focal/max(seen, 0.08))
		for _, edge := range [2]float64{-1, 1} {
			b.Vertex(end.Add(side.Mul(edge*wide/2)), edge, paint.Fade(tint, math.Sqrt(width/wide)))
		}
	}
}
