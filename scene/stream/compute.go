package stream

import (
	"context"
	"runtime"
)

// cores holds a token for each load that is computing.
type cores chan struct{}

type coresKey struct{}

// withCores returns the context of a load. While frames are being drawn, one core is left for them.
func (w *workers) withCores(waiting bool) context.Context {
	count := runtime.GOMAXPROCS(0)
	if !waiting {
		count = max(count-1, 1)
	}
	if cap(w.cores) != count {
		w.cores = make(cores, count)
	}
	return context.WithValue(context.Background(), coresKey{}, w.cores)
}

// Compute waits until a core is free, and returns a function that frees it again. A [Tile.Load]
// should call it, with its context, around work such as decoding, and not around waits for a server.
// Otherwise loads can take every core, and hold up the frame. It returns at once if ctx is cancelled.
func Compute(ctx context.Context) (done func()) {
	tokens, inLoad := ctx.Value(coresKey{}).(cores)
	if inLoad {
		select {
		case tokens <- struct{}{}:
			return func() { <-tokens }
		case <-ctx.Done():
		}
	}
	return func() {}
}
