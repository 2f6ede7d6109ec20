package drawlist

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Sphere is a bounding sphere.
type Sphere struct {
	Center mgl32.Vec3
	Radius float32
}

// Bounds returns a sphere in root space around one instance of a draw. It panics if the list has no such instance.
func (l *List) Bounds(d *Draw, instance int32) Sphere {
	in := &l.Instances[instance]
	center := in.Offset
	var squared float32
	for i := range in.Axes {
		if !d.Grouped {
			center[i] = float32(in.Axes[i].Cell-l.RootCell[i]) + (center[i] - l.RootOffset[i])
		}
	}
	for i := range in.Axes {
		column := in.Axes[i].Column
		center = center.Add(column.Mul(d.Center[i]))
		if d.Grouped {
			column = d.RootFromGroup.Mat3().Mul3x1(column)
		}
		squared += column.LenSqr() * d.HalfSize[i] * d.HalfSize[i]
	}
	if d.Grouped {
		center = d.RootFromGroup.Mul4x1(center.Vec4(1)).Vec3()
	}
	return Sphere{center, float32(math.Sqrt(float64(squared)))}
}
