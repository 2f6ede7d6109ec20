package viewer

import (
	"cmp"

	"example.com/farplane/scene"
)

// StreamLimits are the user's limits on streamed data. Those that are zero are left to the world, since a save may have its own.
type StreamLimits struct {
	MaxError float64
	Memory   int64
}

// Apply sets the limits in a world.
func (l StreamLimits) Apply(w *scene.World) {
	o := &w.Streaming
	o.MaxError, o.Memory = cmp.Or(l.MaxError, o.MaxError), cmp.Or(l.Memory, o.Memory)
}

// remove puts the defaults in place of the limits.
func (l StreamLimits) remove(w *scene.World) {
	if l.MaxError != 0 {
		w.Streaming.MaxError = 0
	}
	if l.Memory != 0 {
		w.Streaming.Memory = 0
	}
}
