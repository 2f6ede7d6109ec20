package pilot

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp/wgs84"
	"example.com/farplane/scene"
)

// stayAbove lifts the camera out of the ground. On the Earth it does so at rest too, since finer terrain may arrive above it.
func (p *MapCamera) stayAbove(last, next *scene.Camera) {
	if !p.onEarth() && (next.Position == last.Position || p.height(last) < 0) {
		return
	}
	if height := p.height(next); height < mapClearance {
		lift := max(2*mapClearance, min(next.Focus/100, 30)) - height
		next.Position, p.notches = next.Position.Add(p.up(next.Position).Mul(lift)), 0
	}
}

func (p *MapCamera) height(camera *scene.Camera) float64 {
	if camera.Scope != "" {
		return math.Inf(1)
	}
	return p.world.Height(camera.Position)
}

func (p *MapCamera) onEarth() bool {
	return p.world.Environment.Ground == scene.Earth && p.world.Camera.Scope == ""
}

// seesWholeEarth reports whether the camera sees the Earth as a ball.
func (p *MapCamera) seesWholeEarth(camera *scene.Camera) bool {
	return p.onEarth() && camera.Position.Sub(p.world.Datum()).Len() > 1.5*wgs84.Equatorial
}

func (p *MapCamera) up(point mgl64.Vec3) mgl64.Vec3 {
	return p.world.Up(scene.Camera{Parent: p.world.Camera.Parent, Position: point})
}

func (p *MapCamera) eastNorth(point mgl64.Vec3) (east, north mgl64.Vec3) {
	if !p.onEarth() {
		return mgl64.Vec3{1, 0, 0}, mgl64.Vec3{0, 0, -1}
	}
	east, north, _ = wgs84.FromUniverse(point.Sub(p.world.Datum())).ENU()
	return east, north
}
