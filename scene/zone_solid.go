package scene

import (
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/scene/internal/geom"
	"example.com/farplane/scene/internal/motion"
	"example.com/farplane/scene/internal/scenefile"
	"example.com/farplane/scene/physics"
)

// AddSolid makes an object, or each of its parts, an obstacle to bodies and to the
// player. It collides as the box around its shape or mesh. It must move only as it
// or an ancestor was told to by [World.Animate], before the next Step.
func (w *World) AddSolid(object hp.Transform) error {
	if !w.store.Owns(object) {
		return hp.ErrStale
	}
	if w.store.Look(object) == nil {
		return errors.New("scene: a solid needs a shape or a mesh; give it one, or make its children solid")
	}
	z := w.zoned()
	if err := z.checkFixed(w, object); err != nil {
		return err
	}
	z.solids, z.stale = append(z.solids, object), true
	return nil
}

// boxes returns the colliders of all solids, each in the space of the nearest zone or moving node above it.
func (z *zoneSystem) boxes(w *World, movers *motion.Movers) (map[physics.ZoneID][]physics.Box, error) {
	boxes, count := map[physics.ZoneID][]physics.Box{}, 0
	for _, object := range z.solids {
		carrier := object
		for ; carrier != (hp.Transform{}); carrier = carrier.Parent() {
			if _, moves := movers.Motion(carrier); moves || z.spaces[z.ids[carrier]].holds() {
				break
			}
		}
		if err := w.checkUnscaled(carrier.Parent()); err != nil {
			return nil, err
		}
		space := hp.Root{Anchor: carrier} // a root takes none of its anchor's scale
		if carrier == (hp.Transform{}) {
			space.Position = w.Datum()
		}
		spaceFromObject, err := space.From(object)
		if err != nil {
			return nil, err
		}
		id, bounds, parts := z.idOf(carrier), w.store.Look(object).Bounds, object.Parts()
		if count += max(len(parts), 1); count > scenefile.MaxSolidBoxes {
			return nil, fmt.Errorf("scene: there are more than %d solid boxes; put one solid box around a repeated detail", scenefile.MaxSolidBoxes)
		}
		for i := range max(len(parts), 1) {
			spaceFromMesh := spaceFromObject
			if parts != nil {
				spaceFromMesh = spaceFromObject.Mul(geom.PartAffine(&parts[i]))
			}
			collider, square := colliderOf(bounds, spaceFromMesh)
			if !square {
				return nil, fmt.Errorf("scene: the solid %q is sheared; do not turn it inside a parent that is scaled unevenly", w.Name(object))
			}
			boxes[id] = append(boxes[id], collider)
		}
	}
	return boxes, nil
}

// colliderOf maps a box, and reports whether its corners are still square.
func colliderOf(b geom.Box, spaceFromMesh hp.Affine) (_ physics.Box, square bool) {
	const slack = 1e-4 // parts are float32
	collider := physics.Box{Center: spaceFromMesh.Point(b.Min.Add(b.Max).Mul(0.5))}
	var axes [3]mgl64.Vec3
	for i := range axes {
		axis := spaceFromMesh.Linear.Col(i)
		axes[i], collider.Size[i] = axis.Normalize(), axis.Len()*(b.Max[i]-b.Min[i])
	}
	collider.Rotation = hp.LookAlong(axes[2].Mul(-1), axes[1]) // a box is its own mirror image
	return collider, max(math.Abs(axes[0].Dot(axes[1])), math.Abs(axes[1].Dot(axes[2])), math.Abs(axes[2].Dot(axes[0]))) < slack
}
