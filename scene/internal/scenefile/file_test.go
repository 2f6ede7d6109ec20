package scenefile_test

import (
	"encoding/binary"
	"errors"
	"fmt"
	"image/color"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/hp"
	"example.com/farplane/internal/must"
	"example.com/farplane/origin"
	"example.com/farplane/scene"
	"example.com/farplane/scene/internal/core"
	"example.com/farplane/scene/internal/geom"
	"example.com/farplane/scene/internal/scenetest"
)

const yardFile = `# A yard in Zürich
version: 1
background: "#123"
origin: {strategy: grid, cell: 0.5km}
camera:
  position: [50000km, 1.7, 4]
  fov: 45
objects:
  - name: café 🚀/1
    shape: cube
    position: [50000km, 125cm, -3mm]
    scale: 2
    color: "#ff8000"
`

const yardJSON = `{
	"version": 1.0, "background": "#123", "origin": {"strategy": "grid:500m"},
	"camera": {"position": [5e7, 1.7, 4], "fov": 45},
	"objects": [{"name": "caf\u00e9 \ud83d\ude80\/1", "shape": "cube", "position": ["50000km", 1.25, -0.003], "scale": [2,2,2], "color": "#FF8000"}]
}`

func asUTF16(text string, order binary.AppendByteOrder) string {
	var data []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		data = order.AppendUint16(data, unit)
	}
	return string(data)
}

func TestFileReadsTheSameHoweverItWasSaved(t *testing.T) {
	windows := strings.ReplaceAll(yardFile, "\n", "\r\n")
	for name, text := range map[string]string{
		"plain": yardFile, "CRLF": windows, "BOM": "\uFEFF" + windows, "CR": strings.ReplaceAll(yardFile, "\n", "\r"),
		"UTF-16LE": asUTF16("\uFEFF"+windows, binary.LittleEndian), "UTF-16BE": asUTF16("\uFEFF"+yardFile, binary.BigEndian),
		"marked": "---\n" + yardFile + "...\n", "no last newline": strings.TrimSpace(yardFile),
		"JSON": yardJSON, "JSON with BOM": "\uFEFF" + yardJSON, "JSON in UTF-16": asUTF16("\uFEFF"+yardJSON, binary.LittleEndian),
		"JSON on one line": strings.NewReplacer("\n", "", "\t", "", `": `, `":`).Replace(yardJSON),
	} {
		t.Run(name, func(t *testing.T) {
			w := scenetest.Parse(t, text)
			post := scenetest.Find(t, w, "café 🚀/1")
			want := hp.Pose{Position: mgl64.Vec3{5e7, 1.25, -0.003}, Rotation: mgl64.QuatIdent(), Scale: mgl64.Vec3{2, 2, 2}}
			if got := core.PoseOf(post); got != want || scenetest.Core(w).Store.Color(post) != (color.NRGBA{255, 128, 0, 255}) {
				t.Errorf("the post has the pose %v and the colour %v", got, scenetest.Core(w).Store.Color(post))
			}
			if w.Camera.Position != (mgl64.Vec3{5e7, 1.7, 4}) || w.Camera.FOV != 45 || w.Strategy != (origin.Grid{Cell: 500}) ||
				w.Environment.Background != (color.NRGBA{0x11, 0x22, 0x33, 255}) {
				t.Errorf("got the camera %+v, %v and the background %v", w.Camera, w.Strategy, w.Environment.Background)
			}
		})
	}
}

func TestFileTurnsAboutZThenXThenY(t *testing.T) {
	w := scenetest.Parse(t, `{version: 1, objects: [{rotation: [90, 90, 90], children: [{name: tip, position: [1, 2, 3]}]}]}`)
	// Z takes (1, 2, 3) to (-2, 1, 3), X takes that to (-2, -3, 1), and Y to (1, -3, 2).
	if got, _ := scenetest.Find(t, w, "tip").UniversePosition(); !(got.Sub(mgl64.Vec3{1, -3, 2}).Len() < 1e-14) {
		t.Errorf("the tip is at %v", got)
	}
}

