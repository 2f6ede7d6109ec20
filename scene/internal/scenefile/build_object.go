package scenefile

import (
	"cmp"
	"errors"
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/hp"
	"example.com/farplane/hp/wgs84"
	"example.com/farplane/scene/internal/core"
	"example.com/farplane/scene/internal/divide"
	"example.com/farplane/scene/internal/spatial"
	"example.com/farplane/scene/internal/strict"
)

const maxRepeatDepth = 8

// Placed is an object of the file that is in the world.
type Placed struct {
	*Object
	Node hp.Transform
	// Air is the node whose space its smoke and trails are left behind in, and AirInside that of its children's. Zero means the world.
	Air, AirInside hp.Transform
}

// placement is where in the hierarchy some objects go.
type placement struct {
	parent hp.Transform
	// carrier is the nearest ancestor that takes its own surroundings with it, to
	// which textures are fixed. Zero means the world.
	carrier hp.Transform
	air     hp.Transform // as in Placed
}

// AddObjects adds a list of objects to a space of their own, or with zero to the world.
func (b *Builder) AddObjects(specs []Object, space hp.Transform) error {
	if err := b.admit(specs); err != nil {
		return err
	}
	for _, f := range b.features {
		if f.Prepare != nil {
			if err := f.Prepare(specs); err != nil {
				return err
			}
		}
	}
	return b.addAdmitted(specs, placement{space, space, space})
}

func (b *Builder) admit(specs []Object) error {
	for i := range specs {
		spec := &specs[i]
		err := b.admitRepeat(spec)
		for _, f := range b.features {
			if err == nil && f.Admit != nil {
				err = f.Admit(spec)
			}
		}
		if err == nil {
			err = b.admit(spec.Children)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (b *Builder) admitRepeat(spec *Object) error {
	depth := 0
	for row := spec.Repeat; row != nil; row = row.Repeat {
		depth++
	}
	switch {
	case depth == 0:
		return nil
	case depth > maxRepeatDepth:
		return spec.Errorf("repeat is nested %d deep; use at most %d", depth, maxRepeatDepth)
	}
	return b.copies.Add(spec, spec.Repeat.Total())
}

func (b *Builder) addAdmitted(specs []Object, in placement) error {
	for i := range specs {
		if err := b.addObject(&specs[i], in); err != nil {
			return specs[i].Wrap(err)
		}
	}
	return nil
}

func (b *Builder) addObject(spec *Object, in placement) error {
	pose, err := b.pose(spec, in.parent)
	if err != nil {
		return err
	}
	a, err := b.appearance(spec, in.carrier)
	if err != nil {
		return err
	}
	var copies []mgl64.Mat4
	if spec.Repeat != nil {
		copies = spec.Repeat.Copies(hp.Identity().Child(hp.Pose{Scale: pose.Scale}).Mat4())
		pose.Scale = mgl64.Vec3{}
	}
	node, err := b.World.Add(spec.Name, in.parent, pose, &a)
	if err != nil {
		return err
	}
	b.World.Store.SetVisible(node, !spec.Hidden)
	b.placed = append(b.placed, placedObject{node, spec.Place})
	if copies != nil {
		if err := node.SetParts(divide.Parts(copies)); err != nil {
			return err
		}
	}
	placed := Placed{spec, node, in.air, in.air}
	for _, f := range b.features {
		if f.Add != nil {
			if err := f.Add(&placed); err != nil {
				return err
			}
		}
	}
	if err := b.cutIfLong(node, a.Shape, copies); err != nil {
		return err
	}
	if a.OwnTextureSpace {
		in.carrier = node
	}
	return b.addAdmitted(spec.Children, placement{node, in.carrier, placed.AirInside})
}

func (b *Builder) pose(spec *Object, parent hp.Transform) (hp.Pose, error) {
	pose := hp.Pose{Position: spec.Position.Vec(), Rotation: spec.Rotation.Rotation()}
	if spec.Scale != nil {
		if pose.Scale = spec.Scale.Vec(); pose.Scale[0] == 0 || pose.Scale[1] == 0 || pose.Scale[2] == 0 {
			return pose, errors.New("scale is zero on some axis; use a small number, such as 1mm")
		}
	}
	if spec.Geo == nil {
		return pose, nil
	}
	if parent != (hp.Transform{}) {
		return pose, errors.New("geo places an object on the Earth, so it cannot be a child; move it to the top level, or use position")
	}
	ground := wgs84.Geo{Lat: spec.Geo.Lat, Lon: spec.Geo.Lon, Height: float64(spec.Geo.Height)}.Pose()
	pose.Position, pose.Rotation = ground.Position.Add(ground.Rotation.Rotate(pose.Position)), ground.Rotation.Mul(pose.Rotation)
	b.OnEarth()
	return pose, nil
}

func (b *Builder) appearance(spec *Object, carrier hp.Transform) (a spatial.Appearance, err error) {
	a = spatial.Appearance{
		Color: cmp.Or(color.NRGBA(spec.Color), core.DefaultColor()), TextureSpace: carrier, OwnTextureSpace: spec.Carries(),
		Material: assets.Material{Unlit: spec.Unlit, Gloss: float32(spec.Gloss), Glow: float32(spec.Glow), Metallic: float32(spec.Metallic)},
	}
	a.Color.A = uint8(math.Round(255 * cmp.Or(spec.Opacity, 1)))
	if spec.Shape != "" {
		if a.Shape, err = assets.ParseShape(spec.Shape); err != nil {
			return a, err
		}
	}
	if spec.Texture != "" {
		a.Material.Triplanar = cmp.Or(float64(spec.TextureSize), 1)
		if a.Material.Texture, err = once(b.textures, spec.Texture, assets.Pattern); err != nil {
			return a, err
		}
	}
	a.Material.Shader, err = b.Shader(spec.Shader)
	return a, err
}

// Carries reports whether the object has axes of its own, for its children's textures to follow.
func (o *Object) Carries() bool {
	for keys := range strict.Each[interface{ Carries() bool }](o.More) {
		if keys.Carries() {
			return true
		}
	}
	return o.Geo != nil
}

// cutIfLong has a shape or a repeat that is too long for float32 drawn in pieces.
func (b *Builder) cutIfLong(node hp.Transform, shape assets.Shape, copies []mgl64.Mat4) error {
	universeFromNode, err := hp.Between(hp.Transform{}, node)
	if err != nil {
		return err
	}
	if pieces := b.cutter.Cut(shape, &universeFromNode, copies); pieces != nil {
		return b.World.Store.Divide(node, pieces)
	}
	return nil
}
