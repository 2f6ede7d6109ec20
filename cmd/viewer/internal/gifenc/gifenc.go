// Package gifenc writes a looping GIF frame by frame, in memory that does not
// grow with its length.
//
// It is made for rendered pictures in which shake is the subject, so it adds
// none: nothing is dithered, and an area that does not change is never redrawn.
// Each frame is cropped to what changed and has a palette of its own. Within a
// tolerance, pixels take whichever colour compresses best; the tolerance is
// tight on smooth areas, where the eye would notice, and wider on detail.
package gifenc

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"io"
	"math"
	"math/bits"
	"time"
)

const (
	tick     = 10 * time.Millisecond // a GIF's unit of time
	minTicks = 2                     // browsers slow shorter frames to a tenth of a second
	maxDelay = (math.MaxUint16 - 1) * tick
)

// Options trades size against fidelity.
type Options struct {
	// Tolerance is how far a channel may be off amid detail, of 255; smooth areas
	// are allowed an eighth of it. Only a frame that needs more than 255 new
	// colours goes beyond. 0 means 16.
	Tolerance uint8
}

// Encoder writes one GIF.
type Encoder struct {
	w         io.Writer
	tolerance uint8
	err       error         // the first failure to write; nothing follows it
	late      time.Duration // what rounding to ticks has left over so far

	canvas  canvas
	palette palette
	lzw     lzw
	out     []byte
}

// New returns an Encoder that writes to w. The first frame sets the size.
func New(w io.Writer, o Options) *Encoder {
	return &Encoder{w: w, tolerance: cmp.Or(o.Tolerance, 16)}
}

// Add writes a frame that is shown for delay. Alpha is ignored, and the frame may
// be reused once Add returns.
//
// A GIF counts in hundredths of a second, and at least two of them. Other delays
// are rounded so that the total stays true; 20, 30 or 40 ms plays most evenly.
func (e *Encoder) Add(frame *image.RGBA, delay time.Duration) error {
	if err := cmp.Or(e.err, e.check(frame.Rect.Size(), delay)); err != nil {
		return err
	}
	e.out = e.out[:0]
	if e.canvas.blank() {
		e.out = appendHeader(e.out, frame.Rect.Size())
	}
	area, pixels := e.canvas.plan(frame, e.tolerance)
	colors := e.palette.fit(pixels)

	e.late += max(delay, minTicks*tick)
	ticks := int(e.late / tick)
	e.late %= tick

	// The table's size is a power of two, with room for the transparent index.
	depth := max(2, bits.Len(uint(len(colors))))
	e.out = appendFrameHeader(e.out, area, ticks, colors, depth)
	e.out = e.lzw.encode(e.out, pixels, colors, depth)
	e.canvas.paint(area, pixels, colors)
	_, e.err = e.w.Write(e.out)
	return e.err
}

func (e *Encoder) check(size image.Point, delay time.Duration) error {
	switch want := e.canvas.size; {
	case min(size.X, size.Y) < 1 || max(size.X, size.Y) > math.MaxUint16:
		return fmt.Errorf("a GIF cannot be %dx%d; use sides from 1 to %d", size.X, size.Y, math.MaxUint16)
	case !e.canvas.blank() && size != want:
		return fmt.Errorf("a frame of %dx%d cannot join a GIF of %dx%d", size.X, size.Y, want.X, want.Y)
	case delay < 0 || delay > maxDelay:
		return fmt.Errorf("a GIF cannot show a frame for %v; use a delay from 0 to %v", delay, maxDelay)
	}
	return nil
}

// Close ends the GIF. It does not close the writer.
func (e *Encoder) Close() error {
	if e.err != nil {
		return e.err
	}
	e.err = errors.New("the GIF is closed")
	if e.canvas.blank() {
		return errors.New("a GIF needs at least one frame")
	}
	_, err := e.w.Write([]byte{';'})
	return err
}

// appendHeader starts a GIF89a file with no global palette that loops for ever.
func appendHeader(b []byte, size image.Point) []byte {
	b = append16(append(b, "GIF89a"...), size.X, size.Y)
	b = append(b, 0x70, 0, 0) // 8 bits a channel, no background, square pixels
	return append(b, "\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"...)
}

// appendFrameHeader writes all that comes before a frame's pixels. The index
// after the last colour is the transparent one.
func appendFrameHeader(b []byte, area image.Rectangle, ticks int, colors []rgb, depth int) []byte {
	const keepBelow, hasTransparent, hasPalette = 1 << 2, 1, 0x80
	b = append16(append(b, 0x21, 0xf9, 4, keepBelow|hasTransparent), ticks)
	b = append(b, byte(len(colors)), 0)
	b = append16(append(b, ','), area.Min.X, area.Min.Y, area.Dx(), area.Dy())
	b = append(b, hasPalette|byte(depth-1))
	for _, c := range colors {
		b = append(b, c.r, c.g, c.b)
	}
	return append(b, make([]byte, 3*(1<<depth-len(colors)))...)
}

func append16(b []byte, values ...int) []byte {
	for _, v := range values {
		b = binary.LittleEndian.AppendUint16(b, uint16(v))
	}
	return b
}
