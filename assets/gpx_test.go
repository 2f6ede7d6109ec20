package assets

import (
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp/wgs84"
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
<rte><rtept lat="0" lon="1"><ele>0</ele></rtept><rtept lat="0" lon="1"><ele>10</ele></rtept></rte>
<trk><trkseg><trkpt lat="0" lon="1"/><trkpt lat="0" lon="181"/></trkseg><trkseg><trkpt lat="9" lon="9"/></trkseg></trk></gpx>`)
	if len(track.Segments) != 3 || track.Points() != 5 || len(track.Waypoints) != 1 || !(math.Abs(track.Length()-(10+2*6378147)) < 1e-6) {
		t.Errorf("%d segments, %d points, %v m", len(track.Segments), track.Points(), track.Length())
	}
	wantTrackWarning(t, track, "line 3: a point has no height, and takes it from its neighbours (and 2 more like it)")
}

func TestWaypointsAreMarkersWithNames(t *testing.T) {
	track := mustParseTrack(t, "a.gpx", `<gpx><wpt lat="46.5" lon="8"><ele>2000</ele><name>Hut</name></wpt>
<wpt lat="47" lon="8"><ele>400</ele><name> Lake
shore</name></wpt><wpt lat="46.51" lon="8"/></gpx>`)
	if track.Name != "a" || track.Points() != 3 || track.Length() != 0 {
		t.Errorf("%q has %d points over %v m", track.Name, track.Points(), track.Length())
	}
	nodes := track.Model().Nodes
	for name, foot := range map[string]wgs84.Geo{
		"Hut": {Lat: 46.5, Lon: 8, Height: 2000}, "Lake shore": {Lat: 47, Lon: 8, Height: 400}, "waypoint 3": {Lat: 46.51, Lon: 8, Height: 2000},
	} {
		i := slices.IndexFunc(nodes, func(n Node) bool { return n.Name == name })
		if i < 0 {
			t.Fatalf("no node is named %q", name)
		}
		low := nodes[i].Pose.Position.Add(nodes[i].Pose.Rotation.Rotate(mgl64.Vec3{0, float64(nodes[i].Mesh.Positions[0][1]), 0}))
		wantModelPoint(t, "the foot of "+name, low, foot.Universe(), 1e-4)
	}
}

func TestABadGPXPointIsLeftOut(t *testing.T) {
	for point, want := range map[string]string{
		`<trkpt lat="95" lon="8"/>`:           "1 bad record is left out: latitude 95 is out of range",
		`<trkpt lat="1" lon="x"/>`:            `1 bad record is left out: longitude "x" is not a number`,
		`<trkpt lon="8"/>`:                    "1 bad record is left out: <trkpt> needs one lat and one lon",
		`<trkpt lat="NaN" lon="NaN"/>`:        "1 record with no position is left out",
		`<trkpt lat="1" lon="2"><ele>3`:       "1 bad record is left out: <trkpt> is not closed",
		`<trkpt lat="1" lon="2`:               "1 bad record is left out: broken XML",
		`<trkpt lat="1" lon="2"><<</trkpt>`:   "2 bad records are left out, starting here: broken XML",
		"<trkpt lat='1' lon='2'>\x00</trkpt>": "1 bad record is left out: broken XML",
	} {
		t.Run(point, func(t *testing.T) {
			wantWalk(t, mustParseTrack(t, "a.gpx", strings.Replace(gpxWalk, `<trkpt lon="8.26"`, point+`<trkpt lon="8.26"`, 1)), "line 7: "+want)
		})
	}
	for _, height := range []string{"Inf", "1e300", "1,524"} {
		track := mustParseTrack(t, "a.gpx", strings.Replace(gpxWalk, "381", height, 1))
		if wantTrackWarning(t, track, "line 7: 1 bad height is left out"); track.Segments[0][1].Height != 1524 {
			t.Errorf("%s is read as %v", height, track.Segments[0][1].Height)
		}
	}
	twice := mustParseTrack(t, "a.gpx", strings.Replace(gpxWalk, "<trk>", "<trk><\n", 1)+"\n"+strings.Replace(gpxWalk, "8.26", "x", 1))
	if wantTrackWarning(t, twice, "line 4: 2 bad records"); twice.Points() != 3 {
		t.Errorf("two files joined have %d points", twice.Points())
	}
}

func TestGPXErrors(t *testing.T) {
	wantTrackErrors(t, "a.gpx", map[string]string{
		strings.NewReplacer("47.5", "120").Replace(gpxWalk): "5: latitude 120 is out of range; use degrees from -90 to 90, and check that latitude and longitude are not swapped (2 of 2",
		"<kml></kml>":              `1: the top element is "kml"`,
		"<<gpx>":                   "1: broken XML",
		"<gpx><trk/></gpx>":        "1: the file has no <trkpt>",
		"<gpx><wpt/></gpx>":        "1: <wpt> needs one lat",
		" \n":                      "1: the file is empty",
		"PK\x03\x04\x00\x00zipped": "1: this is not text",

		"<gpx>" + strings.Repeat("<a>", 1e5):                                               "1: elements may nest at most 256 deep",
		`<!DOCTYPE gpx [<!ENTITY a "1">]><gpx><rte><rtept lat="&a;" lon="1"/></rte></gpx>`: `1: latitude "&a;"`,
	})
}

func TestGPXCutOffAnywhereKeepsTheWholePoints(t *testing.T) {
	for end := strings.Index(gpxWalk, "<metadata>"); end < len(gpxWalk); end++ {
		track, err := parseTrack("a.gpx", []byte(gpxWalk[:end]), ReadOptions{})
		switch whole := strings.Count(gpxWalk[:end], "</trkpt>"); {
		case whole == 0 && (err == nil || !strings.Contains(err.Error(), "cut off")), whole > 0 && (err != nil || track.Points() != whole):
			t.Fatalf("cut at %d: got %v, %v", end, track, err)
		case whole > 0:
			wantTrackWarning(t, track, "cut off")
		}
	}
}

func FuzzGPX(f *testing.F) {
	f.Add([]byte(gpxWalk))
	f.Add([]byte(`<gpx><wpt/><rte><rtept lat="90" lon="1"><ele>1e9</ele></rtept></rte></gpx>`))
	fuzzTrack(f, "a.gpx")
}
