package viewer

import (
	"context"
	"errors"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/scene"
	"example.com/farplane/scene/earth"
	"example.com/farplane/scene/pilot"
)

// walksOnEarth reports whether a walker would have the user's terrain under it.
func (s *Session) walksOnEarth() bool {
	return s.ownFiles && s.Loop.World.Environment.Ground == scene.Earth
}

// walkOnEarth drops the walker on the terrain: at the picked point, or in the middle of the picture, or else under the camera.
func (s *Session) walkOnEarth() error {
	const (
		eyeAbove = 3               // metres: a short fall, since triangles only come close to the data
		patience = 2 * time.Second // for the height, which may come over a network
	)
	w, pane := s.Loop.World, s.Loop.Rightmost()
	camera := w.Camera
	if err := camera.Attach(hp.Transform{}); err != nil {
		return err
	}
	place, picked := s.picked.inUniverse()
	if hit, found := pane.Pick(pane.Middle()); !picked && found && w.Height(camera.Position) > 10 {
		place = hit.Point
	} else if !picked {
		place = camera.Position
	}
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	ground, err := earth.MakeWalkable(ctx, w, place)
	if errors.Is(err, earth.ErrNoTerrain) {
		s.toast("Walking: there is no terrain here. Click on an elevation layer first")
		return nil
	} else if err != nil {
		return err
	}
	_, _, up := localAxes(w, ground)
	forward := up.Cross(camera.Rotation.Rotate(mgl64.Vec3{1, 0, 0}))
	camera.Position = ground.Add(up.Mul(eyeAbove))
	camera.LookAt(camera.Position.Add(forward.Mul(10)), up)
	w.Teleport(camera)
	s.picked.name = ""
	s.toast("Walking: on")
	_, err = pilot.Walk(w)
	return err
}

// catchWalker ends a walk that has gone over the terrain's edge. The bare globe is not solid.
func (s *Session) catchWalker() error {
	w := s.Loop.World
	player := s.walker()
	if player == nil || !s.walksOnEarth() || w.Camera.Parent != (hp.Transform{}) {
		return nil
	}
	const depth = 20 // metres
	height := w.Height(w.Camera.Position)
	if height > -depth {
		return nil
	}
	err := player.SetWalking(false)
	w.Camera.Position = w.Camera.Position.Add(w.Up(w.Camera).Mul(depth - height))
	s.takeCamera()
	s.toast("Walking: off, since the terrain ends here")
	return err
}
