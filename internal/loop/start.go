package loop

import (
	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/scene"
)

// Start says where and how a run begins. The zero Start leaves a world as it is.
type Start struct {
	Site     string
	Distance *float64 // the camera starts at (D, 0, D), and the whole scene moves with it
	Flight   string
}

// Apply prepares a world that has just been loaded.
func (s Start) Apply(w *scene.World) error {
	if s.Site != "" {
		site, err := w.Site(s.Site)
		if err != nil {
			return err
		}
		w.Teleport(site.Camera)
	}
	if s.Distance != nil {
		if err := w.MoveTo(mgl64.Vec3{*s.Distance, 0, *s.Distance}); err != nil {
			return err
		}
	}
	if s.Flight == "" {
		return nil
	}
	return w.Fly(s.Flight)
}
