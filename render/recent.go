package render

// recentCache holds GPU copies of things that have no signal for the end of their life,
// such as draw lists and overlays. It frees those that recent frames have not used.
type recentCache[K comparable, R interface{ free() }] struct {
	entries map[K]*recentEntry[R]
}

type recentEntry[R any] struct {
	resource R
	lastUsed uint64 // a frame's number
}

const framesKept = 8

func (c *recentCache[K, R]) len() int { return len(c.entries) }

// get returns the resource for a key, which create makes the first time.
func (c *recentCache[K, R]) get(key K, frame uint64, create func() R) R {
	e := c.entries[key]
	if e == nil {
		if c.entries == nil {
			c.entries = map[K]*recentEntry[R]{}
		}
		e = &recentEntry[R]{resource: create()}
		c.entries[key] = e
	}
	e.lastUsed = frame
	return e.resource
}

func (c *recentCache[K, R]) sweep(frame uint64) {
	for key, e := range c.entries {
		if frame-e.lastUsed > framesKept {
			e.resource.free()
			delete(c.entries, key)
		}
	}
}

func (c *recentCache[K, R]) free() {
	for _, e := range c.entries {
		e.resource.free()
	}
	c.entries = nil
}
