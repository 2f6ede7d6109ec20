package drawlist

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Sphere is a bounding sphere.
type Sphere struct {
	Centre mgl32.Vec3
	Radius float32
}

// Bounds returns a sphere in root space around one instance of a draw.
func (l *List) Bounds(d *Draw, instance int32) Sphere {
	in := &l.Instances[instance]
	centre := in.Offset
	var squared float32
	for i := range in.Axes {
		if !d.Grouped {
			centre[i] = float32(in.Axes[i].Cell-l.RootCell[i]) + (centre[i] - l.RootOffset[i])
		}
	}
	for i := range in.Axes {
		column := in.Axes[i].Column
		centre = centre.Add(column.Mul(d.Centre[i]))
		if d.Grouped {
			column = d.RootFromGroup.Mat3().Mul3x1(column)
		}
		squared += column.LenSqr() * d.HalfSize[i] * d.HalfSize[i]
	}
	if d.Grouped {
		centre = d.RootFromGroup.Mul4x1(centre.Vec4(1)).Vec3()
	}
	return Sphere{centre, float32(math.Sqrt(float64(squared)))}
}
