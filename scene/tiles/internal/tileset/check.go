package tileset

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"example.com/farplane/internal/fileformat"
	"example.com/farplane/internal/textfile"
	"example.com/farplane/scene/tiles/internal/decode"
)

// numbers is a JSON array of numbers. JavaScript writes NaN as null, which would otherwise be read as 0.
type numbers []float64

// UnmarshalJSON implements json.Unmarshaler. What is no number is left for checkNumbers to refuse.
func (n *numbers) UnmarshalJSON(data []byte) error {
	if json.Unmarshal(data, (*[]float64)(n)) != nil || *n != nil && bytes.Contains(data, []byte("null")) {
		*n = numbers{math.NaN()}
	}
	return nil
}

// decode fills in the document. A value of the wrong kind in a tile below the root damages only that tile.
func (s *Tileset) decode(data []byte) error {
	err := decode.JSON(data, &s.doc)
	if err == nil || s.doc.Root == nil || s.doc.Root.Children == nil {
		return err
	}
	var again struct {
		document
		Root json.RawMessage
	}
	if decode.JSON(data, &again) != nil {
		return err
	}
	if s.doc, s.doc.Root = again.document, decodeApart(again.Root, 0); s.doc.Root.damage != nil {
		return err
	}
	return nil
}

// decodeApart decodes a tile, and each tile below it by itself if need be.
func decodeApart(text json.RawMessage, depth int) *tileJSON {
	if whole := new(tileJSON); depth > 0 && json.Unmarshal(text, whole) == nil || depth > maxDepth {
		return whole
	}
	var own struct {
		tileJSON
		Children []json.RawMessage
	}
	if own.damage = json.Unmarshal(text, &own); own.damage != nil {
		if wrong, ok := errors.AsType[*json.UnmarshalTypeError](own.damage); ok {
			own.damage = fmt.Errorf("a JSON %.40s where %s belongs", wrong.Value, fileformat.JSONKind(wrong.Type))
		}
		return &own.tileJSON
	}
	for _, child := range own.Children {
		own.tileJSON.Children = append(own.tileJSON.Children, decodeApart(child, depth+1))
	}
	own.Children = nil
	return &own.tileJSON
}

// pruning is the branches that were left out of a tileset.
type pruning struct {
	path  []int // the child at each level, down to the tile that is being checked
	count int
	first error
}

// checkTiles leaves out each branch that cannot be placed, with one warning. It fails if nothing else is left.
func (s *Tileset) checkTiles() error {
	var bad pruning
	root := s.doc.Root
	if err := root.check(&bad); err != nil {
		return fmt.Errorf("root%w", err)
	}
	switch {
	case bad.count == 0:
	case len(root.Children) == 0 && len(root.Contents) == 0:
		return bad.first
	case bad.count == 1:
		s.Warnings = append(s.Warnings, fmt.Sprintf("%s: %v. That tile is left out, with those below it.", s.Base, bad.first))
	default:
		s.Warnings = append(s.Warnings, fmt.Sprintf("%s: %v. That tile and %d more are left out, with those below them.", s.Base, bad.first, bad.count-1))
	}
	return nil
}

func (p *pruning) note(err error) {
	if p.count++; p.first == nil {
		place := []byte("root")
		for _, i := range p.path {
			place = fmt.Appendf(place, ".children[%d]", i)
		}
		p.first = fmt.Errorf("%s%w", place, err)
	}
}

// check refuses a tile that cannot be placed, takes out such children, and brings older spellings up to date.
// Its error is the rest of a path, as in ".transform has 3 numbers".
func (t *tileJSON) check(bad *pruning) error {
	switch {
	case len(bad.path) > maxDepth:
		return errTooDeep
	case t != nil && t.damage != nil:
		return fmt.Errorf(" has %w", t.damage)
	case t == nil || t.BoundingVolume == nil:
		return errors.New(" has no boundingVolume")
	case t.GeometricError != nil && (*t.GeometricError < 0):
		return fmt.Errorf(".geometricError is %g; use metres, 0 or more", *t.GeometricError)
	case t.Refine != "" && !strings.EqualFold(t.Refine, "ADD") && !strings.EqualFold(t.Refine, "REPLACE"):
		return fmt.Errorf(".refine is %s; use ADD or REPLACE", textfile.Quote(t.Refine))
	}
	if err := cmp.Or(t.checkGeometry(), t.checkContents()); err != nil {
		return err
	}
	depth := len(bad.path)
	for i, child := range t.Children {
		bad.path = append(bad.path, i)
		if err := child.check(bad); errors.Is(err, errTooDeep) {
			return err
		} else if err != nil {
			t.Children[i] = nil
			bad.note(err)
		}
		bad.path = bad.path[:depth]
	}
	t.Children = slices.DeleteFunc(t.Children, func(child *tileJSON) bool { return child == nil })
	return nil
}

var errTooDeep = fmt.Errorf(" has tiles nested past the limit of %d levels", maxDepth)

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
