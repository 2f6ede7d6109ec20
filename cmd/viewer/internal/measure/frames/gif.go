package frames

import (
	"bufio"
	"bytes"
	"fmt"
	"image"
	"image/draw"
	"image/gif"
	"io"
	"os"
	"slices"
)

// animation reads a GIF. Package gif decodes all frames at once, so it is given each as a file of its own.
type animation struct {
	file   *os.File
	in     *bufio.Reader
	header []byte
	canvas *image.RGBA // what the next frame is drawn on
	count  int
}

// The bytes that start a GIF's blocks, and the lengths of their fixed parts.
const (
	gifExtension, gifImage, gifTrailer = 0x21, 0x2c, 0x3b
	gifHeaderBytes, gifImageBytes      = 13, 9
)

func openGIF(path string) (Reader, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	a := &animation{file: file, in: bufio.NewReader(file)}
	var header bytes.Buffer
	var config image.Config
	if err = a.copyWithPalette(&header, gifHeaderBytes, 3); err == nil {
		config, err = gif.DecodeConfig(bytes.NewReader(header.Bytes()))
	}
	if err != nil {
		err = fmt.Errorf("%w; export the GIF again", cutOff(err))
	} else {
		err = checkSize(config)
	}
	if err != nil {
		a.Close()
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	a.header, a.canvas = header.Bytes(), image.NewRGBA(image.Rect(0, 0, config.Width, config.Height))
	return a, nil
}

func (a *animation) Next() (Frame, error) {
	single, err := a.nextAsFile()
	if single == nil && err == nil {
		return nil, io.EOF
	}
	var g *gif.GIF
	if err == nil {
		g, err = gif.DecodeAll(single)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: frame %d: %w; export the GIF again", a.file.Name(), a.count, cutOff(err))
	}
	a.count++
	patch, shown := g.Image[0], cloneRGBA(a.canvas)
	draw.Draw(shown, patch.Rect, patch, patch.Rect.Min, draw.Over)
	switch g.Disposal[0] {
	case gif.DisposalPrevious:
	case gif.DisposalBackground:
		a.canvas = cloneRGBA(shown)
		draw.Draw(a.canvas, patch.Rect, image.Transparent, image.Point{}, draw.Src)
	default:
		a.canvas = shown
	}
	return decoded(shown), nil
}

func cloneRGBA(m *image.RGBA) *image.RGBA {
	return &image.RGBA{Pix: slices.Clone(m.Pix), Stride: m.Stride, Rect: m.Rect}
}

// nextAsFile returns the header, the blocks up to the next image, and a trailer. It returns nil at the end.
func (a *animation) nextAsFile() (*bytes.Buffer, error) {
	single := bytes.NewBuffer(slices.Clone(a.header))
	for {
		kind, err := a.in.ReadByte()
		if err != nil || kind == gifTrailer {
			return nil, err
		}
		single.WriteByte(kind)
		if kind == gifImage {
			err = a.copyWithPalette(single, gifImageBytes, 1)
		} else if kind != gifExtension {
			err = fmt.Errorf("a block starts with the unknown byte %#x", kind)
		}
		if err == nil {
			err = a.copyData(single)
		}
		if err != nil || kind == gifImage {
			single.WriteByte(gifTrailer)
			return single, err
		}
	}
}

// copyWithPalette copies some bytes, and the palette that their flags announce.
func (a *animation) copyWithPalette(to *bytes.Buffer, length int64, flagsFromEnd int) error {
	if _, err := io.CopyN(to, a.in, length); err != nil {
		return err
	}
	if flags := to.Bytes()[to.Len()-flagsFromEnd]; flags&0x80 != 0 {
		_, err := io.CopyN(to, a.in, 3<<(flags&7+1))
		return err
	}
	return nil
}

// copyData copies a byte, and the runs of data after it, each of which starts with its length.
func (a *animation) copyData(to *bytes.Buffer) error {
	for length := int64(1); length > 0; length = int64(to.Bytes()[to.Len()-1]) {
		if _, err := io.CopyN(to, a.in, length+1); err != nil {
			return err
		}
	}
	return nil
}

// Loss is none, since a palette changes colours but moves nothing.
func (a *animation) Loss() Loss { return Lossless }

func (a *animation) Close() { _ = a.file.Close() } // it was only read
