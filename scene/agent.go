package scene

import (
	"cmp"
	"errors"
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/scene/drawlist"
	"example.com/farplane/scene/nav"
)

// Lines over a navigation mesh, in metres.
const (
	meshLift, meshLineWidth   = 0.04, 0.08
	routeLift, routeLineWidth = 0.09, 0.16
)

// AddAgent has an object walk as an agent does, in its parent's space, until it is
// removed. At the top level that is measured from [World.Datum]. Unless the colour
// is zero, the agent's route is drawn in it.
func (w *World) AddAgent(object hp.Transform, a *nav.Agent, route color.NRGBA) error {
	if !w.owns(object) {
		return hp.ErrStale
	}
	if a == nil {
		return errors.New("scene: the agent is nil; make one with nav.NewAgent")
	}
	walker := &agent{node: object, walk: a, color: premultiplied(route)}
	if route.A > 0 {
		walker.route = a.Route()
	}
	w.systems = append(w.systems, walker)
	return walker.step(w, 0)
}

type agent struct {
	node  hp.Transform
	walk  *nav.Agent
	route []mgl64.Vec3
	color color.NRGBA // premultiplied
}

func (*agent) phase() phase { return scripted }

func (a *agent) spent(*World) bool { return !a.node.Alive() }

func (a *agent) step(w *World, _ float64) error {
	if !a.node.Alive() {
		return nil
	}
	pose := a.walk.At(w.time)
	if pose.Scale = w.pose(a.node.Index()).Scale; a.node.Parent() == (hp.Transform{}) {
		pose.Position = pose.Position.Add(w.Datum())
	}
	return a.node.SetLocal(pose)
}

func (a *agent) paint(l *lister) {
	if len(a.route) < 2 || !a.node.Alive() || l.world.scopeOf(a.node) != l.scope {
		return
	}
	c := l.canvas(cmp.Or(a.node.Parent(), l.world.stage))
	for i, to := range a.route[1:] {
		c.floorLine(a.route[i], to, routeLift, routeLineWidth, a.color)
	}
}

// ShowNavigation draws a navigation mesh that lies in an object's space, or in the
// world's if that is zero: its edges in the colour given, and a faint wash inside them.
func (w *World) ShowNavigation(space hp.Transform, mesh *nav.Mesh, c color.NRGBA) error {
	if space = cmp.Or(space, w.stage); !w.owns(space) {
		return hp.ErrStale
	}
	if mesh == nil {
		return errors.New("scene: the navigation mesh is nil; make one with nav.NewMesh")
	}
	w.systems = append(w.systems, &navigationPicture{space, mesh.Polygons(), premultiplied(cmp.Or(c, defaultColor))})
	return nil
}

type navigationPicture struct {
	space    hp.Transform
	polygons [][]mgl64.Vec3
	color    color.NRGBA // premultiplied
}

func (*navigationPicture) phase() phase               { return scripted }
func (n *navigationPicture) spent(*World) bool        { return !n.space.Alive() }
func (*navigationPicture) step(*World, float64) error { return nil }

func (n *navigationPicture) paint(l *lister) {
	if !n.space.Alive() || l.world.scopeOf(n.space) != l.scope {
		return
	}
	c, wash := l.canvas(n.space), faded(n.color, 0.12)
	for _, corners := range n.polygons {
		for i := 1; i+1 < len(corners); i += 2 { // a fan of quads
			for _, k := range [4]int{0, i, min(i+2, len(corners)-1), i + 1} {
				c.floorCorner(corners[k].Add(yUp.Mul(meshLift)), 0, wash)
			}
		}
	}
	for _, corners := range n.polygons {
		for i, from := range corners {
			c.floorLine(from, corners[(i+1)%len(corners)], meshLift, meshLineWidth, n.color)
		}
	}
}

// floorLine paints a line that lies flat, a little above a floor. Far away it stays
// wide enough to see, and grows fainter instead.
func (c *canvas) floorLine(from, to mgl64.Vec3, lift, width float64, tint color.NRGBA) {
	side := to.Sub(from).Cross(yUp)
	if side == zero {
		return
	}
	side = side.Normalize()
	for _, end := range [2]mgl64.Vec3{from, to} {
		end[1] += lift
		inView := c.viewFromSpace.Point(end)
		seen := c.viewFromSpace.Vector(side).Cross(inView).Len() / max(inView.Len(), 1e-9)
		wide := max(width, 2.5*math.Abs(inView[2])/c.lister.lens.focal/max(seen, 0.08))
		for _, edge := range [2]float64{-1, 1} {
			c.floorCorner(end.Add(side.Mul(edge*wide/2)), edge, faded(tint, math.Sqrt(width/wide)))
		}
	}
}

func (c *canvas) floorCorner(at mgl64.Vec3, edge float64, tint color.NRGBA) {
	list := &c.lister.list
	list.Effects = append(list.Effects, drawlist.Corner{Position: hp.NarrowPoint(&c.rootFromSpace, at).M, Edge: mgl32.Vec2{float32(edge), 0}, Color: tint})
}
