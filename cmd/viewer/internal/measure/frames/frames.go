// Package frames reads a recording one picture at a time: a folder of PNG or JPEG files, a GIF, or a video.
package frames

import (
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"os"

	"example.com/farplane/internal/fileformat"
)

// maxPixels is the size of the largest picture: a little over 7680x4320.
const maxPixels = 1 << 25

// Frame decodes one picture. It may be called on any goroutine, or not at all.
type Frame func() (image.Image, error)

// Loss is a kind of compression. The greater does more harm.
type Loss uint8

// The kinds of compression.
const (
	Lossless   Loss = iota
	IntraFrame      // each picture is compressed by itself, as in a JPEG
	InterFrame      // pictures are predicted from their neighbours, which changes how things move
)

// Reader gives the frames of a recording in order.
type Reader interface {
	// Next returns io.EOF after the last frame.
	Next() (Frame, error)
	// Loss says what compression may have done to the pictures. Call it before Next.
	Loss() Loss
	// Close may be called before the end.
	Close()
}

// Open starts to read a recording. The context ends the decoding of a video.
func Open(ctx context.Context, path string) (Reader, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, os.ErrNotExist):
		return nil, fmt.Errorf("%s: there is no such file or folder; give a video, a GIF, or a folder of PNG or JPEG frames", path)
	case err != nil:
		return nil, err
	case info.IsDir():
		return openFolder(path)
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s: a recording is read more than once, so it cannot be a pipe or a device; save it as a file", path)
	case isPicture(path):
		return nil, fmt.Errorf("%s: this is one picture; give the folder that holds all the frames", path)
	case fileformat.HasExtension(path, ".gif"):
		return openGIF(path)
	}
	return openVideo(ctx, path)
}

func checkSize(c image.Config) error {
	if int64(c.Width)*int64(c.Height) > maxPixels {
		return fmt.Errorf("%dx%d is too large; record at 7680x4320 or less", c.Width, c.Height)
	}
	return nil
}

// decoded returns a frame for a picture that had to be decoded in its turn.
func decoded(picture image.Image) Frame {
	return func() (image.Image, error) { return picture, nil }
}

// cutOff keeps an early end from being taken for the end of the recording.
func cutOff(err error) error {
	if errors.Is(err, io.EOF) {
		return io.ErrUnexpectedEOF
	}
	return err
}
