package viewer

import (
	"context"
	"errors"
	"sync/atomic"

	"example.com/farplane/internal/hud"
	"example.com/farplane/scene"
)

// request asks for a world.
type request struct {
	Source
	reload bool         // it is the one being shown, whose files have changed
	added  int          // how many of More, at its end, were dropped on the window
	loader scene.Loader // for a reload or a quick load, one that follows the world that it comes from
}

type loaded struct {
	request
	world *scene.World
	err   error
}

// loader reads one world at a time, off the frame's goroutine. The latest request wins.
type loader struct {
	formats  []scene.Format
	text     string        // what the HUD says while a load runs; "" if none does
	permille *atomic.Int64 // of the file being read; negative if unknown
	latest   request
	queued   bool // the latest waits for another to end
	results  chan loaded
	cancel   context.CancelFunc // of the load under way
	closed   chan struct{}
}

func (l *loader) open() {
	l.results, l.closed, l.permille = make(chan loaded), make(chan struct{}), new(atomic.Int64)
}

// close does not wait: a load under way is cancelled, and throws its world away if it has one.
func (l *loader) close() {
	if close(l.closed); l.cancel != nil {
		l.cancel()
	}
}

func (l *loader) busy() bool { return l.text != "" }

func (l *loader) start(r request) {
	if l.latest, l.queued = r, l.busy(); l.queued {
		l.cancel()
		return
	}
	if l.text = "Reading " + r.Name(); len(r.More) > 0 {
		l.text = "Reading the layers"
	}
	l.permille.Store(-1)
	ctx, cancel := context.WithCancel(context.Background())
	l.cancel = cancel
	go func() {
		defer cancel()
		result := load(ctx, r, l.formats, l.permille)
		select {
		case l.results <- result:
		case <-l.closed:
			result.discard()
		}
	}()
}

// poll returns the result of the latest request, once.
func (l *loader) poll() (result loaded, ended bool) {
	select {
	case result = <-l.results:
	default:
		return loaded{}, false
	}
	if l.text = ""; l.queued {
		result.discard()
		l.start(l.latest)
		return loaded{}, false
	}
	return result, true
}

func (l *loader) progress() hud.Loading {
	return hud.Loading{Text: l.text, Progress: float64(l.permille.Load()) / 1000}
}

func (r loaded) discard() {
	if r.err == nil {
		_ = r.world.Close() // nobody has seen it, so nothing is lost
	}
}

func load(ctx context.Context, r request, formats []scene.Format, permille *atomic.Int64) loaded {
	r.loader.Formats = formats
	w, err := r.Load(ctx, r.loader, func(done, total int64) { permille.Store(1000 * done / max(total, 1)) })
	if err != nil {
		return loaded{request: r, err: err}
	}
	start := r.Start
	if _, err := w.Site(start.Site); err != nil {
		start.Site = "" // it has been edited away
	}
	start.Flight = ""
	if err := start.Apply(w); err != nil {
		return loaded{request: r, err: errors.Join(err, w.Close())}
	}
	if start.Path != nil {
		w.SetDriver(nil) // the path only said where the scene lies
	}
	return loaded{request: r, world: w}
}
