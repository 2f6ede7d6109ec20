package tileset

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets/fetch"
	"example.com/farplane/internal/textfile"
	"example.com/farplane/scene/tiles/internal/metadata"
)

const (
	maxImplicitLevels = 48 // at which a tile is 0.1 micrometres of the Earth's equator
	maxSubtreeBits    = 60 // of a Morton index
)

type implicitJSON struct {
	SubdivisionScheme              string
	SubtreeLevels, AvailableLevels uint32
	MaximumLevel                   *uint32 // in the draft, in place of AvailableLevels
	Subtrees                       struct{ URI string }

	axes int // that are divided: 2 or 3
}

func (j *implicitJSON) check(root *volumeJSON) error {
	if j.MaximumLevel != nil && j.AvailableLevels == 0 {
		j.AvailableLevels = *j.MaximumLevel + 1
	}
	j.axes = map[string]int{"QUADTREE": 2, "OCTREE": 3}[strings.ToUpper(j.SubdivisionScheme)]
	switch {
	case j.axes == 0:
		return fmt.Errorf("subdivisionScheme is %s; use QUADTREE or OCTREE", textfile.Quote(j.SubdivisionScheme))
	case j.AvailableLevels < 1 || j.AvailableLevels > maxImplicitLevels:
		return fmt.Errorf("availableLevels is %d; use 1 to %d", j.AvailableLevels, maxImplicitLevels)
	case j.SubtreeLevels < 1 || j.SubtreeLevels > uint32(maxSubtreeBits/j.axes):
		return fmt.Errorf("subtreeLevels is %d; use 1 to %d", j.SubtreeLevels, maxSubtreeBits/j.axes)
	case j.Subtrees.URI == "":
		return errors.New("it has no subtrees.uri")
	case root.Box == nil && root.Region == nil:
		return errors.New("a sphere cannot be divided; give the tile a box or a region")
	}
	return nil
}

// address is where an implicit tile lies below the implicit root.
type address struct {
	level int
	xyz   [3]uint64
}

// fill puts the address into a template URI.
func (a address) fill(template string) string {
	template = strings.ReplaceAll(template, "{level}", strconv.Itoa(a.level))
	for i, name := range [...]string{"{x}", "{y}", "{z}"} {
		template = strings.ReplaceAll(template, name, strconv.FormatUint(a.xyz[i], 10))
	}
	return template
}

// divide returns the part of the implicit root's volume at an address. It is
// computed from the root's, so that no error builds up from level to level.
func (v *volumeJSON) divide(a address, axes int) *volumeJSON {
	share := math.Ldexp(1, -a.level)
	if v.Box != nil {
		box := slices.Clone(v.Box)
		for axis := range axes {
			for i := range 3 {
				half := &box[3+3*axis+i]
				box[i] += *half * (float64(2*a.xyz[axis]+1)*share - 1)
				*half *= share
			}
		}
		return &volumeJSON{Box: box}
	}
	region := slices.Clone(v.Region)
	sizes := mgl64.Vec3{span(region), region[3] - region[1], region[5] - region[4]}.Mul(share)
	for axis := range axes {
		low, high := [...]int{0, 1, 4}[axis], [...]int{2, 3, 5}[axis]
		region[low] = v.Region[low] + sizes[axis]*float64(a.xyz[axis])
		region[high] = v.Region[low] + sizes[axis]*float64(a.xyz[axis]+1)
	}
	return &volumeJSON{Region: region}
}

// NeedsSubtree reports whether t is a stand-in for an implicit tile that starts a
// subtree. It has no contents or children; ReadSubtree returns the real tile.
func (t *Tile) NeedsSubtree() bool { return t.json.ImplicitTiling != nil && t.subtree == nil }

