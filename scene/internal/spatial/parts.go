package spatial

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"example.com/farplane/hp"
	"example.com/farplane/scene/internal/geom"
)

// parts are the float32 children of a container.
type parts struct {
	matrices  []mgl32.Mat4
	primitive *Primitive
	position  int     // in primitive.containers
	octant    *octant // stands for them in a view's cache
	mirrored  bool    // some are

	// A bounding volume hierarchy, built when a search first comes near.
	groups []partGroup
	order  []uint32 // of the matrices, so that each group's are together
}

// partGroup is a node of that hierarchy. Its first child follows it.
type partGroup struct {
	bounds       hp.Box
	first, count uint32 // in order
	second       uint32 // the index of its second child, or 0 for a leaf
}

const (
	partsPerLeaf = 16
	deepestGroup = 48 // below this, groups are halved by count
)

func (s *Store) indexParts(inside *space, matrices []mgl32.Mat4, l *Primitive) {
	p := &parts{matrices: matrices, primitive: l, position: len(l.containers), octant: s.newOctant(nil, nil)}
	inside.parts, l.containers = p, append(l.containers, inside)
	drawn := l.drawnBounds()
	for i := range matrices {
		spaceFromPart := geom.PartAffine(&matrices[i])
		p.octant.bounds.Include(drawn.Mapped(&spaceFromPart))
		p.mirrored = p.mirrored || spaceFromPart.Linear.Det() < 0
	}
	if len(inside.octrees) == 0 {
		inside.bounds = hp.EmptyBox()
	}
	inside.bounds.Include(p.octant.bounds)
}

func (s *Store) unindexParts(inside *space) {
	p := inside.parts
	p.primitive.containers = without(p.primitive.containers, p.position, func(other *space) *int { return &other.parts.position })
	s.octants.recycle(p.octant.number)
	inside.parts = nil
}

func (p *parts) buildGroups() {
	p.order = make([]uint32, len(p.matrices))
	for i := range p.order {
		p.order[i] = uint32(i)
	}
	p.addGroup(0, uint32(len(p.order)), 0)
}

func (p *parts) addGroup(first, count uint32, depth int) {
	index, members := len(p.groups), p.order[first:first+count]
	p.groups = append(p.groups, partGroup{})
	group := partGroup{bounds: hp.EmptyBox(), first: first, count: count}
	if count <= partsPerLeaf {
		drawn := p.primitive.drawnBounds()
		for _, i := range members {
			spaceFromPart := geom.PartAffine(&p.matrices[i])
			group.bounds.Include(drawn.Mapped(&spaceFromPart))
		}
	} else {
		lower := p.partition(members)
		if lower == 0 || lower == count || depth > deepestGroup {
			lower = count / 2
		}
		p.addGroup(first, lower, depth+1)
		group.second = uint32(len(p.groups))
		p.addGroup(first+lower, count-lower, depth+1)
		group.bounds.Include(p.groups[index+1].bounds)
		group.bounds.Include(p.groups[group.second].bounds)
	}
	p.groups[index] = group
}

// partition moves to the front the parts that are below the middle of the longest axis, and returns how many those are.
func (p *parts) partition(members []uint32) (lower uint32) {
	origins := hp.EmptyBox()
	for i := 0; i < len(members); i += 1 + len(members)/64 { // a sample finds the middle well enough
		at := geom.Widen(p.matrices[members[i]].Col(3).Vec3())
		origins.Add(at)
	}
	half := origins.Half()
	axis := max(slices.Index(half[:], slices.Max(half[:])), 0)
	middle := float32(origins.Center()[axis])
	for i, member := range members {
		if p.matrices[member][12+axis] < middle {
			members[i], members[lower] = members[lower], member
			lower++
		}
	}
	return lower
}
