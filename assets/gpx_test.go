package assets

import (
	"math"
	"strings"
	"testing"
	"time"
)

const gpxWalk = `<?xml version="1.0" encoding="UTF-8"?>
<gpx version="1.1" xmlns="http://www.topografix.com/GPX/1/1">
<metadata><author><name>Not the track</name></author></metadata>
<trk><name>Zürich</name><trkseg>
<trkpt lat="47.5" lon="-8.25"><ele>1524</ele><time>2024-05-03T14:30:00</time>
<extensions><x:ele>9</x:ele><trkpt lat="1" lon="1"/></extensions></trkpt>
<trkpt lon="8.26" lat="-47.51"><name>Nor this</name><ele>381</ele></trkpt>
</trkseg><trkseg/></trk>
</gpx>`

func TestGPXAsItIsWritten(t *testing.T) {
	for _, edit := range [][]string{
		{},
		{"1.1", "1.0", "1/1", "1/0"},
		{"<?xml", "\n <?xml"},
		{"</", "</g:", "<?", "<?", "<x:", "<g:", "</x:", "</g:", "<", "<g:"},
		{"trkpt", "rtept", "<trkseg>", "", "</trkseg>", "", "trk>", "rte>"},
		{"trkpt", "TrkPt", "lat=", "LAT=", `"`, "'"},
		{">1524<", "> 15<!-- a -->2<![CDATA[4]]>\n<", `"47.5"`, `" +47,5 "`},
		{"Not the track", "Fish & chips&nbsp;"},
		{"</gpx>", "</gpx>\x00\x00\x00"},
	} {
		text := strings.NewReplacer(edit...).Replace(strings.ReplaceAll(gpxWalk, "x:ele", "ele"))
		track := mustParseTrack(t, "a.gpx", text)
		wantWalk(t, track, "")
		if track.Name != "Zürich" || len(track.Segments) != 1 || !track.Segments[0][0].Time.Equal(time.Date(2024, 5, 3, 14, 30, 0, 0, time.UTC)) {
			t.Errorf("%q: got %v", edit, track)
		}
	}
}

func TestGPXSegmentsAreNotJoined(t *testing.T) {
	track := mustParseTrack(t, "a.gpx", `<gpx><wpt lat="5" lon="5"/>
<rte><rtept lat="0" lon="0"/><rtept lat="0" lon="0"><ele>10</ele></rtept></rte>
<trk><trkseg><trkpt lat="0" lon="0"/><trkpt lat="0" lon="180"/></trkseg><trkseg><trkpt lat="9" lon="9"/></trkseg></trk></gpx>`)
	if len(track.Segments) != 3 || track.Points() != 5 || math.Abs(track.Length()-(10+2*6378137)) > 1e-6 {
		t.Errorf("%d segments, %d points, %v m", len(track.Segments), track.Points(), track.Length())
	}
	wantTrackWarning(t, track, "line 1: a waypoint")
	wantTrackWarning(t, track, "line 2: a point has no height, so it lies on the ellipsoid (and 3 more like it)")
}

func TestGPXErrors(t *testing.T) {
	with := func(old, text string) string { return strings.Replace(gpxWalk, old, text, 1) }
	wantTrackErrors(t, "a.gpx", map[string]string{
		with("-47.51", "91"):       "7: latitude 91 is out of range; use degrees from -90 to 90",
		with("8.26", "NaN"):        `7: longitude "NaN" is not a number`,
		with("381", "Inf"):         `7: height "Inf" is not a number`,
		with("381", "1e300"):       "7: height 1e+300 is past",
		with("1524", "1,524"):      "5: the comma in height",
		with(` lat="47.5"`, ""):    "5: <trkpt> needs one lat and one lon",
		with("</trkseg>", ""):      `8: the end tag "trk" does not match "trkseg" of line 4`,
		with("<trk>", "<trk><<"):   "4: broken XML",
		with("<trk>", "<trkpt/>"):  "4: <trkpt> is out of place",
		gpxWalk + "</gpx>":         `9: the end tag "gpx" closes nothing`,
		"<kml></kml>":              `1: the top element is "kml"`,
		"<gpx><trk/></gpx>":        "1: the file has no <trkpt>",
		"<gpx><wpt/></gpx>":        "1: the file has only waypoints",
		" \n":                      "1: the file is empty",
		"PK\x03\x04\x00\x00zipped": "1: this is not text",

		"<gpx>" + strings.Repeat("<a>", 1e5):                                               "1: elements may nest at most 256 deep",
		`<!DOCTYPE gpx [<!ENTITY a "1">]><gpx><rte><rtept lat="&a;" lon="1"/></rte></gpx>`: `1: latitude "&a;"`,
	})
}

func TestGPXCutOffAnywhere(t *testing.T) {
	for end := strings.Index(gpxWalk, "<metadata>"); end < len(gpxWalk); end++ {
		if _, err := parseTrack("a.gpx", []byte(gpxWalk[:end]), nil); err == nil || !strings.Contains(err.Error(), "cut off") {
			t.Fatalf("cut at %d: got %v", end, err)
		}
	}
}

func FuzzGPX(f *testing.F) {
	f.Add([]byte(gpxWalk))
	f.Add([]byte(`<gpx><wpt/><rte><rtept lat="90" lon="1"><ele>1e9</ele></rtept></rte></gpx>`))
	fuzzTrack(f, "a.gpx")
}
