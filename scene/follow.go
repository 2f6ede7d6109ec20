package scene

import (
	"math"
	"runtime"
	"sync"
	"sync/atomic"

	"example.com/farplane/hp"
)

// followers read the changes of a store's transforms. Nearly all are small moves
// that leave an object within the bounds of its leaf. Those need no lock, so when
// there are many, each core takes a share; the rest are then dealt with in turn.
type followers struct {
	crew []*follower
	busy sync.WaitGroup
	many bool // the last sync that had any changes had many
}

// manyChanges is about where sharing the work starts to pay.
const manyChanges = 20_000

type follower struct {
	store *store
	run   func() // made once, so that starting it allocates nothing
	visit func(node uint32, what hp.Change)
	count int
	rest  []change
	_     [64]byte // a cache line between each follower's count and the next one's
}

type change struct {
	node uint32
	what hp.Change
}

// follow hands every change to s.changed, unless it is one that touches only its leaf's version.
func (s *store) follow() {
	f := &s.followers
	if !s.nodes.Changed() {
		return
	}
	if f.crew == nil {
		f.hire(s, min(runtime.GOMAXPROCS(0), 8))
	}
	if f.many {
		f.busy.Add(len(f.crew))
		for _, member := range f.crew[1:] {
			go member.run()
		}
		f.crew[0].run()
		f.busy.Wait()
	}
	s.nodes.Changes(f.crew[0].visit) // whatever is left
	count := 0
	for _, member := range f.crew {
		for _, c := range member.rest {
			s.changed(c.node, c.what)
		}
		count += member.count
		member.count, member.rest = 0, member.rest[:0]
	}
	f.many = count >= manyChanges
}

func (f *followers) hire(s *store, shares int) {
	for share := range shares {
		member := &follower{store: s}
		member.visit = member.follow
		member.run = func() {
			defer f.busy.Done()
			s.nodes.ChangesIn(share, shares, member.visit)
		}
		f.crew = append(f.crew, member)
	}
}

func (f *follower) follow(node uint32, what hp.Change) {
	f.count++
	s := f.store
	if r := s.record(node); what == hp.Moved && r.space == 0 && r.slot.cell != 0 {
		leaf := s.cells.all[r.slot.cell]
		b, shape := &leaf.bounds, &s.looks.all[r.look].bounds
		x, y, z, plain := s.nodes.Peek(node)
		slack := (math.Abs(x) + math.Abs(y) + math.Abs(z)) * outwardRounding
		if plain &&
			x+(shape.min[0]-slack) >= b.min[0] && x+(shape.max[0]+slack) <= b.max[0] &&
			y+(shape.min[1]-slack) >= b.min[1] && y+(shape.max[1]+slack) <= b.max[1] &&
			z+(shape.min[2]-slack) >= b.min[2] && z+(shape.max[2]+slack) <= b.max[2] {
			if atomic.LoadUint64(&leaf.version) != s.epoch {
				atomic.StoreUint64(&leaf.version, s.epoch)
			}
			return
		}
	}
	if s.followers.many {
		f.rest = append(f.rest, change{node, what})
	} else {
		s.changed(node, what)
	}
}
