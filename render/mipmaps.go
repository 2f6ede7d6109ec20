package render

import (
	"encoding/binary"
	"image"
	"slices"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"
)

// storeMipmaps makes the smaller levels of the bound texture on the CPU. scratch is
// storage to work in, which it returns for the next call.
func storeMipmaps(source *image.NRGBA, scratch []byte) []byte {
	pix, stride, size := source.Pix, source.Stride, source.Rect.Size()
	for level := int32(1); size.X > 1 || size.Y > 1; level++ {
		half := image.Pt(max(size.X/2, 1), max(size.Y/2, 1))
		scratch = slices.Grow(scratch[:0], 4*half.X*half.Y)[:4*half.X*half.Y]
		halve(scratch, half, pix, stride, size)
		pix, stride, size = scratch, 4*half.X, half
		gl.TexImage2D(gl.TEXTURE_2D, level, gl.RGBA8, int32(size.X), int32(size.Y), 0, gl.RGBA, gl.UNSIGNED_BYTE, unsafe.Pointer(&pix[0]))
	}
	return scratch
}

// halve gives each pixel the mean of the four around its centre. dest may be the start of source.
func halve(dest []byte, half image.Point, source []byte, stride int, size image.Point) {
	// An odd side has one pixel too many, which is skipped in the middle.
	first := func(i, half, size int) int { return 2*i + size&1*min(2*i/half, 1) }
	right, down := 4*min(size.X-1, 1), stride*min(size.Y-1, 1)
	for y := range half.Y {
		row := stride * first(y, half.Y, size.Y)
		for x := range half.X {
			at := row + 8*x
			if size.X&1 != 0 {
				at = row + 4*first(x, half.X, size.X)
			}
			sum := spread(source[at:]) + spread(source[at+right:]) + spread(source[at+down:]) + spread(source[at+down+right:])
			mean := (sum + 0x0002_0002_0002_0002) >> 2 & 0x00ff_00ff_00ff_00ff
			binary.LittleEndian.PutUint32(dest[4*(y*half.X+x):], uint32(mean|mean>>24))
		}
	}
}

// spread gives each channel of a pixel 16 bits, so that all four can be added at once.
func spread(pixel []byte) uint64 {
	p := uint64(binary.LittleEndian.Uint32(pixel))
	return (p | p<<24) & 0x00ff_00ff_00ff_00ff
}
