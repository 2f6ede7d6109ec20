package viewer

import (
	"math"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/hp"
	"example.com/farplane/internal/earthtest"
	"example.com/farplane/internal/must"
	"example.com/farplane/scene"
)

func TestAHillHidesTheLabelsBehindIt(t *testing.T) {
	// A ridge 60 m high runs north, across level ground at 100 m.
	ridge := earthtest.Elevation(t, earthtest.Square{X: 499_680, Y: 0, Cell: 20, Cells: 32}, func(x, _ float64) float64 {
		return 100 + max(0, 60-math.Abs(x-500_000))
	})
	at := func(east, north, height float64) mgl64.Vec3 {
		place := slopeAt(east, north)
		place.Height = height
		return place.Universe()
	}
	driveSource(t, Source{Scene: ridge, Options: assets.ReadOptions{CRS: "EPSG:32631"}}, func(r *rig) {
		w := r.Loop.World
		for _, l := range []struct {
			text  string
			place mgl64.Vec3
		}{
			{"west", at(-120, 300, 100)}, {"buried", at(-120, 340, 80)}, {"summit", at(0, 320, 160)},
			{"east", at(120, 300, 100)}, {"kite", at(120, 340, 200)},
		} {
			object, err := w.Add(scene.Object{Pose: hp.Pose{Position: l.place}})
			must.OK(t, err)
			w.Labels = append(w.Labels, scene.Label{Text: l.text, Object: object})
		}
		look := func(east, height float64, want string) {
			t.Helper()
			camera := scene.Camera{Position: at(east, 320, height)}
			camera.LookAt(at(0, 320, 130), camera.Position.Normalize())
			r.goTo(camera)
			r.idle(1)
			r.until("the tiles", func() bool { return w.StreamStats().Pending == 0 })
			r.idle(occlusionPeriod)
			var got []string
			for _, l := range r.State.Labels {
				got = append(got, l.Text)
			}
			if strings.Join(got, " ") != want {
				t.Errorf("from %v m east and %v m up the labels are %v, want %s", east, height, got, want)
			}
		}
		look(-300, 115, "west buried summit kite")
		look(300, 115, "summit east kite")
		look(300, 700, "west buried summit east kite")
		if n := testing.AllocsPerRun(10, func() { r.occlusion.test(w, mgl64.Vec3{0, 0, -5000}) }); n != 0 {
			t.Errorf("testing a label makes %v allocations", n)
		}
	})
}
