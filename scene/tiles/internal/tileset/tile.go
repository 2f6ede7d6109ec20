package tileset

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/internal/textfile"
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
	Transform                           []float64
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
}

type contentJSON struct {
	URI, URL       string // URL is its name before 1.0
	BoundingVolume *volumeJSON
	Metadata       *metadata.Entity
	Group          *uint32
}

// check refuses a tile that cannot be placed, and brings older spellings up to date.
// Its error is the rest of a path, as in ".children[2].transform has 3 numbers".
func (t *tileJSON) check(depth int) error {
	switch {
	case t == nil || t.BoundingVolume == nil:
		return errors.New(" has no boundingVolume")
	case depth > MaxDepth:
		return errTooDeep
	case t.GeometricError != nil && (*t.GeometricError < 0):
		return fmt.Errorf(".geometricError is %g; use metres, 0 or more", *t.GeometricError)
	case t.Refine != "" && !strings.EqualFold(t.Refine, "ADD") && !strings.EqualFold(t.Refine, "REPLACE"):
		return fmt.Errorf(".refine is %s; use ADD or REPLACE", textfile.Quote(t.Refine))
	}
	if err := t.checkGeometry(); err != nil {
		return err
	}
	if err := t.checkContents(); err != nil {
		return err
	}
	for i, child := range t.Children {
		if err := child.check(depth + 1); errors.Is(err, errTooDeep) {
			return err
		} else if err != nil {
			return fmt.Errorf(".children[%d]%w", i, err)
		}
	}
	return nil
}

var errTooDeep = fmt.Errorf(" has tiles nested past the limit of %d levels", MaxDepth)

func (t *tileJSON) checkGeometry() error {
	if err := t.BoundingVolume.check(); err != nil {
		return fmt.Errorf(".boundingVolume: %w", err)
	}
	if t.ViewerRequestVolume != nil {
		if err := t.ViewerRequestVolume.check(); err != nil {
			return fmt.Errorf(".viewerRequestVolume: %w", err)
		}
	}
	if t.Transform != nil {
		if err := checkNumbers(".transform", t.Transform, 16); err != nil {
			return err
		}
		if m := t.Transform; max(m[3]*m[3], m[7]*m[7], m[11]*m[11]) > 1e-12 {
			return errors.New(".transform is not affine; write it column by column, with the translation last")
		}
	}
	return nil
}

func (t *tileJSON) checkContents() error {
	if t.Content != nil {
		t.Contents, t.Content = append(t.Contents, *t.Content), nil
	}
	if e := t.Extensions; e != nil {
		t.Contents = append(append(t.Contents, e.Multiple.Content...), e.Multiple.Contents...)
		t.ImplicitTiling, t.Extensions = cmp.Or(t.ImplicitTiling, e.ImplicitTiling), nil
	}
	if len(t.Contents) > maxContents {
		return fmt.Errorf(" has %d contents, past the limit of %d", len(t.Contents), maxContents)
	}
	for i := range t.Contents {
		c := &t.Contents[i]
		if c.URI = cmp.Or(c.URI, c.URL); c.BoundingVolume != nil {
			if err := c.BoundingVolume.check(); err != nil {
				return fmt.Errorf(".content.boundingVolume: %w", err)
			}
		}
	}
	if t.ImplicitTiling != nil {
		if err := t.ImplicitTiling.check(t.BoundingVolume); err != nil {
			return fmt.Errorf(".implicitTiling: %w", err)
		}
	}
	return nil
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
	t.Volume, t.RequestVolume = j.BoundingVolume.place(&t.SourceFromTile), t.optional(j.ViewerRequestVolume)
	for slot, c := range j.Contents {
		if c.URI != "" && j.ImplicitTiling == nil {
			t.Contents = append(t.Contents, Content{c.URI, t.optional(c.BoundingVolume), slot})
		}
	}
	return t
}

func (t *Tile) optional(v *volumeJSON) *Volume {
	if v == nil {
		return nil
	}
	return new(v.place(&t.SourceFromTile))
}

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
func (t *Tile) Properties(c *Content) (all []metadata.Property) {
	add := func(owner string, row []metadata.Property) {
		for _, p := range row {
			all = append(all, metadata.Property{Name: owner + "." + p.Name, Value: p.Value})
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
