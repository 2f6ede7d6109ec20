package pilot

import (
	"cmp"

	"example.com/farplane/scene"
)

// The player's speeds, in metres a second.
const (
	walkSpeed = 3
	runSpeed  = 6
)

// Walk hands the camera to the world's player, which it adds if there is none. The
// player starts where the camera is, falls, jumps, and is stopped by solids. It walks
// at 3 m/s and runs at 6. For other speeds, call [scene.Player.Move] in place of [Steer].
func Walk(w *scene.World) (*scene.Player, error) {
	if player := w.Player(); player != nil {
		return player, player.SetWalking(true)
	}
	return w.AddPlayer()
}

func steerPlayer(w *scene.World, player *scene.Player, c *Controls) {
	const usualFrame = 1.0 / 60 // seconds; the player turns now, before the step's length is known
	speed := float64(walkSpeed)
	if c.Boost {
		speed = runSpeed
	}
	move, turn := c.Move.Mul(speed/max(c.Move.Len(), 1)), c.yawPitch(&w.Camera, cmp.Or(c.Seconds, usualFrame))
	player.Move(move[0], move[1], move[2], c.Jump)
	player.Look(turn[0], turn[1])
}
