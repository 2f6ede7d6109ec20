// Package tileset reads the hierarchy of a 3D Tiles tileset, explicit or implicit.
//
// All that it returns is in the source's space, which has +Y up as the universe has:
// a tileset's (x, y, z) is (x, z, -y).
package tileset

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"
	"golang.org/x/net/html"

	"example.com/farplane/assets/fetch"
	"example.com/farplane/internal/textfile"
	"example.com/farplane/scene/tiles/internal/decode"
	"example.com/farplane/scene/tiles/internal/metadata"
)

// The limits of a tileset, which docs/3d-tiles.md lists.
const (
	maxDepth    = 256 // levels of tiles, across all files
	maxNesting  = 64  // external tilesets within each other
	maxContents = 4096
	// A real JSON object takes some 50 bytes, and one that has been decoded up to 400.
	freeObjects    = 100_000
	bytesPerObject = 16
)

// Tileset is one tileset JSON file.
type Tileset struct {
	Base        fetch.Resource // what its URIs are relative to
	ZUpFromGLTF mgl64.Mat4     // turns its glTF content upright
	Credits     []string
	Warnings    []string
	Bytes       int64 // about the memory that it holds

	EarthFixed bool // it lies on the Earth, or is part of one that does
	Lift       Lift // what moves its tiles up or down

	doc    document
	parent *Tileset // nil unless it is external
}

type document struct {
	Asset *struct {
		Version, Copyright, GLTFUpAxis, Extras json.RawMessage
	}
	ExtensionsRequired []string
	Schema             *metadata.Schema
	SchemaURI          string
	Metadata           *metadata.Entity
	Groups             []metadata.Entity
	Root               *tileJSON
}

// IsTileset reports whether data is tileset JSON, and not glTF or another format.
func IsTileset(data []byte) bool {
	var keys struct{ Root *struct{} }
	return decode.IsJSON(data) && bytes.Contains(decode.Text(data), []byte(`"root"`)) &&
		(bytes.Contains(data, []byte(`"geometricError"`)) || decode.JSON(data, &keys) == nil && keys.Root != nil)
}

// Parse reads tileset JSON that was found at base, and returns its root tile. For an
// external tileset, parent is the tile that refers to it. Errors name the file.
func Parse(ctx context.Context, data []byte, base fetch.Resource, parent *Tile) (*Tile, error) {
	set := &Tileset{Base: base}
	if parent == nil {
		parent = aboveRoot()
	}
	if set.parent = parent.Set; parent.Set != nil {
		set.EarthFixed, set.Lift = parent.Set.EarthFixed, parent.Set.Lift
	}
	if err := set.parse(ctx, data); err != nil {
		return nil, fmt.Errorf("%s: %w", base, err)
	}
	root := set.place(set.doc.Root, parent)
	if parent.Set != nil {
		root.Level = parent.Level // it stands in for the tile that refers to it
	} else {
		set.EarthFixed = root.Volume.OnEarth()
	}
	if !inRange(root.SourceFromTile[:]) {
		return nil, fmt.Errorf("%s: root.transform, with those above it, passes the limit of %g", base, maxCoordinate)
	}
	return &root, nil
}

// aboveRoot returns what stands in for the parent of a tileset's root. It turns +Z up to +Y up.
func aboveRoot() *Tile { return &Tile{Level: -1, SourceFromTile: mgl64.Mat4{0: 1, 6: -1, 9: 1, 15: 1}} }

func (s *Tileset) parse(ctx context.Context, data []byte) error {
	for outer, depth := s.parent, 1; outer != nil; outer, depth = outer.parent, depth+1 {
		if outer.Base.Same(s.Base) {
			return errors.New("the tileset contains itself; remove the cycle of external tilesets")
		} else if depth == maxNesting {
			return fmt.Errorf("external tilesets are nested past the limit of %d; there may be a cycle", maxNesting)
		}
	}
	objects := bytes.Count(data, []byte("{"))
	if objects > freeObjects+len(data)/bytesPerObject {
		return fmt.Errorf("%d bytes of JSON hold %d objects, which is too many for real tiles", len(data), objects)
	}
	s.Bytes = int64(len(data) + 100*objects)
	if err := s.decode(data); err != nil {
		return err
	}
	if s.doc.Root == nil {
		return errors.New(`the JSON has no "root" tile, so it is not a 3D Tiles tileset`)
	}
	if err := s.readAsset(); err != nil {
		return err
	}
	if i := slices.IndexFunc(s.doc.ExtensionsRequired, unsupported); i >= 0 {
		return fmt.Errorf("the tileset requires the unsupported extension %s; export it again without", textfile.Quote(s.doc.ExtensionsRequired[i]))
	}
	if err := s.checkTiles(); err != nil {
		return err
	}
	if s.doc.SchemaURI != "" {
		schema, err := Decode(ctx, s.Base, s.doc.SchemaURI, decodeSchema)
		if s.doc.Schema = cmp.Or(schema, s.doc.Schema); err != nil {
			s.Warnings = append(s.Warnings, fmt.Sprintf("%v. The metadata has no schema.", err))
		}
	}
	return ctx.Err()
}

