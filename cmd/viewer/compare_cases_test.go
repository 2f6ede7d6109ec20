package main

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/farplane/internal/must"
)

// inCasesFolder is inFolderOf, with the files of testdata/compare as well.
func inCasesFolder(t *testing.T, files map[string]string) {
	t.Helper()
	paths, err := filepath.Glob("testdata/compare/*")
	must.OK(t, err)
	for _, path := range paths {
		text, err := os.ReadFile(path)
		must.OK(t, err)
		files[filepath.Base(path)] = string(text)
	}
	inFolderOf(t, files)
}

// checked runs --check, which must pass or fail as wanted, and returns the figures and all the advice.
func checked(t *testing.T, steady bool, args string) (got compared, advice string) {
	t.Helper()
	status, out, log := callCompare(t, strings.Fields("--check --json --size 640x360 --timed 1 "+args)...)
	if err := json.Unmarshal([]byte(out), &got); err != nil || (status == 0) != steady || got.Runs[0].Probes == 0 {
		t.Fatalf("%s: status %d, %v\n%s%s", args, status, err, out, log)
	}
	rec := got.Recommendation
	return got, strings.Join(slices.Concat([]string{rec.Headline}, rec.Reasons, rec.Warnings), "\n")
}

func between(v, low, high float64) bool { return v >= low && v <= high }

func TestCheckJudgesAllOfAPath(t *testing.T) {
	// The camera is inside the bounds of a ring, which therefore tell nothing of what is near.
	const wait = "0,20000,0,20000,0,0,0,1\n400,20000,0,20000,0,0,0,1\n"
	const room = `{version: 1, ground: none, objects: [{shape: cube, position: [20km, 0, 19900], scale: 50},
  {shape: cube, position: [20000.3, 0.02, 20km], scale: 0.02}, {shape: torus, position: [20km, 0, 20km], scale: 2000}]}`
	inCasesFolder(t, map[string]string{
		"room.yaml":  room,
		"wait.csv":   "0,20000,0,20000,0,0,0,1\n30,20000,0,20000,0,0,0,1\n",
		"glance.csv": wait + "400.05,20000,0,20000,0,-0.7071,0,0.7071\n400.1,20000,0,20000,0,0,0,1\n409,20000,0,20000,0,0,0,1\n",
		"pass.csv":   "0,19900,0,20000.3,0,0,0,1\n100,20100,0,20000.3,0,0,0,1\n",
		"leave.csv":  "0,0,1.7,0,0,0,0,1\n20,0,1.7,0,0,0,0,1\n30,90000,1.7,0,0,0,0,1\n40,0,1.7,0,0,0,0,1\n",
		"dash.csv":   "0,0,0,0\n9000,1,0,0\n9000,7000,0,0\n9002,8000,0,0\n",
		"plain.yaml": "{version: 1}",
	})
	late, _ := checked(t, false, "late.yaml --path late.csv --strategy grid:16km --frames 10")
	if run := late.Runs[0]; !between(run.ErrorPxWorst, 1, 2.5) || !(run.ErrorPxMax > 0.1) || !between(run.PlayedS, 329.99, 330.02) || run.PathShakePx != 0 {
		t.Errorf("%+v", run)
	}
	checked(t, true, "late.yaml --path late.csv --frames 10 --strategy "+strings.Join(late.Recommendation.Tuned, ","))
	checked(t, true, "room.yaml --path wait.csv --strategy grid:16km --frames 10")
	checked(t, false, "room.yaml --path glance.csv --strategy grid:16km --frames 10")
	checked(t, false, "room.yaml --path pass.csv --strategy grid:16km --frames 10")
	if got, _, _ := compareQuickly(t, "room.yaml --path dash.csv --strategy timer"); got.TopSpeed != 500 {
		t.Errorf("a top speed of %v m/s", got.TopSpeed)
	}
	checked(t, false, "plain.yaml --path leave.csv --strategy none --frames 10")
}

