package assets

import (
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets/heights"
	"example.com/farplane/assets/internal/draft"
	"example.com/farplane/assets/internal/pieces"
	"example.com/farplane/hp"
)

// Dividing for precision makes at most this many cells of one mesh, and of a
// whole model, and one more for each modelTrianglesPerCell triangles.
const (
	maxMeshCells          = 4096
	maxModelCells         = 65536
	modelTrianglesPerCell = 256
)

// maxRedividedTriangles bounds the copies made of meshes that are used at very different scales.
const maxRedividedTriangles = 5_000_000

// modelPointPixels is the width of a point, which glTF leaves to the viewer.
const modelPointPixels = 2

// modelBuilder turns a draft into a Model.
type modelBuilder struct {
	job       *draft.Job
	layout    *modelLayout
	model     *Model
	meshes    map[modelMeshKey][]modelPiece
	features  map[int]Features
	undivided bool // each primitive stays one mesh
	maxCells  int
	copied    int // triangles of meshes that were divided again for another scale
	seen      map[*draft.Geometry]bool
	reach     float64 // the greatest distance of a vertex from its node, in metres along an axis
	placed    int     // primitives so far
}

type modelMeshKey struct {
	geometry *draft.Geometry
	plan     pieces.Plan
}

type modelPiece struct {
	mesh          *Mesh
	center, reach mgl64.Vec3
	features      []uint32
}

// modelSpace is where the children of a draft's node go.
type modelSpace struct {
	node   int     // in the Model
	volume float64 // the product of all scales down to it; zero if nothing below can be seen
}

func buildModel(job *draft.Job, source *draft.Model, opts ReadOptions) (*Model, error) {
	b, err := newModelBuilder(job, source)
	if err != nil {
		return nil, err
	}
	if b.layout.primitives() == 0 {
		return nil, errors.New("the model has no triangles, lines or points, so there is nothing to draw")
	}
	// What is assumed about the whole model is said first, and is never crowded out.
	notes := draft.Job{Context: job.Context}
	frame := chooseModelFrame(&notes, source, b.layout.bounds, opts.Up)
	projection, err := modelProjection(&notes, job.Path, source, b.layout.bounds, &frame, opts)
	if err != nil {
		return nil, err
	}
	placing, rule := projection, heights.Rule{}
	if projection == nil && frame.geographic {
		if rule = opts.HeightRule(heights.Ellipsoid); rule.From != heights.Ellipsoid || rule.Offset != 0 {
			placing = earthFixed{rule}
		}
	}
	if placing != nil {
		if source, frame, err = projectModel(&notes, source, b.layout, frame, placing); err != nil {
			return nil, err
		}
		if b, err = newModelBuilder(job, source); err != nil {
			return nil, err
		}
		notes.Warnings = append(notes.Warnings, placing.Notes()...)
	}
	if err := b.build(source, frame); err != nil {
		return nil, err
	}
	if system, is := projection.(HeightProjection); is {
		rule = system.Heights()
	}
	b.model.Projection, b.model.Heights = projection, rule
	if b.reach > pieces.Width {
		notes.Warnf("The model is too wide to divide fully: some vertices are %.3g km from their node, where float32 has steps of %.2g mm.",
			b.reach/1000, hp.Step32(b.reach)*1000)
	}
	notes.Warnings = append(notes.Warnings, job.Warnings...)
	b.model.Warnings = notes.Warnings
	return b.model, nil
}

func newModelBuilder(job *draft.Job, source *draft.Model) (*modelBuilder, error) {
	layout, err := layOutModel(source)
	if err != nil {
		return nil, err
	}
	return &modelBuilder{job: job, layout: layout, meshes: map[modelMeshKey][]modelPiece{}, seen: map[*draft.Geometry]bool{}}, nil
}

// build makes b.model.
func (b *modelBuilder) build(source *draft.Model, frame modelFrame) error {
	universeFromFile := frame.universeFromFile()
	bounds := mapBox(b.layout.bounds, &universeFromFile)
	b.model = &Model{
		Nodes:     make([]Node, 0, len(source.Nodes)+1),
		Triangles: b.layout.placed[3], Points: b.layout.placed[1],
		Min: bounds.Min, Max: bounds.Max, Geographic: frame.geographic,
	}
	b.shareCells(source)
	top := modelSpace{node: -1, volume: 1}
	if universeFromFile != mgl64.Ident4() {
		top = b.addSpace("", top, universeFromFile, 1e-12)
	}
	return b.addNodes(source, top)
}

// shareCells gives each use of a wide mesh an equal part of the model's cells.
func (b *modelBuilder) shareCells(source *draft.Model) {
	wide := 0
	for i := range source.Nodes {
		for _, surface := range source.Nodes[i].Surfaces {
			if pieces.PlanFor(b.layout.boxes[surface.Geometry], b.layout.scale(i)).Wide() {
				wide++
			}
		}
	}
	b.maxCells = min(maxMeshCells, maxModelCells/max(wide, 1))
}

