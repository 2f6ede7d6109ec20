package hp

import "github.com/go-gl/mathgl/mgl64"

// Between returns destFromSource, composed through the nearest common ancestor
// of the two. Either may be the universe. A result past the range of float64 is
// [ErrNotFinite], or [ErrDegenerate] if scales multiply to zero.
func Between(dest, source Transform) (Affine, error) {
	return extend(Identity(), dest, source)
}

// extend turns xFromStart into xFromEnd. Unless end is start or one of its
// ancestors, the result has no pivot, and its offset is where end lies.
func extend(xFromStart Affine, start, end Transform) (Affine, error) {
	if !related(start, end) {
		return Affine{}, ErrStale
	}
	a, descended := walk(xFromStart, start, end)
	if descended {
		a.Pivot, a.Offset = mgl64.Vec3{}, a.Point(mgl64.Vec3{})
	}
	return a.checked()
}

// walk goes up from start and down to end, which must be related. Through nodes
// that are neither turned nor scaled it keeps the pivot, and so every digit.
func walk(xFromStart Affine, start, end Transform) (xFromEnd Affine, descended bool) {
	a, common := xFromStart, commonAncestor(start, end)
	for n := start; n != common; n = n.Parent() {
		if stored := n.tree.node(n.index); stored.basis == 0 {
			a = a.shifted(stored.position)
		} else {
			a = a.parent(n.local())
		}
	}
	levels := 0
	for n := end; n != common; n = n.Parent() {
		levels++
	}
	if levels > 0 {
		descend(&a, end, levels)
	}
	return a, levels > 0
}

// descend extends a down the given number of levels, of which n is the last. It
// halves them, so that it needs neither a list nor a deep stack.
func descend(a *Affine, n Transform, levels int) {
	for levels > 1 {
		lower, middle := levels/2, n
		for range lower {
			middle = middle.Parent()
		}
		descend(a, middle, levels-lower)
		levels = lower
	}
	if stored := n.tree.node(n.index); stored.basis == 0 {
		*a = a.shifted(stored.position.Mul(-1))
	} else {
		*a = a.Child(n.local())
	}
}

// rotationBetween is Between for rotations alone. Both nodes must be alive.
func rotationBetween(dest, source Transform) mgl64.Quat {
	common := commonAncestor(dest, source)
	upTo := func(n Transform) mgl64.Quat {
		q := mgl64.QuatIdent()
		for ; n != common; n = n.Parent() {
			q = n.local().Rotation.Mul(q)
		}
		return q
	}
	return unit(upTo(dest).Conjugate().Mul(upTo(source)))
}

// related reports whether both nodes are alive in one universe.
func related(a, b Transform) bool {
	return !a.Stale() && !b.Stale() && (a.tree == b.tree || a.tree == nil || b.tree == nil)
}

func commonAncestor(a, b Transform) Transform {
	if a == b {
		return a
	}
	deeper := a.depth() - b.depth()
	for ; deeper > 0; deeper-- {
		a = a.Parent()
	}
	for ; deeper < 0; deeper++ {
		b = b.Parent()
	}
	for a != b {
		a, b = a.Parent(), b.Parent()
	}
	return a
}

func (n Transform) depth() int {
	depth := 0
	for ; n.tree != nil; n = n.Parent() {
		depth++
	}
	return depth
}

// scaledBelow reports whether the node, or any between it and the ancestor, has a scale.
func (n Transform) scaledBelow(ancestor Transform) bool {
	for ; n != ancestor; n = n.Parent() {
		if n.local().Scale != unitScale {
			return true
		}
	}
	return false
}
