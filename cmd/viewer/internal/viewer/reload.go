package viewer

import (
	"errors"
	"fmt"

	"example.com/farplane/hp"
	"example.com/farplane/internal/equal"
	"example.com/farplane/internal/loop"
	"example.com/farplane/origin"
	"example.com/farplane/scene"
	"example.com/farplane/scene/pilot"
)

// receive shows a world that has been loaded. On an error the old one stays.
func (s *Session) receive(r loaded) error {
	var home scene.Camera
	if r.err == nil {
		home = r.world.Camera
	}
	l, err := s.prepare(r)
	switch {
	case err != nil && r.reload && r.added == 0:
		return fmt.Errorf("%w\nThe scene stays as it was until the file is saved again", err)
	case err != nil:
		return err
	case r.reload:
		ground := s.Loop.World.Environment.Ground
		s.pilot, s.source, s.home = carryPilot(s.pilot, l.World), r.Source, home
		if s.replaceLoop(l); r.added > 0 {
			s.announceAdded(r.More[len(r.More)-r.added:])
			if l.World.Environment.Ground != ground { // flat data has been put on the Earth, or left at its centre
				err = s.goToLayer(len(l.World.Layers()) - 1)
			}
		} else {
			s.toast("Reloaded: %s", s.Name)
		}
	default:
		before := s.source
		if err = s.begin(l, r.Source, false); absolute(before.Scene) == absolute(s.source.Scene) && len(before.More) == len(s.source.More) {
			s.toast("Opened: %s", r.Name())
		} else {
			s.toast("Opened: %s, in place of %s", fileNames(r.paths()), fileNames(before.paths()))
		}
	}
	for _, warning := range r.world.Warnings {
		s.log(warning)
	}
	return err
}

// prepare returns a loop for a loaded world, once that has been seen to run.
func (s *Session) prepare(r loaded) (*loop.Loop, error) {
	if r.err != nil {
		return nil, r.err
	}
	var strategies []origin.Strategy
	if r.reload {
		strategies = s.Loop.Strategies()
		if last := &strategies[len(strategies)-1]; equal.Strategies(*last, s.Loop.World.Strategy) {
			*last = r.world.Strategy // the user has left it to the file
		}
		err := s.carryVisibility(r.world)
		// A new layer may put flat data on the Earth, where the old camera would see nothing.
		if r.added == 0 || r.world.Environment.Ground == s.Loop.World.Environment.Ground {
			err = errors.Join(err, carryCamera(s.Loop.World, r.world, r.Start.Distance != nil))
		}
		if err != nil {
			return nil, errors.Join(err, r.world.Close())
		}
	}
	s.config.StreamLimits.Apply(r.world)
	r.world.Streaming.Progress = s.Loop.World.Streaming.Progress
	l, err := loop.New(r.world, s.Loop.Size, strategies...)
	if err != nil {
		return nil, errors.Join(err, r.world.Close())
	}
	l.SetViewOptions(r.Start.Views)
	if err := l.Advance(0); err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", r.Scene, err), l.Close())
	}
	return l, nil
}

// carryPilot returns a pilot for a new world, with the settings and the motion of an old one.
func carryPilot(from *pilot.FlyCamera, w *scene.World) *pilot.FlyCamera {
	to := pilot.NewFlyCamera(w)
	to.Speed, to.Inertial, to.Velocity, to.Spin, to.Bank = from.Speed, from.Inertial, from.Velocity, from.Spin, from.Bank
	return to
}

// carryCamera puts a new world's camera where an old one's is: on the object of the
// same name if it rides on one, and else at the same place. If the worlds were moved
// to a distance, that is the same place of the scene.
func carryCamera(from, to *scene.World, moved bool) error {
	camera := from.Camera
	for camera.Parent != (hp.Transform{}) {
		if _, found := to.Find(from.Name(camera.Parent)); found {
			break
		}
		if err := camera.Attach(camera.Parent.Parent()); err != nil {
			return err
		}
	}
	if camera.Parent != (hp.Transform{}) {
		camera.Parent, _ = to.Find(from.Name(camera.Parent))
	} else if moved && to.Datum() != from.Datum() {
		camera.Position = camera.Position.Sub(from.Datum()).Add(to.Datum())
	}
	if was, is := from.Player(), to.Player(); was != nil && is != nil && !was.Walking() {
		if err := is.SetWalking(false); err != nil {
			return err
		}
	}
	to.Teleport(camera)
	if to.Fly(from.Flight()) != nil {
		return to.Fly("") // its track has been edited away
	}
	return nil
}
