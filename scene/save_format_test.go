package scene

import (
	"bytes"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"example.com/farplane/assets"
	"example.com/farplane/internal/must"
	"example.com/farplane/origin"
	"example.com/farplane/scene/internal/savefile"
)

func ferrySave(t testing.TB) []byte {
	run := newSavedRun(t, parsedText(t, strings.Replace(ferryFile, "smoke: {}, trail: {}", "smoke: {life: 0.1}", 1)), origin.Grid{})
	must.OK(t, run.Fly("hop"))
	run.play(2)
	data, err := saveText(t, run.World, run.views...)
	must.OK(t, err)
	return data
}

// resealed returns the lines of a save with a checksum that fits them.
func resealed(lines string) []byte {
	data, _ := (&savefile.Records{Text: []byte(lines)}).End()
	return data
}

func withoutSeal(data []byte) string { return string(data[:bytes.LastIndex(data, []byte("end "))]) }

func TestSaveNoticesEveryCutAndEveryChangedByte(t *testing.T) {
	data := ferrySave(t)
	for i := range len(data) - 1 { // the last newline holds nothing
		if _, err := savefile.Parse(data[:i]); err == nil || !strings.Contains(err.Error(), "cut off") {
			t.Fatalf("cut at %d: %v", i, err)
		}
		data[i] ^= 1 << (i % 8)
		if _, err := savefile.Parse(data); err == nil {
			t.Fatalf("a change at %d went unnoticed", i)
		}
		data[i] ^= 1 << (i % 8)
	}
}

func TestSaveThatCannotBeReadIsExplainedAndLeftAlone(t *testing.T) {
	data, w := ferrySave(t), parsedText(t, ferryFile)
	for _, c := range []struct{ name, text, says string }{
		{"cut", string(data[:len(data)/2]), "cut off"},
		{"stump", string(data[:5]), "cut off"},
		{"zeros.save", strings.Repeat("\x00", 99), "cut off"},
		{"damaged", strings.Replace(string(data), `"time":0.0`, `"time":9.0`, 1), "checksum"},
		{"headless", "x" + string(data[1:]), "damaged"},
		{"newer", "farplane save 3\nanything at all", "update Farplane"},
	} {
		path := filepath.Join(t.TempDir(), c.name)
		must.OK(t, os.WriteFile(path, []byte(c.text), 0o666))
		if _, err := Load(path, assets.ReadOptions{}); err == nil || !strings.HasPrefix(err.Error(), path+": ") || !strings.Contains(err.Error(), c.says) {
			t.Errorf("%s gives %v, want %q", c.name, err, c.says)
		}
		if err := w.Save(path); err == nil || !strings.Contains(err.Error(), "move it away") {
			t.Errorf("saving over %s gives %v", c.name, err)
		}
		if after, _ := os.ReadFile(path); string(after) != c.text {
			t.Errorf("%s was changed", c.name)
		}
	}
}

func TestSaveOpensAfterWindowsOrALaterReleaseHadIt(t *testing.T) {
	data := ferrySave(t)
	for name, text := range map[string]string{
		"CRLF and BOM": "\uFEFF" + strings.ReplaceAll(string(data), "\n", "\r\n"),
		"additions":    string(resealed(strings.Replace(withoutSeal(data), `world {`, "weather {}\n"+`world {"tide":[1],`, 1))),
	} {
		path := filepath.Join(t.TempDir(), name)
		must.OK(t, os.WriteFile(path, []byte(text), 0o666))
		if w := loadSavedRun(t, path); w.Time() != 2.0/30 || w.Flight() != "hop" {
			t.Errorf("%s: the time is %v and the flight %q", name, w.Time(), w.Flight())
		}
	}
}

func TestSaveRefusesNonsenseUnderARightChecksum(t *testing.T) {
	lines := withoutSeal(ferrySave(t))
	for _, c := range []struct{ pattern, with, says string }{
		{`(?m)^scene .*\n`, "", "no scene"},
		{`(?m)^world .*\n`, "$0$0", "a second world"},
		{`"time":[^,]*`, `"time":-1`, "out of range"},
		{`"time":[^,]*`, `"time":"noon"`, "line 5"},
		{`"began":0`, `"began":9`, "has not come"},
		{`"name":"hop"`, `"name":"track"`, "no flight"},
		{`"fov":60`, `"fov":500`, "field of view"},
		{`"parent":{"kind":"object","object":1}`, `"parent":{"kind":"field","n":99}`, "carries a camera"},
		{`"key":{"kind":"stage"}`, `$0,"removed":true`, "cannot change"},
		{`"key":{"kind":"object","object":1}`, `$0,"parent":{"kind":"object","object":2}`, "own descendant"},
		{`"kind":"smoke","n":0`, `"kind":"smoke","n":1`, "no \"smoke\" number 1"},
		{`(?m)^view .*\n`, strings.Repeat("$0", 256+1), "views"},
	} {
		text := regexp.MustCompile(c.pattern).ReplaceAllString(lines, c.with)
		if _, err := loadLines(t, text); err == nil || !strings.Contains(err.Error(), c.says) {
			t.Errorf("with %.60q: %v, want %q", c.with, err, c.says)
		}
	}
}

