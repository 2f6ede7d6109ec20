package origin

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"slices"

	"example.com/farplane/hp"
)

// Move tells a shifter how to bring one chunk to the present root.
type Move struct {
	Cell        Cell
	NewFromOld  hp.Affine // from the coordinates that the data has now
	NewFromCell hp.Affine // from offsets in the cell, for a shifter that kept them
}

// movePoints is the default shifter.
func movePoints(points []hp.RootPos, m Move) {
	for i, p := range points {
		points[i] = hp.NarrowPoint(&m.NewFromOld, widen(p))
	}
}

// Method is how chunks follow a shift. The zero Method moves them all in place, at once.
type Method struct {
	Budget    int  // chunks moved in one update; 0 means all
	Duplicate bool // move copies, and swap them in together when the last is ready
}

// ChunkConfig sets up [Chunks]. Move and Copy have defaults if T is []hp.RootPos.
// That Move rounds the points once more each time: by at most 0.25 mm within 8,192 m
// of the root. Where that adds up, as under a strategy that moves every frame,
// rebuild from [Move.NewFromCell] instead.
type ChunkConfig[T any] struct {
	Lattice Lattice      // the grouping: it need not be the frame's
	Anchor  hp.Transform // the node whose space the cells divide; zero for the universe
	Method  Method

	// Reach is how many metres from the root a cell's least corner may be for its
	// data to be moved; further off, a move would round the detail away for good.
	// 0 means 8,192.
	Reach float64

	Move func(data T, m Move) // rewrites data in place
	Copy func(data T) T       // needed only to duplicate
	Free func(data T)         // optional: called once for all data that is dropped, copies too
}

// Chunk is the data of one cell, ready to draw.
type Chunk[T any] struct {
	Cell Cell
	Data T

	// RootFromData is the identity once the chunk has followed the latest shift,
	// and until then makes up the difference. Draw with it, and every frame is right.
	RootFromData hp.Affine
}

// Chunks holds root-relative float32 data of your own, a piece for each cell, and
// keeps it in step with a frame. Data rests while it is out of reach, or while the
// root is attached to another node than the cells; [Chunk.RootFromData] then does
// all the work. Make them with [NewChunks]: the zero value holds nothing.
type Chunks[T any] struct {
	frame  *Frame
	cfg    ChunkConfig[T]
	leave  func()
	list   []chunk[T]
	index  map[Cell]int
	method Method // of the shift under way
	next   int    // no chunk before this one is behind
	behind int
	spares int
}

// version is one copy of a chunk's data.
type version[T any] struct {
	data         T
	cellFromData hp.Affine
}

type chunk[T any] struct {
	cell             Cell
	shown, spare     version[T]
	behind, hasSpare bool
}

// NewChunks returns an empty set that is a user of f until it is closed.
func NewChunks[T any](f *Frame, cfg ChunkConfig[T]) (*Chunks[T], error) {
	if !f.made() {
		return nil, errNoFrame
	}
	if cfg.Move == nil {
		cfg.Move, _ = any(movePoints).(func(T, Move))
	}
	if cfg.Copy == nil {
		cfg.Copy, _ = any(slices.Clone[[]hp.RootPos]).(func(T) T)
	}
	if cfg.Move == nil {
		return nil, errors.New("origin: chunks of this type have no default shifter; set ChunkConfig.Move")
	}
	if cfg.Anchor.Stale() {
		return nil, fmt.Errorf("origin: the chunks' anchor: %w", hp.ErrStale)
	}
	if cfg.Reach = cmp.Or(cfg.Reach, 8192); !(cfg.Reach > 0) {
		return nil, fmt.Errorf("origin: the reach is %g m; use a length above zero, or 0 for the default", cfg.Reach)
	}
	c := &Chunks[T]{frame: f, cfg: cfg, index: map[Cell]int{}}
	if err := c.SetMethod(cfg.Method); err != nil {
		return nil, err
	}
	c.leave = f.Register(User{Begin: c.begin, Work: c.work})
	return c, nil
}

// SetMethod chooses how the chunks follow, from the next shift on.
func (c *Chunks[T]) SetMethod(m Method) error {
	if m.Budget < 0 {
		return errors.New("origin: the budget is negative; use a number of chunks, or 0 for all")
	}
	if m.Duplicate && c.cfg.Copy == nil {
		return errors.New("origin: chunks of this type have no default way to duplicate; set ChunkConfig.Copy")
	}
	c.cfg.Method = m
	return nil
}

// Put takes over data that is measured from a cell's least corner, and moves it
// to the present root if that is in reach. It replaces what the cell had.
func (c *Chunks[T]) Put(cell Cell, data T) {
	if c.frame == nil {
		return
	}
	c.Delete(cell)
	shown := version[T]{data, hp.Identity()}
	if p := c.placement(); c.reaches(cell, p) {
		c.move(&shown, cell, p)
	}
	c.index[cell] = len(c.list)
	c.list = append(c.list, chunk[T]{cell: cell, shown: shown})
}

// Delete drops a cell's chunk, if it has one.
func (c *Chunks[T]) Delete(cell Cell) {
	i, found := c.index[cell]
	if !found {
		return
	}
	gone, last := c.list[i], len(c.list)-1
	c.list[i] = c.list[last]
	c.index[c.list[i].cell] = i
	c.list, c.next = slices.Delete(c.list, last, last+1), min(c.next, i)
	delete(c.index, cell)
	if gone.behind {
		c.behind--
	}
	if gone.hasSpare {
		c.spares--
		c.free(gone.spare.data)
	}
	c.free(gone.shown.data)
}

// Get returns a cell's chunk, if it has one and the anchor is alive.
func (c *Chunks[T]) Get(cell Cell) (Chunk[T], bool) {
	i, found := c.index[cell]
	p := c.placement()
	if !found || p.lost {
		return Chunk[T]{}, false
	}
	return c.list[i].placed(p), true
}

// All yields one copy of every chunk, in an order that depends only on the calls
// made so far. The chunk just yielded may be deleted.
func (c *Chunks[T]) All() iter.Seq[Chunk[T]] {
	return func(yield func(Chunk[T]) bool) { c.each(yield) } // small enough to inline, so a loop allocates nothing
}

func (c *Chunks[T]) each(yield func(Chunk[T]) bool) {
	p := c.placement()
	for i := len(c.list) - 1; i >= 0 && !p.lost; i = min(i, len(c.list)) - 1 {
		if !yield(c.list[i].placed(p)) {
			return
		}
	}
}

// ChunkStats tells the memory that chunks take and the progress of a shift.
type ChunkStats struct {
	Chunks int // cells that have data
	Copies int // pieces of data held: up to twice Chunks while duplicating
	Behind int // chunks that the shift under way has yet to reach
}

// Stats returns the present counts.
func (c *Chunks[T]) Stats() ChunkStats {
	return ChunkStats{Chunks: len(c.list), Copies: len(c.list) + c.spares, Behind: c.behind}
}

// Close drops every chunk and leaves the frame.
func (c *Chunks[T]) Close() {
	if c.frame == nil {
		return
	}
	c.leave()
	for len(c.list) > 0 {
		c.Delete(c.list[len(c.list)-1].cell)
	}
}
