package spatial

import (
	"errors"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/hp"
)

// Piece is a part of a node's mesh, or some of its parts, around a float64 position of its own.
type Piece struct {
	Position mgl64.Vec3   // in the node's space
	Mesh     *assets.Mesh // nil for the node's whole shape or mesh
	Parts    []mgl32.Mat4
}

// division is the pieces of a node, and the parts that it had when they were made.
type division struct {
	pieces []hp.Transform
	parts  []mgl32.Mat4
}

// Divide has a node drawn as hidden children, which follow its colour and material. In all
// else it stays as it is. If it is given another mesh or other parts, it is drawn whole again.
func (s *Store) Divide(n hp.Transform, pieces []Piece) error {
	d := division{parts: n.Parts()}
	for _, p := range pieces {
		a := s.Appearance(n)
		if p.Mesh != nil {
			a.Shape, a.Mesh = assets.NoShape, p.Mesh
		}
		child, err := s.AddHidden(n, hp.Pose{Position: p.Position}, &a)
		if err == nil && p.Parts != nil {
			err = child.SetParts(p.Parts)
		}
		if err != nil {
			return err
		}
		if d.pieces = append(d.pieces, child); s.Name(n) != "" {
			s.SetName(child, s.Name(n))
		}
	}
	if s.divisions == nil {
		s.divisions = map[uint32]division{}
	}
	s.divisions[n.Index()] = d
	s.flags[n.Index()] |= divided
	s.reindex(n.Index())
	return nil
}

// drawnInPieces reports whether a node's pieces still stand for it, and puts them out of sight if not.
func (s *Store) drawnInPieces(node uint32) bool {
	if s.flags[node]&divided == 0 {
		return false
	}
	was, is := s.divisions[node].parts, s.Nodes.At(node).Parts()
	if len(was) == len(is) && (len(is) == 0 || &was[0] == &is[0]) {
		return true
	}
	s.dropPieces(node)
	return false
}

func (s *Store) dropPieces(node uint32) {
	for _, piece := range s.livingPieces(node) {
		s.flags[piece.Index()] |= invisible
		s.unindex(s.record(piece.Index()))
		s.names.remove(piece.Index())
	}
	s.flags[node] &^= divided
	delete(s.divisions, node)
}

func (s *Store) livingPieces(node uint32) (living []hp.Transform) {
	for _, piece := range s.divisions[node].pieces {
		if piece.Alive() {
			living = append(living, piece)
		}
	}
	return living
}

// restylePieces gives a node's pieces the appearance that it is about to take.
func (s *Store) restylePieces(n hp.Transform, a *Appearance) (err error) {
	if s.flags[n.Index()]&divided == 0 {
		return nil
	}
	if old := s.Appearance(n); a.Shape != old.Shape || a.Mesh != old.Mesh {
		s.dropPieces(n.Index())
	}
	for _, piece := range s.livingPieces(n.Index()) {
		own := s.Appearance(piece)
		own.Material, own.Color, own.TextureSpace = a.Material, a.Color, a.TextureSpace
		err = errors.Join(err, s.SetAppearance(piece, &own))
	}
	return err
}