func TestFileMergesAliasesUnderItsOwnKeys(t *testing.T) {
	w := scenetest.Parse(t, `version: 1
templates:
  - &post {name: template, position: [1, 0, 0], scale: 2}
  - &tall {scale: [1, 9, 1], position: [2, 0, 0]}
objects:
  - {name: a, <<: *post, position: [5, 0, 0]}
  - {<<: [*tall, *post], name: b}
`)
	a, b := core.PoseOf(scenetest.Find(t, w, "a")), core.PoseOf(scenetest.Find(t, w, "b"))
	if _, placed := w.Find("template"); placed || a.Position[0] != 5 || a.Scale[1] != 2 || b.Position[0] != 2 || b.Scale[1] != 9 {
		t.Errorf("a is %v, b is %v, and the template was placed: %v", a, b, placed)
	}
}

func TestFileRepeatsRowsAndRings(t *testing.T) {
	w := scenetest.Parse(t, `{version: 1, objects: [{name: ring, shape: cube, scale: 0.5,
		repeat: {count: 4, turn: [0, 90, 0], offset: [3, 0, 0], repeat: {count: 2, step: [0, 10, 0]}}}]}`)
	parts := scenetest.Find(t, w, "ring").Parts()
	if len(parts) != 8 {
		t.Fatalf("%d parts, want 8", len(parts))
	}
	for i, part := range parts {
		want := []mgl64.Vec3{{3, 0, 0}, {0, 0, -3}, {-3, 0, 0}, {0, 0, 3}}[i%4].Add(mgl64.Vec3{0, float64(i / 4 * 10), 0})
		if got := geom.Widen(part.Col(3).Vec3()); !(got.Sub(want).Len() < 1e-6) || !(math.Abs(float64(part.Col(0).Len())-0.5) < 1e-6) {
			t.Errorf("part %d is %v, want it at %v and 0.5 wide", i, part, want)
		}
	}
}

func TestFileChoosesStrategies(t *testing.T) {
	for text, want := range map[string]origin.Strategy{
		"{}":                                  origin.Grid{},
		"{cell: 2km, margin: 10}":             origin.Grid{Cell: 2000, Margin: 10},
		"{strategy: 'grid:512m', margin: 5}":  origin.Grid{Cell: 512, Margin: 5},
		"{strategy: distance, threshold: 3m}": origin.Distance{Threshold: 3},
		"{strategy: timer, period: 250ms}":    origin.Timer{Period: 0.25},
		"{strategy: budget, pixels: 0.1}":     origin.Budget{Pixels: 0.1},
		"{strategy: eye}":                     origin.Eye{},
	} {
		if got := scenetest.Parse(t, "version: 1\norigin: "+text).Strategy; got != want {
			t.Errorf("%s gives %#v, want %#v", text, got, want)
		}
	}
}

// refusal is a faulty file, and where and what its error must say.
type refusal struct {
	text string
	line int
	says string
}

