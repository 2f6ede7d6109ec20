package scene

import (
	"cmp"
	"errors"
	"image/color"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/hp"
	"example.com/farplane/scene/internal/strict"
)

type objectSpec struct {
	strict.Place
	Name        string       `key:"name" doc:"A name for cameras, picking and inspect."`
	Shape       string       `key:"shape" enum:"cube|sphere|cylinder|cone|torus" doc:"A primitive, 1 m across and centred. Left out: an empty node."`
	Position    point        `key:"position" doc:"In the parent's space."`
	Rotation    angles       `key:"rotation" doc:"Degrees about X, Y and Z; Z is applied first, then X, then Y."`
	Scale       *extent      `key:"scale" doc:"Along each of its own axes, or one number for all."`
	Color       hexColor     `key:"color" doc:"Default: light grey."`
	Unlit       bool         `key:"unlit" doc:"Exactly this colour: no light, haze or tone curve."`
	Gloss       float64      `key:"gloss" min:"0" max:"1" doc:"From 0, matt, to 1, polished."`
	Glow        float64      `key:"glow" min:"0" max:"1000" doc:"Light given off, as a multiple of its colour."`
	Texture     string       `key:"texture" enum:"checker|brick|planks|panels|tiles|concrete|rock|grass|solar|hazard" doc:"A pattern, projected along the axes of the world, or of the moving object or zone that it is part of."`
	TextureSize length       `key:"texture_size" min:"1e-6" doc:"The distance at which the texture repeats. Default 1."`
	Repeat      *repeatSpec  `key:"repeat" doc:"Draws the shape many times, as the float32 parts of one container. Scale then applies to each copy, and not to children."`
	Motion      *motionSpec  `key:"motion" doc:"How it moves in its parent."`
	Children    []objectSpec `key:"children" doc:"Objects in its space."`
	effectKeys
	modelKeys
	globeKeys
	zoneKeys
}

type repeatSpec struct {
	Count  int         `key:"count" required:"" min:"1" max:"1000000" doc:"How many copies."`
	Step   point       `key:"step" doc:"From each copy to the next."`
	Turn   angles      `key:"turn" doc:"Degrees from each copy to the next, about the object's origin."`
	Offset point       `key:"offset" doc:"Where the first copy is, before it is turned: the radius of a ring."`
	Tilt   angles      `key:"tilt" doc:"The rotation of each copy about its own centre."`
	Repeat *repeatSpec `key:"repeat" doc:"Repeats the whole row again."`
}

// placement is where in the hierarchy a file's objects go.
type placement struct {
	parent hp.Transform
	// carrier is the nearest ancestor that takes its own surroundings with it, to
	// which textures are fixed. Zero means the world.
	carrier hp.Transform
	// air is the node whose space smoke and trails are left behind in. Zero means the world.
	air hp.Transform
}

func (b *builder) addObjects(specs []objectSpec, in placement) error {
	if err := b.demands.admit(specs); err != nil {
		return err
	}
	return b.addAdmitted(specs, in)
}

func (b *builder) addAdmitted(specs []objectSpec, in placement) error {
	for i := range specs {
		if err := b.addObject(&specs[i], in); err != nil {
			return specs[i].Wrap(err)
		}
	}
	return nil
}

func (b *builder) addObject(spec *objectSpec, in placement) error {
	object, err := b.object(spec, in)
	if err != nil {
		return err
	}
	var parts []mgl32.Mat4
	if spec.Repeat != nil {
		parts = spec.Repeat.copies(hp.Identity().Child(hp.Pose{Scale: object.Pose.Scale}).Mat4())
		object.Pose.Scale = zero
	}
	carries := spec.Motion != nil || spec.modelKeys.carries() || spec.zoneKeys.carries()
	node, err := b.world.add(object, carries)
	if err != nil {
		return err
	}
	b.placed = append(b.placed, placedObject{node, spec.Place})
	if parts != nil {
		if err := node.SetParts(parts); err != nil {
			return err
		}
	}
	inside := placement{node, in.carrier, in.air}
	if carries {
		inside.carrier = node
	}
	if err := errors.Join(
		b.addMotion(spec, node), b.addEffects(spec, node, in), b.addModel(spec, node),
		b.addGlobe(spec, node), b.addToZones(spec, node, &inside),
	); err != nil {
		return err
	}
	return b.addAdmitted(spec.Children, inside)
}

func (b *builder) object(spec *objectSpec, in placement) (o Object, err error) {
	o = Object{
		Name: spec.Name, Parent: in.parent, Color: color.NRGBA(spec.Color), TextureSpace: in.carrier,
		Pose:     hp.Pose{Position: spec.Position.vec(), Rotation: spec.Rotation.rotation()},
		Material: assets.Material{Unlit: spec.Unlit, Gloss: float32(spec.Gloss), Glow: float32(spec.Glow)},
	}
	if spec.Scale != nil {
		if o.Pose.Scale = spec.Scale.vec(); o.Pose.Scale[0] == 0 || o.Pose.Scale[1] == 0 || o.Pose.Scale[2] == 0 {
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
	return o, b.placeOnEarth(spec, &o)
}

func (b *builder) texture(name string) (texture *assets.Texture, err error) {
	if texture = b.textures[name]; texture == nil {
		texture, err = assets.Pattern(name)
		b.textures[name] = texture
	}
	return texture, err
}

// copies repeats one part.
func (spec *repeatSpec) copies(first mgl64.Mat4) []mgl32.Mat4 {
	row := []mgl64.Mat4{first}
	for ; spec != nil; spec = spec.Repeat {
		copies := make([]mgl64.Mat4, 0, spec.Count*len(row))
		for i := range spec.Count {
			turn := angles(mgl64.Vec3(spec.Turn).Mul(float64(i)))
			step := hp.Identity().Child(hp.Pose{Position: spec.Step.vec().Mul(float64(i)), Rotation: turn.rotation()})
			place := step.Child(hp.Pose{Position: spec.Offset.vec(), Rotation: spec.Tilt.rotation()}).Mat4()
			for _, part := range row {
				copies = append(copies, place.Mul4(part))
			}
		}
		row = copies
	}
	parts := make([]mgl32.Mat4, len(row))
	for i, m := range row {
		parts[i] = hp.Narrow(hp.Affine{Linear: m.Mat3(), Offset: m.Col(3).Vec3()})
	}
	return parts
}
