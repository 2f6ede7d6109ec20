package report

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"image"
	"io"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"
)

func output(t *testing.T, write func(io.Writer) error) string {
	t.Helper()
	var b strings.Builder
	if err := write(&b); err != nil {
		t.Fatal(err)
	}
	return b.String()
}

func TestJSONKeepsEveryKeyAndDigit(t *testing.T) {
	run := Run{"grid:512m", 5e7 + 0.1, "walk", 1, 1.0 / 3, 3e-9, 4, 5, 1 << 60, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 0, false, 0, nil, nil}
	r := &Report{Runs: []Run{run, {ErrorPxWorst: math.Inf(1)}}}
	text := output(t, r.WriteJSON)
	var back struct{ Runs []Run }
	if err := json.Unmarshal([]byte(text), &back); err != nil || !reflect.DeepEqual(back.Runs[0], run) {
		t.Errorf("read back %+v, %v", back, err)
	}
	for _, key := range strings.Fields("runs strategy distance_m flight frames error_px_max jitter_px_rms pop_px_max rebases upload_bytes frame_ms_p50 frame_ms_p99 error_px_worst rebases_per_km drift_m_max") {
		if !strings.Contains(text, `"`+key+`": `) {
			t.Errorf("no key %s", key)
		}
	}
	if !strings.Contains(text, `"error_px_worst": null`) {
		t.Error("an infinite error is not null")
	}
}

func TestCSVTextStaysText(t *testing.T) {
	for text, want := range map[string]string{
		"=1+1": "'=1+1", "  @SUM(A1)": "'  @SUM(A1)", "-2": "'-2", "+2": "'+2", "\tx": "'\tx", "a,\"b\"\nc": "a,\"b\"\nc", "grid": "grid",
	} {
		r := &Report{Runs: []Run{{Strategy: text, DistanceM: -5, Flight: text}}}
		rows, err := csv.NewReader(strings.NewReader(output(t, r.WriteCSV))).ReadAll()
		if err != nil || !slices.Equal(rows[1][:3], []string{want, "-5", want}) || rows[0][1] != "distance_m" {
			t.Errorf("%q: got %q, %v", text, rows, err)
		}
	}
}

func TestTextIsAlignedAndEndsWithAdvice(t *testing.T) {
	text := output(t, sweepOf(model{"none", 5, 0.05, 0, 0}, model{"größe\x1b", 0.02, 0, 121, 1e4}).WriteText)
	runs, rest, _ := strings.Cut(text, "All runs")
	var verdicts []int
	for line := range strings.Lines(runs) {
		if strings.HasPrefix(line, "  ") {
			verdicts = append(verdicts, len([]rune(line[:strings.LastIndexByte(line, ' ')])))
		}
	}
	if len(verdicts) != 18 || slices.Min(verdicts) != slices.Max(verdicts) || strings.Contains(text, "\x1b") ||
		!strings.Contains(rest, "Recommendation: Use the größe") {
		t.Errorf("got:\n%s", text)
	}
}

