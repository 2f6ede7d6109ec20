package assets

import (
	"fmt"
	"math"
	"slices"

	"example.com/farplane/assets/internal/input"
	"example.com/farplane/hp"
	"example.com/farplane/hp/wgs84"
)

const (
	maxTrackBytes  int64 = 2 << 30
	maxTrackFixes        = 20_000_000
	maxTrackHeight       = hp.LightYear // far beyond any log, and far inside float32's range
)

func soundTrackHeight(metres float64) bool { return metres > -wgs84.Polar && metres <= maxTrackHeight }

// trackBuilder gathers the fixes and the warnings of one file, for either format.
type trackBuilder struct {
	path, name string
	fixes      []Fix
	ends       []int // where each finished segment ends in fixes
	notes      []trackNote
	clock      trackClock
	noHeight   trackNote

	size     int64 // of the decoded text
	progress input.Progress
}

// trackNote is a warning, which is given once however many lines earn it.
type trackNote struct {
	kind, text  string
	line, count int
}

func (b *trackBuilder) errorf(line int, format string, args ...any) error {
	return fmt.Errorf("%s:%d: %w", b.path, line, fmt.Errorf(format, args...))
}

// warn notes a message, in which %s stands for each of the file's values.
func (b *trackBuilder) warn(line int, format string, values ...string) {
	for i := range b.notes {
		if b.notes[i].kind == format {
			b.notes[i].count++
			return
		}
	}
	quoted := make([]any, len(values))
	for i, v := range values {
		quoted[i] = input.Quote(v)
	}
	b.notes = append(b.notes, trackNote{format, fmt.Sprintf(format, quoted...), line, 1})
}

// add takes a fix that ends at the given offset into the text.
func (b *trackBuilder) add(line int, offset int64, g wgs84.Geo, hasHeight bool, stamp string) error {
	if err := g.Check(); err != nil {
		if (wgs84.Geo{Lat: g.Lon, Lon: g.Lat, Height: g.Height}).Check() == nil {
			return b.errorf(line, "%w, and check that latitude and longitude are not swapped", err)
		}
		return b.errorf(line, "%w", err)
	}
	if !soundTrackHeight(g.Height) {
		return b.errorf(line, "height %v is past the centre of the Earth or over a light year; use metres above the ellipsoid", g.Height)
	}
	if len(b.fixes) == maxTrackFixes {
		return b.errorf(line, "a track may have at most %d points; split the file", maxTrackFixes)
	}
	if !hasHeight {
		if b.noHeight.count++; b.noHeight.count == 1 {
			b.noHeight.line = line
		}
	}
	if n := len(b.fixes); n > 0 && (leapsFromZero(b.fixes[n-1].Geo, g) || leapsFromZero(g, b.fixes[n-1].Geo)) {
		b.warn(line, "the track leaps to or from latitude 0, longitude 0, which loggers write when they have no fix; if so, take those points out")
	}
	if len(b.fixes) == cap(b.fixes) {
		b.fixes = slices.Grow(b.fixes, len(b.fixes))
	}
	b.fixes = append(b.fixes, Fix{g, b.readTime(line, stamp)})
	b.progress.Reach(float64(offset) / float64(b.size))
	return nil
}

func leapsFromZero(from, to wgs84.Geo) bool {
	return from.Lat == 0 && from.Lon == 0 && max(math.Abs(to.Lat), math.Abs(to.Lon)) > 2
}

func (b *trackBuilder) endSegment() {
	if n := len(b.fixes); n > 0 && (len(b.ends) == 0 || b.ends[len(b.ends)-1] < n) {
		b.ends = append(b.ends, n)
	}
}

func (b *trackBuilder) finish() *Track {
	b.endSegment()
	b.settleDates()
	t, start := &Track{Name: b.name}, 0
	for _, end := range b.ends {
		t.Segments, start = append(t.Segments, b.fixes[start:end:end]), end
	}
	if b.noHeight.count == len(b.fixes) {
		t.Warnings = append(t.Warnings, "the track has no heights, so it lies on the ellipsoid")
	} else if b.noHeight.count > 0 {
		b.noHeight.text = "a point has no height, so it lies on the ellipsoid"
		b.notes = append(b.notes, b.noHeight)
	}
	for _, note := range b.notes {
		text := fmt.Sprintf("line %d: %s", note.line, note.text)
		if note.count > 1 {
			text += fmt.Sprintf(" (and %d more like it)", note.count-1)
		}
		t.Warnings = append(t.Warnings, text)
	}
	if slices.ContainsFunc(t.Segments, timeRunsBackward) {
		t.Warnings = append(t.Warnings, "some times run backward; the points are kept in the order of the file")
	}
	b.progress.Reach(1)
	return t
}
