package render

// resource is something on the GPU that knows when it is no longer wanted.
type resource interface {
	unwanted(frame uint64) bool
	free()
}

// cache holds the GPU's copies of things, by the thing.
type cache[K comparable, R resource] struct {
	byKey map[K]R
	keys  []K
}

func (c *cache[K, R]) len() int { return len(c.keys) }

func (c *cache[K, R]) put(key K, r R) R {
	if c.byKey == nil {
		c.byKey = map[K]R{}
	}
	c.byKey[key], c.keys = r, append(c.keys, key)
	return r
}

func (c *cache[K, R]) sweep(frame uint64) {
	kept := c.keys[:0]
	for _, key := range c.keys {
		if r := c.byKey[key]; r.unwanted(frame) {
			r.free()
			delete(c.byKey, key)
		} else {
			kept = append(kept, key)
		}
	}
	clear(c.keys[len(kept):])
	c.keys = kept
}

func (c *cache[K, R]) clear() {
	for _, r := range c.byKey {
		r.free()
	}
	*c = cache[K, R]{}
}

// lastUse makes a resource unwanted once some frames have gone by without it.
type lastUse struct{ frame uint64 }

func (u *lastUse) unwanted(frame uint64) bool { return frame-u.frame > 8 }
