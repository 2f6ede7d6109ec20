package zones

import (
	"math"

	"example.com/farplane/hp"
)

// watch is a node as it was last seen. At the top level its position is measured from the datum.
type watch struct {
	node, parent hp.Transform
	pose         hp.Pose
}

type change uint8

const (
	unchanged  change = iota
	moved             // it has another position or rotation
	rearranged        // it has another parent or scale, or was removed
)

func (z *System) watchOf(node hp.Transform) watch {
	w := watch{node: node, parent: node.Parent()}
	if w.pose, _ = node.Local(); w.parent == universe { // a removed node has no pose to keep
		w.pose.Position = w.pose.Position.Sub(z.world.Datum())
	}
	return w
}

// changeOf compares a node with how it was. Moving the whole world rounds top-level positions, and that is no change.
func (z *System) changeOf(was *watch) change {
	now, err := was.node.Local()
	switch {
	case err != nil || was.node.Parent() != was.parent || now.Scale != was.pose.Scale:
		return rearranged
	case now.Rotation != was.pose.Rotation:
		return moved
	case was.parent != universe:
		if now.Position != was.pose.Position {
			return moved
		}
		return unchanged
	}
	datum := z.world.Datum()
	for i, x := range now.Position {
		if math.Abs(x-datum[i]-was.pose.Position[i]) > 1e-7+(math.Abs(x)+math.Abs(datum[i]))*0x1p-50 {
			return moved
		}
	}
	return unchanged
}
