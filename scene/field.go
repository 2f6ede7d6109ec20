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

func (b *builder) addField() error {
	spec := b.file.Field
	if spec == nil {
		return nil
	}
	shape, err := assets.ParseShape(cmp.Or(spec.Shape, "cube"))
	if err != nil {
		return fmt.Errorf("field: %w", err)
	}
	side, spacing := int(math.Ceil(math.Sqrt(float64(spec.Count)))), cmp.Or(float64(spec.Spacing), 10)
	for i := range spec.Count {
		position := spec.Corner.Vec().Add(mgl64.Vec3{float64(i%side) * spacing, 0, float64(i/side) * spacing})
		if _, err := b.world.Add(Object{Shape: shape, Color: color.NRGBA(spec.Color), Pose: hp.Pose{Position: position}}); err != nil {
			return err
		}
	}
	return nil
}
