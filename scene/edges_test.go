package scene

import (
	"path/filepath"
	"strings"
	"testing"

	"example.com/farplane/hp"
	"example.com/farplane/internal/must"
)

func addTo(t *testing.T, w *World, o Object) hp.Transform {
	t.Helper()
	node, err := w.Add(o)
	must.OK(t, err)
	return node
}

func TestAClosedWorldSaysSo(t *testing.T) {
	run := loadSavedRun(t, "station", nil)
	must.OK(t, run.Step(0.1), run.Close())
	_, viewErr := run.views[0].Update(160, 90)
	for i, err := range []error{viewErr, run.Step(0.1), run.Save(filepath.Join(t.TempDir(), "a.save")), run.Player().Throw()} {
		if err == nil || !strings.Contains(err.Error(), "the world is closed") {
			t.Errorf("call %d: %v", i, err)
		}
	}
}

func TestASaveOpensWhateverTheProgramAdded(t *testing.T) {
	run := loadSavedRun(t, "scopes", nil)
	_, err := run.AddScope(Scope{Key: "annex"})
	must.OK(t, err)
	_, err = run.AddDoorway(Doorway{Back: "annex", Width: 1, Height: 1})
	must.OK(t, err)
	run.Camera.Scope = "annex"
	run.play(2)
	resumed := run.resumed()
	if resumed.Camera.Scope != "annex" || len(resumed.Warnings) != 0 {
		t.Errorf("the camera is in %q, with the warnings %q", resumed.Camera.Scope, resumed.Warnings)
	}
	resumed.play(2)

	run = newSavedRun(t, parsedText(t, "{version: 1, objects: [{shape: cube, solid: true}]}"))
	must.OK(t, run.AddZone(addTo(t, run.World, Object{Name: "bay"}), Zone{Radius: 1e3}), run.Step(0.1))
	if resumed := run.resumed(); resumed.Name(resumed.Camera.Parent) != "bay" {
		t.Errorf("the camera is on %q, and not in the zone that was added", resumed.Name(resumed.Camera.Parent))
	}
}
