package tileset

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"math/bits"

	"example.com/farplane/internal/scalar"
	"example.com/farplane/scene/tiles/internal/decode"
	"example.com/farplane/scene/tiles/internal/metadata"
)

// subtree says which tiles and contents exist in some levels of an implicit tileset,
// and which subtrees lie below them.
type subtree struct {
	tiling          *implicitJSON
	level           int // of its root
	tiles, children availability
	contents        []availability
	tileTable       *metadata.PropertyTable
	contentTables   []*metadata.PropertyTable
	bytes           int64
}

// availability is a bit for each tile, or one constant for all.
type availability struct {
	Constant              uint32
	Bitstream, BufferView *uint32 // BufferView is its name in the draft

	bits []byte
}

func (a *availability) has(index uint64) bool {
	if a.bits == nil {
		return a.Constant != 0
	}
	return decode.Bit(a.bits, index)
}

// rank returns how many are available before index, which is the row of its metadata.
func (a *availability) rank(index uint64) int {
	if a.bits == nil {
		return int(min(index, 1<<31-1))
	}
	count := bits.OnesCount8(a.bits[index/8] & (1<<(index%8) - 1))
	for _, b := range a.bits[:index/8] {
		count += bits.OnesCount8(b)
	}
	return count
}

// morton returns a tile's place in its level of the subtree: the low bits of its coordinates, interleaved.
func (s *subtree) morton(a address) (index uint64) {
	for bit := range a.level - s.level {
		for axis := range s.tiling.axes {
			index |= a.xyz[axis] >> bit & 1 << (bit*s.tiling.axes + axis)
		}
	}
	return index
}

// tilesIn returns the number of tiles in the first so many levels.
func (s *subtree) tilesIn(levels int) uint64 {
	return (uint64(1)<<(levels*s.tiling.axes) - 1) / (1<<s.tiling.axes - 1)
}

// index returns a tile's bit in the availability of tiles and of contents.
func (s *subtree) index(a address) uint64 { return s.tilesIn(a.level-s.level) + s.morton(a) }

func (s *subtree) tileRow(index uint64) (*metadata.PropertyTable, int) {
	if s.tileTable == nil {
		return nil, 0
	}
	return s.tileTable, s.tiles.rank(index)
}

func (s *subtree) contentRow(slot int, index uint64) (*metadata.PropertyTable, int) {
	if slot >= len(s.contentTables) {
		return nil, 0
	}
	return s.contentTables[slot], s.contents[slot].rank(index)
}

type subtreeJSON struct {
	Buffers     []struct{ URI string }
	BufferViews []struct{ Buffer, ByteOffset, ByteLength uint32 }

	TileAvailability, ChildSubtreeAvailability *availability
	ContentAvailability                        json.RawMessage // a list, or in the draft one object
	Extensions                                 struct {
		Multiple struct{ ContentAvailability []availability } `json:"3DTILES_multiple_contents"`
	}

	PropertyTables  []metadata.PropertyTable
	TileMetadata    *uint32
	ContentMetadata []uint32
}

// splitSubtree returns the chunks of a binary subtree file, or else a JSON one as it is.
func splitSubtree(data []byte) (text, internal []byte, err error) {
	const headerSize = 24
	if decode.IsJSON(data) {
		return data, nil, nil
	}
	if len(data) < headerSize || string(data[:4]) != "subt" {
		return nil, nil, fmt.Errorf("it starts with %q, so it is not a subtree file or is cut off", data[:min(len(data), 8)])
	}
	if version := binary.LittleEndian.Uint32(data[4:]); version != 1 {
		return nil, nil, fmt.Errorf("byte 4: this is subtree version %d, and only 1 is known", version)
	}
	textSize, binarySize, rest := binary.LittleEndian.Uint64(data[8:]), binary.LittleEndian.Uint64(data[16:]), data[headerSize:]
	if textSize > uint64(len(rest)) || binarySize > uint64(len(rest))-textSize {
		return nil, nil, fmt.Errorf("byte 8: the header declares %d and %d bytes, but the file is cut off after %d", textSize, binarySize, len(rest))
	}
	return rest[:textSize], rest[textSize:][:binarySize], nil
}

