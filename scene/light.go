package scene

import (
	"example.com/farplane/assets/material"
	"example.com/farplane/hp"
	"example.com/farplane/scene/internal/lights"
)

// SetLight puts a light at an object's origin, shining along its -Z, in place of any that it had.
// The zero Light takes it away, and hiding the object turns it off. Lights cast no shadows.
func (w *World) SetLight(object hp.Transform, l material.Light) error {
	return lights.Set(&w.core, object, l)
}

// Light returns an object's light, or the zero Light if it has none.
func (w *World) Light(object hp.Transform) material.Light { return lights.Of(&w.core, object) }