func TestCheckJudgesWhatComesAfterTheFrames(t *testing.T) {
	const scene = `{version: 1, ground: none, camera: {position: [0, 0, 0]%s}, objects: [{shape: cube, position: [0, 0, -200], scale: 50}, %s]}`
	inFolderOf(t, map[string]string{
		"far.yaml":   fmt.Sprintf(scene, "", "{}"),
		"train.yaml": fmt.Sprintf(scene, "", "{shape: cube, position: [-400, 0, -0.4], scale: 0.2, motion: {velocity: [10, 0, 0]}}"),
		"wire.yaml":  fmt.Sprintf(scene, "", "{shape: cube, position: [0, 0, -300], scale: [900, 900, 1]}, {shape: cube, position: [300, 0.05, -0.3], scale: [900, 0.0005, 0.0005]}"),
		"jet.yaml":   fmt.Sprintf(scene, ", parent: jet", "{name: jet, motion: {velocity: [300, 0, 0]}, children: [{shape: cube, position: [0, 0, -1.3]}]}"),
	})
	checked(t, true, "far.yaml --flight still --strategy grid:16km,none")
	checked(t, false, "train.yaml --flight still --strategy grid:16km")
	checked(t, false, "wire.yaml --flight still --strategy grid:16km")
	checked(t, false, "jet.yaml --flight still --strategy none")
}

func TestFloat32KeepsEveryChildFromItsParent(t *testing.T) {
	const planet = "{version: 1, ground: none, camera: {%s position: [0, 6371002, 6]}, objects: [{name: planet, children: [%s]}, %s]}"
	const cube = "{shape: cube, position: [0, 6371001, 0], scale: 2}"
	const gltf = `{"asset": {"version": "2.0"}, "scenes": [{"nodes": [%d]}],
  "nodes": [{"mesh": 0, "translation": [0.1, 6371001.13, 0]}%s], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
  "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [0, 0, 0], "max": [1, 1, 0]}],
  "bufferViews": [{"buffer": 0, "byteLength": 36}],
  "buffers": [{"byteLength": 36, "uri": "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"}]}`
	inCasesFolder(t, map[string]string{
		"flat.yaml":   fmt.Sprintf(planet, "", "", cube),
		"whole.yaml":  fmt.Sprintf(planet, "", cube, "{}"), // as flown, every number is exact
		"rider.yaml":  fmt.Sprintf(planet, "parent: planet,", "", cube),
		"flat.gltf":   fmt.Sprintf(gltf, 0, ""),
		"nested.gltf": fmt.Sprintf(gltf, 1, `, {"name": "planet", "children": [0]}`),
	})
	const run = " --storage float32 --flight walk --strategy distance --frames 10 --play 2s"
	for _, scene := range []string{"static.yaml", "turning.yaml"} {
		got, advice := checked(t, false, scene+run)
		if !between(got.Runs[0].ErrorPxMax, 4.3, 4.7) || len(got.Recommendation.Tuned) > 0 || !strings.Contains(advice, `6,371 km from its parent, "planet"`) {
			t.Errorf("%s: %v px, and\n%s", scene, got.Runs[0].ErrorPxMax, advice)
		}
	}
	checked(t, true, "static.yaml --flight walk --strategy distance --play 2s")
	checked(t, true, "flat.yaml"+run)
	checked(t, false, "whole.yaml"+run)
	checked(t, false, "whole.yaml --storage float32 --flight still --strategy camera --play 0")
	checked(t, false, "rider.yaml"+run)
	checked(t, true, "flat.gltf --up y --storage float32 --flight drift --strategy camera --play 0 --frames 10")
	checked(t, false, "nested.gltf --up y --storage float32 --flight drift --strategy camera --play 0 --frames 10")
}

func TestDriftIsJudgedAfterLongPlay(t *testing.T) {
	inCasesFolder(t, map[string]string{})
	const run = "dock.yaml --flight still --strategy distance --storage float32 "
	got, advice := checked(t, false, run)
	if played := got.Runs[0].PlayedS; !between(played, 100, 600.01) || len(got.Recommendation.Tuned) > 0 || !strings.Contains(advice, "No setting of") || !strings.Contains(advice, "hold for") {
		t.Errorf("after %v s:\n%s", played, advice)
	}
	checked(t, true, "dock.yaml --flight still --strategy distance --anchor universe --play 10s")

	// After 100 s some smaller settings still pass, and those are what is offered.
	got, advice = checked(t, false, run+"--time 100s --play 0")
	tuned := got.Recommendation.Tuned
	if !between(got.Runs[0].ErrorPxWorst, 0.4, 0.5) || len(tuned) == 0 || slices.Contains(tuned, "distance:1000m") || !strings.Contains(advice, "for 102 seconds of play") {
		t.Errorf("%v px, and\n%s", got.Runs[0].ErrorPxWorst, advice)
	}
	checked(t, true, "dock.yaml --flight still --storage float32 --time 100s --play 0 --strategy "+strings.Join(tuned, ","))
}

