package origin

import (
	"cmp"

	"example.com/farplane/hp"
)

// Budget moves to the focus only when the predicted error of the nearest visible
// surface would pass a budget in pixels. The prediction is an upper bound for
// models whose own vertices lie near their own origin.
//
// A budget that not even a root at the camera can meet is given up: the root
// then moves when the prediction has doubled.
type Budget struct {
	Pixels float64 // 0 means 0.05
}

// The GPU computes clipFromView*(viewFromRoot*(rootFromModel*v)) in float32. A
// point r metres from a camera that is d metres from the root has a length of at
// most m = d + r, and a rounding changes a number by at most u = 2^-24 of itself.
// In units of u*m, the point is moved in view space by at most:
//
//	1     rounding the model's translation
//	1     adding it to the vertex
//	1.74  rounding the view's rotation: 1 in each of three rows, so √3
//	1.74  the three products of each row
//	2.74  their two sums: √3 for the first, 1 for the last, whose rows form a vector of length m
//	1     rounding the view's translation, and adding it
//	2     the projection and the division, or a driver that adds a translation first
//
// That makes 11.22.
const viewError = 12 * 0x1p-24

// The view of 1280x720 pixels at 60 degrees.
const (
	defaultFocalPixels = 623.5382907247958
	defaultCornerTan   = 1.177638007080344
)

// leastError returns the bound in pixels with the root at the camera.
//
// A point at an angle a from the view axis has depth r*cos(a), and a move e
// shifts its picture by at most focal*e/(depth*cos(a)), which is
// focal*e*(1+tan²a)/r. With e = viewError*(d+r), the nearest surface is the worst,
// and the bound grows from this one by the factor 1 + d/nearest.
func leastError(f Focus) float64 {
	tan := cmp.Or(f.CornerTan, defaultCornerTan)
	return viewError * cmp.Or(f.FocalPixels, defaultFocalPixels) * (1 + tan*tan)
}

// Next implements [Strategy].
func (b Budget) Next(s State) (hp.Root, error) {
	room := cmp.Or(b.Pixels, 0.05)/leastError(s.Focus) - 1
	if room <= 0 {
		room = 1
	}
	return s.Follow(s.Distance/cmp.Or(s.Nearest, 1) > room), nil
}
