package meter

import (
	"errors"
	"time"

	"example.com/farplane/internal/stats"
	"example.com/farplane/internal/stopwatch"
	"example.com/farplane/origin"
)

// Cost is what a rebase adds to a frame: moving the root, rebuilding the matrices
// in view, and uploading them. It is the median of several rounds, and the quartiles.
type Cost struct{ Median, Low, High time.Duration }

// timeRebases times each view with and without a rebase, from the camera that saw the most.
// The strategies take turns, so that a busy moment of the machine falls on all alike.
func (f *flight) timeRebases() error {
	if f.Untimed {
		return nil
	}
	const rounds = 15
	added := make([][]time.Duration, len(f.runs))
	for _, r := range f.runs {
		if !f.busiest.Parent.Stale() {
			r.view.Camera = &f.busiest
		}
	}
	for round := range 1 + rounds { // the first fills the caches
		if err := f.ctx.Err(); err != nil {
			return err
		}
		for turn := range f.runs {
			i := (round + turn) % len(f.runs)
			took, err := f.timeRebase(f.runs[i], round)
			if err != nil {
				return err
			}
			if round > 0 {
				added[i] = append(added[i], took)
			}
		}
	}
	for i, r := range f.runs {
		at := func(percent int) time.Duration { return max(stats.Percentile(added[i], percent), 0) }
		r.result.RebaseCost = Cost{at(50), at(25), at(75)}
	}
	return nil
}

// timeRebase returns how much longer a frame takes with a rebase than without, or 0 if the root cannot be moved.
func (f *flight) timeRebase(r *run, round int) (time.Duration, error) {
	var took [3]time.Duration // to warm up, at rest, and with a rebase
	frame := r.view.Home().Frame
	frame.AllowRecentering(false)
	shifts := frame.Shifts()
	for i := range took {
		if i == len(took)-1 {
			cell := frame.Origin().Cell
			cell[0] += int64(1 - round%2*2)
			if err := frame.Request(origin.Change{Cell: cell}); errors.Is(err, origin.ErrPinned) {
				return 0, nil
			}
		}
		start := stopwatch.Now()
		if err := errors.Join(f.prepare(r), f.renderer.Finish()); err != nil {
			return 0, err
		}
		took[i] = stopwatch.Since(start)
	}
	if frame.Shifts() == shifts {
		return 0, nil
	}
	return took[2] - took[1], nil
}
