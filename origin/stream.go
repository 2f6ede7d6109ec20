package origin

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

// ErrLoading is what [Stream.Loaded] returns while cells are still to come.
var ErrLoading = errors.New("origin: the region is still loading")

// maxStreamed limits the box of cells around one player, so that a slip in a radius cannot take all memory.
const maxStreamed = 1 << 20

// StreamConfig sets up a [Stream].
type StreamConfig[T any] struct {
	// Load makes a cell's data, measured from its least corner. It runs on other
	// goroutines, several at once. ctx is cancelled if the cell is no longer wanted.
	Load func(ctx context.Context, cell Cell) (T, error)

	Radius  float64 // a cell loads when some part of it is within these metres of a player
	Margin  float64 // and unloads this much further off; 0 means a quarter of the radius
	Workers int     // loads at once; 0 means 2

	// Lockstep makes each update wait for its loads, so that a run repeats exactly.
	Lockstep bool
}

var errNoStream = errors.New("origin: the stream is zero; make one with NewStream")

// Stream fills [Chunks] with the cells near players, nearest first, and empties
// those far away. It leaves alone chunks that it did not load.
type Stream[T any] struct {
	chunks  *Chunks[T]
	cfg     StreamConfig[T]
	loader  loader[T]
	loads   []*load[T] // in order of request, which is the order they land in
	byCell  map[Cell]*load[T]
	players []CellPos
	closed  bool
}

// NewStream returns a stream into chunks. Close it when done.
func NewStream[T any](chunks *Chunks[T], cfg StreamConfig[T]) (*Stream[T], error) {
	if chunks == nil || chunks.frame == nil {
		return nil, errors.New("origin: a stream needs chunks to fill; make them with NewChunks")
	}
	if cfg.Load == nil {
		return nil, errors.New("origin: a stream needs StreamConfig.Load")
	}
	if cfg.Workers < 0 {
		return nil, fmt.Errorf("origin: a stream cannot have %d workers; use 0 for the default", cfg.Workers)
	}
	if err := errors.Join(checkLength("radius", cfg.Radius), checkField("margin", cfg.Margin, 1e-6, maxLength, "m")); err != nil {
		return nil, fmt.Errorf("origin: %w", err)
	}
	cells := 1.0
	for _, a := range chunks.cfg.Lattice.axes {
		cells *= a.mostCells(2 * cfg.Radius)
	}
	if cells > maxStreamed {
		return nil, fmt.Errorf("origin: a radius of %g m spans up to %.3g cells; use larger cells or a smaller radius", cfg.Radius, cells)
	}
	cfg.Margin = cmp.Or(cfg.Margin, cfg.Radius/4)
	s := &Stream[T]{chunks: chunks, cfg: cfg, byCell: map[Cell]*load[T]{}}
	s.loader.fetch, s.loader.idle = cfg.Load, cmp.Or(cfg.Workers, 2)
	return s, nil
}

// Update unloads far cells, asks for near ones and puts finished ones into the
// chunks. Call it every frame with the players' positions in the cells' space.
//
// It returns the errors of loads that have failed, each once. Such a cell is
// tried again after it has been out of range. A bad position changes nothing.
func (s *Stream[T]) Update(players ...mgl64.Vec3) error {
	if s.chunks == nil {
		return errNoStream
	}
	if s.closed {
		return errors.New("origin: the stream is closed")
	}
	var err error
	if s.players, err = s.lattice().AppendLocated(s.players[:0], players); err != nil {
		return err
	}
	s.dropFar()
	known := len(s.loads)
	for _, player := range s.players {
		s.around(player, s.want)
	}
	if fresh := s.loads[known:]; len(fresh) > 0 {
		s.loader.enqueue(fresh)
	}
	if s.cfg.Lockstep {
		s.loader.busy.Wait()
	}
	return s.land()
}

// Pending returns the number of cells that were asked for and have not landed.
func (s *Stream[T]) Pending() (n int) {
	for _, l := range s.loads {
		if !l.landed && !l.dropped {
			n++
		}
	}
	return n
}

