package hp

import "github.com/go-gl/mathgl/mgl64"

// Root is the point and the axes that float32 coordinates are measured from.
// The zero Root is the universe origin.
//
// A root that is attached to a node moves and turns with it, but takes none of
// its scale: root-relative coordinates are always metres.
type Root struct {
	Anchor   Transform  // the node it is attached to; zero for the universe
	Position mgl64.Vec3 // in the anchor's space
	Rotation mgl64.Quat // in the anchor's space; zero means no rotation
}

// From returns rootFromNode. It is composed through the nearest common ancestor
// of the node and the anchor, so where that ancestor lies costs no precision.
func (r Root) From(node Transform) (Affine, error) {
	rootFromAnchor, err := r.fromAnchor()
	if err != nil {
		return Affine{}, err
	}
	return extend(rootFromAnchor, r.Anchor, node)
}

// FromRoot returns the map from other's coordinates to r's. With a camera as r,
// that is the view matrix; with the previous root as other, it is the shift to
// apply to float32 data of one's own.
func (r Root) FromRoot(other Root) (Affine, error) {
	otherFromAnchor, err := other.fromAnchor()
	if err != nil {
		return Affine{}, err
	}
	rootFromAnchor, err := r.From(other.Anchor)
	if err != nil {
		return Affine{}, err
	}
	return rootFromAnchor.Mul(otherFromAnchor.Inverse()), nil
}

// Attach returns the same point and axes, attached to another node.
func (r Root) Attach(anchor Transform) (Root, error) {
	rootFromAnchor, err := r.From(anchor)
	if err != nil {
		return Root{}, err
	}
	turn := rotationBetween(anchor, r.Anchor)
	return Root{anchor, rootFromAnchor.Inverse().Point(mgl64.Vec3{}), unit(turn.Mul(unit(r.Rotation)))}, nil
}

// Narrow returns a universe position relative to the root.
func (r Root) Narrow(universe mgl64.Vec3) (RootPos, error) {
	rootFromUniverse, err := r.From(Transform{})
	if err != nil {
		return RootPos{}, err
	}
	if !Finite(universe) {
		return RootPos{}, ErrNotFinite
	}
	return NarrowPoint(&rootFromUniverse, universe), nil
}

// Widen returns the universe position of a root-relative one.
func (r Root) Widen(p RootPos) (mgl64.Vec3, error) {
	rootFromUniverse, err := r.From(Transform{})
	if err != nil {
		return mgl64.Vec3{}, err
	}
	wide := mgl64.Vec3{float64(p.M[0]), float64(p.M[1]), float64(p.M[2])}
	if !Finite(wide) {
		return mgl64.Vec3{}, ErrNotFinite
	}
	return rootFromUniverse.Inverse().Point(wide), nil
}

func (r Root) fromAnchor() (Affine, error) {
	pose, err := Pose{Position: r.Position, Rotation: r.Rotation}.checked()
	if err != nil {
		return Affine{}, err
	}
	if !r.Anchor.Alive() {
		return Affine{}, ErrStale
	}
	a := Affine{Linear: pose.inverseLinear(), Pivot: r.Position}
	if r.Anchor.scaled() {
		// Keep only the stretch of the anchor's space: its whole map, less its rotation.
		universeFromAnchor, _ := Between(Transform{}, r.Anchor) // alive, as checked above
		unturn := rotationMatrix(rotationBetween(r.Anchor, Transform{}))
		a.Linear = a.Linear.Mul3(unturn).Mul3(universeFromAnchor.Linear)
	}
	return a, nil
}
