package render

import (
	"image"

	"example.com/farplane/scene/drawlist"
)

type globeState struct{}

func (r *Renderer) drawGlobes(*drawlist.List, image.Rectangle, features) {}

func (r *Renderer) freeGlobes() {}
