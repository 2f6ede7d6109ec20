package xyz

import (
	"context"

	lru "github.com/hashicorp/golang-lru/v2"
)

// cachedTiles is 32 MiB of them. Neighbouring patches share tiles, and so do a patch's children.
const cachedTiles = 128

// cache holds the tiles that were used last, and has each made only once at a time.
type cache struct{ *lru.Cache[address, *entry] }

func newCache() cache {
	entries, _ := lru.New[address, *entry](cachedTiles) // only a size below one is refused
	return cache{entries}
}

type entry struct {
	done chan struct{}
	tile *tile // nil if making it failed
}

func (c cache) get(ctx context.Context, a address, load func() (*tile, error)) (*tile, error) {
	for {
		e, found := c.Get(a)
		if !found {
			e = &entry{done: make(chan struct{})}
			if found, _ = c.ContainsOrAdd(a, e); found { // another goroutine came first
				continue
			}
			t, err := load()
			if e.tile = t; err != nil {
				c.Remove(a)
			}
			close(e.done)
			return t, err
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-e.done:
		}
		if e.tile != nil { // or else whoever was making it may just have been cancelled
			return e.tile, nil
		}
	}
}
