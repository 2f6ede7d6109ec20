package assets

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"

	"example.com/farplane/assets/heights"
	"example.com/farplane/hp"
	"example.com/farplane/hp/wgs84"
)

// asWritten leaves a file's heights as they are.
func asWritten() ReadOptions { return ReadOptions{Heights: heights.Ellipsoid} }

func parseTrack(path string, raw []byte, opts ReadOptions) (*Track, error) {
	return newTrackBuilder(path, opts).read(inMemory(raw))
}

func mustParseTrack(t testing.TB, path, text string) *Track {
	t.Helper()
	track, err := parseTrack(path, []byte(text), asWritten())
	if err != nil {
		t.Fatalf("%q: %v", text, err)
	}
	return track
}

// wantWalk checks for the two points that most of the test files hold, and for a
// warning if and only if one is named.
func wantWalk(t *testing.T, track *Track, warning string) {
	t.Helper()
	want := []wgs84.Geo{{Lat: 47.5, Lon: -8.25, Height: 1524}, {Lat: -47.51, Lon: 8.26, Height: 381}}
	if !slices.EqualFunc(slices.Concat(track.Segments...), want, func(f Fix, g wgs84.Geo) bool {
		return math.Abs(f.Lat-g.Lat)+math.Abs(f.Lon-g.Lon)+math.Abs(f.Height-g.Height) < 1e-12
	}) {
		t.Errorf("got %v, want %v", track.Segments, want)
	}
	wantTrackWarning(t, track, warning)
}

func wantTrackWarning(t *testing.T, track *Track, warning string) {
	t.Helper()
	if all := strings.Join(track.Warnings, "\n"); !strings.Contains(all, warning) || warning == "" && all != "" {
		t.Errorf("warnings are %q, want %q", all, warning)
	}
}

func wantTrackErrors(t *testing.T, path string, cases map[string]string) {
	t.Helper()
	for text, want := range cases {
		if _, err := parseTrack(path, []byte(text), ReadOptions{}); err == nil || !strings.HasPrefix(err.Error(), path+":"+want) {
			t.Errorf("%.100q: got %v, want %s:%s", text, err, path, want)
		}
	}
}

func TestFineGPSSteps(t *testing.T) {
	for _, text := range []string{
		"lat,lon\n0,150.000001\n0,150.000002\n0,150.000003\n",
		`<gpx><rte><rtept lat="0" lon="150.000001"/><rtept lat="0" lon="150.000002"/><rtept lat="0" lon="150.000003"/></rte></gpx>`,
	} {
		track := mustParseTrack(t, "steps", text)
		drawn := track.Model().Nodes[0].Mesh.Positions
		for i := range 2 {
			step := track.Segments[0][i+1].Universe().Sub(track.Segments[0][i].Universe()).Len()
			for _, got := range []float64{step, track.Length() / 2, float64(drawn[2*i+2].Sub(drawn[2*i]).Len())} {
				if !(math.Abs(got-0.111319) <= 1e-6) {
					t.Errorf("step %d is %v m, want 0.111319", i, got)
				}
			}
		}
	}
}

