package spatial

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/scene/drawlist"
	"example.com/farplane/scene/internal/geom"
)

// Stored gives the positions to draw objects at, in place of their exact ones. See scene.Storage.
type Stored interface {
	Position(object hp.Transform, exact mgl64.Vec3) mgl32.Vec3
	Margin() float64
}

// SetStored has a Stored place the objects from now on, or with nil their exact positions.
func (l *Lister) SetStored(s Stored) {
	if s != l.stored {
		l.stored = s
		clear(l.cache.leaves)
	}
}

// frustum returns the volume in which an object may have to be drawn.
func (l *Lister) frustum() geom.Volume {
	v := l.Lens.Frustum()
	for i := 0; l.stored != nil && i < len(v.Planes); i++ {
		v.Planes[i].Offset += l.stored.Margin() * v.Planes[i].Normal.Len()
	}
	return v
}

// placeStored is place, from stored positions.
func (l *Lister) placeStored(out []drawlist.Instance, entries []uint32, positions []mgl64.Vec3, rootFromSpace *hp.Affine) {
	for i, node := range entries {
		out[i].Offset = l.stored.Position(l.store.Nodes.At(node), rootFromSpace.Point(positions[i]))
	}
}

// placeStoredParts moves the containers of parts to their stored positions.
func (l *Lister) placeStoredParts() {
	for i := range l.places {
		if at := &l.places[i]; at.space.parts != nil {
			stored := l.stored.Position(l.store.Nodes.At(at.space.node), at.baseFromSpace.Point(zero))
			at.baseFromSpace = hp.Affine{Linear: at.baseFromSpace.Linear, Offset: geom.Widen(stored)}
		}
	}
}