// ReadSubtree returns the tile that t stands in for, and the bytes that its subtree holds.
func (t *Tile) ReadSubtree(ctx context.Context) (*Tile, int64, error) {
	s, err := Decode(ctx, t.Set.Base, t.address.fill(t.json.ImplicitTiling.Subtrees.URI), func(data []byte, file fetch.Resource) (*subtree, error) {
		s := &subtree{tiling: t.json.ImplicitTiling, level: t.address.level}
		var buffers []fetch.Resource
		err := s.parse(data, t.Set.schema(), func(uri string) ([]byte, error) {
			data, buffer, err := Read(ctx, file, uri)
			buffers = append(buffers, buffer)
			return data, err
		})
		if err != nil {
			for _, buffer := range buffers {
				buffer.Discard()
			}
			return nil, fmt.Errorf("%s: %w", file, err)
		}
		return s, nil
	})
	if err != nil {
		return nil, 0, err
	}
	tile := *t
	tile.enter(s)
	return &tile, s.bytes, nil
}

func (t *Tile) implicitChildren() (children []Tile) {
	tiling, s := t.json.ImplicitTiling, t.subtree
	if s == nil || t.address.level+1 >= int(tiling.AvailableLevels) {
		return nil
	}
	for corner := range uint64(1) << tiling.axes {
		a := address{level: t.address.level + 1}
		for axis := range tiling.axes {
			a.xyz[axis] = 2*t.address.xyz[axis] + corner>>axis&1
		}
		inside := a.level-s.level < int(tiling.SubtreeLevels)
		if inside && !s.tiles.has(s.index(a)) || !inside && !s.children.has(s.morton(a)) {
			continue
		}
		child := Tile{
			Set: t.Set, Level: t.Level + 1, SourceFromTile: t.SourceFromTile, Error: t.Error / 2, Additive: t.Additive, json: t.json, address: a,
		}
		if root := t.json.GeometricError; root != nil { // t's own may have been overridden
			child.Error = math.Ldexp(*root*largestScale(&t.SourceFromTile), -a.level)
		}
		if inside {
			child.enter(s)
		} else {
			child.Volume = t.volume(t.json.BoundingVolume.divide(a, tiling.axes))
		}
		children = append(children, child)
	}
	return children
}

// enter fills in what a subtree says of the tile: its contents, and any tighter volume or error.
func (t *Tile) enter(s *subtree) {
	t.subtree = s
	index, volume := s.index(t.address), t.json.BoundingVolume.divide(t.address, s.tiling.axes)
	table, row := s.tileRow(index)
	if tighter := volumeFrom(table, row, "TILE", volume); tighter != nil {
		volume = tighter
	}
	t.Volume = t.volume(volume)
	if e := table.Numbers("TILE_GEOMETRIC_ERROR", row, 1); e != nil && e[0] >= 0 {
		t.Error = e[0] * largestScale(&t.SourceFromTile)
	}
	for slot, c := range t.json.Contents {
		if slot < len(s.contents) && s.contents[slot].has(index) {
			table, row := s.contentRow(slot, index)
			t.Contents = append(t.Contents, Content{t.address.fill(c.URI), t.optional(volumeFrom(table, row, "CONTENT", volume)), slot})
		}
	}
}

// volumeFrom returns the volume that a row of metadata gives, or nil. Heights alone tighten a region.
func volumeFrom(table *metadata.PropertyTable, row int, prefix string, loose *volumeJSON) *volumeJSON {
	if table == nil {
		return nil
	}
	v := &volumeJSON{
		Box:    table.Numbers(prefix+"_BOUNDING_BOX", row, 12),
		Region: table.Numbers(prefix+"_BOUNDING_REGION", row, 6),
		Sphere: table.Numbers(prefix+"_BOUNDING_SPHERE", row, 4),
	}
	for i, name := range [...]string{"_MINIMUM_HEIGHT", "_MAXIMUM_HEIGHT"} {
		if height := table.Numbers(prefix+name, row, 1); height != nil {
			if v.Region == nil && loose.Box == nil {
				v.Region = slices.Clone(loose.Region)
			}
			if v.Region != nil {
				v.Region[4+i] = height[0]
			}
		}
	}
	if v.check() != nil {
		return nil
	}
	return v
}
