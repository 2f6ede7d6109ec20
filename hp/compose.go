package hp

import "github.com/go-gl/mathgl/mgl64"

// Between returns destFromSource, composed through the nearest common ancestor
// of the two. Either may be the universe.
func Between(dest, source Transform) (Affine, error) {
	return extend(Identity(), dest, source)
}

// extend turns xFromStart into xFromEnd, walking up from start and down to end.
func extend(xFromStart Affine, start, end Transform) (Affine, error) {
	if !related(start, end) {
		return Affine{}, ErrStale
	}
	a, common := xFromStart, commonAncestor(start, end)
	for n := start; n != common; n = n.Parent() {
		a = a.parent(n.local())
	}
	return descend(a, common, end), nil
}

func descend(xFromAncestor Affine, ancestor, n Transform) Affine {
	if n == ancestor {
		return xFromAncestor
	}
	return descend(xFromAncestor, ancestor, n.Parent()).Child(n.local())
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
	return a.Alive() && b.Alive() && (a.tree == b.tree || a.tree == nil || b.tree == nil)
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

// scaled reports whether the node or any ancestor has a scale.
func (n Transform) scaled() bool {
	for ; n.tree != nil; n = n.Parent() {
		if n.local().Scale != unitScale {
			return true
		}
	}
	return false
}