func (b *modelBuilder) addNodes(source *draft.Model, top modelSpace) error {
	const micrometre = 1e-6
	reaches := b.layout.reaches(source)
	spaces := make([]modelSpace, len(source.Nodes))
	for i := range source.Nodes {
		node, parent, stretch := &source.Nodes[i], top, 1.0
		if node.Parent >= 0 {
			parent, stretch = spaces[node.Parent], b.layout.scale(node.Parent).Len()
		}
		if parent.volume == 0 {
			spaces[i] = parent
			continue
		}
		tolerance := micrometre / max(stretch*reaches[i], 1e-30)
		if node.Pose != nil {
			spaces[i] = b.addPosed(node, parent)
		} else if spaces[i] = b.addSpace(node.Name, parent, node.ParentFromNode, tolerance); spaces[i].volume == 0 {
			b.job.Warn("Nodes that are scaled to nothing are not drawn.")
			continue
		}
		holder := &b.model.Nodes[spaces[i].node]
		holder.Light, holder.Camera = node.Light, usableCamera(node.Camera)
		if err := b.addSurfaces(spaces[i].node, node, b.layout.scale(i)); err != nil {
			return err
		}
		if node.Binding > 0 {
			b.bindMeshes(&source.Bindings[node.Binding-1], spaces[i].node)
		}
	}
	b.addRig(source, spaces)
	return nil
}

// usableCamera returns a file's camera with zero for each value that is out of range.
func usableCamera(source *draft.Camera) *Camera {
	if source == nil {
		return nil
	}
	c := &Camera{Name: source.Name}
	if fov := mgl64.RadToDeg(source.YFOV); fov >= 0.001 && fov <= 179 {
		c.FOV = fov
	}
	if source.ZNear >= 1e-6 && source.ZNear <= 1e6 {
		c.Near = source.ZNear
	}
	return c
}

// addSpace adds the one or two nodes that a matrix needs.
func (b *modelBuilder) addSpace(name string, space modelSpace, parentFromNode mgl64.Mat4, tolerance float64) modelSpace {
	poses := posesOfMatrix(parentFromNode, tolerance)
	if len(poses) > 0 && poses[0].Scale != (mgl64.Vec3{}) {
		s := poses[0].Scale
		space.volume *= math.Abs(s[0] * s[1] * s[2])
	}
	if len(poses) == 0 || space.volume < 1e-150 {
		poses, space.volume = []hp.Pose{{Position: parentFromNode.Col(3).Vec3()}}, 0
	}
	for _, pose := range poses {
		b.model.Nodes = append(b.model.Nodes, Node{Name: name, Parent: space.node, Pose: pose})
		space.node, name = len(b.model.Nodes)-1, ""
	}
	return space
}

// addSurfaces gives a lone piece to the node itself where it can, and others to new children.
func (b *modelBuilder) addSurfaces(holder int, source *draft.Node, scale mgl64.Vec3) error {
	for _, surface := range source.Surfaces {
		divided := b.divide(surface.Geometry, scale)
		if err := b.job.Stopped(); err != nil {
			return err
		}
		if limit := 2 * b.job.NodeLimit(); int64(len(b.model.Nodes)+len(divided)) > limit {
			return fmt.Errorf("once its meshes are divided, the model passes the limit of %d nodes; use fewer copies", limit)
		}
		for _, piece := range divided {
			index := holder
			if len(source.Surfaces) > 1 || len(divided) > 1 || piece.center != (mgl64.Vec3{}) && !source.Movable {
				b.model.Nodes = append(b.model.Nodes, Node{Parent: holder})
				index = len(b.model.Nodes) - 1
			}
			b.setFeatures(index, source.Feature, piece.features, surface.FeatureTable)
			node := &b.model.Nodes[index]
			node.Pose.Position = node.Pose.Position.Add(piece.center)
			node.Mesh, node.Material, node.Color = piece.mesh, surface.Material, surface.Color
			b.reach = max(b.reach, piece.reach[0]*scale[0], piece.reach[1]*scale[1], piece.reach[2]*scale[2])
		}
		b.placed += surface.Geometry.Primitives()
		b.job.Report(b.placed, b.layout.primitives())
	}
	return nil
}

func (b *modelBuilder) divide(g *draft.Geometry, scale mgl64.Vec3) []modelPiece {
	key := modelMeshKey{g, pieces.PlanFor(b.layout.boxes[g], scale)}
	whole := b.undivided || g.Rig != nil // a rig knows vertices by their numbers
	if whole {
		key.plan = pieces.Plan{Far: key.plan.Far, Whole: true}
	}
	if b.meshes[key] == nil && b.seen[g] {
		if b.copied += g.Primitives(); b.copied > maxRedividedTriangles {
			key.plan = pieces.Plan{Far: true, Whole: whole}
		}
	}
	if b.meshes[key] == nil {
		b.seen[g] = true
		for _, p := range pieces.Divide(b.job, g, key.plan, b.maxCells+g.Primitives()/modelTrianglesPerCell) {
			mesh := &Mesh{
				Positions: p.Positions, Normals: p.Normals, Tangents: p.Tangents, UVs: p.UVs, UVs2: p.UVs2, Colors: p.Colors,
				Indices: p.Indices, Mode: [...]Mode{1: Points, 2: Lines, 3: Triangles}[g.VerticesPerPrimitive],
			}
			if mesh.Mode == Points {
				mesh.SizePixels = modelPointPixels
			}
			mesh.Rig = g.Rig
			b.meshes[key] = append(b.meshes[key], modelPiece{mesh, p.Center, p.Reach, p.Features})
		}
	}
	return b.meshes[key]
}

func (b *modelBuilder) setFeatures(node int, instance *draft.Feature, perVertex []uint32, table int) {
	if instance == nil && perVertex == nil {
		return
	}
	if b.features == nil {
		b.features = map[int]Features{}
	}
	if b.features[node] = (Features{PerVertex: perVertex, Table: table}); instance != nil {
		b.features[node] = Features{ID: instance.ID, Table: instance.Table}
	}
}
