package scene

import (
	"errors"
	"fmt"

	"example.com/farplane/assets"
	"example.com/farplane/hp"
)

// AddModel puts a model in the world, and returns a new node that holds it. If the model
// can move, it starts in its rest pose; see [World.Animation].
func (w *World) AddModel(m *assets.Model, parent hp.Transform) (hp.Transform, error) {
	if m == nil {
		return hp.Transform{}, errors.New("scene: the model is nil; read one with assets.ReadModel")
	}
	holder, err := w.Add(Object{Parent: parent})
	if err != nil {
		return hp.Transform{}, err
	}
	if err := w.addLayer(holder, &Layer{Model: m}); err != nil {
		return hp.Transform{}, errors.Join(err, holder.Remove())
	}
	return holder, nil
}

func (w *World) addModelNodes(holder hp.Transform, m *assets.Model) error {
	nodes := make([]hp.Transform, len(m.Nodes))
	for i, n := range m.Nodes {
		o := Object{Name: n.Name, Parent: holder, Pose: n.Pose, Mesh: n.Mesh, Color: n.Color, Material: n.Material}
		if n.Parent >= i {
			return fmt.Errorf("scene: node %d of a model has the parent %d; put parents before their children", i, n.Parent)
		} else if n.Parent >= 0 {
			o.Parent = nodes[n.Parent]
		}
		var err error
		if nodes[i], err = w.Add(o); err == nil && n.Light != nil {
			err = w.SetLight(nodes[i], *n.Light)
		}
		if err != nil {
			return fmt.Errorf("node %d of a model: %w", i, err)
		}
	}
	return w.addPlayer(m, holder, nodes)
}
