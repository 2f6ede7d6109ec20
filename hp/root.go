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
	rootFromAnchor, err := r.fromAnchor()
	if err != nil {
		return Affine{}, err
	}
	if !related(r.Anchor, other.Anchor) {
		return Affine{}, ErrStale
	}
	rootFromOtherAnchor, _ := walk(rootFromAnchor, r.Anchor, other.Anchor)
	return rootFromOtherAnchor.Mul(otherFromAnchor.Inverse()).checked()
}

// Attach returns the same point and axes, attached to another node.
func (r Root) Attach(anchor Transform) (Root, error) {
	rootFromAnchor, err := r.From(anchor)
	if err != nil {
		return Root{}, err
	}
	position := rootFromAnchor.Inverse().Point(mgl64.Vec3{})
	if !Finite(position) {
		return Root{}, ErrNotFinite
	}
	return Root{anchor, position, unit(rotationBetween(anchor, r.Anchor).Mul(unit(r.Rotation)))}, nil
}

// Narrow returns a universe position relative to the root. One that is too far
// away for float32, about 3e38 m, is [ErrNotFinite].
func (r Root) Narrow(universe mgl64.Vec3) (RootPos, error) {
	rootFromUniverse, err := r.From(Transform{})
	if err != nil {
		return RootPos{}, err
	}
	p := NarrowPoint(&rootFromUniverse, universe)
	if !Finite(p.wide()) {
		return RootPos{}, ErrNotFinite
	}
	return p, nil
}

// Widen returns the universe position of a root-relative one.
func (r Root) Widen(p RootPos) (mgl64.Vec3, error) {
	rootFromUniverse, err := r.From(Transform{})
	if err != nil {
		return mgl64.Vec3{}, err
	}
	universe := rootFromUniverse.Inverse().Point(p.wide())
	if !Finite(universe) {
		return mgl64.Vec3{}, ErrNotFinite
	}
	return universe, nil
}

func (r Root) fromAnchor() (Affine, error) {
	pose, err := Pose{Position: r.Position, Rotation: r.Rotation}.checked()
	if err != nil {
		return Affine{}, err
	}
	if r.Anchor.Stale() {
		return Affine{}, ErrStale
	}
	a := Affine{Linear: pose.inverseLinear(), Pivot: r.Position}
	if r.Anchor.scaledBelow(Transform{}) {
		// Keep only the stretch of the anchor's space: its whole map, less its rotation.
		universeFromAnchor, _ := walk(Identity(), Transform{}, r.Anchor)
		unturn := rotationMatrix(rotationBetween(r.Anchor, Transform{}))
		a.Linear = a.Linear.Mul3(unturn).Mul3(universeFromAnchor.Linear)
	}
	return a, nil
}
