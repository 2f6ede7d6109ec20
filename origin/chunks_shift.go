package origin

import "example.com/farplane/hp"

// begin marks the chunks that are to follow a shift.
func (c *Chunks[T]) begin(Shift) {
	c.method, c.next = c.cfg.Method, 0
	p := c.placement()
	for i := range c.list {
		if ch := &c.list[i]; c.reaches(ch.cell, p) {
			ch.behind = true
			c.behind++
		}
	}
}

func (c *Chunks[T]) reaches(cell Cell, p placement) bool {
	return p.attached && p.rootFromCell(cell).Offset.Len() <= c.cfg.Reach
}

// work moves a budget of them, and swaps in any duplicates after the last.
func (c *Chunks[T]) work() (done bool) {
	p := c.placement()
	for moved := 0; c.behind > 0 && (c.method.Budget == 0 || moved < c.method.Budget); {
		ch := &c.list[c.next]
		if c.next++; ch.behind {
			c.catchUp(ch, p)
			moved++
		}
	}
	if c.behind > 0 {
		return false
	}
	for i := 0; i < len(c.list) && c.spares > 0; i++ {
		if ch := &c.list[i]; ch.hasSpare {
			old := ch.shown.data
			ch.shown, ch.spare, ch.hasSpare = ch.spare, version[T]{}, false
			c.spares--
			c.free(old)
		}
	}
	return true
}

func (c *Chunks[T]) catchUp(ch *chunk[T], p placement) {
	ch.behind = false
	c.behind--
	switch {
	case !p.attached: // the anchor or the cells have changed in mid-shift
	case c.method.Duplicate:
		ch.spare, ch.hasSpare = version[T]{c.cfg.Copy(ch.shown.data), ch.shown.cellFromData}, true
		c.spares++
		c.move(&ch.spare, ch.cell, p)
	default:
		c.move(&ch.shown, ch.cell, p)
	}
}

func (c *Chunks[T]) move(v *version[T], cell Cell, p placement) {
	rootFromCell := p.rootFromCell(cell)
	c.cfg.Move(v.data, Move{cell, rootFromCell.Mul(v.cellFromData), rootFromCell})
	v.cellFromData = rootFromCell.Inverse()
}

func (c *Chunks[T]) free(data T) {
	if c.cfg.Free != nil {
		c.cfg.Free(data)
	}
}

func (ch *chunk[T]) placed(p placement) Chunk[T] {
	return Chunk[T]{ch.cell, ch.shown.data, p.rootFromCell(ch.cell).Mul(ch.shown.cellFromData)}
}

// placement relates a grouping's cells to the present root.
type placement struct {
	origin         Origin
	attached, lost bool      // the root is in the cells' own space; or cannot be related to it
	rootFromAnchor hp.Affine // if neither
}

func (c *Chunks[T]) placement() placement {
	if c.frame == nil {
		return placement{lost: true}
	}
	o := c.frame.origin
	if sub, err := o.Grouping(c.cfg.Lattice); err == nil && o.Root.Anchor == c.cfg.Anchor {
		return placement{origin: sub, attached: true, lost: c.cfg.Anchor.Stale()}
	}
	rootFromAnchor, err := o.Root.From(c.cfg.Anchor)
	return placement{origin: Origin{Lattice: c.cfg.Lattice}, lost: err != nil, rootFromAnchor: rootFromAnchor}
}

func (p placement) rootFromCell(cell Cell) hp.Affine {
	if p.attached {
		return p.origin.FromCell(cell)
	}
	return p.rootFromAnchor.Mul(p.origin.FromCell(cell))
}
