package assets

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"example.com/farplane/assets/heights"
	"example.com/farplane/assets/internal/input"
	"example.com/farplane/hp"
	"example.com/farplane/hp/wgs84"
	"example.com/farplane/internal/textfile"
)

const maxTrackHeight = hp.LightYear // far beyond any log, and far inside float32's range

func validTrackHeight(metres float64) bool { return metres > -wgs84.Polar && metres <= maxTrackHeight }

// trackBuilder gathers the fixes and the warnings of one file, for either format.
// Until it finishes, heights are metres from the file's own datum, and NaN where the file gives none.
type trackBuilder struct {
	path, name string
	opts       ReadOptions
	projection Projection // nil unless the file is on a map
	maxFixes   int
	expected   int // at least as many fixes as the file has, or 0
	fixes      []Fix
	sources    []fixSource // one for each fix
	waypoints  []Waypoint
	segment    int32 // of the next fix
	craft      craftTable
	clock      trackClock
	datum      heights.Reference // what the file says that its heights are measured from

	notes                  textfile.Notes
	badRecords, badHeights input.Faults
	noFixes                input.Faults
	goodHeights            int

	progress input.Progress
}

func newTrackBuilder(path string, opts ReadOptions) *trackBuilder {
	return &trackBuilder{path: path, opts: opts, maxFixes: maxTrackFixes}
}

// fixSource says where a fix came from. Neighbours of one craft are joined if they have the same segment.
type fixSource struct{ line, craft, segment int32 }

func (b *trackBuilder) errorf(line int, format string, args ...any) error {
	return fmt.Errorf("%s:%d: %w", b.path, line, fmt.Errorf(format, args...))
}

// warn notes a message, in which %s stands for each of the file's values.
func (b *trackBuilder) warn(line int, format string, values ...string) {
	b.notes.Warn(line, format, values...)
}

// accept reports whether a position is on the Earth, and counts the record if it is not.
func (b *trackBuilder) accept(line int, lat, lon float64) bool {
	err := wgs84.Geo{Lat: lat, Lon: lon}.Check()
	switch {
	case err == nil:
		return true
	case lat == 91 && (lon == 181 || lon == 0), lat == lon: // AIS's marks for no fix, and those such as -999
		b.noFixes.Add(line, nil)
	case wgs84.Geo{Lat: lon, Lon: lat}.Check() == nil:
		b.badRecords.Add(line, fmt.Errorf("%w, and check that latitude and longitude are not swapped", err))
	default:
		b.badRecords.Add(line, err)
	}
	return false
}

// add takes a fix that has been accepted.
func (b *trackBuilder) add(line int, g wgs84.Geo, t time.Time, craft int32) error {
	if len(b.fixes) == cap(b.fixes) {
		more := len(b.fixes)
		if left := b.expected - len(b.fixes); left > 0 {
			more = min(left, 16*more) // most lines of a log may hold no point
		}
		b.fixes, b.sources = slices.Grow(b.fixes, more), slices.Grow(b.sources, more)
	}
	b.fixes, b.sources = append(b.fixes, Fix{g, t}), append(b.sources, fixSource{int32(line), craft, b.segment})
	return b.checkCount(line, len(b.fixes)+len(b.waypoints))
}

// reach reports the progress of parsing, which has come to an offset into a text. It returns an error if that is to stop.
func (b *trackBuilder) reach(offset int64, size int64) error {
	b.progress.Reach(0.95 * float64(offset) / float64(size))
	return b.stopped()
}

// stopped returns an error once the context has ended.
func (b *trackBuilder) stopped() error {
	if ctx := b.opts.Context; ctx != nil && ctx.Err() != nil {
		return fmt.Errorf("%s: %w", b.path, ctx.Err())
	}
	return nil
}

