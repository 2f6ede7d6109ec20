package scene

import (
	"example.com/farplane/scene/internal/core"
	"example.com/farplane/scene/terrain"
)

// Terrain returns the state of the world's first [terrain.Terrain], if it has one. All views of a world share it.
func (v *View) Terrain() (stats terrain.Stats, found bool) {
	if v.world == nil {
		return terrain.Stats{}, false
	}
	if t := core.Find[terrain.Terrain](v.world); t != nil {
		return t.Stats(), true
	}
	return terrain.Stats{}, false
}

// SetDuplicate chooses how the world's first [terrain.Terrain] follows a shift, from the next one on: by duplicating, or in place.
func (w *World) SetDuplicate(duplicate bool) {
	if t := core.Find[terrain.Terrain](&w.core); t != nil {
		t.SetDuplicate(duplicate)
	}
}
