package render

import (
	"image"

	"example.com/farplane/scene/drawlist"
)

type portalState struct{}

func (r *Renderer) drawPortals(list *drawlist.List, _, _ image.Rectangle) { clearFor(&list.Light) }

func (r *Renderer) freePortals() {}
