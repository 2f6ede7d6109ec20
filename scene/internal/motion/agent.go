package motion

import (
	"cmp"
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/scene/nav"
	"example.com/farplane/scene/paint"
)

// Lines over a navigation mesh, in metres.
const (
	meshLift, meshLineWidth   = 0.04, 0.08
	routeLift, routeLineWidth = 0.09, 0.16
)

var up = mgl64.Vec3{0, 1, 0}

// Agent is the system that has an object walk a route, and paints that.
type Agent struct {
	mover
	walk   *nav.Agent
	ground hp.Transform // whose space the route is in while the object is at the top level
	route  []mgl64.Vec3
	color  color.RGBA
}

// Walk returns a new Agent. Unless the colour is zero, its route is drawn.
func (m *Movers) Walk(w World, object, ground hp.Transform, walk *nav.Agent, route color.NRGBA) *Agent {
	if m.agents == nil {
		m.agents = map[hp.Transform]bool{}
	}
	m.agents[object] = true
	a := &Agent{mover: mover{w, m, object}, walk: walk, ground: ground, color: paint.Premultiply(route)}
	if route.A > 0 {
		a.route = walk.Route()
	}
	return a
}

// Step puts the object where the agent is at a time.
func (a *Agent) Step(time, _ float64) error {
	now := a.walk.At(time)
	return a.place(now.Position, now.Rotation)
}

// Paint paints the route.
func (a *Agent) Paint(c *paint.Canvas) {
	if len(a.route) < 2 || a.Expired() || a.world.ScopeOf(a.object) != c.Scope {
		return
	}
	b := floorBrush{c.In(cmp.Or(a.object.Parent(), a.ground)), c.Focal}
	for i, to := range a.route[1:] {
		b.line(a.route[i], to, routeLift, routeLineWidth, a.color)
	}
}

// Floor is the system that paints a navigation mesh.
type Floor struct {
	World    World
	Space    hp.Transform
	Polygons [][]mgl64.Vec3
	Color    color.RGBA
}

// Step does nothing.
func (*Floor) Step(_, _ float64) error { return nil }

// Expired reports whether the mesh's node was removed.
func (f *Floor) Expired() bool { return f.Space.Stale() }

// Paint paints the mesh's edges, and a faint wash inside them.
func (f *Floor) Paint(c *paint.Canvas) {
	if f.Expired() || f.World.ScopeOf(f.Space) != c.Scope {
		return
	}
	b, wash := floorBrush{c.In(f.Space), c.Focal}, paint.Fade(f.Color, 0.12)
	for _, corners := range f.Polygons {
		for i := 1; i+1 < len(corners); i += 2 { // a fan of quads
			for _, k := range [4]int{0, i, min(i+2, len(corners)-1), i + 1} {
				b.Vertex(corners[k].Add(up.Mul(meshLift)), 0, wash)
			}
		}
	}
	for _, corners := range f.Polygons {
		for i, from := range corners {
			b.line(from, corners[(i+1)%len(corners)], meshLift, meshLineWidth, f.Color)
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
