package drawlist

import "github.com/go-gl/mathgl/mgl32"

// Portal is a doorway, and the picture seen through it. A list's portals are in
// order, the farthest first.
type Portal struct {
	// Outline is the part of the doorway that is in the picture, and within the portal
	// that its list is seen through: a convex polygon. X and Y run from -1 to 1, right
	// and up across the picture, and Z is 1 over the depth in metres. It is in no
	// root's space, since the lists on its two sides may have different roots.
	Outline []mgl32.Vec3
	// List has the same size and point of view. Its Clip hides what is on this side.
	List *List
}
