package scenefile

import (
	"fmt"
	"slices"
	"strings"

	"example.com/farplane/scene/internal/strict"
)

type zoneSceneKeys struct {
	Gravity *Point `key:"gravity" doc:"The acceleration of gravity outside all zones, as a length per second squared. Default [0, -9.81, 0] over the plane, and none elsewhere."`
	Player  bool   `key:"player" doc:"The camera starts as the eye of a walker, who can jump and throw crates."`
}

type zoneKeys struct {
	Zone  *Zone `key:"zone" doc:"A volume that carries the camera and the bodies inside it. The object and its ancestors must not be scaled."`
	Solid Solid `key:"solid" doc:"Bodies and the player collide with it. true: with the box around its shape, or around each repeated copy. mesh: with its triangles and those of its model and its children."`
	Body  *Body `key:"body" doc:"Physics moves it, as a sphere whose diameter is its smallest scale. A cube settles on a face."`
	navigationKeys
}

// Solid is the value of the key solid.
type Solid uint8

// The kinds of solid.
const (
	NotSolid Solid = iota
	SolidBox
	SolidMesh
)

// SetText implements strict.Scalar.
func (s *Solid) SetText(text string) error {
	i := slices.Index([]string{NotSolid: "false", SolidBox: "true", SolidMesh: "mesh"}, strings.ToLower(text))
	if i < 0 {
		return fmt.Errorf("%q is no kind of solid; use true for its box, mesh for its triangles, or false", text)
	}
	*s = Solid(i)
	return nil
}

// Schema implements strict.Scalar.
func (*Solid) Schema() strict.Schema {
	return strict.Schema{AnyOf: []strict.Schema{{Type: "boolean"}, {Enum: []string{"mesh"}}}}
}

// Zone is the value of the key zone.
type Zone struct {
	Size        *Extent `key:"size" doc:"The edges of a box. Give this or radius."`
	Radius      Length  `key:"radius" above:"0" doc:"The radius of a sphere."`
	Center      Point   `key:"center" doc:"The middle of the volume, in the object's space."`
	Gravity     Point   `key:"gravity" doc:"The acceleration of gravity inside, as a length per second squared, along the object's axes. Default: none."`
	Centrifugal bool    `key:"centrifugal" doc:"What is inside feels the centrifugal and Coriolis forces of its turning, so a spinning station has gravity."`
}

// Body is the value of the key body.
type Body struct {
	Mass     float64  `key:"mass" min:"1e-6" max:"1e12" doc:"Kilograms. Default 10."`
	Friction *float64 `key:"friction" min:"0" max:"100" doc:"The coefficient of sliding friction. Default 0.6."`
	Rolling  *float64 `key:"rolling" min:"0" max:"100" doc:"The coefficient of rolling resistance. Default 0.5 for a cube, and otherwise 0.02."`
	Bounce   float64  `key:"bounce" min:"0" max:"1" doc:"The coefficient of restitution: the share of an impact's speed that is kept."`
	Velocity Point    `key:"velocity" doc:"Its initial velocity, as a length per second along the axes of its zone."`
	Spin     Angles   `key:"spin" doc:"Its initial spin, in degrees per second about the axes of its zone."`
}

type navigationKeys struct {
	Navigation *Navigation `key:"navigation" doc:"A floor that its children can walk over, in its own space."`
	Agent      *Agent      `key:"agent" doc:"It walks a loop of goals over its parent's navigation mesh, facing -Z, by the shortest paths."`
}

// Navigation is the value of the key navigation.
type Navigation struct {
	Polygons [][]Point `key:"polygons" required:"" doc:"Flat convex polygons, each a list of corners. They are joined where their edges meet."`
	Color    HexColor  `key:"color" doc:"If omitted, the mesh is not drawn."`
}

// Agent is the value of the key agent.
type Agent struct {
	Goals []Point  `key:"goals" required:"" doc:"The points that it visits in turn, starting at the first."`
	Speed Length   `key:"speed" above:"0" doc:"A length per second. Default 1.4."`
	Color HexColor `key:"color" doc:"The colour of its route. If omitted, the route is not drawn."`
}
