package stream

import (
	"cmp"
	"context"
	"errors"
	"runtime"
	"slices"
	"sync"
	"time"

	"example.com/farplane/hp"
)

// job is one attempt to load a tile.
type job struct {
	tile     *Tile
	node     hp.Transform
	ctx      context.Context
	cancel   context.CancelFunc
	priority float64 // only the world's goroutine uses it

	after   chan struct{} // closed when the attempt before this one has ended; may be nil
	done    chan struct{}
	content *Content
	bytes   int64
	err     error
}

// workers run jobs, the most urgent first, on goroutines that live only while there is work.
type workers struct {
	fresh   []*job // added since the queue was last put in order
	ended   chan struct{}
	running sync.WaitGroup
	cores   cores

	mu       sync.Mutex
	queue    []*job // the most urgent last
	active   map[*Tile]*job
	finished []*job
	count    int // goroutines
	paused   bool
	room     int64
	batch    int
}

// maxWorkers is more than the cores, since a load may be waiting for a disk or a server.
func maxWorkers() int { return runtime.GOMAXPROCS(0) + 6 }

func (w *workers) add(t *Tile, waiting bool) *job {
	if w.ended == nil {
		w.ended, w.active = make(chan struct{}, 1), map[*Tile]*job{}
	}
	j := &job{tile: t, done: make(chan struct{})}
	j.ctx, j.cancel = context.WithCancel(w.withCores(waiting))
	w.fresh = append(w.fresh, j)
	return j
}

// order puts the waiting jobs in order, with those that were added and without those that were cancelled.
func (w *workers) order() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.queue = slices.DeleteFunc(append(w.queue, w.fresh...), func(j *job) bool { return j.ctx.Err() != nil })
	clear(w.fresh)
	w.fresh = w.fresh[:0]
	slices.SortStableFunc(w.queue, func(a, b *job) int { return cmp.Compare(a.priority, b.priority) })
}

// dispatch starts the waiting jobs, unless paused. They stop once the tiles that they
// have loaded since then take room bytes, or a batch of them has yet to be taken.
func (w *workers) dispatch(paused bool, room int64, batch int) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.paused, w.room, w.batch = paused || room <= 0, room, batch
	for started := 0; !w.paused && started < len(w.queue) && w.count < maxWorkers(); started++ {
		w.count++
		w.running.Go(w.run)
	}
}

func (w *workers) run() {
	for j := w.next(nil); j != nil; j = w.next(j) {
		if j.after != nil { // so that no tile's Load runs twice at once
			<-j.after
		}
		if j.err = j.ctx.Err(); j.err == nil && j.tile.Load == nil {
			j.err = errors.New("stream: the tile has no Load function; set one before requesting it")
		} else if j.err == nil {
			j.content, j.err = j.tile.Load(j.ctx)
		}
		if j.content != nil {
			j.bytes = j.content.size()
		}
		j.cancel()
	}
}

// next hands in a job, unless that is nil, and returns another, or nil to end the goroutine.
func (w *workers) next(ended *job) *job {
	w.mu.Lock()
	defer w.mu.Unlock()
	if ended != nil {
		close(ended.done)
		w.room -= ended.bytes
		if w.finished = append(w.finished, ended); w.active[ended.tile] == ended {
			delete(w.active, ended.tile)
		}
		select {
		case w.ended <- struct{}{}:
		default:
		}
	}
	last := len(w.queue) - 1
	// Results count against the budget only once they are taken, so do not let them pile up.
	if last < 0 || w.paused || w.room <= 0 || len(w.finished) >= w.batch {
		w.count--
		return nil
	}
	j := w.queue[last]
	w.queue = slices.Delete(w.queue, last, last+1)
	if before := w.active[j.tile]; before != nil {
		j.after = before.done
	}
	w.active[j.tile] = j
	return j
}

// take appends the jobs that have ended.
func (w *workers) take(to []*job) []*job {
	w.mu.Lock()
	defer w.mu.Unlock()
	to = append(to, w.finished...)
	clear(w.finished)
	w.finished = w.finished[:0]
	return to
}

// wait returns when a job has ended, or after some time.
func (w *workers) wait(longest time.Duration) {
	select {
	case <-w.ended:
	case <-time.After(longest):
	}
}

// drain returns when the cancelled jobs of a node have ended and been handed in.
func (w *workers) drain(node hp.Transform) {
	cancelled := func(j *job) bool { return j.node == node && j.tile.job != j }
	w.fresh = slices.DeleteFunc(w.fresh, cancelled)
	var running []*job
	w.mu.Lock()
	w.queue = slices.DeleteFunc(w.queue, cancelled)
	for _, j := range w.active {
		if cancelled(j) {
			running = append(running, j)
		}
	}
	w.mu.Unlock()
	for _, j := range running {
		<-j.done
	}
}

func (w *workers) stop() {
	w.mu.Lock()
	for _, j := range w.active {
		j.cancel()
	}
	w.queue, w.fresh = nil, nil
	w.mu.Unlock()
	w.running.Wait()
}
