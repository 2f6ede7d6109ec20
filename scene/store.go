package scene

import (
	"image/color"

	"github.com/go-gl/mathgl/mgl32"

	"example.com/farplane/assets"
	"example.com/farplane/hp"
)

// store holds a world's objects and keeps them sorted by place.
//
// Each node that has children is a space. A space has one octree for each look
// among its children, and one more for those children that are spaces themselves.
// All of these are in the space's own coordinates, so moving a container moves one
// entry, and contents stay exact however far out the container is.
type store struct {
	nodes   hp.Tree
	records []*[recordPage]record // by node index
	names   map[uint32]string
	named   map[string]hp.Transform
	looks   looks
	spaces  pool[space]
	cells   pool[cell]
	octrees map[octreeKey]*octree
	recent  *octree // the one last filed in
	top     space   // the universe

	epoch        uint64 // counts syncs; views read the octrees only just after one
	spareEntries spareLists
	followers    followers

	unfiled []uint32 // nodes that sync has yet to file again
	grown   []*space // spaces whose entries no longer hold their contents
}

const recordPage = 4096

// record is what the world knows of a node beyond its transform.
type record struct {
	look  uint32
	color color.NRGBA // zero for a hidden node
	slot  slot        // its entry in the octree of its look
	space uint32      // 0 if it has never had children or parts
}

func (r *record) hidden() bool { return r.color == color.NRGBA{} }

// space is the inside of a node.
type space struct {
	node    uint32
	number  uint32
	bounds  box  // of its contents, in its own coordinates
	slot    slot // its entry among its parent's spaces
	octrees []*octree
	parts   *parts
	grown   bool
	// apart keeps the space out of its parent's octree, so that it is seen only by
	// a search that starts from it.
	apart bool
}

// parts are the float32 children of a container.
type parts struct {
	matrices []mgl32.Mat4
	cell     *cell // stands for them in a view's cache
	mirrored bool  // some are
}

func (s *store) init() {
	s.names, s.named = map[uint32]string{}, map[string]hp.Transform{}
	s.looks = looks{
		pool:    newPool[look](),
		numbers: map[lookKey]uint32{},
		shapes:  map[assets.Shape][assets.Details]*assets.Mesh{},
	}
	s.spaces, s.cells = newPool[space](), newPool[cell]()
	s.octrees = map[octreeKey]*octree{}
	s.top.bounds, s.epoch = emptyBox(), 1
}

func (s *store) record(node uint32) *record { return &s.records[node/recordPage][node%recordPage] }

// adopt starts to keep a node that was just added.
func (s *store) adopt(node hp.Transform, r record) {
	index := node.Index()
	if int(index/recordPage) == len(s.records) {
		s.records = append(s.records, new([recordPage]record))
	}
	s.forget(index) // the index may be that of a node removed since the last sync
	*s.record(index) = r
	if r.look != 0 {
		s.insert(s.octreeFor(index, r.look), index)
	}
}

// sync brings the octrees up to date with all that was done to the transforms.
func (s *store) sync() {
	s.follow()
	for _, node := range s.unfiled {
		s.file(node)
	}
	s.unfiled = s.unfiled[:0]
	for i := 0; i < len(s.grown); i++ { //nolint:intrange // placing one may add its parent
		inside := s.grown[i]
		inside.grown = false
		if s.spaces.all[inside.number] == inside {
			s.placeSpace(inside)
		}
	}
	clear(s.grown)
	s.grown = s.grown[:0]
	s.epoch++
}

func (s *store) changed(node uint32, what hp.Change) {
	r := s.record(node)
	switch {
	case what&hp.Removed != 0:
		s.forget(node)
	case what&hp.Reparented != 0 || what&hp.Reshaped != 0 && s.misfiled(node, r):
		s.unfile(r)
		s.unfiled = append(s.unfiled, node)
	default:
		if r.slot.cell != 0 {
			s.move(s.cells.all[r.slot.cell], node)
		}
		if r.space != 0 {
			s.placeSpace(s.spaces.all[r.space])
		}
	}
}

