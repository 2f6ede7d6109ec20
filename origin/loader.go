package origin

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"sync/atomic"
)

// load is one request for a cell's data.
type load[T any] struct {
	cell   Cell
	ctx    context.Context
	cancel context.CancelFunc

	// The stream's own.
	gap     float64 // metres to the nearest player
	dropped bool    // no longer wanted
	landed  bool    // the result has been dealt with
	stored  bool    // by putting it into the chunks

	// The loader's until done is set.
	data T
	err  error
	done atomic.Bool
}

func newLoad[T any](cell Cell, gap float64) *load[T] {
	l := &load[T]{cell: cell, gap: gap}
	l.ctx, l.cancel = context.WithCancel(context.Background())
	return l
}

// loader runs loads, nearest first, on a few goroutines that live only while there is work.
type loader[T any] struct {
	fetch func(context.Context, Cell) (T, error)
	busy  sync.WaitGroup

	mu    sync.Mutex
	queue []*load[T] // nearest last
	idle  int        // goroutines that may still be started
}

// drop ends those of the loads that were dropped. It holds the lock throughout, so
// that a goroutine set free by one cancellation cannot start the next of them.
func (q *loader[T]) drop(loads []*load[T]) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.queue = slices.DeleteFunc(q.queue, func(l *load[T]) bool {
		if l.dropped {
			l.err = context.Canceled
			l.done.Store(true)
		}
		return l.dropped
	})
	for _, l := range loads {
		if l.dropped {
			l.cancel()
		}
	}
}

// enqueue adds fresh loads and puts all that wait in order.
func (q *loader[T]) enqueue(fresh []*load[T]) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.queue = append(q.queue, fresh...)
	slices.SortFunc(q.queue, func(a, b *load[T]) int { return cmp.Compare(b.gap, a.gap) })
	for range min(q.idle, len(q.queue)) {
		q.idle--
		q.busy.Go(q.run)
	}
}

func (q *loader[T]) run() {
	for l := q.take(); l != nil; l = q.take() {
		l.data, l.err = q.fetch(l.ctx, l.cell)
		l.done.Store(true)
	}
}

// take returns the next load, or nil to end the calling goroutine.
func (q *loader[T]) take() *load[T] {
	q.mu.Lock()
	defer q.mu.Unlock()
	last := len(q.queue) - 1
	if last < 0 {
		q.idle++
		return nil
	}
	l := q.queue[last]
	q.queue = slices.Delete(q.queue, last, last+1)
	return l
}
