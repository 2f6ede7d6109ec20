package xyz

import (
	"context"
	"sync"
)

// cachedTiles is 32 MiB of them. Neighbouring patches share tiles, and so do a patch's children.
const cachedTiles = 128

// cache holds the tiles that were used last, and has each made only once at a time. The zero cache is ready.
type cache struct {
	mu      sync.Mutex
	entries map[address]*entry
	clock   uint64
}

type entry struct {
	done chan struct{}
	tile *tile // nil if making it failed
	used uint64
}

func (c *cache) get(ctx context.Context, a address, load func() (*tile, error)) (*tile, error) {
	for {
		e, mine := c.claim(a)
		if mine {
			t, err := load()
			if e.tile = t; err != nil {
				c.forget(a, e)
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

// claim returns the entry for an address, and whether it is new and so the caller's to fill.
func (c *cache) claim(a address) (e *entry, mine bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.clock++; c.entries == nil {
		c.entries = map[address]*entry{}
	}
	if e = c.entries[a]; e != nil {
		e.used = c.clock
		return e, false
	}
	if len(c.entries) >= cachedTiles {
		oldest, used := a, c.clock
		for other, e := range c.entries {
			if e.used < used {
				oldest, used = other, e.used
			}
		}
		delete(c.entries, oldest)
	}
	c.entries[a] = &entry{done: make(chan struct{}), used: c.clock}
	return c.entries[a], true
}

func (c *cache) forget(a address, e *entry) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.entries[a] == e {
		delete(c.entries, a)
	}
}
