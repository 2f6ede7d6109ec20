package assets

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets/internal/input"
	"example.com/farplane/hp/wgs84"
)

// Track is a journey over the Earth.
type Track struct {
	Name     string  // the file's own name for it, or else the name of the file
	Segments [][]Fix // unbroken stretches, in the order of the file
	// Warnings say what was ignored or assumed, one sentence each.
	Warnings []string
}

// Fix is one point of a track. Its height is 0 if the file gives none.
type Fix struct {
	wgs84.Geo
	Time time.Time // in UTC; zero if the file gives none that can be read
}

// ReadTrack reads the tracks and routes of a GPX 1.0 or 1.1 file, or a table (CSV
// or TSV) whose header names a latitude and a longitude. Elevations are taken as
// heights above the ellipsoid. A track has at least one fix, and no empty segment.
//
// A file may have 2 GiB and 20,000,000 fixes. opts.Up is not used.
func ReadTrack(path string, opts ReadOptions) (*Track, error) {
	raw, err := readTrackFile(path)
	if err != nil {
		return nil, err
	}
	return parseTrack(path, raw, opts.Progress)
}

func parseTrack(path string, raw []byte, progress func(done, total int64)) (*Track, error) {
	text := endLinesInLF(input.Text(raw))
	b := &trackBuilder{path: path, size: int64(len(text)), progress: input.Progress{Report: progress, Total: int64(len(raw))}}
	extension, start := filepath.Ext(path), bytes.TrimSpace(text)
	var err error
	switch nul := bytes.IndexByte(text, 0); {
	case len(start) == 0:
		err = b.errorf(1, "the file is empty; export the track again")
	case nul >= 0:
		err = b.errorf(1+bytes.Count(text[:nul], []byte{'\n'}), "this is not text; unpack the file, or export it as GPX or CSV")
	case start[0] == '<' || strings.EqualFold(extension, ".gpx"):
		err = readGPX(text, b)
	default:
		err = readTrackCSV(text, b)
	}
	if err != nil {
		return nil, err
	}
	if b.name == "" {
		b.name = strings.TrimSuffix(filepath.Base(path), extension)
	}
	return b.finish(), nil
}

// Points returns the number of fixes.
func (t *Track) Points() int {
	count := 0
	for _, segment := range t.Segments {
		count += len(segment)
	}
	return count
}

// Length returns the sum of the straight lines between neighbouring fixes of each
// segment, in metres.
func (t *Track) Length() float64 {
	length := 0.0
	for _, segment := range t.Segments {
		var previous mgl64.Vec3
		for i := range segment {
			p := segment[i].Universe()
			if i > 0 {
				length += p.Sub(previous).Len()
			}
			previous = p
		}
	}
	return length
}

func readTrackFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	var raw bytes.Buffer
	size := info.Size()
	if size <= maxTrackBytes {
		raw.Grow(int(size) + bytes.MinRead)
		if size, err = raw.ReadFrom(io.LimitReader(file, maxTrackBytes+1)); err != nil {
			return nil, err
		}
	}
	if size > maxTrackBytes {
		return nil, fmt.Errorf("%s: a track file may have at most 2 GiB; split it", path)
	}
	return raw.Bytes(), nil
}

// endLinesInLF turns each lone CR into LF, in place.
func endLinesInLF(text []byte) []byte {
	for i, c := range text {
		if c == '\r' && (i+1 == len(text) || text[i+1] != '\n') {
			text[i] = '\n'
		}
	}
	return text
}
