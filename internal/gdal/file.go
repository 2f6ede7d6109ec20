package gdal

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"time"
)

// maxFailures is how many processes one file may end before it is given up.
const maxFailures = 3

// file is the parent's side of a file that GDAL reads in a child process. It is safe for concurrent use.
type file struct {
	id       uint64
	path     string
	patience time.Duration // with each job
	process  *process

	closed context.Context
	cancel context.CancelFunc

	mu       sync.Mutex
	warned   warnings
	failures int
	failure  error // the last
}

// The ways in which a file may use a process.
const (
	// shared is for jobs that need nothing of earlier ones: if another file ends the process, this one is opened again in the next.
	shared = false
	alone  = true
)

// newFile gives a file a place in a child process, which starts with the first job. Close it.
func newFile(path string, exclusive bool) (*file, error) {
	if _, err := load(); err != nil { // so that callers can tell ErrMissing
		return nil, err
	}
	absolute, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	f := &file{path: absolute, patience: time.Minute}
	if info, err := os.Stat(path); err == nil {
		f.patience += time.Duration(info.Size()>>20) * 2 * time.Second // the slowest drivers read some MB a second
	}
	f.closed, f.cancel = context.WithCancel(context.Background())
	pool.join(f, exclusive)
	return f, nil
}

var errClosed = errors.New("it has been closed")

func (f *file) ask(ctx context.Context, job string, in []byte) ([]byte, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	select {
	case f.process.turn <- struct{}{}:
	case <-ctx.Done():
		return nil, ctx.Err()
	case <-f.closed.Done():
		return nil, errClosed
	}
	var out []byte
	done := make(chan error, 1)
	go func() {
		var err error
		out, err = f.exchange(job, in)
		<-f.process.turn
		done <- err
	}()
	select {
	case err := <-done:
		return out, err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// exchange needs the process's turn.
func (f *file) exchange(job string, in []byte) ([]byte, error) {
	switch {
	case f.closed.Err() != nil:
		return nil, errClosed
	case f.failures >= maxFailures:
		return nil, f.failure
	}
	ctx, cancel := context.WithTimeout(f.closed, f.patience)
	defer cancel()
	answer, err := f.process.exchange(ctx, request{job, f.id, f.path, in})
	switch {
	case errors.Is(err, context.Canceled):
		return nil, errClosed
	case errors.Is(err, context.DeadlineExceeded):
		err = fmt.Errorf("GDAL was stopped after %v with no answer; the file may be damaged, so copy or export it again", f.patience)
	}
	if err != nil {
		f.failures, f.failure = f.failures+1, err
		return nil, err
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	for _, text := range answer.Warnings {
		f.warned.add(text)
	}
	if answer.Err != "" {
		return nil, errors.New(answer.Err)
	}
	return answer.Out, nil
}

// warnings returns what GDAL has said of the file in jobs that succeeded. The list only grows.
func (f *file) warnings() []string {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.warned.sentences()
}

// close ends the file's job, if one is under way, and closes the file. It does not wait for the jobs of others, and may be called again.
func (f *file) close() {
	f.mu.Lock()
	again := f.closed.Err() != nil
	f.cancel()
	f.mu.Unlock()
	if again {
		return
	}
	p := f.process
	finish := func() {
		if p.child != nil {
			ctx, cancel := context.WithTimeout(context.Background(), 10*time.Second)
			in, _ := encode(true)
			_, _ = p.exchange(ctx, request{Job: closeJob.name, File: f.id, In: in}) // it was only read
			cancel()
		}
		pool.leave(p)
		<-p.turn
	}
	select {
	case p.turn <- struct{}{}:
		finish()
	default:
		go func() { p.turn <- struct{}{}; finish() }()
	}
}

// pool holds the processes of all files. Like the library, which they stand in for, it is one for the whole program:
// a process for each of a thousand rasters would cost too much.
var pool processPool

type processPool struct {
	mu        sync.Mutex
	processes []*process
	lastID    uint64
}

// linger is how long a process with no file waits for another.
const linger = 2 * time.Second

func (pp *processPool) join(f *file, exclusive bool) {
	pp.mu.Lock()
	defer pp.mu.Unlock()
	var best *process
	count := 0
	for _, p := range pp.processes {
		if p.files == 0 || !p.exclusive {
			if count++; best == nil || p.files < best.files {
				best = p
			}
		}
	}
	if best == nil || best.files > 0 && (exclusive || count < min(runtime.GOMAXPROCS(0), 4)) {
		best = &process{turn: make(chan struct{}, 1)}
		pp.processes = append(pp.processes, best)
	}
	pp.lastID++
	best.files, best.exclusive, best.lastID = best.files+1, exclusive, pp.lastID
	f.id, f.process = pp.lastID, best
}

func (pp *processPool) leave(p *process) {
	pp.mu.Lock()
	defer pp.mu.Unlock()
	if p.files--; p.files > 0 {
		return
	}
	lastID := p.lastID
	time.AfterFunc(linger, func() {
		pp.mu.Lock()
		unused := p.lastID == lastID
		if unused {
			pp.processes = slices.DeleteFunc(pp.processes, func(other *process) bool { return other == p })
		}
		pp.mu.Unlock()
		if unused {
			p.turn <- struct{}{}
			p.stop()
			<-p.turn
		}
	})
}