func TestTrackEncodings(t *testing.T) {
	const table = "lat,lon,Höhe\n47.5°,-8.25°,1524\n-47.51°,8.26°,381\n\x1a"
	save := func(e encoding.Encoding, text string) string {
		saved, err := e.NewEncoder().String(text)
		if err != nil {
			t.Fatal(err)
		}
		return saved
	}
	declared := func(label string) string { return strings.Replace(gpxWalk, "UTF-8", label, 1) }
	for _, e := range []encoding.Encoding{
		unicode.UTF8, unicode.UTF8BOM, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	} {
		for _, newline := range []string{"\n", "\r\n", "\r"} {
			for _, text := range []string{gpxWalk, declared("utf-16"), table} {
				track := mustParseTrack(t, "Zürich.txt", save(e, strings.ReplaceAll(text, "\n", newline)))
				if wantWalk(t, track, ""); track.Name != "Zürich" {
					t.Errorf("%v: the name is %q", e, track.Name)
				}
			}
		}
	}
	for _, e := range []encoding.Encoding{
		utf32.UTF32(utf32.LittleEndian, utf32.UseBOM), utf32.UTF32(utf32.BigEndian, utf32.UseBOM),
		unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
	} {
		wantTrackErrors(t, "a.txt", map[string]string{save(e, gpxWalk): "1: this is not text, or it is UTF-32", save(e, table): "1: this is not text, or it is UTF-32"})
	}
	wantTrackErrors(t, "a.txt", map[string]string{
		save(charmap.Windows1252, table):   `1: no column gives heights, unless "H\xf6he" does, whose name is not in UTF-8`,
		"lat,lon\n47.5\xb0,8\xb0\n":        `2: latitude "47.5\xb0" is not in UTF-8`,
		"Breitengrad,L\xe4ngengrad\n1,2\n": "1: the text is not in UTF-8",
		"lat,lon,h (\xb5m)\n1,2,3\n":       `1: the name of the column "h (\xb5m)" is not in UTF-8`,
		declared("klingon"):                `1: the encoding "klingon" is not known`,
	})

	// Where only names are affected, the points are read.
	wantWalk(t, mustParseTrack(t, "a.csv", "lat (\xb0),lon (\xb0),h,Stra\xdfe\n47.5,-8.25,1524,S\xfcd\n-47.51,8.26,381,\n"), "")
	wantWalk(t, mustParseTrack(t, "a.gpx", strings.Replace(save(charmap.Windows1252, gpxWalk), "Nor this", "S\xfcd", 1)), "line 4: letters are lost here")
	if craft := mustParseTrack(t, "a.csv", "device,lat,lon,Stra\xdfe\nB\xe4r,1,2,a\nB\xf6r,3,4,b\n").Craft; !slices.Equal(craft, []string{`B\xe4r`, `B\xf6r`}) {
		t.Errorf("the craft are %q", craft)
	}
	latin2 := strings.NewReplacer("Zürich", "\xa9kocjan", "</trkpt>\n<trkpt", "</trkpt><\n<trkpt").Replace(declared("ISO-8859-2"))
	track := mustParseTrack(t, "a.gpx", latin2)
	if wantWalk(t, track, "line 6: 1 bad record"); track.Name != "Škocjan" {
		t.Errorf("the name is %q", track.Name)
	}
}

func TestTrackTimes(t *testing.T) {
	const may3 = "2024-05-03T14:30:00Z"
	for _, c := range []struct{ stamps, want, warning string }{
		{"2024-05-03T16:30:00+02:00", may3, ""},
		{"2024-05-03t14:30:00.25z", "2024-05-03T14:30:00.25Z", ""},
		{"2024-05-03 09:30:00 -0500", may3, ""},
		{"2024/05/03 14:30:00 UTC", may3, ""},
		{"2024/05/03 16:30:00+02", may3, ""},
		{"1714746600", may3, ""},
		{"1714746600250", "2024-05-03T14:30:00.25Z", ""},
		{"2024-05-03 14:30", may3, "taken as UTC"},
		{"03.05.2024 14:30:00", may3, "taken as UTC"},
		{"May 3, 2024 2:30 pm", may3, "taken as UTC"},
		{"03/05/2024 14:30|13/05/2024 14:30", may3, "taken as UTC"},
		{"05/03/2024 14:30|05/13/2024 14:30", may3, "taken as UTC"},
		{"03/05/2024 14:30|04/05/2024 14:30", "", "day or the month first"},
		{"03/05/2024 14:30|13/05/2024 14:30|05/14/2024 14:30", "", "day or the month first"},
		{"2024-05-03 14:30:00 CST", "", "cannot be read"},
		{"noon|12.5", "", `line 2: the time "noon" cannot be read and is left out; write it as 2024-05-31T14:30:00Z (and 1 more like it)`},
		{"|" + may3, "", ""},
		{may3 + "||2024-05-03T14:29:00Z", may3, "run backward"},
	} {
		track := mustParseTrack(t, "a.csv", "lat;lon;h;time\n1;2;3;"+strings.ReplaceAll(c.stamps, "|", "\n1;2;3;")+"\n")
		want, _ := time.Parse(time.RFC3339, c.want)
		if got := track.Segments[0][0].Time; !got.Equal(want) {
			t.Errorf("%s: got %v, want %v", c.stamps, got, want)
		}
		wantTrackWarning(t, track, c.warning)
	}
}

