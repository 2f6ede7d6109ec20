package assets

import (
	"fmt"
	"math"

	"example.com/farplane/assets/heights"
	"example.com/farplane/hp/wgs84"
)

// TrackRecord is a point of a track as a file gives it.
type TrackRecord struct {
	wgs84.Geo        // the height is in metres from the file's datum, or NaN if the record has none
	Time      string // as it is written; in UTC if it names no zone
	Craft     string // the name or id of what moves, or "" in every record
	Segment   int32  // neighbours of one craft are joined if they have the same
	Line      int    // of the file, for messages
}

// NewTrack makes a track from the records of a format that [ReadTrack] does not know, and checks and repairs them in the same way.
// The path is for messages, and stated is what the file says that the heights are measured from.
func NewTrack(path, name string, records []TrackRecord, stated heights.Reference, opts ReadOptions) (*Track, error) {
	if len(records) == 0 {
		return nil, fmt.Errorf("%s: the track has no points", path)
	}
	b := newTrackBuilder(path, opts)
	b.name, b.datum, b.craft.column, b.clock.utc = name, stated, "craft", true
	for _, r := range records {
		if !b.accept(r.Line, r.Lat, r.Lon) {
			continue
		}
		if stated == heights.Absent {
			r.Height = math.NaN()
		} else if !math.IsNaN(r.Height) {
			r.Height = b.checkHeight(r.Line, r.Height, nil)
		}
		b.segment = r.Segment
		if err := b.add(r.Line, r.Geo, b.readTime(r.Line, r.Time), b.craft.number(r.Craft)); err != nil {
			return nil, err
		}
	}
	return b.finish()
}
