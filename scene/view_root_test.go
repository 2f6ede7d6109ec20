package scene_test

import (
	"math"
	"path/filepath"
	"testing"

	"example.com/farplane/assets"
	"example.com/farplane/hp"
	"example.com/farplane/internal/must"
	"example.com/farplane/origin"
	"example.com/farplane/scene"
)

func TestTheRootMayStayInTheUniverse(t *testing.T) {
	const jet = "{version: 1, camera: {parent: jet, position: [0, 0, 0]}, objects: [{name: jet, motion: {velocity: [600, 0, 0]}}]}"
	for inUniverse, want := range map[bool]uint64{false: 0, true: 5} {
		w, err := scene.Parse("jet.yaml", []byte(jet), assets.ReadOptions{})
		must.OK(t, err)
		view, err := scene.NewView(w, origin.Distance{})
		must.OK(t, err)
		view.RootInUniverse = inUniverse
		must.OK(t, view.Skip(64, 64))
		first := view.Frame().Shifts()
		for range 600 {
			must.OK(t, w.Step(1.0/60), view.Skip(64, 64))
		}
		if got := view.Frame().Shifts() - first; got != want || (view.Frame().Root().Anchor == hp.Transform{}) != inUniverse {
			t.Errorf("in the universe %v: %d rebases in 6 km, to %+v", inUniverse, got, view.Frame().Root())
		}
		must.OK(t, w.Close())
	}
}

func TestAFlightTakesASpeedAndASaveKeepsIt(t *testing.T) {
	for _, name := range []string{"walk", "orbit", "sprint", "border"} {
		w, err := scene.Parse("s.yaml", []byte("version: 1"), assets.ReadOptions{})
		path := filepath.Join(t.TempDir(), "s.save")
		must.OK(t, err, w.FlyAt(name, 7), w.Save(path), w.Close())
		w, err = scene.Load(path, assets.ReadOptions{})
		must.OK(t, err)
		flown := 0.0
		for range 1600 {
			from := w.Camera.Position
			must.OK(t, w.Step(0.01))
			flown += w.Camera.Position.Sub(from).Len()
		}
		if must.Differ(flown/16, 7, 0.02) || w.FlyAt(name, math.NaN()) == nil {
			t.Errorf("%s: %v m/s", name, flown/16)
		}
		must.OK(t, w.Close())
	}
}