// Loaded returns nil if every cell within the radius of a position is there, and
// otherwise [ErrLoading] or the error of a load that failed. To load a region
// ahead of a jump, pass its centre to [Stream.Update] as one more player.
func (s *Stream[T]) Loaded(position mgl64.Vec3) error {
	if s.chunks == nil {
		return errNoStream
	}
	center, err := s.lattice().Locate(position)
	if err != nil {
		return err
	}
	s.around(center, func(cell Cell) {
		if l := s.byCell[cell]; l != nil && l.landed && l.err != nil {
			err = l.err
		} else if _, there := s.chunks.index[cell]; !there && err == nil {
			err = ErrLoading
		}
	})
	return err
}

// Close cancels the loads under way, waits for them, and unloads every cell that the stream loaded.
func (s *Stream[T]) Close() {
	s.closed, s.players = true, nil
	s.dropFar()
	s.loader.busy.Wait()
	_ = s.land() // all are dropped, so none can fail
}

func (s *Stream[T]) lattice() Lattice { return s.chunks.cfg.Lattice }

// gap returns the metres from p to the nearest part of a cell.
func (s *Stream[T]) gap(p CellPos, cell Cell) float64 {
	offset, size := s.lattice().Sub(p, CellPos{Cell: cell}), s.lattice().Size(cell)
	for i := range offset {
		if offset[i] = max(0, -offset[i], offset[i]-size[i]); cell[i] == p.Cell[i] {
			offset[i] = 0
		}
	}
	return offset.Len()
}

func (s *Stream[T]) nearestGap(cell Cell) float64 {
	gap := math.Inf(1)
	for _, player := range s.players {
		gap = min(gap, s.gap(player, cell))
	}
	return gap
}

// around visits the cells within the radius of p.
func (s *Stream[T]) around(p CellPos, visit func(Cell)) {
	var least, count Cell
	for i, a := range s.lattice().axes {
		low, _, ok := a.locate(p.Cell[i], p.Offset[i]-s.cfg.Radius)
		if !ok {
			low = math.MinInt64
		}
		high, _, ok := a.locate(p.Cell[i], p.Offset[i]+s.cfg.Radius)
		if !ok {
			high = math.MaxInt64
		}
		least[i], count[i] = low, high-low+1
	}
	for n := range count[0] * count[1] * count[2] {
		cell := Cell{least[0] + n%count[0], least[1] + n/count[0]%count[1], least[2] + n/count[0]/count[1]}
		if s.gap(p, cell) <= s.cfg.Radius {
			visit(cell)
		}
	}
}

func (s *Stream[T]) want(cell Cell) {
	if _, there := s.chunks.index[cell]; there {
		return
	}
	if l := s.byCell[cell]; l != nil {
		if !l.landed || l.err != nil {
			return
		}
		l.dropped = true // its chunk was deleted by hand
		l.cancel()
	}
	l := newLoad[T](cell, s.nearestGap(cell))
	s.loads, s.byCell[cell] = append(s.loads, l), l
}

// dropFar unloads or cancels the cells beyond the margin.
func (s *Stream[T]) dropFar() {
	for _, l := range s.loads {
		if l.dropped {
			continue
		}
		if l.gap = s.nearestGap(l.cell); l.gap > s.cfg.Radius+s.cfg.Margin {
			l.dropped = true
			delete(s.byCell, l.cell)
			if l.stored {
				s.chunks.Delete(l.cell)
			}
		}
	}
	s.loader.drop(s.loads)
}

// land hands finished loads to the chunks, and forgets dropped ones that have ended.
func (s *Stream[T]) land() (failures error) {
	for _, l := range s.loads {
		if l.landed || !l.done.Load() {
			continue
		}
		_, taken := s.chunks.index[l.cell]
		switch {
		case l.err != nil && !l.dropped:
			l.err = fmt.Errorf("origin: loading cell %v: %w", l.cell, l.err)
			failures = errors.Join(failures, l.err)
		case l.err != nil:
		case l.dropped || taken:
			s.chunks.free(l.data)
		default:
			s.chunks.Put(l.cell, l.data)
			l.stored = true
		}
		var nothing T
		l.landed, l.data = true, nothing
	}
	s.loads = slices.DeleteFunc(s.loads, func(l *load[T]) bool { return l.dropped && l.landed })
	return failures
}
