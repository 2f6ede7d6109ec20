package viewer

import (
	"context"
	"errors"
	"image"
	"slices"
	"time"

	"example.com/farplane/internal/loop"
	"example.com/farplane/internal/window"
	"example.com/farplane/render"
)

// mostTimes limits the frame times that are kept, to the latest.
const mostTimes = 1 << 16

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
	win, err := window.Open(window.Options{Title: windowTitle(config.Source.Name()), Width: l.Size.X, Height: l.Size.Y})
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

	times := make([]time.Duration, min(max(frames, 1), mostTimes))
	var in window.Input
	var elapsed time.Duration
	for name, last := config.Source.Name(), time.Now(); frames == 0 || timing.Frames < frames; timing.Frames++ {
		win.Poll(ctx, &in)
		if in.Close {
			break
		}
		if err := s.show(win, &in, elapsed); err != nil {
			return Timing{}, err
		}
		if s.Done() {
			break
		}
		if name != s.Name {
			name = s.Name
			win.SetTitle(windowTitle(name))
		}
		now := time.Now()
		elapsed, last = now.Sub(last)-in.Waited, now
		times[timing.Frames%len(times)] = elapsed
	}
	times = times[:min(max(timing.Frames, 1), len(times))]
	slices.Sort(times)
	timing.Median, timing.Size, timing.Driver = times[len(times)/2], s.Loop.Size, s.renderer.Driver()
	return timing, nil
}

// show runs one frame in a window.
func (s *Session) show(win *window.Window, in *window.Input, elapsed time.Duration) error {
	drawn, err := s.Frame(in, image.Pt(win.Size()), win.Scale(), elapsed)
	if !drawn {
		return err
	}
	if err := s.renderer.Present(); err != nil {
		return err
	}
	win.Swap()
	win.SetCaptured(s.captured)
	return nil
}

func windowTitle(name string) string { return name + " - Farplane" }
