package scene

import (
	"example.com/farplane/hp"
	"example.com/farplane/scene/stream"
)

// Tiles yields the tiles that were chosen for the list that Update last made, each with the node of its source.
func (v *View) Tiles(yield func(source hp.Transform, tile stream.Placement) bool) {
	for _, s := range v.world.sources {
		chosen := s.selections[&v.lister]
		if chosen == nil {
			continue
		}
		for _, tile := range chosen.Drawn() {
			if !yield(s.node, tile) {
				return
			}
		}
	}
}
