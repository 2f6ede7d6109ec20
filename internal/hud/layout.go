package hud

import (
	"image"
	"slices"
)

// layout hands out places on the screen.
type layout struct {
	size      image.Point
	edge, gap int // from the screen's edge, and between panels
	taken     []image.Rectangle
	middles   []image.Rectangle // of the views; only passing messages may cover them
}

// anchor is the place on the screen's edge that a panel would like.
type anchor struct {
	across align
	bottom bool
	urgent bool // may cover the middle of a view
}

func (b *layout) reset(size image.Point, edge, gap int) {
	*b = layout{size, edge, gap, b.taken[:0], b.middles[:0]}
}

// keepMiddlesFree reserves the middle of views side by side: a fifth of the width, and a quarter of the height.
func (b *layout) keepMiddlesFree(views int) {
	views = max(views, 1)
	w, h := b.size.X/views, b.size.Y
	for i := range views {
		b.middles = append(b.middles, rect(i*w+w*2/5, h*3/8, w/5, h/4))
	}
}

func (b *layout) onScreen(r image.Rectangle) bool {
	return !r.Empty() && r.In(image.Rectangle{Max: b.size})
}

func (b *layout) free(r image.Rectangle) bool {
	return b.onScreen(r) && !slices.ContainsFunc(b.taken, r.Overlaps)
}

// find starts at an anchor and moves away from its edge until there is room.
func (b *layout) find(size image.Point, a anchor) (r image.Rectangle, ok bool) {
	r = rect(b.edge+(b.size.X-2*b.edge-size.X)*int(a.across)/2, b.edge, size.X, size.Y)
	if a.bottom {
		r = r.Add(image.Pt(0, b.size.Y-2*b.edge-size.Y))
	}
	for b.onScreen(r) {
		i := slices.IndexFunc(b.taken, r.Overlaps)
		switch {
		case i < 0:
			ownHalf := (r.Min.Y+r.Max.Y > b.size.Y) == a.bottom || r.Max.Y > b.size.Y/2 && r.Min.Y < b.size.Y/2
			return r, a.urgent || ownHalf && !slices.ContainsFunc(b.middles, r.Overlaps)
		case a.bottom:
			r = r.Add(image.Pt(0, b.taken[i].Min.Y-b.gap-r.Max.Y))
		default:
			r = r.Add(image.Pt(0, b.taken[i].Max.Y+b.gap-r.Min.Y))
		}
	}
	return r, false
}

// centred returns a rectangle of the given size in the middle of the screen.
func (b *layout) centered(size image.Point) image.Rectangle {
	return rect((b.size.X-size.X)/2, (b.size.Y-size.Y)/2, size.X, size.Y)
}

// MagnifierRect returns a square, clear of the cards, for the magnifier of the
// view with the given index. Those of two views stand either side of the divider.
func MagnifierRect(index, views, width, height int) image.Rectangle {
	side, gap := min(height*7/25, width*4/25), height/60
	x := (width - side) / 2
	if views > 1 {
		x = width/2 - gap - side + index*(side+2*gap)
	}
	return rect(x, gap, side, side)
}
