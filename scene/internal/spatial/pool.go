package spatial

import "math/bits"

// pool gives things small numbers, and uses a number again once it is dropped, so
// that a view can keep what it knows of them in a slice. Number 0 is never given.
type pool[T any] struct {
	all  []*T
	free []uint32
}

func newPool[T any]() pool[T] { return pool[T]{all: make([]*T, 1)} }

func (p *pool[T]) put(item *T) uint32 {
	if last := len(p.free) - 1; last >= 0 {
		number := p.free[last]
		p.free, p.all[number] = p.free[:last], item
		return number
	}
	p.all = append(p.all, item)
	return uint32(len(p.all) - 1)
}

func (p *pool[T]) drop(number uint32) {
	p.all[number] = nil
	p.free = append(p.free, number)
}

// recycle drops a number but keeps its item, for reuse to hand out again.
func (p *pool[T]) recycle(number uint32) { p.free = append(p.free, number) }

// reuse returns a recycled item as it was left, or else a new one.
func (p *pool[T]) reuse() (uint32, *T) {
	if last := len(p.free) - 1; last >= 0 {
		number := p.free[last]
		p.free = p.free[:last]
		return number, p.all[number]
	}
	item := new(T)
	return p.put(item), item
}

// extended returns s, lengthened with zero values if it is shorter than n.
func extended[T any](s []T, n int) []T {
	if len(s) >= n {
		return s
	}
	return append(s, make([]T, n-len(s))...)
}

// spareLists keeps the lists that growing leaves have left behind, for other
// leaves to grow into. Building a large world then makes next to no garbage.
type spareLists [bits.UintSize][][]uint32 // by the base-2 logarithm of their capacity

func (s *spareLists) put(list []uint32) {
	if size := bits.Len(uint(cap(list))) - 1; size >= 0 {
		s[size] = append(s[size], list[:0])
	}
}

// withRoom returns the list, moved if need be to where there is room for one more.
func (s *spareLists) withRoom(list []uint32) []uint32 {
	if len(list) < cap(list) {
		return list
	}
	size := bits.Len(uint(len(list)))
	var larger []uint32
	if last := len(s[size]) - 1; last >= 0 {
		larger, s[size] = s[size][last], s[size][:last]
	} else {
		larger = make([]uint32, 0, 1<<size)
	}
	larger = append(larger, list...)
	s.put(list)
	return larger
}

func (p *pool[T]) len() int { return len(p.all) - 1 - len(p.free) }

// without removes the item at a position by moving the last one there, and tells that one its new position.
func without[T any](items []*T, position int, positionOf func(*T) *int) []*T {
	last := len(items) - 1
	items[position] = items[last]
	*positionOf(items[position]) = position
	items[last] = nil
	return items[:last]
}