func TestAShortPathIsPlayedAgainForDrift(t *testing.T) {
	inCasesFolder(t, map[string]string{"dash.csv": "0,500000,1.7,0,0,0,0,1\n1,500000.3,1.7,0,0,0,0,1\n"})
	got, _ := checked(t, true, "shaky.yaml --path dash.csv --strategy camera --storage float32 --frames 200 --play 5s")
	if got.Runs[0].Rebases != 200 || !between(got.Runs[0].PlayedS, 4.99, 5.02) {
		t.Errorf("%+v", got.Runs[0])
	}
}

func TestAPathThatShakesFails(t *testing.T) {
	logged := func(position func(t float64) (x, z float64)) string {
		text := "time,x,y,z,qx,qy,qz,qw\n"
		for frame := range 180 {
			x, z := position(float64(frame) / 60)
			text += fmt.Sprintf("%.4f,%v,1.7,%v,0,0,0,1\n", float64(frame)/60, x, z)
		}
		return text
	}
	inCasesFolder(t, map[string]string{
		"near.yaml": "{version: 1, objects: [{shape: cube, position: [0, 1.5, -2]}]}",
		"near.csv":  logged(func(t float64) (x, z float64) { return float64(float32(0.22 * t)), 0 }),
		"smooth.csv": logged(func(t float64) (x, z float64) {
			return 5e5 + 0.22*math.Abs(t-1.3) + 0.02*math.Sin(9*t), 40 * math.Floor(t/2)
		}),
	})
	for _, storage := range []string{"float32", "float64"} {
		// The cube's face is 1.5 m away, and the focal length is 312 px.
		got, advice := checked(t, false, "shaky.yaml --path shaky.csv --strategy camera --play 2s --storage "+storage)
		if run := got.Runs[0]; !between(run.PathShakePx, 6.4, 6.6) || run.ErrorPxWorst != run.PathShakePx || !strings.Contains(advice, "the path itself shakes, by 6.") {
			t.Errorf("%s: %+v\n%s", storage, run, advice)
		}
	}
	checked(t, false, "shaky.yaml --path shaky.csv --strategy camera --frames 1 --speed 0.1m --distance 0")
	checked(t, true, "shaky.yaml --path smooth.csv --strategy camera --storage float32 --play 6s")
	checked(t, true, "near.yaml --path near.csv --strategy camera")
}

func TestDriftIsOfWhatIsDrawn(t *testing.T) {
	inCasesFolder(t, map[string]string{})
	if got, _ := checked(t, true, "baked.obj --up y --storage float32 --strategy camera --flight walk --play 0"); !between(got.Runs[0].DriftMMax, 1e-9, 1e-4) {
		t.Errorf("a drift of %v m", got.Runs[0].DriftMMax)
	}
}

func TestCompareRefusesBeforeItMeasures(t *testing.T) {
	inFolderOf(t, map[string]string{"index.html": "<h1>Mine</h1>", "ms.csv": "0,0,2,0\n9000000,9,2,0\n"})
	for args, want := range map[string]string{"missing.yaml --out .": "index.html is not part of a Farplane report", "--path ms.csv": "times are in seconds"} {
		if status, _, log := callCompare(t, strings.Fields(args)...); status != 1 || !strings.Contains(log, want) {
			t.Errorf("%s: status %d\n%s", args, status, log)
		}
	}
}

func TestFlightsShareTheTimeLimit(t *testing.T) {
	now := time.Unix(0, 0)
	clock := playClock{left: 30 * time.Second, flights: 3, least: 2, now: func() time.Time { return now }}
	// play takes a second for each step, and returns how many it was allowed.
	play := func(wanted int) (steps int) {
		for timeIsUp := clock.next(); steps < wanted && !timeIsUp(float64(steps)); steps++ {
			now = now.Add(time.Second)
		}
		return steps
	}
	if got := []int{play(7), play(99), play(99)}; !slices.Equal(got, []int{7, 2 + 13, 2 + 13}) {
		t.Errorf("the flights took %v steps", got)
	}
}
