package scene

import (
	"example.com/farplane/assets"
	"example.com/farplane/hp"
	"example.com/farplane/scene/animation"
	"example.com/farplane/scene/internal/layers"
	"example.com/farplane/scene/internal/models"
)

// AddModel puts a model in the world, and returns a new node that holds it. If the model
// can move, it starts in its rest pose; see [World.Animation].
func (w *World) AddModel(m *assets.Model, parent hp.Transform) (hp.Transform, error) {
	return layers.Of(&w.core).AddModel(m, parent)
}

// Animation returns the player of a model: a node that AddModel returned, or a scene file's object
// with the key model. It is nil if the model has no animations, skins or morph targets.
func (w *World) Animation(model hp.Transform) *animation.Player { return models.Player(&w.core, model) }
