package flight

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/scene/internal/geom"
	"example.com/farplane/scene/internal/globes"
	"example.com/farplane/scene/internal/optics"
)

// glideTurn is the part of a glide, around its middle, in which the camera turns to its goal.
const glideTurn = 0.6

// glide returns the camera a part u of the way from one camera to another.
//
// Its distance from each end grows by a steady factor, starting from that end's
// focus distance. Each half is measured from its own end and has that end's parent,
// so both ends are exact however far apart they are.
func (p *Plan) glide(from, to optics.Camera, u float64) optics.Camera {
	from, to = optics.Filled(from), optics.Filled(to)
	startFromEnd, err := from.Root().FromRoot(to.Root())
	if err != nil {
		return to
	}
	half := startFromEnd.Point(zero).Len() / 2
	out, in := math.Log1p(half/from.Focus), math.Log1p(half/to.Focus)
	middle := 0.5
	if out+in > 0 {
		middle = out / (out + in)
	}
	u = geom.Smoothstep(0, 1, u)
	first, last := max(middle-glideTurn/2, 0), min(middle+glideTurn/2, 1)
	turned := geom.Smoothstep(0, 1, (u-first)/(last-first))
	var c optics.Camera
	if u < middle {
		c = p.leave(from, to, from.Focus*math.Expm1(u*(out+in)), turned)
	} else {
		c = p.leave(to, from, to.Focus*math.Expm1((1-u)*(out+in)), 1-turned)
	}
	c.FOV, c.Near = from.FOV+(to.FOV-from.FOV)*turned, min(from.Near, to.Near)
	return c
}

// leave returns the camera some metres from one end of a glide, and a part of the
// way through its turn from watching that end's focus to watching the other's.
func (p *Plan) leave(end, other optics.Camera, metres, turned float64) optics.Camera {
	endFromOther, _ := end.Root().FromRoot(other.Root()) // glide has related the two
	endFromParent, _ := end.Root().From(end.Parent)
	beside, _ := other.Root().Attach(end.Parent)
	chord, at := endFromOther.Point(zero), zero
	if metres > 0 {
		at = globes.Detour(p.world, end.Root(), end.Scope, chord, metres/chord.Len())
	}
	otherFromEnd := endFromOther.Inverse()
	watchEnd, watchOther := watch(end.Focus, at, chord), watch(other.Focus, otherFromEnd.Point(at), otherFromEnd.Point(zero))

	c := end
	c.Position, c.Focus = endFromParent.Inverse().Point(at), end.Focus+metres
	c.Rotation = hp.Slerp(end.Rotation, beside.Rotation, turned)
	if turn := watchEnd.Mul(1 - turned).Add(watchOther.Mul(turned)); turn.Len() > 0 {
		c.Rotation = c.Rotation.Mul(mgl64.QuatRotate(turn.Len(), turn.Normalize()))
	}
	return c
}

// watch returns the turn, as an axis as long as its angle, that keeps a focus in
// view from a point on the way to a goal. Both are in the first view's space. A
// focus that the camera will fly past is let go, or the camera would whip round.
func watch(focus float64, at, goal mgl64.Vec3) mgl64.Vec3 {
	offAxis := func(from mgl64.Vec3) float64 { return math.Atan2(from.Vec2().Len(), from[2]+focus) }
	axis := mgl64.Vec3{-at[1], at[0], 0}
	if axis.Len() == 0 {
		return zero
	}
	return axis.Normalize().Mul(offAxis(at) * geom.Smoothstep(0, 1, (2.6-offAxis(goal))/0.7))
}
