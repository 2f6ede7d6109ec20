package spatial

import (
	"math"
	"runtime"
	"sync"
	"sync/atomic"

	"example.com/farplane/hp"
)

// changeReaders read the changes of a store's transforms. Nearly all are small moves
// that leave an object within the bounds of its leaf. Those need no lock, so when
// there are many, each core takes a share; the rest are then dealt with in turn.
type changeReaders struct {
	workers []*changeReader
	busy    sync.WaitGroup
	many    bool   // the last sync that had any changes had many
	rounds  uint64 // the syncs that had any
}

// manyChanges is about where sharing the work starts to pay.
const manyChanges = 20_000

type changeReader struct {
	store *Store
	run   func() // made once, so that starting it allocates nothing
	visit func(node uint32, what hp.Change)
	count int
	rest  []change
	_     [64]byte // a cache line between each reader's count and the next one's
}

type change struct {
	node uint32
	what hp.Change
}

// Edits returns a number that differs whenever a node has been changed, added or removed.
func (s *Store) Edits() uint64 {
	s.Sync()
	return s.readers.rounds<<32 + uint64(s.Nodes.Len())
}

// readChanges hands every change to s.changed, unless it is one that touches only its leaf's version.
func (s *Store) readChanges() {
	f := &s.readers
	if !s.Nodes.Changed() {
		return
	}
	if f.rounds++; f.workers == nil {
		f.startWorkers(s, min(runtime.GOMAXPROCS(0), 8))
	}
	if f.many {
		f.busy.Add(len(f.workers))
		for _, worker := range f.workers[1:] {
			go worker.run()
		}
		f.workers[0].run()
		f.busy.Wait()
	}
	s.Nodes.Changes(f.workers[0].visit) // whatever is left
	count := 0
	for _, worker := range f.workers {
		for _, c := range worker.rest {
			s.changed(c.node, c.what)
		}
		count += worker.count
		worker.count, worker.rest = 0, worker.rest[:0]
	}
	f.many = count >= manyChanges
}

func (f *changeReaders) startWorkers(s *Store, shares int) {
	for share := range shares {
		worker := &changeReader{store: s}
		worker.visit = worker.read
		worker.run = func() {
			defer f.busy.Done()
			s.Nodes.ChangesIn(share, shares, worker.visit)
		}
		f.workers = append(f.workers, worker)
	}
}

func (f *changeReader) read(node uint32, what hp.Change) {
	f.count++
	s := f.store
	if r := s.record(node); what == hp.Moved && r.space == 0 && r.slot.octant != 0 {
		leaf := s.octants.all[r.slot.octant]
		primitive := s.primitives.all[r.primitive]
		b, shape := &leaf.bounds, &primitive.Bounds
		x, y, z, plain := s.Nodes.Peek(node)
		slack := (math.Abs(x)+math.Abs(y)+math.Abs(z))*0x1p-51 + primitive.margin // as in hp.Box.SetMoved
		if plain &&
			x+(shape.Min[0]-slack) >= b.Min[0] && x+(shape.Max[0]+slack) <= b.Max[0] &&
			y+(shape.Min[1]-slack) >= b.Min[1] && y+(shape.Max[1]+slack) <= b.Max[1] &&
			z+(shape.Min[2]-slack) >= b.Min[2] && z+(shape.Max[2]+slack) <= b.Max[2] {
			if atomic.LoadUint64(&leaf.version) != s.epoch {
				atomic.StoreUint64(&leaf.version, s.epoch)
			}
			return
		}
	}
	if s.readers.many {
		f.rest = append(f.rest, change{node, what})
	} else {
		s.changed(node, what)
	}
}
