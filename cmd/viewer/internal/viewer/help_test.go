package viewer

import (
	"strings"
	"testing"

	"example.com/farplane/internal/earthtest"
	"example.com/farplane/render/window"
)

// wantKeys checks that the open help lists some keys or groups, and not those that start with "!".
func (r *rig) wantKeys(names ...string) {
	r.t.Helper()
	listed := map[string]bool{}
	for _, g := range r.State.Help {
		listed[g.Title] = true
		for _, key := range g.Keys {
			listed[key.Name] = true
		}
	}
	for _, name := range names {
		if key, unwanted := strings.CutPrefix(name, "!"); listed[key] == unwanted {
			r.t.Errorf("%s: the help lists %s: %v", r.Name, key, listed[key])
		}
	}
}

func TestTheHelpListsWhatCanBeUsedNow(t *testing.T) {
	drive(t, sceneFile(t, yard), func(r *rig) {
		r.tap(window.KeyH)
		r.wantKeys("Fly", "1 to 3", "T", "!Map", "!Walk", "!Timeline", "!Layers", "!Streaming", "!F", "!K", "!F7")
		r.tap(window.KeyF2, window.KeyF6)
		r.wantKeys("Map", "!Fly", "F7")
		r.opens(func() { r.drop(sceneFile(t, ferry)) })
		r.wantKeys("Walk", "K", "F", "!Fly", "!I", "!T", "!N")
		if strings.Contains(r.State.Hint, "site") {
			t.Errorf("with no sites the hint is %q", r.State.Hint)
		}
		r.opens(func() {
			r.drop(earthtest.Write(t, "plot.geojson", []byte(`{"type": "Feature", "geometry": {"type": "LineString", "coordinates": [[3, 0], [3.01, 0.01]]}}`)))
		})
		r.until("tiles", func() bool { return hasTiles(r.Session) })
		r.tap(window.KeyH, window.KeyH)
		r.wantKeys("Layers", "F8", "Streaming", "!K", "!Y") // there is no terrain to walk on
	})
	onSlope(t, func(r *rig) {
		r.tap(window.KeyH)
		r.wantKeys("K", "F8", "Timeline")
	})
}

func TestTheMapCameraDoesNotStrandAPassenger(t *testing.T) {
	drive(t, sceneFile(t, ferry), func(r *rig) {
		r.tap(window.KeyH, window.KeyF2)
		if r.wantKeys("!F2"); r.row("zone") != "world › ferry" || !strings.Contains(r.lastToast(), "ferry") {
			t.Errorf("after F2 the camera is in %q, and the message is %q", r.row("zone"), r.lastToast())
		}
	})
}

func TestTheLayerKeysSuitASceneFileThatPlacesItsModel(t *testing.T) {
	drive(t, harbour(t), func(r *rig) {
		if r.tap(window.KeyBackspace); r.State.Layers[0].Visible {
			t.Error("Backspace does not hide the only layer")
		}
		r.tap(window.KeyH, window.KeyF8)
		r.wantKeys("Layers", "!F8")
		if r.State.Error != "" || !strings.Contains(r.lastToast(), "copy and edit that file") {
			t.Errorf("F8 gives the error %q and the message %q", r.State.Error, r.lastToast())
		}
	})
}
