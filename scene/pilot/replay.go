package pilot

import (
	"errors"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets/camerapath"
	"example.com/farplane/hp"
	"example.com/farplane/scene"
)

// Replay is a driver that flies a recorded path, and stays at its end. The path is in the
// scene's own coordinates, from [scene.World.Datum]. One with no rotations looks the way it goes.
type Replay struct {
	// BackAndForth has it fly the path backward from the end, and then forward again, for ever.
	BackAndForth bool

	world *scene.World
	path  *camerapath.Path
	began float64
	rate  float64 // the path's seconds for each of the world's
	index int     // of the last sample passed
}

// StartReplay teleports the camera to the start of a path, and makes a replay its driver.
// Speed is the mean speed to fly at, in metres a second, or 0 for the path's own.
func StartReplay(w *scene.World, path *camerapath.Path, speed float64) (*Replay, error) {
	if path == nil || len(path.Samples) == 0 || !(speed >= 0) {
		return nil, errors.New("pilot: a replay needs a path with samples, and a speed of zero or more")
	}
	r := &Replay{world: w, path: path, began: w.Time(), rate: 1}
	if length := path.Length(); speed > 0 && length > 0 {
		r.rate = speed * path.Duration() / length
	}
	camera := w.Camera
	if err := errors.Join(camera.Attach(hp.Transform{}), r.Drive(&camera, 0)); err != nil {
		return nil, err
	}
	w.Teleport(camera)
	w.SetDriver(r)
	return r, nil
}

// Seconds returns how long the whole replay takes.
func (r *Replay) Seconds() float64 {
	if r.path == nil {
		return 0
	}
	return r.path.Duration() / r.rate
}

// Drive implements [scene.Driver].
func (r *Replay) Drive(c *scene.Camera, _ float64) error {
	if r.world == nil {
		return errNoWorld("StartReplay")
	}
	seconds := (r.world.Time() - r.began) * r.rate
	if whole := r.path.Duration(); r.BackAndForth && seconds > whole && whole > 0 {
		seconds = math.Abs(math.Remainder(seconds, 2*whole))
	}
	sample, index := r.path.At(seconds)
	c.Parent, c.Position = hp.Transform{}, r.world.Datum().Add(sample.Position)
	if sample.Rotation != (mgl64.Quat{}) {
		c.Rotation = sample.Rotation
	} else if heading := r.heading(index); heading != (mgl64.Vec3{}) {
		c.Rotation = hp.LookAlong(heading, r.world.Up(*c))
	}
	for passed := min(r.index, index); passed < max(r.index, index); passed++ {
		if r.jumpsAfter(passed) {
			r.world.Teleport(*c)
		}
	}
	r.index = index
	return nil
}

func (r *Replay) jumpsAfter(index int) bool {
	return r.path.Samples[index].Time == r.path.Samples[index+1].Time
}

// heading returns the way that the path goes about a sample, over enough time to even out a coarse log.
func (r *Replay) heading(index int) mgl64.Vec3 {
	const seconds = 0.25
	samples := r.path.Samples
	index = max(min(index, len(samples)-2), 0)
	from, to := index, index
	for from > 0 && samples[index].Time-samples[from-1].Time < seconds && !r.jumpsAfter(from-1) {
		from--
	}
	for to < len(samples)-1 && samples[to].Time-samples[index].Time < seconds && !r.jumpsAfter(to) {
		to++
	}
	return samples[to].Position.Sub(samples[from].Position)
}