func longTrack(format string, points int) []byte {
	head, row, tail := "lat,lon,ele,time\n", "%.7f,%.7f,%.1f,%s\n", ""
	if format == "gpx" {
		head, tail = "<gpx><trk><trkseg>\n", "</trkseg></trk></gpx>\n"
		row = "<trkpt lat=\"%.7f\" lon=\"%.7f\"><ele>%.1f</ele><time>%s</time></trkpt>\n"
	}
	text := bytes.NewBufferString(head)
	for i := range points {
		x := float64(i)
		fmt.Fprintf(text, row, 47+math.Sin(x/1e5), 8+x/5e4, 500+100*math.Sin(x/1e3), time.Unix(int64(17e8+x), 0).UTC().Format(time.RFC3339))
	}
	return append(text.Bytes(), tail...)
}

func TestReadTrackReportsProgress(t *testing.T) {
	for _, format := range []string{"csv", "gpx"} {
		path, text := filepath.Join(t.TempDir(), "long."+format), longTrack(format, 20_000)
		if err := os.WriteFile(path, text, 0o600); err != nil {
			t.Fatal(err)
		}
		var steps []float64
		track, err := ReadTrack(path, ReadOptions{Progress: func(done, total int64) { steps = append(steps, float64(done)/float64(total)) }})
		if err != nil || track.Points() != 20_000 || track.Name != "long" {
			t.Fatalf("%s: %v", format, err)
		}
		if len(steps) < 3 || !slices.IsSorted(steps) || steps[0] > 0.5 || steps[len(steps)-1] != 1 {
			t.Errorf("%s: progress went %v", format, steps)
		}
	}
}

