package viewer

import (
	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/internal/viewer/pilot"
	"example.com/farplane/scene"
)

// handover keeps the velocity of inertial flight when the world hands the camera
// to another zone. The camera coasts for one more frame in its old parent's space,
// and the way that it goes in the new one is its velocity there.
type handover struct {
	flying, crossed bool
	from, to        hp.Transform
	at              mgl64.Vec3 // where it crossed, in the space of to
}

// before comes just before the pilot moves the camera.
func (h *handover) before(camera *scene.Camera) {
	if h.crossed && (camera.Parent != h.to || camera.Attach(h.from) != nil) {
		h.crossed = false
	}
	h.from, h.flying = camera.Parent, true
}

// after comes when the world has stepped by dt seconds.
func (h *handover) after(camera *scene.Camera, p *pilot.Pilot, dt float64) {
	switch {
	case !h.flying || !p.Inertial || camera.Parent == h.from:
		*h = handover{}
	case h.crossed && camera.Parent == h.to && dt > 0:
		p.Velocity = camera.Rotation.Conjugate().Rotate(camera.Position.Sub(h.at).Mul(1 / dt))
		*h = handover{}
	default:
		*h = handover{crossed: true, from: h.from, to: camera.Parent, at: camera.Position}
	}
}
