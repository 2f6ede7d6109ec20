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

// Run shows a loop in a window of the loop's size, until the user or ctx ends that or,
// if frames is not 0, that many have been shown. It closes the loop. Call it on the main thread.
func Run(ctx context.Context, l *loop.Loop, config Config, frames int) (timing Timing, err error) {
	name := config.Source.Name()
	win, err := window.Open(window.Options{Title: windowTitle(name), Width: l.Size.X, Height: l.Size.Y, Frames: frames})
	if err != nil {
		return Timing{}, errors.Join(err, l.Close())
	}
	defer win.Close()
	config.Render.ProcAddress = win.ProcAddress
	s, err := NewSession(l, config)
	if err != nil {
		return Timing{}, err
	}
	defer func() { err = errors.Join(err, s.Close()) }()

	times, last := make([]time.Duration, min(max(frames, 1), maxTimes)), stopwatch.Now()
	err = win.Loop(ctx, func(in *window.Input) error {
		if err := s.show(win, in); err != nil {
			return err
		}
		if name != s.Name {
			name = s.Name
			win.SetTitle(windowTitle(name))
		}
		now := stopwatch.Now()
		times[timing.Frames%len(times)], last = now.Sub(last), now
		timing.Frames++
		return nil
	})
	if err != nil {
		return Timing{}, err
	}
	times = times[:min(max(timing.Frames, 1), len(times))]
	timing.Median, timing.Size, timing.Driver = stats.Percentile(times, 50), s.Loop.Size, s.renderer.Driver()
	return timing, nil
}

// show runs one frame in a window.
func (s *Session) show(win *window.Window, in *window.Input) error {
	drawn, err := s.Frame(in, win.Size(), win.Scale())
	if s.Done() {
		win.Quit()
	}
	if !drawn {
		return err
	}
	win.SetCaptured(s.captured)
	return win.Show(s.renderer)
}

func windowTitle(name string) string { return name + " - Farplane" }
