package measure

import (
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"runtime"

	"example.com/farplane/cmd/viewer/internal/measure/frames"
	"example.com/farplane/cmd/viewer/internal/measure/track"
)

// pictures prepares the frames of a recording a few ahead, on all cores.
type pictures struct {
	path  string
	ctx   context.Context
	stop  context.CancelFunc
	queue chan chan prepared
	loss  frames.Loss
	size  image.Point
	read  int // how many frames next has returned
}

type prepared struct {
	picture *track.Picture
	err     error
}

func openPictures(ctx context.Context, open Opener, path string) (*pictures, error) {
	const mostAhead = 6
	ctx, stop := context.WithCancel(ctx)
	reader, err := open(ctx, path)
	if err != nil {
		stop()
		return nil, err
	}
	p := &pictures{path: path, ctx: ctx, stop: stop, loss: reader.Loss(), queue: make(chan chan prepared, min(runtime.GOMAXPROCS(0), mostAhead))}
	go p.fill(reader)
	return p, nil
}

func (p *pictures) fill(reader frames.Reader) {
	defer close(p.queue)
	defer reader.Close()
	for p.ctx.Err() == nil {
		done := make(chan prepared, 1)
		p.queue <- done
		frame, err := reader.Next()
		if err != nil {
			done <- prepared{err: err}
			return
		}
		go func() {
			if decoded, err := frame(); err != nil {
				done <- prepared{err: err}
			} else {
				done <- prepared{picture: track.NewPicture(decoded)}
			}
		}()
	}
}

// next returns nil at the end.
func (p *pictures) next() (*track.Picture, error) {
	done, more := <-p.queue
	if !more {
		return nil, p.ctx.Err()
	}
	got := <-done
	if errors.Is(got.err, io.EOF) {
		return nil, nil
	} else if got.err != nil {
		return nil, got.err
	}
	if size := got.picture.Size(); p.read == 0 {
		p.size = size
	} else if size != p.size {
		return nil, fmt.Errorf("%s: frame %d is %dx%d, but those before it are %dx%d; keep one recording to a folder, and do not resize the window",
			p.path, p.read, size.X, size.Y, p.size.X, p.size.Y)
	}
	p.read++
	return got.picture, nil
}

// skipTo returns a later frame, or nil if the recording ends before it.
func (p *pictures) skipTo(number int) (*track.Picture, error) {
	for {
		if picture, err := p.next(); picture == nil || p.read > number {
			return picture, err
		}
	}
}

func (p *pictures) close() {
	p.stop()
	for done := range p.queue {
		<-done
	}
}
