package scene

import (
	"cmp"
	"fmt"
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/hp"
)

type fieldSpec struct {
	Count   int      `key:"count" required:"" min:"1" max:"20000000" doc:"How many objects. With S = ceil(sqrt(count)), number i is at corner + spacing × (i mod S, 0, i div S)."`
	Corner  point    `key:"corner" doc:"Where the first one is."`
	Spacing length   `key:"spacing" above:"0" max:"1e20" doc:"Default 10."`
	Shape   string   `key:"shape" enum:"cube|sphere|cylinder|cone|torus" doc:"Default cube."`
	Color   hexColor `key:"color" doc:"Default: light grey."`
}

type fieldKeys struct {
	Field *fieldSpec `key:"field" doc:"A square field of equal objects, each with its own float64 transform."`
}

func (b *builder) addField() error {
	spec := b.spec.Field
	if spec == nil {
		return nil
	}
	shape, err := assets.ParseShape(cmp.Or(spec.Shape, "cube"))
	if err != nil {
		return fmt.Errorf("field: %w", err)
	}
	side, spacing := int(math.Ceil(math.Sqrt(float64(spec.Count)))), cmp.Or(float64(spec.Spacing), 10)
	for i := range spec.Count {
		position := spec.Corner.vec().Add(mgl64.Vec3{float64(i%side) * spacing, 0, float64(i/side) * spacing})
		if _, err := b.world.Add(Object{Shape: shape, Color: color.NRGBA(spec.Color), Pose: hp.Pose{Position: position}}); err != nil {
			return err
		}
	}
	return nil
}
