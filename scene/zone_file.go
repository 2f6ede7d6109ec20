package scene

import (
	"cmp"
	"errors"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/scene/internal/scenefile"
	"example.com/farplane/scene/physics"
)

// zoneBuilder holds back the bodies until all zones are there, and solid meshes until their children and models are.
type zoneBuilder struct {
	loose, meshes []looseObject
	navigationBuilder
}

type looseObject struct {
	keys *scenefile.Object
	node hp.Transform
}

func (b *builder) addToZones(spec *scenefile.Object, node hp.Transform, inside *placement) error {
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
		zone := Zone{Center: s.Center.Vec(), Radius: float64(s.Radius), Gravity: s.Gravity.Vec(), Centrifugal: s.Centrifugal}
		if s.Size != nil {
			zone.Size = s.Size.Vec()
		}
		if err := b.world.AddZone(node, zone); err != nil {
			return err
		}
		inside.air = node
	}
	switch spec.Solid {
	case scenefile.SolidBox:
		return b.world.AddSolid(node)
	case scenefile.SolidMesh:
		b.meshes = append(b.meshes, looseObject{spec, node})
	}
	return nil
}

func (b *builder) finishZones() error {
	w := b.world
	if b.file.Gravity != nil {
		if err := w.SetGravity(b.file.Gravity.Vec()); err != nil {
			return err
		}
	}
	for _, loose := range b.loose {
		if err := b.addBody(loose.keys, loose.node); err != nil {
			return loose.keys.Wrap(err)
		}
	}
	for _, mesh := range b.meshes {
		if err := w.AddMeshSolid(mesh.node); err != nil {
			return mesh.keys.Wrap(err)
		}
	}
	if b.file.Player {
		_, err := w.AddPlayer()
		return err
	}
	return nil
}

func (b *builder) addBody(spec *scenefile.Object, node hp.Transform) error {
	s, scale := spec.Body, poseOf(node).Scale
	shape := physics.Body{
		Radius: min(math.Abs(scale[0]), math.Abs(scale[1]), math.Abs(scale[2])) / 2,
		Mass:   s.Mass, Bounce: s.Bounce, Cube: spec.Shape == "cube", Friction: 0.6, Rolling: 0.02,
	}
	if shape.Cube {
		shape.Rolling = 0.5
	}
	shape.Friction, shape.Rolling = *cmp.Or(s.Friction, &shape.Friction), *cmp.Or(s.Rolling, &shape.Rolling)
	body, err := b.world.AddBody(node, shape)
	if err != nil || s.Velocity.Vec() == zero && mgl64.Vec3(s.Spin) == zero {
		return err
	}
	return body.Launch(s.Velocity.Vec(), s.Spin.Radians())
}
