package hp

import "errors"

// The reasons for which a call is refused. Test for them with [errors.Is].
var (
	ErrStale      = errors.New("hp: the transform was removed or belongs to another tree")
	ErrUniverse   = errors.New("hp: the universe (the zero Transform) cannot be changed; add a node to a Tree")
	ErrCycle      = errors.New("hp: a transform cannot become its own descendant")
	ErrNotFinite  = errors.New("hp: a coordinate is NaN or infinite, or the result is too large to hold")
	ErrDegenerate = errors.New("hp: the scale is zero on some axis, so the transform has no inverse")
	ErrShear      = errors.New("hp: the result is sheared, which position, rotation and scale cannot express; use a uniform scale on the parent")
)
