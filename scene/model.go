package scene

import (
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/hp"
)

// modelState is what a world remembers of the models and tracks in it.
type modelState struct {
	models map[hp.Transform]modelFacts
	route  route // along the first track
	points int
	length float64
}

// modelFacts are what the reader found in float64, before it divided and narrowed the meshes.
type modelFacts struct {
	triangles int
	bounds    box
}

// AddModel puts a model in the world, and returns a new node that holds it.
func (w *World) AddModel(m *assets.Model, parent hp.Transform) (hp.Transform, error) {
	holder, err := w.Add(Object{Parent: parent})
	if err != nil {
		return hp.Transform{}, err
	}
	if err := w.fillWithModel(holder, m); err != nil {
		return hp.Transform{}, errors.Join(err, holder.Remove())
	}
	return holder, nil
}

func (w *World) fillWithModel(holder hp.Transform, m *assets.Model) error {
	nodes := make([]hp.Transform, len(m.Nodes))
	for i, n := range m.Nodes {
		o := Object{Name: n.Name, Parent: holder, Pose: n.Pose, Mesh: n.Mesh, Color: n.Color, Material: n.Material}
		if n.Parent >= i {
			return fmt.Errorf("scene: node %d of a model has the parent %d; put parents before their children", i, n.Parent)
		} else if n.Parent >= 0 {
			o.Parent = nodes[n.Parent]
		}
		var err error
		if nodes[i], err = w.Add(o); err != nil {
			return fmt.Errorf("node %d of a model: %w", i, err)
		}
	}
	if w.models == nil {
		w.models = map[hp.Transform]modelFacts{}
	}
	for node := range w.models {
		if !node.Alive() {
			delete(w.models, node)
		}
		break // one each time keeps the map from growing, at no cost
	}
	w.models[holder] = modelFacts{m.Triangles, box{m.Min, m.Max}}
	return nil
}

// Contents sums up what is in a world.
type Contents struct {
	// Triangles counts those of models as their files do, and round shapes at their finest.
	Triangles int
	Min, Max  mgl64.Vec3 // the bounds of all vertices, in the universe; zero if there are none
	Points    int        // the fixes of tracks
	Length    float64    // of tracks, in metres: straight lines between fixes, within segments
}

// Contents goes through every object, so it takes time.
func (w *World) Contents() Contents {
	sum := tally{world: w, bounds: emptyBox()}
	sum.addAll()
	if sum.bounds.empty() {
		sum.bounds = box{}
	}
	return Contents{sum.triangles, sum.bounds.min, sum.bounds.max, w.points, w.length}
}

type tally struct {
	world     *World
	triangles int
	bounds    box
	vertex    func(universe mgl64.Vec3) // if not nil, is given every one
}

func (t *tally) addAll() {
	for object := range t.world.Objects() {
		if object.Parent() == (hp.Transform{}) {
			t.add(object, hp.Identity(), true)
		}
	}
}

// add takes in a node and all below it. Inside a model, the triangles are counted already.
func (t *tally) add(node hp.Transform, universeFromParent hp.Affine, count bool) {
	universeFromNode := universeFromParent.Child(t.world.pose(node.Index()))
	if facts, isModel := t.world.models[node]; isModel {
		t.triangles, count = t.triangles+facts.triangles, false
		if universeFromNode.Linear == mgl64.Ident3() && t.vertex == nil {
			t.bounds.include(box{universeFromNode.Point(facts.bounds.min), universeFromNode.Point(facts.bounds.max)})
			return
		}
	}
	if look := t.world.looks.all[t.world.record(node.Index()).look]; look != nil {
		parts := node.Parts()
		for i := range parts {
			t.addMesh(look, universeFromNode.Mul(partAffine(&parts[i])), count)
		}
		if len(parts) == 0 {
			t.addMesh(look, universeFromNode, count)
		}
	}
	for child := range node.Children() {
		t.add(child, universeFromNode, count)
	}
}

func (t *tally) addMesh(look *look, universeFromMesh hp.Affine, count bool) {
	if count {
		t.triangles += len(look.finest().Indices) / 3
	}
	if loose := look.bounds.mapped(&universeFromMesh); t.bounds.holds(&loose) && t.vertex == nil {
		return
	}
	for _, p := range look.finest().Positions {
		at := universeFromMesh.Point(widen(p))
		if t.bounds.include(box{at, at}); t.vertex != nil {
			t.vertex(at)
		}
	}
}