// parse reads a subtree file. read fetches its external buffers.
func (s *subtree) parse(data []byte, schema *metadata.Schema, read func(uri string) ([]byte, error)) error {
	text, internal, err := splitSubtree(data)
	if err != nil {
		return err
	}
	var doc subtreeJSON
	if err := decode.JSON(text, &doc); err != nil {
		return err
	}
	s.bytes = int64(len(data))
	buffers := map[string][]byte{"": internal}
	view := func(index int) (_ []byte, err error) {
		if index < 0 || index >= len(doc.BufferViews) || int64(doc.BufferViews[index].Buffer) >= int64(len(doc.Buffers)) {
			return nil, fmt.Errorf("bufferViews[%d] or its buffer does not exist", index)
		}
		v := doc.BufferViews[index]
		uri := doc.Buffers[v.Buffer].URI
		if _, known := buffers[uri]; !known {
			if buffers[uri], err = read(uri); err != nil {
				return nil, err
			}
			s.bytes += int64(len(buffers[uri]))
		}
		part, err := decode.Slice(buffers[uri], uint64(v.ByteOffset), uint64(v.ByteLength), scalar.Uint8)
		return part.Data, err
	}
	if err := s.readAvailability(&doc, view); err != nil {
		return err
	}
	return s.readMetadata(&doc, schema, view)
}

func (s *subtree) readAvailability(doc *subtreeJSON, view func(int) ([]byte, error)) error {
	if doc.TileAvailability == nil || doc.ChildSubtreeAvailability == nil {
		return errors.New("a subtree needs tileAvailability and childSubtreeAvailability")
	}
	s.tiles, s.children, s.contents = *doc.TileAvailability, *doc.ChildSubtreeAvailability, doc.Extensions.Multiple.ContentAvailability
	if list := doc.ContentAvailability; list != nil {
		if bytes.HasPrefix(list, []byte("{")) {
			list = fmt.Appendf(nil, "[%s]", list)
		}
		if err := decode.JSON(list, &s.contents); err != nil {
			return fmt.Errorf("contentAvailability: %w", err)
		}
	}
	bind := func(name string, a *availability, count uint64) (err error) {
		if index := cmp.Or(a.Bitstream, a.BufferView); index != nil {
			if a.bits, err = view(int(*index)); err != nil {
				return fmt.Errorf("%s: %w", name, err)
			} else if 8*uint64(len(a.bits)) < count {
				return fmt.Errorf("%s has %d bits and needs %d; check subtreeLevels and subdivisionScheme", name, 8*len(a.bits), count)
			}
		}
		return nil
	}
	levels := int(s.tiling.SubtreeLevels)
	err := cmp.Or(bind("tileAvailability", &s.tiles, s.tilesIn(levels)), bind("childSubtreeAvailability", &s.children, 1<<(levels*s.tiling.axes)))
	for i := 0; err == nil && i < len(s.contents); i++ {
		err = bind("contentAvailability", &s.contents[i], s.tilesIn(levels))
	}
	return err
}

func (s *subtree) readMetadata(doc *subtreeJSON, schema *metadata.Schema, view func(int) ([]byte, error)) (err error) {
	if schema == nil {
		return nil
	}
	views := &metadata.Views{Read: view}
	table := func(index uint32) *metadata.PropertyTable {
		if int64(index) >= int64(len(doc.PropertyTables)) {
			err = cmp.Or(err, fmt.Errorf("propertyTables[%d] does not exist", index))
			return nil
		}
		err = cmp.Or(err, doc.PropertyTables[index].Bind(schema, views))
		return &doc.PropertyTables[index]
	}
	if doc.TileMetadata != nil {
		s.tileTable = table(*doc.TileMetadata)
	}
	for _, index := range doc.ContentMetadata[:min(len(doc.ContentMetadata), len(s.contents))] {
		s.contentTables = append(s.contentTables, table(index))
	}
	s.bytes += views.Bytes
	return err
}
