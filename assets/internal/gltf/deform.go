package gltf

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"example.com/farplane/assets/internal/draft"
	"example.com/farplane/assets/rig"
)

// deforms reports whether a primitive has skin weights that a node could use, or morph targets.
func (r *reader) deforms(p *primitive) bool {
	_, hasJoints := p.Attributes["JOINTS_0"]
	return hasJoints && len(r.doc.Skins) > 0 || len(p.Targets) > 0
}

// readDeformation gives a geometry its skin weights and morph targets. Used lists the primitive's vertices that it has.
func (r *reader) readDeformation(g *draft.Geometry, p *primitive, used []uint32, vertices int) error {
	g.Rig = new(rig.Mesh)
	if len(r.doc.Skins) > 0 {
		if err := r.readInfluences(g, p, used, vertices); err != nil {
			return err
		}
	}
	if len(p.Targets) > rig.MaxTargets {
		return fmt.Errorf("it has %d morph targets, past the limit of %d; use fewer", len(p.Targets), rig.MaxTargets)
	}
	for i, attributes := range p.Targets {
		target, err := r.morphTarget(attributes, used, vertices)
		if err != nil {
			return fmt.Errorf("targets[%d].%w", i, err)
		}
		if g.Tangents == nil {
			target.Tangents = nil
		}
		g.Rig.Targets, r.hasTargets = append(g.Rig.Targets, target), true
	}
	return nil
}

// perVertex returns an attribute that must cover a primitive's vertices, or nil if there is none.
func (r *reader) perVertex(p *primitive, name string, least, most, vertices int) (*array, error) {
	a, err := r.attribute(p, name, least, most)
	if a != nil && a.count < vertices {
		return nil, fmt.Errorf("%s has %d elements for %d vertices; they must agree", name, a.count, vertices)
	}
	return a, err
}

func (r *reader) morphTarget(attributes map[string]whole, used []uint32, vertices int) (target rig.Target, err error) {
	// A renderer keeps room for every target, also for one that moves nothing.
	if err := r.spend(len(used)); err != nil {
		return target, fmt.Errorf("POSITION: %w", err)
	}
	offsets, known := [...]*[]mgl32.Vec3{&target.Positions, &target.Normals, &target.Tangents}, 0
	for i, name := range [...]string{"POSITION", "NORMAL", "TANGENT"} {
		a, err := r.perVertex(&primitive{Attributes: attributes}, name, 3, 4, vertices)
		if err != nil {
			return target, err
		}
		if *offsets[i], err = gather(a, used, func(e [4]float64) mgl32.Vec3 { return mgl32.Vec3{float32(e[0]), float32(e[1]), float32(e[2])} }); err != nil {
			return target, fmt.Errorf("%s: %w", name, err)
		}
		if a != nil {
			known++
		}
	}
	if known < len(attributes) {
		r.job.Warn("Morph targets change positions, normals and tangents; their other attributes are ignored.")
	}
	return target, nil
}

// influenceSet is four joints and their weights, for each vertex.
type influenceSet struct{ joints, weights *array }

func (r *reader) influenceSets(p *primitive, vertices int) (sets []influenceSet, err error) {
	for n := 0; ; n++ {
		var set influenceSet
		if set.joints, err = r.perVertex(p, fmt.Sprint("JOINTS_", n), 1, 4, vertices); err != nil {
			return nil, err
		}
		if set.weights, err = r.perVertex(p, fmt.Sprint("WEIGHTS_", n), 1, 4, vertices); err != nil {
			return nil, err
		}
		switch {
		case set == influenceSet{}:
			return sets, nil
		case set.joints == nil || set.weights == nil:
			return nil, fmt.Errorf("it has only one of JOINTS_%d and WEIGHTS_%[1]d; give both", n)
		case 4*n == rig.MaxInfluences:
			return nil, fmt.Errorf("JOINTS_%d passes the limit of %d joints for each vertex; use fewer", n, rig.MaxInfluences)
		}
		sets = append(sets, set)
	}
}

// readInfluences sorts each vertex's joints by weight, and scales the weights to add up to 1.
func (r *reader) readInfluences(g *draft.Geometry, p *primitive, used []uint32, vertices int) error {
	sets, err := r.influenceSets(p, vertices)
	if err == nil {
		err = r.spend(len(used) * len(sets))
	}
	if err != nil || len(sets) == 0 {
		return err
	}
	most := 4 * len(sets)
	all := make([]rig.Influence, most*len(used))
	for i, v := range used {
		own, err := appendInfluences(all[i*most:][:0], sets, int(v))
		if err != nil {
			return err
		}
		if len(own) == 0 {
			r.job.Warn("Vertices whose skin weights are all zero follow the skin's first joint.")
			own = append(own, rig.Influence{Weight: 1})
		}
		slices.SortStableFunc(own, func(a, b rig.Influence) int { return cmp.Compare(b.Weight, a.Weight) })
		sum := 0.0
		for _, in := range own {
			sum, g.Joints = sum+float64(in.Weight), max(g.Joints, int(in.Joint)+1)
		}
		for k := range own {
			own[k].Weight = float32(float64(own[k].Weight) / sum)
		}
		g.Rig.PerVertex = max(g.Rig.PerVertex, len(own))
	}
	g.Rig.Influences = make([]rig.Influence, 0, g.Rig.PerVertex*len(used))
	for own := range slices.Chunk(all, most) {
		g.Rig.Influences = append(g.Rig.Influences, own[:g.Rig.PerVertex]...)
	}
	return nil
}

// appendInfluences leaves out joints of no weight, whose numbers are often junk.
func appendInfluences(out []rig.Influence, sets []influenceSet, vertex int) ([]rig.Influence, error) {
	for n, set := range sets {
		joints := set.joints.at(vertex)
		for k, weight := range set.weights.at(vertex) {
			switch joint := joints[k]; {
			case !(weight > -1e-6 && draft.InRange(weight)):
				return nil, fmt.Errorf("WEIGHTS_%d: vertex %d has the weight %g; use finite weights of zero or more", n, vertex, weight)
			case float32(weight) <= 0:
			case !(joint >= 0 && joint < rig.MaxJoints) || joint != float64(int(joint)):
				return nil, fmt.Errorf("JOINTS_%d: vertex %d has the joint %g; use whole numbers below %d", n, vertex, joint, rig.MaxJoints)
			default:
				out = append(out, rig.Influence{Joint: uint32(joint), Weight: float32(weight)})
			}
		}
	}
	return out, nil
}

// morphWeights gives a binding the default weights of a node's morph targets, and their names.
func (g *rigReader) morphWeights(b *rig.Binding, n *node, surfaces []draft.Surface) error {
	targets := 0
	for _, surface := range surfaces {
		if m := surface.Geometry.Rig; m != nil {
			targets = max(targets, len(m.Targets))
		}
	}
	if targets == 0 {
		return nil
	}
	m := &g.doc.Meshes[*n.Mesh]
	weights, name := n.Weights, "weights"
	if len(weights) == 0 {
		weights, name = m.Weights, fmt.Sprintf("meshes[%d].weights", *n.Mesh)
	}
	b.Weights = make([]float64, targets)
	if names := m.targetNames(); len(names) == targets {
		b.TargetNames = names
	}
	return fill(b.Weights, weights, name)
}

// targetNames returns the names that most exporters put in a mesh's extras, which may hold anything.
func (m *mesh) targetNames() []string {
	if m.Extras != nil {
		var extras struct{ TargetNames []string }
		if json.Unmarshal(m.Extras, &extras) == nil {
			m.names = extras.TargetNames
		}
		m.Extras = nil
	}
	return m.names
}
