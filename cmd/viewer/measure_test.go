package main

import (
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// writePan writes frames of waves that move evenly, and jump down by some pixels at frame 12.
func writePan(t *testing.T, name string, jump float64) string {
	t.Helper()
	folder := filepath.Join(t.TempDir(), name)
	if err := os.Mkdir(folder, 0o777); err != nil {
		t.Fatal(err)
	}
	for frame := range 24 {
		picture := image.NewGray(image.Rect(0, 0, 160, 90))
		for i := range picture.Pix {
			x, y := float64(i%160)-0.8*float64(frame), float64(i/160)-jump*float64(frame/12)
			picture.Pix[i] = uint8(128 + 40*(math.Sin(0.31*x)+math.Sin(0.43*y)+math.Sin(0.17*x-0.23*y)))
		}
		var file strings.Builder
		if err := png.Encode(&file, picture); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(filepath.Join(folder, fmt.Sprint(frame, ".png")), []byte(file.String()), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return folder
}

type measured struct {
	Verdict string
	Jitter  *float64 `json:"jitter_px_max"`
	RMS     *float64 `json:"jitter_px_rms"`
	Error   *float64 `json:"error_px_max"`
	Noise   *float64 `json:"noise_px"`
	Pops    []int
}

func measureAsJSON(t *testing.T, code int, args ...string) (m measured) {
	t.Helper()
	e := callWithin(t, append([]string{"measure", "--json", "--check"}, args...)...)
	if err := json.Unmarshal([]byte(e.out), &m); err != nil || e.code != code {
		t.Fatalf("viewer %q ended with %d, not %d: %v\n%s%s", e.args, e.code, code, err, e.out, e.log)
	}
	return m
}

func TestMeasureChecksARecording(t *testing.T) {
	steady, popping := writePan(t, "steady", 0), writePan(t, "popping", 2)
	if m := measureAsJSON(t, 0, steady); !(*m.Jitter < 0.05 && *m.Noise > 0) || m.Error != nil || m.Pops == nil {
		t.Errorf("steady: %+v", m)
	}
	m := measureAsJSON(t, 1, popping, "--reference", steady)
	if !(math.Abs(*m.Error-2) < 0.05 && math.Abs(*m.Jitter-2) < 0.05 && math.Abs(*m.RMS-2/math.Sqrt(23)) < 0.05) || !slices.Equal(m.Pops, []int{12}) {
		t.Errorf("popping: error %v, jitter %v, RMS %v, pops %v", *m.Error, *m.Jitter, *m.RMS, m.Pops)
	}
	measureAsJSON(t, 0, popping, "--tolerance", "2.5")
	if text := callWithin(t, "measure", popping).mustSucceed(t); !strings.Contains(text, "It pops by up to 2") {
		t.Errorf("without --check:\n%s", text)
	}
	one := t.TempDir()
	if err := os.Rename(filepath.Join(steady, "1.png"), filepath.Join(one, "1.png")); err != nil {
		t.Fatal(err)
	}
	if m := measureAsJSON(t, 1, one, "--out", t.TempDir()); m.Verdict != "cannot tell" || m.Jitter != nil {
		t.Errorf("one frame: %+v", m)
	}
	callWithin(t, "measure", filepath.Join(one, "none.mp4")).mustFail(t, 1, "none.mp4")
	callWithin(t, "measure").mustFail(t, 2, "frames")
}

func TestMeasureWritesAPageAndReplacesOnlyItsOwn(t *testing.T) {
	popping, out := writePan(t, "a&amp;b", 2), t.TempDir()
	callWithin(t, "measure", popping, "--out", out).mustSucceed(t)
	callWithin(t, "measure", popping, "--reference", writePan(t, "steady", 0), "--out", out).mustSucceed(t)
	for name, wanted := range map[string][]string{
		"index.html":  {"It pops by up to 2", "a&amp;amp;b", "data:image/gif", `<circle class="shakes"`, "The reference"},
		"report.csv":  {"\n12,measured,", ",true,0,12\n"},
		"report.json": {`"error_px_max"`},
	} {
		text, err := os.ReadFile(filepath.Join(out, name))
		for _, part := range wanted {
			if err != nil || !strings.Contains(string(text), part) {
				t.Errorf("%s lacks %q: %v", name, part, err)
			}
		}
	}
	if err := os.WriteFile(filepath.Join(out, "index.html"), []byte("mine"), 0o666); err != nil {
		t.Fatal(err)
	}
	callWithin(t, "measure", popping, "--out", out).mustFail(t, 1, "index.html", "would be replaced")
}

// The meter gives the worst vertex, and measure the worst patch, which is the mean of many. So it reads less, but not much less.
func TestMeasureAgreesWithTheMeterOnThePlane(t *testing.T) {
	shot := []string{"--distance", "200km", "--flight", "drift", "--size", "480x270"}
	record := func(strategy string) string {
		path := filepath.Join(t.TempDir(), strategy+".gif")
		callApart(t, slices.Concat([]string{"record", "--strategy", strategy, "--frames", "20", "--quality", "low", "--out", path}, shot)...).mustSucceed(t)
		return path
	}
	var meter struct {
		Runs []struct {
			Error float64 `json:"error_px_max"`
		}
	}
	text := callApart(t, slices.Concat([]string{"compare", "--strategy", "none", "--frames", "40", "--timed", "1", "--json"}, shot)...).mustSucceed(t)
	if err := json.Unmarshal([]byte(text), &meter); err != nil {
		t.Fatal(err)
	}
	steady := record("camera")
	measureAsJSON(t, 0, steady)
	got, want := *measureAsJSON(t, 1, record("none"), "--reference", steady).Error, meter.Runs[0].Error
	if !(got > want/4 && got < 1.1*want) {
		t.Errorf("the error is %v px, and the meter's %v px", got, want)
	}
}
