package pilot

import (
	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/scene"
)

// crossing keeps the velocity of inertial flight when a zone takes the camera or lets it go.
// The camera coasts for two more steps in its old parent's space, and the way that it goes
// between them in the new one's is its velocity there.
type crossing struct {
	known bool
	coast scene.Camera // as last moved, in the space that Velocity is measured in
	to    hp.Transform // the parent that the camera was left with
	at    mgl64.Vec3   // and its place there
}

// moveAcrossZones is move for inertial flight, in a world that has stepped by dt seconds.
func (p *FlyCamera) moveAcrossZones(camera *scene.Camera, c *Controls, dt float64) {
	last, parent := p.crossing, camera.Parent
	if !last.known || last.coast.Parent == parent || last.coast.Parent.Stale() {
		p.move(camera, c)
		p.crossing = crossing{known: true, coast: *camera, to: parent, at: camera.Position}
		return
	}
	coast := *camera
	coast.Parent, coast.Position, coast.Rotation = last.coast.Parent, last.coast.Position, last.coast.Rotation
	p.move(&coast, c)
	moved := coast
	if moved.Attach(parent) != nil {
		p.crossing = crossing{}
		return
	}
	if last.to == parent && dt > 0 {
		p.Velocity = moved.Rotation.Conjugate().Rotate(moved.Position.Sub(last.at).Mul(1 / dt))
		coast = moved
	}
	*camera, p.crossing = moved, crossing{known: true, coast: coast, to: parent, at: moved.Position}
}
