package pilot

import (
	"errors"
	"slices"

	"example.com/farplane/assets/camerapath"
	"example.com/farplane/hp"
	"example.com/farplane/scene"
)

// Recorder is a system that logs the world's camera on every step, for [StartReplay]. Add it in the phase [scene.Following].
type Recorder struct {
	World *scene.World
	Path  camerapath.Path
}

// Step implements [scene.System].
func (r *Recorder) Step(time, _ float64) error {
	if r.World == nil {
		return errors.New("pilot: the Recorder has no world; set its field World")
	}
	eye, err := r.World.Camera.Root().Attach(hp.Transform{})
	if err != nil {
		return err
	}
	samples, sample := r.Path.Samples, camerapath.Sample{Time: time, Position: eye.Position.Sub(r.World.Datum()), Rotation: eye.Rotation}
	switch last := len(samples) - 1; {
	case last < 0:
	case samples[last].Time == time: // the world is paused
		if last > 0 && samples[last-1].Time == time {
			samples = slices.Delete(samples, last, last+1)
		} else if samples[last] == sample {
			return nil
		}
	case r.World.Teleported():
		before := samples[last]
		before.Time = time
		samples = append(samples, before)
	}
	samples = append(samples, sample)
	r.Path.Samples = samples
	return nil
}