// misfiled reports whether a node has other parts, or another handedness, than it was filed with.
func (s *store) misfiled(node uint32, r *record) bool {
	if r.look == 0 {
		return false
	}
	matrices := s.nodes.At(node).Parts()
	if r.slot.cell != 0 {
		return len(matrices) > 0 || s.cells.all[r.slot.cell].octree.mirrored != s.mirrored(node)
	}
	filed := s.spaces.all[r.space].parts.matrices
	return len(matrices) == 0 || &matrices[0] != &filed[0]
}

func (s *store) mirrored(node uint32) bool {
	if _, _, _, plain := s.nodes.Peek(node); plain {
		return false
	}
	scale := s.pose(node).Scale
	return (scale[0] < 0) != (scale[1] < 0) != (scale[2] < 0)
}

// pose returns a node's local pose, or the identity if it has been removed.
func (s *store) pose(node uint32) hp.Pose {
	pose, _ := s.nodes.At(node).Local()
	return pose
}

func (s *store) file(node uint32) {
	r := s.record(node)
	if matrices := s.nodes.At(node).Parts(); r.look != 0 && len(matrices) > 0 {
		s.fileParts(s.spaceOf(node), matrices, s.looks.all[r.look])
	} else if r.look != 0 {
		s.insert(s.octreeFor(node, r.look), node)
	}
	if r.space != 0 {
		s.markGrown(s.spaces.all[r.space])
	}
}

func (s *store) fileParts(inside *space, matrices []mgl32.Mat4, l *look) {
	inside.parts = &parts{matrices: matrices, cell: s.newCell(nil, nil)}
	bounds := &inside.parts.cell.bounds
	for i := range matrices {
		spaceFromPart := partAffine(&matrices[i])
		bounds.include(l.bounds.mapped(&spaceFromPart))
		inside.parts.mirrored = inside.parts.mirrored || spaceFromPart.Linear.Det() < 0
	}
	if len(inside.octrees) == 0 {
		inside.bounds = emptyBox()
	}
	inside.bounds.include(*bounds)
}

func partAffine(m *mgl32.Mat4) (a hp.Affine) {
	for i := range a.Linear {
		a.Linear[i] = float64(m[i/3*4+i%3])
	}
	a.Offset = widen(m.Col(3).Vec3())
	return a
}

func (s *store) unfile(r *record) {
	s.remove(&r.slot)
	if r.space == 0 {
		return
	}
	inside := s.spaces.all[r.space]
	s.remove(&inside.slot)
	if inside.parts != nil {
		s.cells.recycle(inside.parts.cell.number)
		inside.parts = nil
	}
}

func (s *store) forget(node uint32) {
	r := s.record(node)
	if *r == (record{}) {
		return
	}
	s.unfile(r)
	s.looks.release(r.look)
	if r.space != 0 {
		s.spaces.drop(r.space)
	}
	if name, named := s.names[node]; named {
		delete(s.names, node)
		if !s.named[name].Alive() {
			delete(s.named, name)
		}
	}
	*r = record{}
}

// spaceOf returns the inside of a node, making it if need be.
func (s *store) spaceOf(node uint32) *space {
	if node == 0 {
		return &s.top
	}
	r := s.record(node)
	if r.space == 0 {
		inside := &space{node: node, bounds: emptyBox()}
		inside.number = s.spaces.put(inside)
		r.space = inside.number
	}
	return s.spaces.all[r.space]
}

func (s *store) markGrown(inside *space) {
	if !inside.grown && inside.node != 0 {
		inside.grown = true
		s.grown = append(s.grown, inside)
	}
}

// placeSpace makes or moves a space's entry in its parent.
func (s *store) placeSpace(inside *space) {
	switch {
	case inside.slot.cell != 0:
		s.move(s.cells.all[inside.slot.cell], inside.node)
	case !inside.apart && !inside.bounds.empty():
		s.insert(s.octreeFor(inside.node, 0), inside.node)
	}
}