func TestReadTrackRefusesWhatItCannotOpen(t *testing.T) {
	folder := t.TempDir()
	huge := filepath.Join(folder, "huge.gpx")
	if err := os.WriteFile(huge, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	if err := os.Truncate(huge, maxTrackBytes+1); err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string]string{folder: folder, filepath.Join(folder, "none.csv"): "none.csv", huge: "at most 2 GiB"} {
		if _, err := ReadTrack(path, ReadOptions{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", path, err, want)
		}
	}
}

func TestTooManyPointsAreRefusedBeforeAnyIsKept(t *testing.T) {
	const points = 40_000 // several chunks
	idle := strings.Repeat("N/A,N/A\r\n\r\n", 100)
	for _, text := range []string{string(longTrack("gpx", points)), string(longTrack("csv", points)), "lat,lon\n" + idle + strings.Repeat("47.5,8.5\n", points)} {
		for _, limit := range []int{points, points - 1} {
			b := newTrackBuilder("a", ReadOptions{})
			b.maxFixes = limit
			_, err := b.read(inMemory([]byte(text)))
			if refused := strings.Contains(fmt.Sprint(err), "at most 39999 points") && len(b.fixes) == 0; refused != (limit < points) || !refused && err != nil {
				t.Errorf("%.30q with a limit of %d: %v, after %d points", text, limit, err, len(b.fixes))
			}
		}
	}
	for pad := 1<<20 - 7; pad <= 1<<20; pad++ {
		counts, err := newTrackBuilder("a", ReadOptions{}).countStrings(inMemory([]byte(strings.Repeat(" ", pad)+"<trkpt")), "<trkpt", " ")
		if err != nil || counts[0] != 1 || counts[1] != pad {
			t.Errorf("after %d spaces: %v, %v", pad, counts, err)
		}
	}
}

func TestAModelStopsAlsoOnceItIsParsed(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	path := modelFiles{"a.obj": objTriangle + "g second\nf 3 2 1\ng third\nf 2 1 3\n"}.write(t, "a.obj")
	_, err := ReadModel(path, ReadOptions{Context: ctx, Progress: func(done, total int64) {
		if done > total*3/4 {
			cancel()
		}
	}})
	if cancel(); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestTotalsWithNoLabelAreNoPoint(t *testing.T) {
	track := mustParseTrack(t, "a.csv", "lat,lon,alt\n0.31,32.58,1190\n0.32,32.59,1191\n0.33,32.6,1192\n0.96,97.77,3573\n")
	if wantTrackWarning(t, track, "line 5: the row holds the sums"); track.Points() != 3 {
		t.Errorf("%d points", track.Points())
	}
	track, err := parseTrack("a.csv", []byte("x,y\n10,20\n11,21\n12,22\n33,63\n"), ReadOptions{CRS: "grid", Projector: feetGrid{}})
	if err != nil || track.Points() != 3 {
		t.Errorf("on a map: %v, %v", track, err)
	}
}

func TestReadingStopsWhenItsContextEnds(t *testing.T) {
	const vertices = 1 << 18
	for name, text := range map[string]string{
		"a.csv": string(longTrack("csv", 2000)),
		"a.gpx": string(longTrack("gpx", 2000)),
		"a.obj": strings.Repeat("v 0 0 0\n", vertices) + objTriangle,
		"a.ply": fmt.Sprintf("ply\nformat ascii 1.0\nelement vertex %d\nproperty int x\nproperty int y\nproperty int z\n", vertices) +
			"element face 1\nproperty list uchar int vertex_indices\nend_header\n" + strings.Repeat("0 0 0\n", vertices) + "3 0 1 2\n",
	} {
		ctx, cancel := context.WithCancel(t.Context())
		path, share := modelFiles{name: text}.write(t, name), 0.0
		opts := ReadOptions{Context: ctx, Progress: func(done, total int64) {
			share = float64(done) / float64(total)
			cancel()
		}}
		var err error
		if name == "a.csv" || name == "a.gpx" {
			_, err = ReadTrack(path, opts)
		} else {
			_, err = ReadModel(path, opts)
		}
		if !errors.Is(err, context.Canceled) || share > 0.5 {
			t.Errorf("%s: got %v after %v of it", name, err, share)
		}
	}
}

func fuzzTrack(f *testing.F, path string) {
	placed := regexp.MustCompile(`^` + path + `:[1-9][0-9]*: `)
	f.Fuzz(func(t *testing.T, raw []byte) {
		track, err := parseTrack(path, slices.Clone(raw), ReadOptions{})
		if err != nil {
			if !placed.MatchString(err.Error()) {
				t.Fatalf("the error names no place: %v", err)
			}
			return
		}
		m := track.Model()
		if m.Triangles == 0 || !hp.Finite(m.Max.Sub(m.Min)) || !(track.Length() < math.MaxFloat64) {
			t.Fatalf("%d triangles from %v to %v, %v m long", m.Triangles, m.Min, m.Max, track.Length())
		}
		checkRibbon(t, m.Nodes)
	})
}

func BenchmarkTrack(b *testing.B) {
	for _, format := range []string{"csv", "gpx"} {
		b.Run(format, func(b *testing.B) {
			text := longTrack(format, 1_000_000)
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				track, err := parseTrack("long", text, ReadOptions{})
				if err != nil {
					b.Fatal(err)
				}
				track.Model()
			}
		})
	}
}

// A save knows nodes by their names.
func TestASaveOfVersion1KeepsItsAccentedNames(t *testing.T) {
	old := ReadOptions{Rule: func(heights.Reference) heights.Rule { return heights.Rule{} }}
	files := modelFiles{"a.obj": "o Z\xfcrich\nmtllib a.mtl\nusemtl gr\xfcn\n" + objTriangle, "a.mtl": "newmtl gr\xfcn\nKd 0 1 0\n"}
	if m, err := ReadModel(files.write(t, "a.obj"), old); err != nil || m.Nodes[0].Name != "Zürich" || m.Warnings != nil {
		t.Errorf("the model is %+v, %v", m, err)
	}
	if track, err := parseTrack("a.csv", []byte("device,lat,lon,H\xf6he\nZ\xfcrich,47,8,400\n"), old); err != nil || track.Craft[0] != "Zürich" || track.Segments[0][0].Height != 400 {
		t.Errorf("the table is %+v, %v", track, err)
	}
	if track, err := parseTrack("a.gpx", []byte("<gpx><wpt lat='47' lon='8'><name>Z\xfcrich</name></wpt></gpx>"), old); err != nil || track.Waypoints[0].Name != "Zürich" {
		t.Errorf("the GPX is %+v, %v", track, err)
	}
}
