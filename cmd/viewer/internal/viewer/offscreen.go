package viewer

import (
	"cmp"
	"context"
	"io"
	"time"

	"example.com/farplane/cmd/viewer/internal/gifenc"
	"example.com/farplane/internal/loop"
	"example.com/farplane/render"
)

// Shoot runs for some ticks, which the HUD's speed and graphs then show, and draws one picture.
func (p *Presenter) Shoot(ctx context.Context, r *render.Renderer, ticks int) error {
	if err := p.Advance(0); err != nil {
		return err
	}
	for range ticks {
		if err := cmp.Or(ctx.Err(), r.Begin(p.Loop.Size.X, p.Loop.Size.Y)); err != nil {
			return err
		}
		if err := p.measure(r); err != nil {
			return err
		}
		if err := p.Advance(loop.Tick); err != nil {
			return err
		}
	}
	return p.Draw(r)
}

// RecordRate is the frames a second of a recording: one for every second tick.
const RecordRate = 30

// Record writes the presenter's next frames to out as a looping GIF. It calls done
// after each, and stops with that function's error.
func Record(out io.Writer, p *Presenter, r *render.Renderer, frames int, done func() error) error {
	gif := gifenc.New(out, gifenc.Options{})
	for frame := range frames {
		if err := p.toFrame(frame); err != nil {
			return err
		}
		if err := p.Draw(r); err != nil {
			return err
		}
		picture, err := r.Picture()
		if err != nil {
			return err
		}
		if err := gif.Add(picture, time.Second/RecordRate); err != nil {
			return err
		}
		if err := done(); err != nil {
			return err
		}
	}
	return gif.Close()
}

// toFrame advances in whole ticks, so that a frame shows what a shot of its time would.
func (p *Presenter) toFrame(frame int) error {
	if frame == 0 {
		return p.Advance(0)
	}
	if err := p.Advance(loop.Tick); err != nil {
		return err
	}
	return p.Advance(loop.Tick)
}
