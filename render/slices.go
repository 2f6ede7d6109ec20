package render

import (
	"math"
	"math/bits"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"example.com/farplane/assets"
	"example.com/farplane/scene/drawlist"
)

// Without clip control, the driver maps depth from [-1, 1], which keeps it only to 2^-24 of its value at the
// near plane. A fragment shader can write a better one, but then it runs for hidden pixels too, and all of a pixel's
// samples get one depth, so the line where two surfaces meet is jagged. High quality cuts the view into slices
// instead. Each has near and far planes of its own, and a glDepthRange that puts its depths just where reversed-Z would.
// A draw is repeated for each slice that it reaches, and most reach one.
const (
	sliceBits    = 7    // a slice ends 128 times as far away as it starts, so its depth is good to 128·2^-24 = 8e-6
	sliceOverlap = 1.02 // so that no crack opens where a triangle is cut
	sliceCount   = 16   // out to 2^112 nears
)

// sliceSet has a bit for each slice, the nearest first.
type sliceSet uint16

// slicesBetween returns the slices that hold the depths between two in metres. NaN reaches them all.
func slicesBetween(camera *drawlist.Camera, nearest, farthest float32) sliceSet {
	first, last := 0, sliceCount-1
	if nearest > camera.Near {
		first = min(last, exponent(nearest/camera.Near)/sliceBits)
	}
	if !math.IsNaN(float64(farthest)) {
		last = min(last, exponent(max(farthest/camera.Near, 1))/sliceBits)
	}
	return sliceSet(2<<last - 1<<first)
}

// exponent returns the base 2 logarithm of a positive number, rounded down.
func exponent(x float32) int { return int(math.Float32bits(x)>>23) - 127 }

// sliced swaps logDepth for depthSliced, at the quality that has slices.
func (f features) sliced() features {
	if f&logDepth == 0 || f&highQuality == 0 {
		return f
	}
	return f&^logDepth | depthSliced
}

// canBeSliced reports whether a draw stays within its bounds, and may be drawn twice where slices overlap.
func canBeSliced(d *drawlist.Draw, pass features) bool {
	return pass&blended == 0 && d.Mesh.Mode == assets.Triangles && d.Mesh.Ribbon == 0 && d.Pose == drawlist.Pose{}
}

// eachSlice sets each slice of a set in turn, from near to far, for a program that is depthSliced.
func eachSlice(p *program, camera *drawlist.Camera, set sliceSet, draw func(slice sliceSet)) {
	for ; set != 0; set &= set - 1 {
		index, near := bits.TrailingZeros16(uint16(set)), float64(camera.Near)
		from := math.Ldexp(near, sliceBits*index)
		to := math.Ldexp(from, sliceBits) * sliceOverlap
		if camera.Far > 0 {
			to = min(to, float64(camera.Far))
		}
		if to > from {
			scale := 2 / (1/from - 1/to) // Z runs from 1 to -1, as scale/depth + offset
			gl.Uniform2f(p.uniform("depthSlice"), float32(scale), float32(-1-scale/to))
			gl.DepthRange(near/to, near/from)
			draw(1 << index)
		}
	}
	gl.DepthRange(0, 1)
}

// slicer is scratch space for sorting a draw's runs into slices.
type slicer struct {
	reached []sliceSet // by each run
	part    drawlist.Draw
}

// drawSliced draws each run of instances in the slices that it reaches.
func (r *Renderer) drawSliced(p *program, list *drawlist.List, d *drawlist.Draw, f features) {
	s, all := &r.slicer, sliceSet(0)
	s.reached = s.reached[:0]
	for _, run := range d.Runs {
		nearest, farthest := depthsOf(list, d, run)
		s.reached = append(s.reached, slicesBetween(&list.Camera, nearest, farthest))
		all |= s.reached[len(s.reached)-1]
	}
	runs := s.part.Runs
	s.part = *d
	eachSlice(p, &list.Camera, all, func(slice sliceSet) {
		runs = runs[:0]
		for i, run := range d.Runs {
			if s.reached[i]&slice != 0 {
				runs = append(runs, run)
			}
		}
		s.part.Runs = runs
		r.drawRuns(p, &s.part, f)
	})
	s.part = drawlist.Draw{Runs: runs} // so as not to keep a mesh alive
}

// depthsOf returns the depths in metres that a run of instances lies between.
func depthsOf(list *drawlist.List, d *drawlist.Draw, run drawlist.Run) (nearest, farthest float32) {
	const shear, rounding = 1.74, 1e-6 // how much a sheared box may outgrow its bounds; some 16 roundings of a position
	forward, eye := list.Camera.ViewFromRoot.Row(2).Mul(-1), sumOfMagnitudes(list.Camera.Eye.M)
	nearest = math.MaxFloat32
	for instance := run.First; instance < run.First+run.Count; instance++ {
		bounds := list.Bounds(d, instance)
		depth := forward.Dot(bounds.Center.Vec4(1))
		reach := shear*bounds.Radius + rounding*(eye+sumOfMagnitudes(bounds.Center))
		nearest, farthest = min(nearest, depth-reach), max(farthest, depth+reach)
	}
	return nearest, farthest
}

func sumOfMagnitudes(v mgl32.Vec3) float32 {
	return mgl32.Abs(v[0]) + mgl32.Abs(v[1]) + mgl32.Abs(v[2])
}
