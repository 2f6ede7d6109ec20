package viewer

import (
	"image"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/internal/loop"
	"example.com/farplane/internal/must"
	"example.com/farplane/scene"
)

// TestNoTourFacesAWall looks for moments when most of the picture is far nearer than what the camera is aimed at.
func TestNoTourFacesAWall(t *testing.T) {
	for _, name := range []string{"effects", "scopes", "station"} { // those that have walls
		w, err := Source{Scene: name}.Load(t.Context(), scene.Loader{}, nil)
		must.OK(t, err)
		must.OK(t, w.Fly("tour"))
		l, err := loop.New(w, image.Pt(160, 90))
		must.OK(t, err)
		for w.Time() < 50 {
			must.OK(t, l.Advance(0.25))
			near := 0
			for i := range 15 {
				if hit, found := l.Rightmost().Pick(mgl64.Vec2{float64(16 + i%5*32), float64(15 + i/5*30)}); found && hit.Distance < w.Camera.Focus/5 {
					near++
				}
			}
			if near > 10 {
				t.Errorf("%s: at %.2f s the tour faces a wall", name, w.Time())
				break
			}
		}
		must.OK(t, l.Close())
	}
}