// refusal returns the error for a file that makes no sense as a whole, or nil.
// Records with no fix do not count against it: a log may be mostly those.
func (b *trackBuilder) refusal() error {
	good := len(b.fixes) + len(b.waypoints)
	switch bad, heights := b.badRecords, b.badHeights; {
	case bad.Count > good:
		return b.errorf(bad.Line, "%w (%d of %d records are bad)", bad.Cause, bad.Count, bad.Count+good)
	case heights.Count > max(b.goodHeights, good/2):
		return b.errorf(heights.Line, "%w (%d of %d heights are bad)", heights.Cause, heights.Count, heights.Count+b.goodHeights)
	case good == 0 && b.noFixes.Count > 0:
		return b.errorf(b.noFixes.Line, "no record has a position, as when the receiver never had a fix; use another log")
	}
	return nil
}

func (b *trackBuilder) finish() (*Track, error) {
	if err := b.refusal(); err != nil {
		return nil, err
	}
	b.settleDates()
	b.groupByCraft()
	b.dropNullIsland()
	hasHeights := b.fillHeights()
	if !hasHeights || b.heightsArePlaceholders() {
		b.datum = heights.Absent
	}
	t := &Track{Name: b.name, Waypoints: b.waypoints, Projection: b.projection, Heights: b.applyHeightRule()}
	for start, end := range b.segments() {
		if t.Segments = append(t.Segments, b.fixes[start:end:end]); len(b.craft.names) > 0 {
			t.Craft = append(t.Craft, b.craft.names[b.sources[start].craft])
		}
	}
	for i := 0; len(b.fixes) == 0 && i < len(b.waypoints); i++ {
		t.Segments = append(t.Segments, []Fix{b.waypoints[i].Fix})
	}
	if t.Warnings = b.warnings(); b.projection != nil {
		t.Warnings = append(t.Warnings, b.projection.Notes()...)
	}
	if slices.ContainsFunc(t.Segments, timeRunsBackward) {
		t.Warnings = append(t.Warnings, "some times run backward; the points are kept in the order of the file")
	}
	b.progress.Reach(1)
	return t, nil
}

func (b *trackBuilder) warnings() (all []string) {
	for _, kind := range []struct {
		input.Faults
		one, many string
	}{
		{b.badRecords, "1 bad record is left out", "%d bad records are left out"},
		{b.noFixes, "1 record with no position is left out", "%d records with no position are left out"},
		{b.badHeights, "1 bad height is left out", "%d bad heights are left out"},
	} {
		text := fmt.Sprintf("line %d: %s", kind.Line, kind.one)
		if kind.Count > 1 {
			text = fmt.Sprintf("line %d: "+kind.many+", starting here", kind.Line, kind.Count)
		}
		if kind.Cause != nil {
			text += ": " + kind.Cause.Error()
		}
		if kind.Count > 0 {
			all = append(all, text)
		}
	}
	return append(all, b.notes.Sentences()...)
}

// height returns metres, or NaN if the text gives none or a bad one.
// The unit and the decimal mark are those of parseHeight.
func (b *trackBuilder) height(line int, text string, unit float64, decimal byte) float64 {
	if blankTrackValue(text) || noHeightMark(text) {
		return math.NaN()
	}
	metres, err := b.parseHeight(line, text, unit, decimal)
	return b.checkHeight(line, metres, err)
}

// checkHeight counts a height as good or bad, and returns NaN for a bad one.
func (b *trackBuilder) checkHeight(line int, metres float64, err error) float64 {
	if err == nil && !validTrackHeight(metres) {
		err = fmt.Errorf("height %v is past the centre of the Earth or over a light year; use metres", metres)
	}
	if err != nil {
		b.badHeights.Add(line, err)
		return math.NaN()
	}
	b.goodHeights++
	return metres
}

// noHeightMark reports whether text is one of the values that loggers write for an unknown height.
func noHeightMark(text string) bool {
	if text[0] != '-' && text[0] != '9' && !strings.ContainsAny(text, "eEg") {
		return false
	}
	v, _ := parseTrackNumber(text)
	return text == "ground" || slices.Contains([]float64{-999, -9999, -99999, -32768, 99999, 1e25}, v)
}
