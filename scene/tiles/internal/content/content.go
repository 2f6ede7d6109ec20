// Package content turns the files of a tile into pieces to draw: glTF, and the
// b3dm, i3dm, pnts and cmpt formats of 3D Tiles 1.0.
package content

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets/fetch"
	"example.com/farplane/scene/stream"
	"example.com/farplane/scene/tiles/internal/decode"
	"example.com/farplane/scene/tiles/internal/metadata"
	"example.com/farplane/scene/tiles/internal/tileset"
)

// The limits of one file, which docs/3d-tiles.md lists.
const (
	maxCompositeDepth = 16
	maxInnerTiles     = 4096
	maxPlacements     = 4_000_000 // instances times the meshes of each
	maxPieces         = 65536
	maxPoints         = 50_000_000
)

// Place says where a file's content goes.
type Place struct {
	Base           fetch.Resource // what its URIs are relative to
	SourceFromTile mgl64.Mat4
	ZUpFromGLTF    mgl64.Mat4
	EarthFixed     bool
	Lift           tileset.Lift
}

// Content is what a file draws, and what it says of its features.
type Content struct {
	stream.Content // with Lowest only if the place is EarthFixed
	Copyrights     []string

	features []features // for each piece
}

type reader struct {
	Place
	Content
	ctx        context.Context
	freeCore   func()
	fetched    []fetch.Resource
	innerTiles int
	placements int
	points     int
}

// Read decodes a file, whose format is told by its first bytes. Errors and warnings name it.
func Read(ctx context.Context, data []byte, place Place) (*Content, error) {
	r := &reader{Place: place, ctx: ctx, freeCore: stream.Compute(ctx)}
	defer func() { r.freeCore() }()
	err := r.read(data, 0)
	if ctx.Err() == nil && (err != nil || len(r.Warnings) > 0) { // a bad texture, for one, is only a warning
		for _, file := range r.fetched {
			file.Discard()
		}
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", place.Base, err)
	}
	if place.Lift.Moves() {
		liftPieces(r.Pieces, place.Lift)
	}
	if place.EarthFixed {
		r.Lowest = lowestPoint(r.Pieces)
	}
	content := r.Content // without the reader
	return &content, nil
}

// fetch reads a file that the content refers to, and lets another load compute meanwhile.
func (r *reader) fetch(base fetch.Resource, uri string) ([]byte, fetch.Resource, error) {
	r.freeCore()
	defer func() { r.freeCore = stream.Compute(r.ctx) }()
	data, file, err := tileset.Read(r.ctx, base, uri)
	r.fetched = append(r.fetched, file)
	return data, file, err
}

func (r *reader) read(data []byte, depth int) error {
	if err := r.ctx.Err(); err != nil {
		return err
	}
	switch magic := string(data[:min(len(data), 4)]); {
	case magic == "b3dm":
		return r.readBatched(data)
	case magic == "i3dm":
		return r.readInstanced(data)
	case magic == "pnts":
		return r.readPoints(data)
	case magic == "cmpt":
		return r.readComposite(data, depth)
	case magic == "glTF" || decode.IsJSON(data):
		surfaces, err := r.readGLTF(data, r.Base)
		if err != nil {
			return err
		}
		return r.add(surfaces, []instance{{r.SourceFromTile, noFeature}}, nil)
	case len(data) == 0:
		return errors.New("the file is empty")
	case bytes.HasPrefix(data, []byte("version https://git-lfs")):
		return errors.New(`this is a Git LFS pointer, not the tile; run "git lfs pull"`)
	}
	return fmt.Errorf("it starts with %q, so it is not glTF, b3dm, i3dm, pnts, cmpt or a tileset", data[:min(len(data), 8)])
}

// header checks the start that all four formats share. It returns the tile without
// what follows it, and the words of the header that come after its length.
func header(data []byte, size int) (tile []byte, words []uint32, err error) {
	if len(data) < size {
		return nil, nil, fmt.Errorf("the header is cut off after %d bytes; copy the file again", len(data))
	}
	for at := 4; at < size; at += 4 {
		words = append(words, binary.LittleEndian.Uint32(data[at:]))
	}
	if words[0] != 1 {
		return nil, nil, fmt.Errorf("byte 4: this is %s version %d, and only 1 is known", data[:4], words[0])
	}
	const padding = 7 // which some writers count but do not write
	length := int64(words[1])
	if length < int64(size) || length > int64(len(data))+padding {
		return nil, nil, fmt.Errorf("byte 8: the header declares %d bytes, but there are %d; the file is damaged or cut off", length, len(data))
	}
	return data[:min(length, int64(len(data)))], words[2:], nil
}

func (r *reader) readComposite(data []byte, depth int) error {
	const headerSize, innerHeaderSize = 16, 12
	tile, words, err := header(data, headerSize)
	if err != nil {
		return err
	}
	if r.innerTiles += int(min(words[0], maxInnerTiles+1)); r.innerTiles > maxInnerTiles || depth == maxCompositeDepth {
		return fmt.Errorf("the composite passes the limit of %d inner tiles, or of %d levels", maxInnerTiles, maxCompositeDepth)
	}
	rest := tile[headerSize:]
	for i := range words[0] {
		if len(rest) < innerHeaderSize {
			return fmt.Errorf("the composite declares %d tiles, but is cut off after %d", words[0], i)
		}
		length := min(max(int64(binary.LittleEndian.Uint32(rest[8:])), innerHeaderSize), int64(len(rest)))
		if err := r.read(rest[:length], depth+1); err != nil {
			return fmt.Errorf("inner tile %d: %w", i, err)
		}
		rest = rest[length:]
	}
	return nil
}

func (r *reader) readBatched(data []byte) error {
	t, err := r.split(data, 28)
	if err != nil {
		return err
	}
	center := t.vector("RTC_CENTER")
	if t.err != nil {
		return t.err
	}
	surfaces, err := r.readGLTF(t.body, r.Base)
	if err != nil {
		return err
	}
	for i := range surfaces {
		if t.batch != nil {
			surfaces[i].features.table = t.batch
		}
	}
	return r.add(surfaces, []instance{{r.SourceFromTile.Mul4(mgl64.Translate3D(center.Elem())), noFeature}}, nil)
}

// batchTable returns the table, or a nil interface if the tile has none.
func (t *tables) batchTable() metadata.Table {
	if t.batch == nil {
		return nil
	}
	return t.batch
}
