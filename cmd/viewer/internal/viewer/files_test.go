package viewer

import (
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"example.com/farplane/internal/gltest"
	"example.com/farplane/internal/must"
	"example.com/farplane/render/window"
)

func TestScreenshotsNeverOverwrite(t *testing.T) {
	drive(t, sceneFile(t, yard), func(r *rig) {
		taken := filepath.Join(r.config.Folder, "farplane-0001.png")
		must.OK(t, os.WriteFile(taken, []byte("mine"), 0o600))
		r.tap(window.KeyF12)
		want := r.picture()
		r.until("the screenshot", func() bool { return r.writing == 0 })
		file, err := os.Open(filepath.Join(r.config.Folder, "farplane-0002.png"))
		must.OK(t, err)
		defer file.Close()
		got, err := png.Decode(file)
		must.OK(t, err)
		if kept, _ := os.ReadFile(taken); string(kept) != "mine" || gltest.Differ(got, want) != 0 {
			t.Errorf("the old file holds %q, and the new one differs by %v", kept, gltest.Differ(got, want))
		}
	})
}

func TestAFolderThatCannotBeWrittenGetsAMessage(t *testing.T) {
	drive(t, sceneFile(t, yard), func(r *rig) {
		r.config.Folder = filepath.Join(r.config.Folder, "gone")
		for _, key := range []window.Key{window.KeyF12, window.KeyF5} {
			r.tap(key)
			r.until("the message", func() bool { return strings.Contains(r.State.Error, "gone") })
			r.tap(window.KeyEscape)
		}
	})
}

func TestQuickLoadGoesBackToTheQuickSave(t *testing.T) {
	path := sceneFile(t, yard)
	drive(t, path, func(r *rig) {
		r.tap(window.Key3, window.KeyZ, window.KeyZ, window.KeyI, window.KeyEqual, window.KeyL)
		r.hold(5, window.KeyW, window.KeyQ)
		r.tap(window.KeyF5)
		r.idle(1)
		position, time, pilot := r.State.Position, r.Loop.World.Time(), *r.pilot
		r.tap(window.Key1, window.KeyV, window.KeyI, window.KeyL)
		r.opens(func() { r.tap(window.KeyF9) })
		r.wantHalves("camera|grid")
		if r.State.Position != position || r.Loop.World.Time() != time || !cmp.Equal(*r.pilot, pilot, cmpopts.IgnoreUnexported(pilot)) || r.Aids != Lattice || r.Name != "yard.yaml" {
			t.Errorf("resumed %s at %v, %v s with %+v; want %v, %v s with %+v", r.Name, r.State.Position, r.Loop.World.Time(), r.pilot, position, time, pilot)
		}
		r.opens(func() { must.OK(t, os.WriteFile(path, []byte(yard), 0o600)) }) // its file is still watched

		must.OK(t, os.Truncate(r.quickSavePath(), 40))
		shown := r.Loop
		r.tap(window.KeyF9)
		r.until("the message", func() bool { return strings.Contains(r.State.Error, quickSaveName) })
		if r.Loop != shown {
			t.Error("a damaged save replaced the scene")
		}
	})
}

func TestASavedFileReloadsAndKeepsTheCamera(t *testing.T) {
	path := sceneFile(t, yard)
	drive(t, path, func(r *rig) {
		r.tap(window.KeyU)
		post := func() [3]uint8 { c := r.picture().RGBAAt(160, 90); return [3]uint8{c.R, c.G, c.B} }
		r.hold(3, window.KeyW)
		r.tap(window.KeyX)
		camera := r.Loop.World.Camera

		r.opens(func() {
			must.OK(t, os.WriteFile(path, []byte(strings.Replace(yard, "#ff0000", "#00ff00", 1)), 0o600))
		})
		if post() != [3]uint8{0, 255, 0} || r.Loop.World.Camera != camera {
			t.Errorf("after a write the post is %v and the camera %v, want green and %v", post(), r.Loop.World.Camera, camera)
		}

		must.OK(t, os.WriteFile(path, []byte(strings.Replace(yard, "scale", "scael", 1)), 0o600))
		r.until("the message", func() bool { return strings.Contains(r.State.Error, "scael") })
		if _, kept := r.Loop.World.Find("post"); !kept {
			t.Error("the old scene is gone")
		}

		r.opens(func() {
			must.OK(t, os.WriteFile(path+"~", []byte(strings.Replace(yard, "#ff0000", "#0000ff", 1)), 0o600))
			must.OK(t, os.Rename(path+"~", path))
		})
		if post() != [3]uint8{0, 0, 255} || r.State.Error != "" {
			t.Errorf("after a rename the post is %v and the message %q", post(), r.State.Error)
		}

		r.tap(window.Key3)
		camera = r.Loop.World.Camera
		r.opens(func() { must.OK(t, os.WriteFile(path, []byte(yard), 0o600)) })
		if w := r.Loop.World; w.Name(w.Camera.Parent) != "cart" || w.Camera.Position != camera.Position {
			t.Errorf("the camera left its place on the cart for %+v", w.Camera)
		}
	})
}

func TestReloadingOutlivesTheScenesFolder(t *testing.T) {
	path := sceneFile(t, yard)
	folder := filepath.Dir(path)
	drive(t, path, func(r *rig) {
		for _, takeAway := range []func() error{
			func() error { return os.RemoveAll(folder) },
			func() error { return os.Rename(folder, filepath.Join(t.TempDir(), "old")) },
		} {
			shown := r.Loop
			must.OK(t, takeAway())
			time.Sleep(3 * watchPeriod)
			if r.idle(2); r.Loop != shown || r.State.Error != "" || r.loader.busy() {
				t.Errorf("a missing file was read; the message is %q", r.State.Error)
			}
			r.opens(func() {
				must.OK(t, os.Mkdir(folder, 0o700))
				must.OK(t, os.WriteFile(path, []byte(yard), 0o600))
			})
		}
	})
}

func TestAMistakeInAShaderIsShownUntilItIsMended(t *testing.T) {
	path := sceneFile(t, strings.Replace(yard, "unlit: true", "unlit: true, shader: {file: paint.glsl}", 1))
	paint := func(color string) {
		must.OK(t, os.WriteFile(filepath.Join(filepath.Dir(path), "paint.glsl"), []byte("void surface(inout Surface s) { s.albedo = "+color+"; }"), 0o600))
	}
	paint("green")
	drive(t, path, func(r *rig) {
		if !strings.Contains(r.State.Error, "paint.glsl:1") {
			t.Errorf("the message is %q", r.State.Error)
		}
		r.tap(window.KeyEscape, window.KeyU)
		if r.State.Error != "" {
			t.Error("the message cannot be dismissed")
		}
		r.opens(func() { paint("vec3(0, 1, 0)") })
		if post := r.picture().RGBAAt(160, 90); post.R != 0 || post.G != 255 || r.State.Error != "" {
			t.Errorf("the post is %v and the message %q", post, r.State.Error)
		}
	})
}

func TestTheLatestLoadWins(t *testing.T) {
	var l loader
	l.open()
	defer l.close()
	for _, name := range []string{"one", "two", "three"} {
		l.start(request{Source: Source{Scene: name}})
	}
	if got := l.progress(); got.Text != "Reading one" || got.Progress >= 0 {
		t.Errorf("the progress is %+v", got)
	}
	for {
		if result, ended := l.poll(); ended {
			if result.Scene != "three" || l.busy() {
				t.Errorf("the load of %s came back", result.Scene)
			}
			return
		}
	}
}
