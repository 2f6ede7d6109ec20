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

	"example.com/farplane/assets/heights"
	"example.com/farplane/assets/internal/input"
	"example.com/farplane/hp/wgs84"
	"example.com/farplane/internal/textfile"
)

// Track is a journey over the Earth, or those of several craft.
type Track struct {
	Name string // the file's own name for it, or else the name of the file
	// Segments are unbroken stretches, in the order of the file, with those of each craft together.
	Segments [][]Fix
	// Warnings say what was ignored or assumed, one sentence each.
	Warnings []string
	// Craft has, for each segment, the id of the ship, aircraft or device that
	// made it. It is nil if the file has no such ids.
	Craft     []string
	Waypoints []Waypoint
	// Projection, if not nil, is the coordinate system of a table of eastings and northings.
	Projection Projection
	// Heights is the rule by which the file's heights became those of the fixes.
	Heights heights.Rule

	draped bool // the segments follow the terrain already
}

// Fix is one point of a track, with its height above the ellipsoid. If the file gives it
// no height, it has that of its neighbours, or lies on the ground if there is none in the whole file.
type Fix struct {
	wgs84.Geo
	Time time.Time // in UTC; zero if the file gives none that can be read
}

// Waypoint is a named place that is not part of a line.
type Waypoint struct {
	Name string
	Fix
}

// ReadTrack reads the tracks, routes and waypoints of a GPX 1.0 or 1.1 file, or a table
// (CSV, TSV or a logger's text) whose header names a latitude and a longitude. Its heights
// follow [ReadOptions.HeightRule]. A track has at least one fix, and no empty
// segment: in a file of waypoints alone, each is also a segment of one fix.
//
// A bad record is left out and reported in Warnings. It is an error if most are bad.
// A file may have 2 GiB and 20,000,000 fixes. opts.Up is not used.
// A table of eastings and northings needs opts.CRS and opts.Projector.
func ReadTrack(path string, opts ReadOptions) (*Track, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // it was only read
	content, err := trackContent(file)
	if err != nil {
		return nil, err
	}
	if content.Size() > maxTrackBytes {
		return nil, fmt.Errorf("%s: a track file may have at most 2 GiB; split it", path)
	}
	return newTrackBuilder(path, opts).read(content)
}

// trackContent returns a file in a form that can be read twice. A pipe is kept in memory.
func trackContent(file *os.File) (*io.SectionReader, error) {
	if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
		return io.NewSectionReader(file, 0, info.Size()), nil
	}
	raw, err := io.ReadAll(io.LimitReader(file, maxTrackBytes+1))
	return inMemory(raw), err
}

func inMemory(raw []byte) *io.SectionReader {
	return io.NewSectionReader(bytes.NewReader(raw), 0, int64(len(raw)))
}

func (b *trackBuilder) read(file *io.SectionReader) (*Track, error) {
	const startBytes = 4096
	start, err := io.ReadAll(io.NewSectionReader(file, 0, startBytes))
	if err != nil {
		return nil, err
	}
	b.progress = input.Progress{Report: b.opts.Progress, Total: file.Size()}
	extension, start := filepath.Ext(b.path), bytes.TrimSpace(textfile.Unpad(textfile.Decode(start)))
	switch {
	case len(start) == 0 && file.Size() <= startBytes:
		err = b.errorf(1, "the file is empty; export the track again")
	case bytes.HasPrefix(start, []byte{'<'}) || strings.EqualFold(extension, ".gpx"):
		err = readGPX(file, b)
	default:
		err = readTrackCSV(file, b)
	}
	if err != nil && len(b.fixes) == 0 && bytes.IndexByte(start, 0) >= 0 {
		err = b.errorf(1, "%w", textfile.ErrNotText)
	}
	if err != nil {
		return nil, err
	}
	if b.name == "" {
		b.name = strings.TrimSuffix(filepath.Base(b.path), extension)
	}
	return b.finish()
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

// Times returns the earliest and the latest time of the fixes, which are zero if none has one.
func (t *Track) Times() (first, last time.Time) {
	for _, segment := range t.Segments {
		for i := range segment {
			if at := segment[i].Time; !at.IsZero() {
				if first.IsZero() || at.Before(first) {
					first = at
				}
				if last.IsZero() || at.After(last) {
					last = at
				}
			}
		}
	}
	return first, last
}