func unsupported(extension string) bool {
	switch extension {
	case "3DTILES_batch_table_hierarchy", "3DTILES_content_gltf", "3DTILES_draco_point_compression",
		"3DTILES_implicit_tiling", "3DTILES_metadata", "3DTILES_multiple_contents":
		return false
	}
	return true
}

func (s *Tileset) readAsset() error {
	s.ZUpFromGLTF = mgl64.Mat4{0: 1, 6: 1, 9: -1, 15: 1}
	asset := s.doc.Asset
	if asset == nil {
		return nil
	}
	text := func(value json.RawMessage) string { return strings.Trim(string(value), `"`) }
	if major, _, _ := strings.Cut(text(asset.Version), "."); major != "" && major != "0" && major != "1" {
		return fmt.Errorf("asset.version is %s; convert the tileset to 3D Tiles 1.0 or 1.1", textfile.Quote(text(asset.Version)))
	}
	switch strings.ToUpper(text(asset.GLTFUpAxis)) {
	case "", "NULL", "Y":
	case "Z":
		s.ZUpFromGLTF = mgl64.Ident4()
	case "X":
		s.ZUpFromGLTF = mgl64.Mat4{2: 1, 5: 1, 8: -1, 15: 1}
	default:
		return fmt.Errorf("asset.gltfUpAxis is %s; use X, Y or Z", textfile.Quote(text(asset.GLTFUpAxis)))
	}
	// Neither of these is in the specification, so any other shape is no error.
	var copyright string
	var extras struct {
		Cesium struct{ Credits []struct{ HTML string } }
	}
	_, _ = json.Unmarshal(asset.Copyright, &copyright), json.Unmarshal(asset.Extras, &extras)
	s.Credits = SplitCredits(copyright)
	for _, credit := range extras.Cesium.Credits {
		s.Credits = append(s.Credits, SplitCredits(withoutTags(credit.HTML))...)
	}
	return nil
}

// SplitCredits divides a copyright line at its semicolons, so that those of many tiles can be merged.
func SplitCredits(copyright string) (credits []string) {
	for credit := range strings.SplitSeq(copyright, ";") {
		if credit = strings.Join(strings.Fields(credit), " "); credit != "" {
			credits = append(credits, credit)
		}
	}
	return credits
}

func withoutTags(markup string) string {
	var text strings.Builder
	for tokens := html.NewTokenizer(strings.NewReader(markup)); tokens.Next() != html.ErrorToken; {
		text.Write(tokens.Text())
	}
	return text.String()
}

// Read returns the file that a URI found at base refers to, and the base of its own URIs.
func Read(ctx context.Context, base fetch.Resource, uri string) ([]byte, fetch.Resource, error) {
	file, err := base.Resolve(uri)
	if err != nil {
		return nil, fetch.Resource{}, err
	}
	return file.Read(ctx)
}

// Decode is fetch.Decode for the file that a URI found at base refers to.
func Decode[T any](ctx context.Context, base fetch.Resource, uri string, read func([]byte, fetch.Resource) (T, error)) (value T, err error) {
	file, err := base.Resolve(uri)
	if err != nil {
		return value, err
	}
	return fetch.Decode(ctx, file, read)
}

func decodeSchema(data []byte, file fetch.Resource) (schema *metadata.Schema, err error) {
	if err := decode.JSON(data, &schema); err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	return schema, nil
}

// schema returns the tileset's own, or else that of the one that refers to it.
func (s *Tileset) schema() *metadata.Schema {
	if s.doc.Schema == nil && s.parent != nil {
		return s.parent.schema()
	}
	return s.doc.Schema
}