// refusedByShape are the faults that a JSON Schema can see too.
var refusedByShape = []refusal{
	{"objects: []", 1, `needs the key "version"`},
	{"version: 2\nwormholes: true", 1, "update Farplane"},
	{"- version: 1", 1, "must be keys with values"},
	{"version: 1\nobject: []", 2, `did you mean "objects"`},
	{"version: 1\nCamera: {}", 2, `did you mean "camera"`},
	{"version: 1\nobjects: {name: a}", 2, "must be a list"},
	{"version: 1\nobjects: [{}, 7]", 2, "each item of objects must be keys"},
	{"version: 1\nground: grass", 2, "use one of plane, none, earth"},
	{"version: 1\nbackground: #000000", 2, "in quotes if it starts with #"},
	{"version: 1\nshadows: maybe", 2, "neither true nor false"},
	{"version: 1\ncamera:\n  fov: 180", 3, "less than 180"},
	{"version: 1\ncamera: {near: 0}", 2, "at least 1e-06"},
	{"version: 1\norigin: {cell: -1}", 2, "more than 0"},
	{"version: 1\norigin: {strategy: timer, period: soon}", 2, "not a time"},
	{"version: 1\nsites:\n  - {position: [0, 0, 0]}", 3, `needs the key "name"`},
	{"version: 1\nfield: {count: 1e9}", 2, "at most 2e+07"},
	{withObject("colour: red"), 3, `did you mean "color"`},
	{withObject("shape:cube"), 3, "put a space after the colon"},
	{withObject("scale: 0,5"), 3, "with a point and no commas"},
	{withObject("color: red"), 3, `such as "#ff8800"`},
	{withObject("shape: box"), 3, "use one of cube"},
	{withObject("position: [1, 2]"), 3, "a list of 3 values"},
	{withObject("position: [1,5, 2,5, 0]"), 3, "with a point and no commas"},
	{withObject("position: [1mile, 0, 0]"), 3, "mm, cm, m, km, au or ly"},
	{withObject("position: [NaN, 0, 0]"), 3, "finite"},
	{withObject("position: [1e31, 0, 0]"), 3, "too long"},
	{withObject("position: [[1], 0, 0]"), 3, "a single value"},
	{withObject("rotation: [0, Infinity, 0]"), 3, "finite"},
	{withObject("gloss: 2"), 3, "at least 0 and at most 1"},
	{withObject("texture: marble"), 3, "brick"},
	{withObject("repeat: {count: 2.5}"), 3, "whole number"},
	{withObject("repeat: {count: 0}"), 3, "at least 1"},
	{withObject("geo: {lat: 91, lon: 0}"), 3, "at most 90"},
	{withObject("motion: {swing: {offset: [1, 0, 0]}}"), 3, `needs the key "period"`},
	{withObject("children: [{children: [{nme: a}]}]"), 3, `did you mean "name"`},
}

var refusedOtherwise = []refusal{
	{"", 1, `start it with "version: 1"`},
	{"# only a comment\n", 1, "empty"},
	{"version: 1\n---\nversion: 1", 2, "a second document"},
	{"version: 1\nversion: 1", 2, "given twice"},
	{"version: 1\ncamera: {fov: 60\nobjects: []", 1, "check the brackets"},
	{"version: 1\ncamera:\n  fov: 60\n\tnear: 1", 4, "indented with a tab"},
	{"version: 1\nshadows:\u00a0true\nstars: true", 2, "no-break space"},
	{"```yaml\nversion: 1\n```", 1, "fence of Markdown"},
	{"version: 1\n\n# Z\xfcrich", 3, "save the file as UTF-8"},
	{asUTF16("version: 1", binary.LittleEndian), 1, "save the file as UTF-8"},
	{"version: 1\n\n\x1a", 3, "control character"},
	{"version: 1\n\nobjects: [*post]", 3, "&post"},
	{"version: 1\nobjects: &a\n  - children: *a", 3, "inside its own anchor"},
	{withObject("<<: 5"), 3, "<< merges keys"},
	{withObject("position: [.nan, 0, 0]"), 3, "finite"},
	{withObject("rotation: [-.inf, 0, 0]"), 3, "finite"},
	{withObject("scale: [1, 0, 1]"), 3, "scale is zero"},
	{withObject("model: gone.obj"), 3, "gone.obj"},
	{withObject("name: " + strings.Repeat("n", 5000)), 3, "longer than 4096 bytes"},
	{"version: 1\nsun: [0, 0, 0]", 2, "sun has no direction"},
	{withObject("smoke: {rate: 1000, life: 101}"), 3, "101000 puffs alive at once, and may have 100000"},
	{"version: 1\norigin: {strategy: grod}", 2, "grid"},
	{"version: 1\norigin: {strategy: camera, cell: 5}", 2, "camera does not use"},
	{"version: 1\ncamera: {near: 2, far: 1}", 2, "far greater"},
	{"version: 1\ncamera: {position: [1, 1, 1], look_at: [1, 1, 1]}", 2, "the same point"},
	{withObject("name: ship") + "camera: {parent: shp}", 4, `did you mean "ship"`},
	{"version: 1\nsites:\n  - {name: a}\n  - {name: a}", 4, "a second site"},
	{"version: 1\ntour:\n  - {site: nowhere}", 3, "no site"},
}

