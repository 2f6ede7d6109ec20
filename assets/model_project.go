package assets

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets/internal/draft"
	"example.com/farplane/hp"
	"example.com/farplane/hp/wgs84"
)

// projector moves a model from a map onto the Earth.
type projector struct {
	Projection
	mapFromFile mgl64.Mat4 // to east, north and up
	job         *draft.Job
}

// modelProjection returns the coordinate system that the options give a model, or nil, and settles which way is up in it.
func modelProjection(notes *draft.Job, path string, source *draft.Model, bounds hp.Box, frame *modelFrame, opts ReadOptions) (Projection, error) {
	if frame.geographic && (!opts.OverrideCRS || opts.CRS == "auto") {
		return nil, nil
	}
	projection, err := opts.Projection(path, "")
	if projection == nil || err != nil {
		return nil, err
	}
	// On a map z is up, unless the format or the coordinates say that y is.
	if frame.geographic {
		notes.Warnings = nil
		notes.Warnf("The coordinates look Earth-fixed, but are read in %.60q, as was asked.", projection.Name())
	} else if opts.Up == 0 && !source.YUpByRule {
		notes.Warnings, frame.zUp = nil, frame.zUp || !modelIsOnMap(bounds, 1)
	}
	return projection, nil
}

// projectModel returns a model, and the frame that puts it on the Earth. Each vertex is placed alone, so the grid's
// convergence and scale and the Earth's curve are right everywhere. That leaves no hierarchy.
func projectModel(notes *draft.Job, source *draft.Model, layout *modelLayout, frame modelFrame, to Projection) (*draft.Model, modelFrame, error) {
	zUpFromYUp := mgl64.Mat4{1, 0, 0, 0, 0, 0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1}
	p := projector{to, zUpFromYUp.Mul4(frame.universeFromFile()), notes}
	if source.Animations != nil || source.Bindings != nil {
		notes.Warn("The model is animated, so it is placed on the Earth as one rigid piece.")
		universeFromFile, err := p.near(layout.bounds.Center())
		return source, modelFrame{geographic: true, placement: &universeFromFile}, err
	}
	if layout.primitives() > draft.MaxTriangles {
		return nil, frame, fmt.Errorf("its nodes place more than %d triangles, and a coordinate system gives each its own vertices; use fewer copies", draft.MaxTriangles)
	}
	out := &draft.Model{Nodes: slices.Clone(source.Nodes)}
	for i := range out.Nodes {
		node, fileFromNode := &out.Nodes[i], layout.modelFromNode[i]
		node.Parent, node.Pose, node.ParentFromNode, node.Movable = -1, nil, mgl64.Ident4(), true
		if node.Light != nil || node.Camera != nil || node.Surfaces == nil {
			if node.Surfaces != nil {
				notes.Warn("A mesh that shares its node with a light or a camera is placed on the Earth as one rigid piece.")
			}
			// A node with nothing of its own may well be at the map's zero, which need not be anywhere.
			if universeFromFile, err := p.near(fileFromNode.Col(3).Vec3()); err == nil {
				node.ParentFromNode, node.Movable = universeFromFile.Mul4(fileFromNode), false
			}
			continue
		}
		node.Surfaces = slices.Clone(node.Surfaces)
		for k := range node.Surfaces {
			var err error
			if node.Surfaces[k].Geometry, err = p.geometry(node.Surfaces[k].Geometry, fileFromNode); err != nil {
				return nil, frame, err
			}
		}
	}
	return out, modelFrame{geographic: true}, nil
}

// place turns points of the file into universe positions.
func (p *projector) place(points []mgl64.Vec3) error {
	for i := range points {
		points[i] = p.mapFromFile.Mul4x1(points[i].Vec4(1)).Vec3()
	}
	first := points[0]
	for batch := range slices.Chunk(points, 1<<16) {
		if err := p.job.Stopped(); err != nil {
			return err
		}
		p.ToWGS84(batch)
	}
	for i, at := range points {
		geo := wgs84.Geo{Lon: at[0], Lat: at[1], Height: at[2]}
		if geo.Check() != nil {
			return fmt.Errorf("the coordinates around %.10g, %.10g lie outside the system %.60q; check that it is the right one, and the up axis", first[0], first[1], p.Name())
		}
		points[i] = geo.Universe()
	}
	return nil
}

// near returns the map from the file to the universe that is right around one point.
func (p *projector) near(at mgl64.Vec3) (universeFromFile mgl64.Mat4, err error) {
	const step = 1.0 / 1024 // small also in degrees
	points := []mgl64.Vec3{at, at.Add(mgl64.Vec3{step, 0, 0}), at.Add(mgl64.Vec3{0, step, 0}), at.Add(mgl64.Vec3{0, 0, step})}
	err = p.place(points)
	axis := func(i int) mgl64.Vec3 { return points[i].Sub(points[0]).Mul(1 / step) }
	return hp.Affine{Linear: mgl64.Mat3FromCols(axis(1), axis(2), axis(3)), Pivot: at, Offset: points[0]}.Mat4(), err
}

func (p *projector) geometry(g *draft.Geometry, fileFromNode mgl64.Mat4) (*draft.Geometry, error) {
	out := *g
	out.Narrow, out.Positions = false, make([]mgl64.Vec3, len(g.Positions))
	for i, position := range g.Positions {
		out.Positions[i] = fileFromNode.Mul4x1(position.Vec4(1)).Vec3()
	}
	universeFromFile, err := p.near(hp.BoxOf(out.Positions...).Center())
	if err := cmp.Or(err, p.place(out.Positions)); err != nil {
		return nil, err
	}
	turn := universeFromFile.Mul4(fileFromNode).Mat3()
	forNormals := hp.Affine{Linear: turn}.Inverse().Linear.Transpose()
	turned := func(m *mgl64.Mat3, v mgl32.Vec3) mgl32.Vec3 {
		return draft.Direction(m.Mul3x1(mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])}))
	}
	out.Normals, out.Tangents = slices.Clone(g.Normals), slices.Clone(g.Tangents)
	for i, normal := range g.Normals {
		out.Normals[i] = turned(&forNormals, normal)
	}
	handedness := float32(math.Copysign(1, turn.Det()))
	for i, tangent := range g.Tangents {
		out.Tangents[i] = turned(&turn, tangent.Vec3()).Vec4(tangent[3] * handedness)
	}
	if handedness < 0 && g.VerticesPerPrimitive == 3 {
		out.Indices = slices.Clone(g.Indices)
		slices.Reverse(out.Indices)
	}
	return &out, nil
}