func TestSaveReplacesOnlySavesAndOnlyWhole(t *testing.T) {
	t.Chdir(t.TempDir())
	writeSaveFiles(t, map[string]string{"a.yaml": ferryFile})
	run := ferryRun(t)
	must.OK(t, run.Save("a.save"), os.Chmod("a.save", 0o600), run.Step(1), run.Save("a.save"))
	if info, _ := os.Stat("a.save"); info.Mode().Perm() != 0o600 && runtime.GOOS != "windows" {
		t.Errorf("the permissions became %v", info.Mode())
	}
	other := ferryRun(t, nil)
	for says, err := range map[string]error{
		"not a save": run.Save("a.yaml"), "is not a save; move": run.Save("."), "does not exist": run.Save("gone/a.save"),
		"another world":  run.Save("a.save", other.views...),
		"must be finite": func() error { run.Camera.Position[0] = math.NaN(); return run.Save("a.save") }(),
	} {
		if err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("got %v, want %q", err, says)
		}
	}
	entries, _ := os.ReadDir(".")
	if text, _ := os.ReadFile("a.yaml"); len(entries) != 2 || string(text) != ferryFile || loadSavedRun(t, "a.save").Time() != 1 {
		t.Errorf("a failed save did harm, or left something among %v", entries)
	}
}

// smallSaves returns the lines of saves that hold every kind of record, split after those of the scene.
func smallSaves(t testing.TB) (scenes, rests []string) {
	const walker = `{version: 1, player: true, objects: [{zone: {radius: 9}, children: [{shape: cube, body: {}}]}],
		inset: {name: a}, scopes: [{key: b, frame: own, doorways: [{width: 1, height: 1}]}]}`
	walking := newSavedRun(t, parsedText(t, walker), origin.Player{})
	walking.play(3)
	walked, err := saveText(t, walking.World, walking.views...)
	must.OK(t, err)
	made := New()
	furnish(t, made)
	added, err := saveText(t, made)
	must.OK(t, err)
	for _, data := range [][]byte{ferrySave(t), walked, added} {
		lines := strings.SplitAfterN(withoutSeal(data), "\n", 3)
		scenes, rests = append(scenes, lines[0]+lines[1]), append(rests, lines[2])
	}
	return scenes, rests
}

// resumeAndRun may be refused at any step, but must not panic or hang.
func resumeAndRun(t *testing.T, lines string) {
	w, err := loadLines(t, lines)
	if err != nil {
		return
	}
	run := &savedRun{World: w, t: t}
	defer run.close()
	if run.views, err = w.SavedViews(); err != nil || w.Step(0.02) != nil {
		return
	}
	for _, v := range run.views {
		_, _ = v.Update(64, 64)
	}
}

// withEachNumberChanged yields some JSON again and again, with one absurd number each time.
func withEachNumberChanged(text string, yield func(string)) {
	for _, at := range regexp.MustCompile(`[:\[](-?\d[\d.e+-]*)`).FindAllStringSubmatchIndex(text, -1) {
		for _, number := range []string{"-1", "1e300", "999999999999", "9223372036854775807"} {
			yield(text[:at[2]] + number + text[at[3]:])
		}
	}
}

func TestSaveSurvivesAnAbsurdNumberAnywhere(t *testing.T) {
	scenes, rests := smallSaves(t)
	for i, rest := range rests {
		if !strings.Contains(rest, `"state":{"`) {
			t.Fatal("the states of systems are not plain JSON, so their numbers are not being changed")
		}
		withEachNumberChanged(rest, func(changed string) { resumeAndRun(t, scenes[i]+changed) })
	}
}

// The checksum would stop a fuzzer at the door, so this one starts behind it, and
// keeps to scenes that are known to be small.
func FuzzSave(f *testing.F) {
	scenes, rests := smallSaves(f)
	for i, rest := range rests {
		f.Add(uint8(i), rest)
	}
	f.Fuzz(func(t *testing.T, scene uint8, lines string) {
		_, _ = savefile.Parse([]byte(lines))
		if spent := bytesAllocatedBy(func() { resumeAndRun(t, scenes[int(scene)%len(scenes)]+lines) }); spent > 64<<20+200*uint64(len(lines)) {
			t.Errorf("%d bytes were allocated for %d", spent, len(lines))
		}
	})
}
