package scene

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
)

type globeState struct{}
type globeKeys struct{}

func (b *builder) addGlobe(*objectSpec, hp.Transform) error { return nil }
func (l *lister) listGlobes()                               {}
func (w *World) nearestGlobe(*shot) float64                 { return math.Inf(1) }
func (s *search) hitGlobes(*shot)                           {}
func (w *World) towardStar(Camera) (mgl64.Vec3, bool)       { return zero, false }
func earthVertical(mgl64.Vec3) (mgl64.Vec3, float64)        { return yUp, 0 }
