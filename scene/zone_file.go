package scene

import (
	"cmp"
	"errors"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/scene/physics"
)

type zoneSceneKeys struct {
	Gravity *point `key:"gravity" doc:"The pull outside all zones, as a length each second squared. Default [0, -9.81, 0] over the plane, and none elsewhere."`
	Player  bool   `key:"player" doc:"The camera starts as the eye of a walker, who can jump and throw crates."`
}

type zoneKeys struct {
	Zone  *zoneSpec `key:"zone" doc:"A volume that carries the camera and the bodies inside it. The object and its ancestors must not be scaled."`
	Solid bool      `key:"solid" doc:"Bodies and the player collide with the box around its shape, or around each repeated copy."`
	Body  *bodySpec `key:"body" doc:"Physics moves it, as a sphere as wide as its least scale. A cube settles on a face."`
	navigationKeys
}

type zoneSpec struct {
	Size    *extent `key:"size" doc:"The edges of a box. Give this or radius."`
	Radius  length  `key:"radius" above:"0" doc:"The radius of a sphere."`
	Center  point   `key:"center" doc:"The middle of the volume, in the object's space."`
	Gravity point   `key:"gravity" doc:"The pull inside, as a length each second squared along the object's axes. Default: none."`
}

type bodySpec struct {
	Mass     float64  `key:"mass" min:"1e-6" max:"1e12" doc:"Kilograms. Default 10."`
	Friction *float64 `key:"friction" min:"0" max:"100" doc:"The most that sliding is resisted, as a share of the load. Default 0.6."`
	Rolling  *float64 `key:"rolling" min:"0" max:"100" doc:"The same for rolling. Default 0.5 for a cube, and otherwise 0.02."`
	Bounce   float64  `key:"bounce" min:"0" max:"1" doc:"The share of the speed of an impact that comes back."`
	Velocity point    `key:"velocity" doc:"At the start, as a length each second along the axes of its zone."`
	Spin     angles   `key:"spin" doc:"At the start, in degrees each second about the axes of its zone."`
}

// zoneBuilder holds the bodies back until all zones and solids are there.
type zoneBuilder struct {
	loose []looseObject
	navigationBuilder
}

type looseObject struct {
	spec *objectSpec
	node hp.Transform
}

func (k *zoneKeys) carries() bool { return k.Zone != nil || k.Body != nil || k.Agent != nil }

func (b *builder) addToZones(spec *objectSpec, node hp.Transform, inside *placement) error {
	if err := b.addNavigation(spec, node); err != nil {
		return err
	}
	if spec.Body != nil {
		if spec.Motion != nil || spec.Agent != nil || spec.Repeat != nil {
			return errors.New("a body is moved by physics alone; take motion, agent and repeat off it")
		}
		b.loose = append(b.loose, looseObject{spec, node})
	}
	if s := spec.Zone; s != nil {
		zone := Zone{Center: s.Center.vec(), Radius: float64(s.Radius), Gravity: s.Gravity.vec()}
		if s.Size != nil {
			zone.Size = s.Size.vec()
		}
		if err := b.world.AddZone(node, zone); err != nil {
			return err
		}
		inside.air = node
	}
	if spec.Solid {
		return b.world.AddSolid(node)
	}
	return nil
}

func (b *builder) finishZones() error {
	w := b.world
	if b.spec.Gravity != nil {
		if err := w.SetGravity(b.spec.Gravity.vec()); err != nil {
			return err
		}
	}
	for _, loose := range b.loose {
		if err := b.addBody(loose.spec, loose.node); err != nil {
			return loose.spec.Wrap(err)
		}
	}
	if b.spec.Player {
		_, err := w.AddPlayer()
		return err
	}
	return nil
}

func (b *builder) addBody(spec *objectSpec, node hp.Transform) error {
	s, scale := spec.Body, b.world.pose(node.Index()).Scale
	shape := physics.Body{
		Radius: min(math.Abs(scale[0]), math.Abs(scale[1]), math.Abs(scale[2])) / 2,
		Mass:   s.Mass, Bounce: s.Bounce, Cube: spec.Shape == "cube", Friction: crateShape.Friction, Rolling: 0.02,
	}
	if shape.Cube {
		shape.Rolling = crateShape.Rolling
	}
	shape.Friction, shape.Rolling = *cmp.Or(s.Friction, &shape.Friction), *cmp.Or(s.Rolling, &shape.Rolling)
	body, err := b.world.AddBody(node, shape)
	if err != nil || s.Velocity.vec() == zero && mgl64.Vec3(s.Spin) == zero {
		return err
	}
	return body.Launch(s.Velocity.vec(), s.Spin.radians())
}