func (r refusal) check(t *testing.T) {
	t.Helper()
	w, err := scene.Parse("a.yaml", []byte(r.text), assets.ReadOptions{})
	if err == nil {
		t.Errorf("%.200q was accepted", r.text)
		_ = w.Close()
	} else if !strings.HasPrefix(err.Error(), fmt.Sprintf("a.yaml:%d:", r.line)) || !strings.Contains(err.Error(), r.says) {
		t.Errorf("%.200q gives %q, want line %d and %q", r.text, err, r.line, r.says)
	}
}

func TestFileErrorsNameThePlaceAndTheRemedy(t *testing.T) {
	for _, r := range append(refusedByShape, refusedOtherwise...) {
		r.check(t)
	}
}

func TestLoadRefusesWhatIsNoSceneFile(t *testing.T) {
	folder := t.TempDir()
	huge := filepath.Join(folder, "huge.yaml")
	if err := os.WriteFile(huge, nil, 0o666); err != nil || os.Truncate(huge, (32<<20)+1) != nil {
		t.Fatal("cannot make a large file")
	}
	for path, says := range map[string]string{"plain": "plane", folder: "give a scene file", huge: "at most 32 MiB"} {
		if _, err := scene.Load(path, assets.ReadOptions{}); err == nil || !strings.Contains(err.Error(), says) || !strings.Contains(err.Error(), path) {
			t.Errorf("%s gives %v, want its name and %q", path, err, says)
		}
	}
}

// costlyKey matches the keys with which a small file can rightly ask for much work, or for other files.
var costlyKey = regexp.MustCompile(`(count|rate|life)\W+(\d{4}|[\d.]+e)|model|terrain`)

func FuzzSceneFile(f *testing.F) {
	f.Add(yardFile)
	f.Add(yardJSON)
	for _, r := range append(refusedByShape, refusedOtherwise...) {
		f.Add(r.text)
	}
	f.Add(withObject("shape: cube, smoke: {}, trail: {}, motion: {spin: [1, 2, 3], orbit: {center: [1, 0, 0], period: 2}}"))
	f.Add(withObject("zone: {radius: 9}, children: [{shape: cube, body: {}}, {shape: cube, solid: true}]") + "player: true")
	placed := regexp.MustCompile(`^a\.yaml:[1-9]\d*:[1-9]\d*: `)
	f.Fuzz(func(t *testing.T, text string) {
		if costlyKey.MatchString(text) {
			return
		}
		w, err := scene.Parse("a.yaml", []byte(text), assets.ReadOptions{})
		if err != nil {
			if !placed.MatchString(err.Error()) {
				t.Errorf("the error has no place: %v", err)
			}
			return
		}
		defer func() { _ = w.Close() }()
		if v, err := scene.NewView(w, nil); err == nil && w.Step(0.1) == nil {
			_, _ = v.Update(64, 64) // it may refuse, but not panic
			v.Close()
		}
	})
}

func TestACameraBeyondTheCellsIsTracedToItsLine(t *testing.T) {
	for text, want := range map[string]string{
		"version: 1\nobjects:\n  - {name: near}\n  - {shape: cube, position: [1e25, 0, 0]}": "a.yaml:4:5: this starts the camera 1e+25 m out: ",
		"version: 1\n\ncamera: {position: [0, 0, -1e24]}":                                   "a.yaml:3:9: this starts the camera 1e+24 m out: ",
	} {
		w, err := scene.Parse("a.yaml", []byte(text), assets.ReadOptions{})
		must.OK(t, err)
		view, err := scene.NewView(w, nil)
		must.OK(t, err)
		if _, err := view.Update(64, 36); !errors.Is(err, origin.ErrRange) || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func withObject(keys string) string { return "version: 1\nobjects:\n  - {" + keys + "}\n" }
