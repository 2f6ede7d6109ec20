package pilot

import (
	"bytes"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/assets/camerapath"
	"example.com/farplane/internal/must"
	"example.com/farplane/origin"
	"example.com/farplane/scene"
)

func TestAReplayRepeatsARecordingWithItsTeleports(t *testing.T) {
	const text = "{version: 1, sites: [{name: a, position: [0, 2, 0], look_at: [3, 1, 4]}, {name: b, position: [9km, 2, 0]}]}"
	var path *camerapath.Path
	var flown [2][]scene.Camera
	var teleports [2]uint64
	for run := range flown {
		w, err := scene.Parse("s.yaml", []byte(text), assets.ReadOptions{})
		must.OK(t, err)
		recorder := &Recorder{World: w}
		if run == 0 {
			_, err = w.AddSystem(scene.Following, recorder)
			must.OK(t, err, w.MoveTo(mgl64.Vec3{5e7, 0, 5e7}), w.Fly("hop"))
		} else {
			must.OK(t, w.MoveTo(mgl64.Vec3{5e7, 0, 5e7}))
			_, err = StartReplay(w, path, 0)
		}
		view, viewErr := scene.NewView(w, origin.Teleport{})
		must.OK(t, err, viewErr, w.Step(0), view.Skip(64, 64))
		for range 128 {
			must.OK(t, w.Step(1.0/64), view.Skip(64, 64))
			flown[run] = append(flown[run], w.Camera)
		}
		if teleports[run] = view.Frame().Shifts(); run == 0 {
			var file bytes.Buffer
			must.OK(t, recorder.Path.Write(&file))
			path, err = camerapath.Parse("p.csv", file.Bytes(), camerapath.Godot)
		}
		must.OK(t, err, w.Close())
	}
	for i, want := range flown[0] {
		if got := flown[1][i]; !(got.Position.Sub(want.Position).Len() < 1e-7 && got.Rotation.Sub(want.Rotation).Len() < 1e-12) {
			t.Fatalf("frame %d: %+v, want %+v", i, got, want)
		}
	}
	if teleports[0] < 3 || teleports[1] != teleports[0] {
		t.Errorf("%d teleports, and %d in the replay", teleports[0], teleports[1])
	}
}

func TestAPathWithNoRotationsLooksAheadAtAnySpeed(t *testing.T) {
	w := scene.New()
	path, err := camerapath.Parse("p.csv", []byte("10,0,2,0\n11,30,2,0\n13,30,2,60\n"), camerapath.Godot)
	must.OK(t, err)
	replay, err := StartReplay(w, path, 15)
	must.OK(t, err)
	for _, want := range [][2]mgl64.Vec3{{{22.5, 2, 0}, {1, 0, 0}}, {{30, 2, 15}, {0, 0, 1}}, {{30, 2, 37.5}, {0, 0, 1}}, {{30, 2, 60}, {0, 0, 1}}, {{30, 2, 60}, {0, 0, 1}}} {
		must.OK(t, w.Step(1.5))
		if c := w.Camera; !(c.Position.Sub(want[0]).Len()+c.Rotation.Rotate(mgl64.Vec3{0, 0, -1}).Sub(want[1]).Len() < 1e-9) || replay.Seconds() != 6 {
			t.Errorf("at %v s of %v: %+v, want %v", w.Time(), replay.Seconds(), c, want)
		}
	}
}

func TestAReplayGoesBackAndForthThroughItsTeleports(t *testing.T) {
	w := scene.New()
	path, err := camerapath.Parse("p.csv", []byte("0,0,2,0\n1,1,2,0\n1,900,2,0\n2,901,2,0\n"), camerapath.Godot)
	must.OK(t, err)
	replay, err := StartReplay(w, path, 0)
	view, viewErr := scene.NewView(w, origin.Teleport{})
	must.OK(t, err, viewErr)
	replay.BackAndForth = true
	for i, want := range []struct{ camera, root float64 }{{0.75, 0.75}, {900.5, 900.5}, {900.75, 900.5}, {900, 900.5}, {0.25, 0.25}, {0.5, 0.25}} {
		must.OK(t, w.Step(0.75), view.Skip(64, 64))
		if camera, root := w.Camera.Position[0], view.Frame().Root().Position[0]; camera != want.camera || root != want.root {
			t.Errorf("step %d: the camera is at %v and the root at %v, want %v", i, camera, root, want)
		}
	}
}
