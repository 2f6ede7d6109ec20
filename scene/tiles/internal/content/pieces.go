package content

import (
	"errors"
	"fmt"
	"image/color"
	"math"
	"strconv"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/hp"
	"example.com/farplane/scene/stream"
	"example.com/farplane/scene/tiles/internal/metadata"
)

// surface is one use of a mesh, in the tile's space, where +Z is up.
type surface struct {
	mesh         *assets.Mesh
	material     assets.Material
	color        color.NRGBA
	tileFromMesh mgl64.Mat4
	features     features
}

// instance is one place where all the surfaces of a model are drawn.
type instance struct {
	sourceFromModel mgl64.Mat4
	feature         uint32
}

const noFeature = assets.NoFeature

// features tell which row of a table a click is on. An instance's id comes before a vertex's.
type features struct {
	table    metadata.Table // may be nil
	id       uint32         // of a surface that is an instance, or noFeature
	ofPart   []uint32       // of each instance in a piece
	ofVertex []uint32
	byVertex bool // without ofVertex, a vertex's number is its id
}

// cellSize is the width in metres of the cells by which instances are grouped. It keeps
// their float32 matrices small enough to be steady, and lets groups be culled.
const cellSize = 1024

// group is what the parts of one piece share.
type group struct {
	mesh     *assets.Mesh
	material assets.Material
	color    color.NRGBA
	table    metadata.Table
	cell     mgl64.Vec3
}

// add makes pieces of each surface at each instance. Uses of a mesh that lie near each
// other become the parts of one piece. If the instances have features, table holds them.
func (r *reader) add(surfaces []surface, instances []instance, table metadata.Table) error {
	if len(instances) > 0 && len(surfaces) > (maxPlacements-r.placements)/len(instances) {
		return fmt.Errorf("%d instances of %d meshes pass the limit of %d; divide the tile", len(instances), len(surfaces), maxPlacements)
	}
	r.placements += len(surfaces) * len(instances)
	pieces, counted := map[group]int{}, map[*assets.Mesh]bool{}
	for _, s := range surfaces {
		if !counted[s.mesh] {
			counted[s.mesh], r.ExtraBytes = true, r.ExtraBytes+4*int64(len(s.features.ofVertex))
		}
		for _, in := range instances {
			sourceFromMesh, f := in.sourceFromModel.Mul4(s.tileFromMesh), s.features
			if in.feature != noFeature && (table != nil || f.table == nil) {
				f = features{table: table, id: in.feature}
			}
			if err := r.place(pieces, &s, &sourceFromMesh, f); err != nil {
				return err
			}
		}
	}
	for _, i := range pieces {
		r.ExtraBytes += 4 * int64(len(r.features[i].ofPart))
	}
	return nil
}

// place gives a first use of a mesh a piece of its own, posed in float64, and makes
// later ones its parts. A sheared use, which no pose can hold, is always a part.
func (r *reader) place(pieces map[group]int, s *surface, sourceFromMesh *mgl64.Mat4, f features) error {
	at := sourceFromMesh.Col(3).Vec3()
	for _, x := range sourceFromMesh {
		if !(math.Abs(x) < 1e30) {
			return errors.New("a position or a scale is not a number, or passes the limit of 1e30")
		}
	}
	if math.Abs(sourceFromMesh.Mat3().Det()) < 1e-90 { // scaled to nothing
		return nil
	}
	key := group{s.mesh, s.material, s.color, f.table, mgl64.Vec3{math.Round(at[0] / cellSize), math.Round(at[1] / cellSize), math.Round(at[2] / cellSize)}}
	i, known := pieces[key]
	if !known {
		if i = len(r.Pieces); i == maxPieces {
			return fmt.Errorf("the tile passes the limit of %d separate meshes; divide it", maxPieces)
		}
		pieces[key] = i
		r.Pieces = append(r.Pieces, stream.Piece{Mesh: s.mesh, Material: s.material, Color: s.color, Pose: hp.Pose{Position: at}})
		r.features = append(r.features, f)
	}
	piece := &r.Pieces[i]
	r.features[i].ofPart = append(r.features[i].ofPart, f.id)
	if !known {
		if pose, err := hp.PoseOf(*sourceFromMesh); err == nil {
			piece.Pose = pose
			return nil
		}
	} else if piece.Parts == nil {
		first := hp.Identity().Child(hp.Pose{Rotation: piece.Pose.Rotation, Scale: piece.Pose.Scale})
		piece.Pose, piece.Parts = hp.Pose{Position: piece.Pose.Position}, append(piece.Parts, hp.Narrow(first))
	}
	piece.Parts = append(piece.Parts, hp.Narrow(hp.Affine{Linear: sourceFromMesh.Mat3(), Offset: at.Sub(piece.Pose.Position)}))
	return nil
}

// Feature returns the id and the properties of the feature that a triangle, line or
// point of a piece belongs to. part says which instance of the piece, if it has several.
func (c *Content) Feature(piece, part, primitive int) []stream.Property {
	f, mesh := &c.features[piece], c.Pieces[piece].Mesh
	id := f.ofPart[min(max(part, 0), len(f.ofPart)-1)]
	vertex := primitive * [...]int{assets.Triangles: 3, assets.Lines: 2, assets.Points: 1}[mesh.Mode]
	if vertex >= 0 && vertex < len(mesh.Indices) {
		vertex = int(mesh.Indices[vertex])
	}
	switch {
	case id != noFeature || vertex < 0:
	case vertex < len(f.ofVertex):
		id = f.ofVertex[vertex]
	case f.byVertex && f.table != nil:
		id = uint32(vertex)
	}
	if id == noFeature {
		return nil
	}
	row := []stream.Property{{Name: "feature", Value: strconv.FormatUint(uint64(id), 10)}}
	if f.table != nil {
		row = append(row, f.table.Row(int(id))...)
	}
	return row
}
