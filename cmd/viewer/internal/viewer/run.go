package viewer

import (
	"context"
	"errors"
	"image"
	"time"

	"example.com/farplane/internal/loop"
	"example.com/farplane/internal/stats"
	"example.com/farplane/internal/stopwatch"
	"example.com/farplane/render"
	"example.com/farplane/render/window"
)

// maxTimes limits the frame times that are kept, to the latest.
const maxTimes = 1 << 16

// Timing says how fast a window ran.
type Timing struct {
	Frames int
	Median time.Duration // from one frame to the next, the wait for the screen included
	Size   image.Point
	Driver render.Driver
}

// Run shows a loop in a window of the loop's size, until the user or ctx ends that, or
// the window has shown its frames. It closes the loop. Call it on the main thread.
func Run(ctx context.Context, l *loop.Loop, config Config) (timing Timing, err error) {
	s, err := NewSession(l, config)
	if err != nil {
		return Timing{}, err
	}
	defer func() { err = errors.Join(err, s.Close()) }()

	times, last := make([]time.Duration, min(max(config.Window.Frames, 1), maxTimes)), stopwatch.Now()
	err = s.app.Loop(ctx, func(in *window.Input) error {
		err := s.Frame(in)
		now := stopwatch.Now()
		times[timing.Frames%len(times)], last = now.Sub(last), now
		timing.Frames++
		return err
	})
	if err != nil {
		return Timing{}, err
	}
	times = times[:min(max(timing.Frames, 1), len(times))]
	timing.Median, timing.Size, timing.Driver = stats.Percentile(times, 50), s.app.Size(), s.app.Renderer().Driver()
	return timing, nil
}
