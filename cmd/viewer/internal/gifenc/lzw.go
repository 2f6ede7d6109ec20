package gifenc

import "slices"

const (
	maxCodeBits = 12
	maxCodes    = 1 << maxCodeBits
	maxBlock    = 255 // bytes in a GIF sub-block
)

// lzw is GIF's compression, with a freedom that compress/lzw lacks: it emits the
// longest known string of indexes that is close enough to the pixels ahead, not
// only one that is equal. Any decoder reads the result.
type lzw struct {
	strings [maxCodes]node
	colors  []rgb
	pixels  []pixel // those not yet written
	best    match

	packed []byte
	bits   uint32 // waiting to fill a byte
	nBits  int
}

// node is a string of the dictionary: its parent's string and one more index.
// Code 0 is a single index and so no string's child; as a link it means none.
type node struct {
	parent, child, sibling uint16
	index                  uint8
}

type match struct {
	code         uint16
	length, cost int
}

// encode appends the pixels' image data to out, and sets each one's index.
func (z *lzw) encode(out []byte, pixels []pixel, colors []rgb, depth int) []byte {
	z.pixels, z.colors, z.packed = pixels, colors, z.packed[:0]
	clearCode, width := uint16(1)<<depth, depth+1
	for len(z.pixels) > 0 {
		z.emit(clearCode, width)
		width = z.fillDictionary(clearCode, depth+1)
	}
	z.emit(clearCode+1, width) // the end
	z.emit(0, -z.nBits&7)

	out = append(out, byte(depth))
	for block := range slices.Chunk(z.packed, maxBlock) {
		out = append(append(out, byte(len(block))), block...)
	}
	return append(out, 0)
}

// fillDictionary starts an empty dictionary and writes codes until it is full or
// the pixels end. It returns the width in bits of the code that follows.
func (z *lzw) fillDictionary(clearCode uint16, width int) int {
	for i := range clearCode {
		z.strings[i] = node{index: uint8(i)}
	}
	// A decoder defines each new code as the last string plus the first index of
	// the next. The next may be that very code, in which case both begin alike.
	for next := clearCode + 2; len(z.pixels) > 0 && next < maxCodes; next++ {
		code, first := z.take()
		z.emit(code, width)
		if next > clearCode+2 {
			z.strings[next-1].index = first
		}
		z.strings[next] = node{parent: code, sibling: z.strings[code].child, index: first}
		z.strings[code].child = next
		if next == 1<<width {
			width++
		}
	}
	return width
}

// take uses up the pixels of the best match, and returns its code and first index.
func (z *lzw) take() (code uint16, first uint8) {
	z.best = match{}
	for index := range uint16(len(z.colors) + 1) {
		if cost, ok := z.cost(&z.pixels[0], uint8(index)); ok {
			z.extend(match{index, 1, cost})
		}
	}
	for i, c := z.best.length-1, z.best.code; i >= 0; i, c = i-1, z.strings[c].parent {
		z.pixels[i].index = z.strings[c].index
	}
	first, z.pixels = z.pixels[0].index, z.pixels[z.best.length:]
	return z.best.code, first
}

// extend considers m and every acceptable string that begins with it.
func (z *lzw) extend(m match) {
	if m.length > z.best.length || m.length == z.best.length && m.cost < z.best.cost {
		z.best = m
	}
	if m.length == len(z.pixels) {
		return
	}
	for c := z.strings[m.code].child; c != 0; c = z.strings[c].sibling {
		if cost, ok := z.cost(&z.pixels[m.length], z.strings[c].index); ok {
			z.extend(match{c, m.length + 1, m.cost + cost})
		}
	}
}

// cost returns how bad index would be for p, and whether it is allowed. Leaving a
// pixel as it is costs nothing, so that it wins a tie.
func (z *lzw) cost(p *pixel, index uint8) (int, bool) {
	if int(index) == len(z.colors) {
		return 0, !p.stale()
	}
	g := gap(p.want, z.colors[index])
	return 1 + int(g)*int(g), g <= p.limit
}

func (z *lzw) emit(code uint16, width int) {
	z.bits |= uint32(code) << z.nBits
	for z.nBits += width; z.nBits >= 8; z.nBits -= 8 {
		z.packed = append(z.packed, byte(z.bits))
		z.bits >>= 8
	}
}
