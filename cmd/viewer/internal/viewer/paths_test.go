package viewer

import (
	"path/filepath"
	"testing"

	"example.com/farplane/assets/camerapath"
	"example.com/farplane/internal/must"
	"example.com/farplane/render/window"
)

func TestAPathIsRecordedWrittenAndReplayed(t *testing.T) {
	drive(t, sceneFile(t, "version: 1\ncamera: {position: [3000km, 2, 0]}"), func(r *rig) {
		r.tap(window.KeyF6)
		start := r.Loop.World.Camera.Position
		r.hold(10, window.KeyW, window.KeyLeft)
		r.tap(window.KeyF6)
		path, err := camerapath.Read(filepath.Join(r.config.Folder, "farplane-path-0001.csv"), camerapath.Godot)
		must.OK(t, err)
		end := path.Samples[len(path.Samples)-1]
		if path.Samples[0].Position != start || path.Length() == 0 || path.Warnings != nil {
			t.Fatalf("from %v: %+v", start, path)
		}
		r.hold(5, window.KeyS)
		r.tap(window.KeyF7)
		if at := r.Loop.World.Camera.Position; !(at.Sub(start).Len() <= path.Length()/4) || r.State.Mode != "path" {
			t.Errorf("the replay starts at %v, in mode %q", at, r.State.Mode)
		}
		r.idle(15)
		if c := r.Loop.World.Camera; c.Position != end.Position || !(c.Rotation.Sub(end.Rotation).Len() < 1e-12) {
			t.Errorf("it ends at %+v, want %+v", c, end)
		}
		if r.hold(2, window.KeyW); r.State.Mode != "free" {
			t.Errorf("steering leaves the mode %q", r.State.Mode)
		}
	})
}
