package scene

import "example.com/farplane/scene/internal/zones"

// Player is someone who walks through the world, with the camera for eyes.
//
// It is the camera's [Driver] while it walks. Another driver, such as a flight, takes the
// camera from it. After that, a teleport or any other move of the camera, the player walks
// on from there if there is a floor to stand on, and otherwise leaves the camera free.
//
// Its fields Yaw and Pitch are the angles of its head in radians, and Walker.Shown is the state of its body.
type Player zones.Player

// AddPlayer puts a walker 1.8 m tall where the camera is.
func (w *World) AddPlayer() (*Player, error) {
	z, err := w.physics()
	if err != nil {
		return nil, err
	}
	p, err := z.AddPlayer()
	return (*Player)(p), err
}

// Player returns the world's player, or nil if it has none.
func (w *World) Player() *Player { return (*Player)(w.zones().Player()) }

func (p *Player) inner() *zones.Player { return (*zones.Player)(p) }

// Walking reports whether the player has the camera.
func (p *Player) Walking() bool { return p.inner().Walking() }

// Drive puts the camera at the walker's eye.
func (p *Player) Drive(*Camera, float64) error { return p.inner().Drive() }

// Free reports that the player walks on from wherever the camera is put.
func (*Player) Free() bool { return true }

// SetWalking drops the walker where the camera is, which takes it from any other driver, or lets the camera go free.
func (p *Player) SetWalking(on bool) error { return p.inner().SetWalking(on) }

// Move says how the player wants to go in the next Step, in metres a second. Without
// gravity it is a gentle thrust along the camera's axes; with gravity, up is ignored.
func (p *Player) Move(right, up, ahead float64, jump bool) { p.inner().Move(right, up, ahead, jump) }

// Look turns the player's head by angles in radians: yaw to the left, and pitch upward.
func (p *Player) Look(yaw, pitch float64) { p.inner().Look(yaw, pitch) }

// Throw throws a crate the way the camera looks, also while that flies free.
// There are at most 24: after that, each throw takes back the oldest.
func (p *Player) Throw() error { return p.inner().Throw() }
