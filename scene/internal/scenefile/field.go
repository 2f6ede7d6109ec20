package scenefile

import (
	"cmp"
	"fmt"
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/hp"
	"example.com/farplane/scene/internal/save"
	"example.com/farplane/scene/internal/spatial"
)

// Field is the value of the key field.
type Field struct {
	Count   int      `key:"count" required:"" min:"1" max:"20000000" doc:"How many objects. With S = ceil(sqrt(count)), number i is at corner + spacing × (i mod S, 0, i div S)."`
	Corner  Point    `key:"corner" doc:"Where the first one is."`
	Spacing Length   `key:"spacing" above:"0" max:"1e20" doc:"Default 10."`
	Shape   string   `key:"shape" enum:"cube|sphere|cylinder|cone|torus" doc:"Default cube."`
	Color   HexColor `key:"color" doc:"Default: light grey."`
}

func (b *Builder) addField() error {
	spec := b.File.Field
	if spec == nil {
		return nil
	}
	shape, err := assets.ParseShape(cmp.Or(spec.Shape, "cube"))
	if err != nil {
		return fmt.Errorf("field: %w", err)
	}
	b.field = save.Field{First: uint32(b.World.Store.Nodes.Len() + 1), Count: uint32(spec.Count)}
	side, spacing := int(math.Ceil(math.Sqrt(float64(spec.Count)))), cmp.Or(float64(spec.Spacing), 10)
	for i := range spec.Count {
		position := spec.Corner.Vec().Add(mgl64.Vec3{float64(i%side) * spacing, 0, float64(i/side) * spacing})
		if _, err := b.World.Add("", hp.Transform{}, hp.Pose{Position: position}, &spatial.Appearance{Shape: shape, Color: color.NRGBA(spec.Color)}); err != nil {
			return err
		}
	}
	return nil
}
