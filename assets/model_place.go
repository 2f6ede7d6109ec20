package assets

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets/internal/draft"
	"example.com/farplane/hp"
	"example.com/farplane/internal/textfile"
)

// modelLayout says where the nodes of a draft lie, by the file's exact matrices.
type modelLayout struct {
	modelFromNode []mgl64.Mat4
	boxes         map[*draft.Geometry]hp.Box
	bounds        hp.Box
	placed        [4]int // points, lines and triangles, by their numbers of corners
}

func layOutModel(source *draft.Model) (*modelLayout, error) {
	l := &modelLayout{
		modelFromNode: make([]mgl64.Mat4, len(source.Nodes)),
		boxes:         map[*draft.Geometry]hp.Box{}, bounds: hp.EmptyBox(),
	}
	for i := range source.Nodes {
		node, m := &source.Nodes[i], &l.modelFromNode[i]
		if *m = node.ParentFromNode; node.Parent >= 0 {
			*m = l.modelFromNode[node.Parent].Mul4(*m)
		}
		for k := range m {
			if !draft.InRange(m[k]) || !draft.InRange(node.ParentFromNode[k]) {
				return nil, fmt.Errorf("node %s is moved or scaled by more than %g; check its transform and those above it", textfile.Quote(node.Name), draft.MaxCoordinate)
			}
		}
		for _, surface := range node.Surfaces {
			if l.placed[surface.Geometry.VerticesPerPrimitive] += surface.Geometry.Primitives(); l.primitives() > draft.MaxPlacedTriangles {
				return nil, fmt.Errorf("the nodes place more than the limit of %d triangles; use fewer copies", draft.MaxPlacedTriangles)
			}
		}
	}
	if l.primitives() == 0 {
		l.bounds = hp.Box{}
	}
	// Copies often come in rows. Going by ever shorter strides finds the outer
	// ones early, so that most others can be passed over.
	for stride := 1 << 12; stride > 0; stride >>= 4 {
		for i := 0; i < len(source.Nodes); i += stride {
			if stride == 1<<12 || i%(stride<<4) != 0 {
				l.include(source.Nodes[i].Surfaces, &l.modelFromNode[i])
			}
		}
	}
	if reach := l.bounds.Reach(); !draft.InRange(max(reach[0], reach[1], reach[2])) {
		return nil, fmt.Errorf("the model reaches past the limit of %g m; check the scales of its nodes", draft.MaxCoordinate)
	}
	return l, nil
}

func (l *modelLayout) primitives() int { return l.placed[1] + l.placed[2] + l.placed[3] }

// mapBox returns the least box that holds a box's corners after an affine map. Unlike [hp.Box.Mapped], it does not round outward.
func mapBox(b hp.Box, m *mgl64.Mat4) (out hp.Box) {
	for row := range 3 {
		for col := range 3 {
			low, high := m[4*col+row]*b.Min[col], m[4*col+row]*b.Max[col]
			out.Min[row] += min(low, high)
			out.Max[row] += max(low, high)
		}
		out.Min[row] += m[12+row]
		out.Max[row] += m[12+row]
	}
	return out
}

// include grows the bounds to hold every vertex of some surfaces.
func (l *modelLayout) include(surfaces []draft.Surface, m *mgl64.Mat4) {
	for _, surface := range surfaces {
		g := surface.Geometry
		box, ok := l.boxes[g]
		if !ok {
			box = hp.BoxOf(g.Positions...)
			l.boxes[g] = box
		}
		points := g.Positions
		if surface.Posed != nil {
			points, box = surface.Posed, hp.BoxOf(surface.Posed...)
		}
		switch box = mapBox(box, m); {
		case l.bounds.Holds(&box):
		case keepsModelAxes(m):
			l.bounds.Add(box.Min)
			l.bounds.Add(box.Max)
		default:
			for _, p := range points {
				l.bounds.Add(mgl64.Vec3{
					m[0]*p[0] + m[4]*p[1] + m[8]*p[2] + m[12],
					m[1]*p[0] + m[5]*p[1] + m[9]*p[2] + m[13],
					m[2]*p[0] + m[6]*p[1] + m[10]*p[2] + m[14],
				})
			}
		}
	}
}

// keepsModelAxes reports whether m maps a box to a box.
func keepsModelAxes(m *mgl64.Mat4) bool {
	for row := range 3 {
		if x, y, z := m[row] != 0, m[4+row] != 0, m[8+row] != 0; x && y || y && z || z && x {
			return false
		}
	}
	return true
}

// scale returns the length in metres of a unit along each axis of a node.
func (l *modelLayout) scale(node int) mgl64.Vec3 {
	x, y, z := l.modelFromNode[node].Mat3().Cols()
	return mgl64.Vec3{x.Len(), y.Len(), z.Len()}
}

// reaches returns, for each node, a distance in its own space that holds all below it.
func (l *modelLayout) reaches(source *draft.Model) []float64 {
	reach := make([]float64, len(source.Nodes))
	for i := len(reach) - 1; i >= 0; i-- {
		node := &source.Nodes[i]
		for _, surface := range node.Surfaces {
			reach[i] = max(reach[i], l.boxes[surface.Geometry].Reach().Len())
		}
		if node.Parent >= 0 {
			r := min(reach[i], math.Sqrt(math.MaxFloat64))
			around := hp.Box{Min: mgl64.Vec3{-r, -r, -r}, Max: mgl64.Vec3{r, r, r}}
			far := mapBox(around, &node.ParentFromNode).Reach()
			reach[node.Parent] = max(reach[node.Parent], far[0], far[1], far[2])
		}
	}
	return reach
}
