package tileset

import (
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/scene/stream"
	"example.com/farplane/scene/tiles/internal/metadata"
)

// Tile is one node of the hierarchy. It never changes, so any goroutine may read it.
type Tile struct {
	Set            *Tileset
	Level          int // 0 at the root
	SourceFromTile mgl64.Mat4
	Volume         Volume
	RequestVolume  *Volume // if not nil, the tile counts only while the eye is inside
	Error          float64 // the geometric error, in the source's space
	Additive       bool    // its children are drawn with it, and not in its place
	Contents       []Content

	json    *tileJSON // for an implicit tile, that of the implicit root
	address address   // of an implicit tile
	subtree *subtree  // that holds an implicit tile; nil until it has been read
}

// Content is one file of a tile: something to draw, or an external tileset.
type Content struct {
	URI    string
	Volume *Volume // nil, or tighter than the tile's
	slot   int     // its place in the JSON's list of contents
}

type tileJSON struct {
	BoundingVolume, ViewerRequestVolume *volumeJSON
	GeometricError                      *float64
	Refine                              string
	Transform                           numbers
	Content                             *contentJSON
	Contents                            []contentJSON
	Children                            []*tileJSON
	Metadata                            *metadata.Entity
	ImplicitTiling                      *implicitJSON
	// The drafts of 1.1, for which tilesets are still in use.
	Extensions *struct {
		ImplicitTiling *implicitJSON                             `json:"3DTILES_implicit_tiling"`
		Multiple       struct{ Content, Contents []contentJSON } `json:"3DTILES_multiple_contents"`
	}

	damage error // why it could not be decoded
}

type contentJSON struct {
	URI, URL       string // URL is its name before 1.0
	BoundingVolume *volumeJSON
	Metadata       *metadata.Entity
	Group          *uint32
}

// place returns the tile that checked JSON stands for.
func (s *Tileset) place(j *tileJSON, parent *Tile) Tile {
	t := Tile{Set: s, Level: parent.Level + 1, SourceFromTile: parent.SourceFromTile, Error: parent.Error, Additive: parent.Additive, json: j}
	if j.Transform != nil {
		parentFromTile := mgl64.Mat4(j.Transform)
		parentFromTile.SetRow(3, mgl64.Vec4{0, 0, 0, 1})
		t.SourceFromTile = t.SourceFromTile.Mul4(parentFromTile)
	}
	if j.GeometricError != nil {
		t.Error = *j.GeometricError * largestScale(&t.SourceFromTile)
	}
	if j.Refine != "" {
		t.Additive = strings.EqualFold(j.Refine, "ADD")
	}
	t.Volume, t.RequestVolume = t.volume(j.BoundingVolume), t.optional(j.ViewerRequestVolume)
	for slot, c := range j.Contents {
		if c.URI != "" && j.ImplicitTiling == nil {
			t.Contents = append(t.Contents, Content{c.URI, t.optional(c.BoundingVolume), slot})
		}
	}
	return t
}

func (t *Tile) volume(v *volumeJSON) Volume { return t.Set.Lift.volume(v.place(&t.SourceFromTile)) }

func (t *Tile) optional(v *volumeJSON) *Volume {
	if v == nil {
		return nil
	}
	return new(t.volume(v))
}

// Leaf reports whether the tile is known to have no children.
func (t *Tile) Leaf() bool { return len(t.json.Children) == 0 && t.json.ImplicitTiling == nil }

// Children returns the tile's children. It makes them anew at each call.
func (t *Tile) Children() []Tile {
	if t.json.ImplicitTiling != nil {
		return t.implicitChildren()
	}
	children := make([]Tile, 0, len(t.json.Children))
	for _, j := range t.json.Children {
		if child := t.Set.place(j, t); inRange(child.SourceFromTile[:]) {
			children = append(children, child)
		}
	}
	return children
}

// Properties returns the metadata of one of the tile's contents, of its group, of the tile and of the tileset.
func (t *Tile) Properties(c *Content) (all []stream.Property) {
	add := func(owner string, row []stream.Property) {
		for _, p := range row {
			all = append(all, stream.Property{Name: owner + "." + p.Name, Value: p.Value})
		}
	}
	schema, j := t.Set.schema(), &t.json.Contents[c.slot]
	add("content", j.Metadata.Row(schema))
	if t.subtree != nil {
		table, row := t.subtree.contentRow(c.slot, t.subtree.index(t.address))
		add("content", table.Row(row))
	}
	if groups := t.Set.doc.Groups; j.Group != nil && int64(*j.Group) < int64(len(groups)) {
		add("group", groups[*j.Group].Row(schema))
	}
	add("tile", t.json.Metadata.Row(schema))
	if t.subtree != nil {
		table, row := t.subtree.tileRow(t.subtree.index(t.address))
		add("tile", table.Row(row))
	}
	for s := t.Set; s != nil; s = s.parent {
		add("tileset", s.doc.Metadata.Row(s.schema()))
	}
	return all
}
