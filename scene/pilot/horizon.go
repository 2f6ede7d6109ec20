package pilot

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/scene"
)

// clearance returns how near the ground the camera may come, in metres. A fast one
// stays higher, where it can still see the land go by.
func (p *FlyCamera) clearance() float64 { return mgl64.Clamp(p.Speed/8, 0.05, 30) }

var back = mgl64.Vec3{0, 0, 1}

// attitude is how a camera lies against the horizon.
type attitude struct {
	pitch, roll float64    // radians, up and to the left
	right       mgl64.Vec3 // level, in the parent's space
	known       bool       // false when looking straight up or down, where roll means nothing
}

func attitudeOf(q mgl64.Quat, up mgl64.Vec3) attitude {
	seen := q.Conjugate().Rotate(up)
	level := math.Hypot(seen[0], seen[1])
	a := attitude{pitch: math.Atan2(-seen[2], level), known: level > 1e-3}
	if a.known {
		a.roll = math.Atan2(seen[0], seen[1])
	}
	sin, cos := math.Sincos(a.roll)
	a.right = q.Rotate(mgl64.Vec3{cos, -sin, 0})
	return a
}

// stayAboveGround keeps a camera that was above the ground from passing through it.
func (p *FlyCamera) stayAboveGround(last, next *scene.Camera) {
	w := p.world
	if next.Parent != (hp.Transform{}) || next.Scope != "" || next.Position == last.Position {
		return
	}
	was := w.Height(last.Position)
	if lack := min(was, p.clearance()) - w.Height(next.Position); was >= 0 && lack > 0 && !math.IsInf(was, 1) {
		up := w.Up(*next)
		next.Position = next.Position.Add(up.Mul(lack))
		if seen := next.Rotation.Conjugate().Rotate(up); p.Inertial {
			p.Velocity = p.Velocity.Sub(seen.Mul(min(p.Velocity.Dot(seen), 0)))
		}
	}
}
