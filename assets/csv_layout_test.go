package assets

import (
	"bytes"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/farplane/internal/table"
	"example.com/farplane/internal/textfile"
)

// sampleLogs are made-up logs of one journey, each in the layout of a logger.
func sampleLogs(t testing.TB) []string {
	paths, err := filepath.Glob("testdata/logs/*")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no logs: %v", err)
	}
	return paths
}

func TestEveryLoggerGivesTheSameJourney(t *testing.T) {
	layouts, used := logLayouts(), 0
	for _, path := range sampleLogs(t) {
		track, err := ReadTrack(path, asWritten())
		if err != nil || len(track.Segments[0]) != 3 {
			t.Errorf("%s: %v, %v", path, track, err)
			continue
		}
		for i, got := range track.Segments[0] {
			n := float64(i)
			height := (1500 + 900*n) * 0.3048
			if strings.Contains(path, "ais") {
				height = 0
			}
			miss := math.Abs(got.Lat-(47.45+0.01*n)) + math.Abs(got.Lon+(8.56+0.015*n)) + math.Abs(got.Height-height)
			if !(miss < 1e-7) || !got.Time.Equal(time.Date(2025, 6, 4, 9, i, 0, 0, time.UTC)) {
				t.Errorf("%s: point %d is %v", path, i, got)
			}
		}
		for _, warning := range track.Warnings {
			if !slices.ContainsFunc([]string{"no position", "names no zone", "read as feet"}, func(s string) bool { return strings.Contains(warning, s) }) {
				t.Errorf("%s: %s", path, warning)
			}
		}
		text, _ := os.ReadFile(path)
		r := csvTrackReader{rows: table.NewReader(bytes.NewReader(text), new(textfile.Notes)), layouts: layouts}
		h, _ := r.findHeader()
		for i, l := range layouts {
			if l.logger == h.layout.logger && l.record == h.layout.record {
				used |= 1 << i
			}
		}
	}
	for i, l := range layouts {
		if used>>i&1 == 0 {
			t.Errorf("no sample has the layout of %s", l.logger)
		}
	}
}

func TestTracksThatOnceFailed(t *testing.T) {
	for name, want := range map[string]struct {
		segments, points int
		metres           float64
		warning          string
	}{
		"ais-two-ships.csv": {2, 10, 1769.057, ""},
		"ele-gaps.gpx":      {1, 8, 430.119, "line 6: a point has no height"},
		"no-fix.gpx":        {1, 8, 429.985, "line 4: 3 records with no position"},
		"cut-off.gpx":       {1, 8, 430.119, "cut off"},
		"nan-row.csv":       {1, 2, 135.160, "line 3: 1 record with no position"},
		"fr24.csv":          {1, 6, 8047.847, "read as feet, as Flightradar24 writes it"},
		"g5.csv":            {1, 6, 8047.847, ""},
		"rtk.pos":           {1, 5, 7.815, ""},
	} {
		track, err := ReadTrack("testdata/cases/"+name, asWritten())
		if err != nil {
			t.Fatal(err)
		}
		if len(track.Segments) != want.segments || track.Points() != want.points || !(math.Abs(track.Length()-want.metres) < 1e-3) {
			t.Errorf("%s: %d segments, %d points, %v m; want %v", name, len(track.Segments), track.Points(), track.Length(), want)
		}
		wantTrackWarning(t, track, want.warning)
	}
	if m, err := ReadModel("testdata/cases/nan-vertex.obj", ReadOptions{}); err != nil || m.Triangles != 14 {
		t.Errorf("nan-vertex.obj: %v, %v", m, err)
	}
}

func TestGPSTimeLosesItsLeapSeconds(t *testing.T) {
	for gps, utc := range map[string]string{
		"2005/06/01 00:00:13": "2005-06-01T00:00:00Z",
		"2006/01/01 00:00:12": "2005-12-31T23:59:59Z",
		"2006/01/01 00:00:14": "2006-01-01T00:00:00Z",
		"2009/01/01 00:00:13": "2008-12-31T23:59:59Z",
		"2009/01/01 00:00:15": "2009-01-01T00:00:00Z",
		"2012/07/01 00:00:14": "2012-06-30T23:59:59Z",
		"2012/07/01 00:00:16": "2012-07-01T00:00:00Z",
		"2015/07/01 00:00:15": "2015-06-30T23:59:59Z",
		"2015/07/01 00:00:17": "2015-07-01T00:00:00Z",
		"2017/01/01 00:00:16": "2016-12-31T23:59:59Z",
		"2017/01/01 00:00:18": "2017-01-01T00:00:00Z",
	} {
		if got, _ := mustParseTrack(t, "a.csv", "GPST,lat,lon\n"+gps+",1,2\n").Times(); got.Format(time.RFC3339) != utc {
			t.Errorf("%s is %v, want %s", gps, got, utc)
		}
	}
}
