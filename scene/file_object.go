package scene

import (
	"cmp"
	"errors"
	"image/color"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/assets/material"
	"example.com/farplane/hp"
	"example.com/farplane/scene/internal/divide"
	"example.com/farplane/scene/internal/globes"
	"example.com/farplane/scene/internal/scenefile"
	"example.com/farplane/scene/internal/spatial"
)

// placement is where in the hierarchy a file's objects go.
type placement struct {
	parent hp.Transform
	// carrier is the nearest ancestor that takes its own surroundings with it, to
	// which textures are fixed. Zero means the world.
	carrier hp.Transform
	// air is the node whose space smoke and trails are left behind in. Zero means the world.
	air hp.Transform
}

func (b *builder) addObjects(specs []scenefile.Object, in placement) error {
	if err := b.demands.Admit(specs); err != nil {
		return err
	}
	if err := b.readTerrain(specs); err != nil {
		return err
	}
	return b.addAdmitted(specs, in)
}

func (b *builder) addAdmitted(specs []scenefile.Object, in placement) error {
	for i := range specs {
		if err := b.addObject(&specs[i], in); err != nil {
			return specs[i].Wrap(err)
		}
	}
	return nil
}

func (b *builder) addObject(spec *scenefile.Object, in placement) error {
	object, err := b.object(spec, in)
	if err != nil {
		return err
	}
	var copies []mgl64.Mat4
	if spec.Repeat != nil {
		copies = spec.Repeat.Copies(hp.Identity().Child(hp.Pose{Scale: object.Pose.Scale}).Mat4())
		object.Pose.Scale = zero
	}
	carries := spec.Carries()
	node, err := b.world.add(object, carries)
	if err != nil {
		return err
	}
	b.world.store.SetVisible(node, !spec.Hidden)
	b.placed = append(b.placed, placedObject{node, spec.Place})
	if copies != nil {
		if err := node.SetParts(divide.Parts(copies)); err != nil {
			return err
		}
	}
	inside := placement{node, in.carrier, in.air}
	if carries {
		inside.carrier = node
	}
	if err := errors.Join(
		b.addMotion(spec, node), b.addEffects(spec, node, in), b.addModel(spec, node),
		b.addGlobe(spec, node), b.addLight(spec, node), b.addToZones(spec, node, &inside),
	); err != nil {
		return err
	}
	if err := b.cutIfLong(node, object.Shape, copies); err != nil {
		return err
	}
	return b.addAdmitted(spec.Children, inside)
}

// cutIfLong has a shape or a repeat that is too long for float32 drawn in pieces.
func (b *builder) cutIfLong(node hp.Transform, shape assets.Shape, copies []mgl64.Mat4) error {
	universeFromNode, err := hp.Between(hp.Transform{}, node)
	if err != nil {
		return err
	}
	var pieces []spatial.Piece
	for _, p := range b.cutter.Cut(shape, &universeFromNode, copies) {
		pieces = append(pieces, spatial.Piece(p))
	}
	if pieces == nil {
		return nil
	}
	return b.world.store.Divide(node, pieces)
}

func (b *builder) object(spec *scenefile.Object, in placement) (o Object, err error) {
	o = Object{
		Name: spec.Name, Parent: in.parent, Color: spec.WithOpacity(cmp.Or(color.NRGBA(spec.Color), defaultColor)), TextureSpace: in.carrier,
		Pose:     hp.Pose{Position: spec.Position.Vec(), Rotation: spec.Rotation.Rotation()},
		Material: assets.Material{Unlit: spec.Unlit, Gloss: float32(spec.Gloss), Glow: float32(spec.Glow), Metallic: float32(spec.Metallic)},
	}
	if spec.Scale != nil {
		if o.Pose.Scale = spec.Scale.Vec(); o.Pose.Scale[0] == 0 || o.Pose.Scale[1] == 0 || o.Pose.Scale[2] == 0 {
			return o, errors.New("scale is zero on some axis; use a small number, such as 1mm")
		}
	}
	if spec.Shape != "" {
		if o.Shape, err = assets.ParseShape(spec.Shape); err != nil {
			return o, err
		}
	}
	if spec.Texture != "" {
		o.Material.Triplanar = cmp.Or(float64(spec.TextureSize), 1)
		if o.Material.Texture, err = b.texture(spec.Texture); err != nil {
			return o, err
		}
	}
	if spec.Shader != nil && spec.Shape == "" && spec.Model == "" {
		return o, errors.New("a shader needs a shape or a model to draw; give the object one")
	}
	if o.Material.Shader, err = b.shader(spec.Shader); err != nil {
		return o, err
	}
	return o, b.placeOnEarth(spec, &o)
}

func (b *builder) texture(name string) (texture *material.Texture, err error) {
	if texture = b.textures[name]; texture == nil {
		texture, err = assets.Pattern(name)
		b.textures[name] = texture
	}
	return texture, err
}

func (b *builder) addMotion(spec *scenefile.Object, node hp.Transform) error {
	if spec.Motion == nil {
		return nil
	}
	return b.world.Animate(node, spec.Motion.From(poseOf(node)))
}

func (b *builder) addGlobe(spec *scenefile.Object, node hp.Transform) error {
	s := spec.Globe
	if s == nil {
		return nil
	}
	g := Globe{
		Radius: float64(s.Radius), Flattening: s.Flattening, AirHeight: float64(s.AirHeight), Seed: s.Seed,
		Color: color.NRGBA(s.Color), Accent: color.NRGBA(s.Accent), Air: color.NRGBA(s.Air),
	}
	g.Surface = globes.SurfaceNamed(s.Surface)
	return b.world.SetGlobe(node, g)
}

func (b *builder) addLight(spec *scenefile.Object, node hp.Transform) error {
	if spec.Light == nil {
		return nil
	}
	return b.world.SetLight(node, spec.Light.Light())
}
