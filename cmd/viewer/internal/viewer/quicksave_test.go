package viewer

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"image"
	"math"
	"net/http"
	"net/http/httptest"
	"os"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"example.com/farplane/assets"
	"example.com/farplane/assets/fetch"
	"example.com/farplane/hp/wgs84"
	"example.com/farplane/internal/must"
	"example.com/farplane/internal/tiletest"
	"example.com/farplane/render/window"
	"example.com/farplane/scene"
	"example.com/farplane/scene/tiles"
)

// quickSave presses F5, and returns the file.
func (r *rig) quickSave() []byte {
	r.t.Helper()
	r.tap(window.KeyF5)
	data, err := os.ReadFile(r.quickSavePath())
	if err != nil || r.State.Error != "" {
		r.t.Fatalf("F5 gives %v, and the message %q", err, r.State.Error)
	}
	return data
}

// wantSameSaveAgain pauses, and checks that F9 and then F5 write the save that F5 wrote before.
func (r *rig) wantSameSaveAgain() {
	r.t.Helper()
	r.tap(window.KeyP, window.KeyX)
	first := strings.Split(string(r.quickSave()), "\n")
	for round := range 2 {
		r.opens(func() { r.tap(window.KeyF9) })
		if diff := cmp.Diff(first, strings.Split(string(r.quickSave()), "\n")); diff != "" {
			r.t.Fatalf("%s, after %d loads (-first +now):\n%s", r.Name, round+1, diff)
		}
	}
	r.tap(window.KeyP)
}

func TestSavingWhatWasLoadedChangesNothing(t *testing.T) {
	for _, name := range append(assets.Scenes(), sceneFile(t, yard)) {
		drive(t, name, func(r *rig) {
			r.size = image.Pt(64, 36)
			r.tap(window.KeyF, window.KeyY, window.KeyV, window.KeyG, window.KeyR, window.KeyL, window.KeyComma, window.KeyF6)
			r.hold(2, window.KeyW)
			r.wantSameSaveAgain()
		})
	}
}

func TestAWalkOnTheEarthGoesOnAfterAQuickLoad(t *testing.T) {
	onSlope(t, func(r *rig) {
		r.clickAt(r.pixelOf(slopeAt(-100, 300).Universe()))
		r.size = image.Pt(64, 36)
		r.tap(window.KeyK, window.KeyK, window.KeyK) // on, off and on again
		r.wantSameSaveAgain()
		r.Loop.World.RealTime = false
		for range 8 {
			in := window.Holding(window.KeyW)
			in.Elapsed = 250 * time.Millisecond
			r.run(in)
		}
		at := wgs84.FromUniverse(r.Loop.World.Camera.Position)
		ground := 100 + (at.Lon-3)*111_319.491*utmScale/10
		if r.walker() == nil || !(math.Abs(at.Height-ground-1.7) < 0.05) {
			t.Errorf("the eye is %.3f m above the slope; the message is %q", at.Height-ground, r.State.Error)
		}
	})
}

func TestTheSessionsSettingsStayOutOfTheSavedWorld(t *testing.T) {
	drive(t, sceneFile(t, yard), func(r *rig) {
		r.Loop.World.Streaming.MaxError = 4 // as a program's save may have it
		r.config.StreamLimits = StreamLimits{Memory: 64 << 20}
		r.config.StreamLimits.Apply(r.Loop.World)
		r.tap(window.KeyComma)
		r.quickSave()
		saved, err := scene.Load(r.quickSavePath(), assets.ReadOptions{})
		must.OK(t, err)
		defer saved.Close()
		if o := saved.Streaming; o.MaxError != 4 || o.Memory != 0 || o.ColorByLevel {
			t.Errorf("the save streams with %+v", o)
		}
		for _, when := range []string{"F5", "F9"} {
			if o := r.Loop.World.Streaming; o.MaxError != 4 || o.Memory != 64<<20 || !o.ColorByLevel {
				t.Errorf("after %s the session streams with %+v", when, o)
			}
			r.opens(func() { r.tap(window.KeyF9) })
		}
	})
}

// decoded returns a save with what it holds in base64, such as its scene and its notes, as text.
func decoded(save []byte) []byte {
	return regexp.MustCompile(`[\w+/]{16,}=*`).ReplaceAllFunc(save, func(word []byte) []byte {
		if text, err := base64.StdEncoding.AppendDecode(nil, word); err == nil {
			return text
		}
		return word
	})
}

func TestAQuickLoadReachesAServerThatDemandsAKey(t *testing.T) {
	var served atomic.Int64
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Query().Get("key") != "SECRET" {
			t.Errorf("%s was asked for without its key", r.URL)
			w.WriteHeader(http.StatusForbidden)
			return
		}
		served.Add(1)
		_, _ = w.Write(tiletest.Tileset(tiletest.Box(0, 0, 1)))
	}))
	defer server.Close()
	client, err := fetch.NewClient(fetch.Options{Hosts: []string{server.URL}})
	must.OK(t, err)
	defer client.Close()
	text := fmt.Sprintf("version: 1\nobjects: [{model: %q}]\n", server.URL+"/t.json?key=SECRET")
	path := sceneFile(t, text)
	driveFormats(t, Source{Scene: path}, []scene.Format{tiles.Format{Client: client}}, func(r *rig) {
		reaches := func(what string, open func()) {
			t.Helper()
			served.Store(0)
			if r.opens(open); served.Load() == 0 || r.State.Error != "" {
				t.Errorf("%s did not reach the server; the message is %q", what, r.State.Error)
			}
			if save := decoded(r.quickSave()); bytes.Contains(save, []byte("SECRET")) || !bytes.Contains(save, []byte("version")) {
				t.Errorf("after %s the save holds the key, or no scene:\n%s", what, save)
			}
		}
		quickLoad := func() { r.tap(window.KeyF9) }
		r.quickSave()
		r.saveLoader = nil
		reaches("F9 of an earlier run's save", quickLoad)
		reaches("F9 of a world that F9 loaded", quickLoad)
		reaches("a reload", func() { must.OK(t, os.WriteFile(path, []byte(text), 0o600)) })
		r.opens(func() { r.drop(sceneFile(t, yard)) })
		reaches("F9 from another scene", quickLoad)
	})
}