func TestPageIsInertAndSelfContained(t *testing.T) {
	const text = `"><script>x</script>`
	odd := sweepOf(model{text, 0.01, 0, 1, 0}, model{"none", math.NaN(), 0, 0, 0}, model{"grid", math.Inf(1), 0, 1, 1})
	odd.Scene, odd.Driver, odd.Command, odd.Runs[0].Flight = text, text, text, text
	odd.CloseUps = []CloseUp{{text, text, text, []byte("GIF89a"), image.NewGray(image.Rect(0, 0, 2, 2))}}
	for name, c := range map[string]struct {
		report         *Report
		charts, images int
	}{
		"empty": {&Report{}, 0, 0},
		"one":   {&Report{Runs: []Run{{Strategy: "grid", Flight: "still"}}}, 1 + 2, 0},
		"odd":   {odd, 3 + (1 + 3 + 2) + 2, 1},
	} {
		root, err := html.Parse(strings.NewReader(output(t, c.report.WriteHTML)))
		if err != nil {
			t.Fatal(err)
		}
		count := map[string]int{}
		for n := range root.Descendants() {
			if n.Type == html.ElementNode {
				count[n.Data]++
			}
			for _, a := range n.Attr {
				count[a.Key+"="+a.Val]++
				outside := strings.HasPrefix(a.Key, "src") && !strings.HasPrefix(a.Val, "data:image/") || a.Key == "href" && a.Val[0] != '#'
				if outside || !strings.HasPrefix(a.Key, "src") && (strings.Contains(a.Val, "NaN") || strings.Contains(a.Val, "Inf") || strings.Contains(a.Val, "Zgotmpl")) {
					t.Errorf("%s: <%s %s=%q>", name, n.Data, a.Key, a.Val)
				}
			}
		}
		if count["script"] != 0 || count["class=plot"] != c.charts || count["img"] != c.images {
			t.Errorf("%s: %d scripts, %d charts, %d images", name, count["script"], count["class=plot"], count["img"])
		}
	}
}

func TestZeroLiesBehindABreak(t *testing.T) {
	xs, ys := []float64{0, 10, 100, 1000}, []float64{1, 1, 10, 100}
	c := Chart{X: logAxis(xs, 4, decadeLabel), Y: logAxis(ys, 4, decadeLabel)}
	if got, want := c.path(xs, ys), "M4 100h0M15 100h0L57.5 50L100 0"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if got, want := fmt.Sprint(c.X.Ticks, c.X.Breaks), "[{4 0} {15 10} {57.5 100} {100 1,000}] [10]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestThinningKeepsSpikesAndRebases(t *testing.T) {
	r := &Run{Rebases: 1, ErrorPx: slices.Repeat([]float64{0.01}, 30000), Rebased: make([]bool, 30000)}
	r.ErrorPx[15001], r.Rebased[15002] = 100, true
	c := (&sweep{limit: 0.1}).traces([]*Run{r})[0]
	if path := c.Lines[0].Path; !strings.Contains(path, "L50 0L") || len(path) > 5000 || c.Marks != "M50 100V0" {
		t.Errorf("rebases %s, path %s", c.Marks, path)
	}
}

func TestLooksAreDistinctAndConstant(t *testing.T) {
	var models []model
	for i := range 30 {
		models = append(models, model{name: fmt.Sprintf("grid:%dm", i)})
	}
	styles := sweepOf(append(models, model{name: "camera"})...).sweep().styles
	seen := map[style]bool{}
	for _, l := range styles {
		seen[l] = true
	}
	if len(seen) != 31 || styles["camera"] != sweepOf(model{name: "camera"}).sweep().styles["camera"] {
		t.Errorf("got %v", styles)
	}
}

func TestWriteDirIsAllOrNothing(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new", "report")
	contents := func() (all []byte) {
		entries, err := os.ReadDir(dir)
		if err != nil || len(entries) != 3 {
			t.Fatalf("got %v, %v", entries, err)
		}
		for _, name := range []string{"index.html", "report.json", "report.csv"} {
			data, err := os.ReadFile(filepath.Join(dir, name))
			if err != nil || !bytes.Contains(data, []byte("grid")) {
				t.Fatalf("%s does not hold the first report: %v", name, err)
			}
			all = append(all, data...)
		}
		return all
	}
	if err := WriteDir(dir, sweepOf(model{"grid", 0.02, 0, 21, 10})); err != nil {
		t.Fatal(err)
	}
	before, broken := contents(), sweepOf(model{name: "none"})
	broken.CloseUps = []CloseUp{{Still: new(image.RGBA)}}
	if err := WriteDir(dir, broken); err == nil || !bytes.Equal(before, contents()) {
		t.Errorf("a failed write gave %v, or changed the files", err)
	}
}
