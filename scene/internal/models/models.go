// Package models puts the nodes of a model in a world, and plays its animations.
package models

import (
	"fmt"

	"example.com/farplane/assets"
	"example.com/farplane/hp"
	"example.com/farplane/scene/animation"
	"example.com/farplane/scene/internal/core"
	"example.com/farplane/scene/internal/lights"
	"example.com/farplane/scene/internal/save"
	"example.com/farplane/scene/internal/spatial"
)

// Add puts a model's nodes below a holder. If the model can move, it gets a player.
func Add(w *core.World, holder hp.Transform, m *assets.Model) error {
	nodes := make([]hp.Transform, len(m.Nodes))
	for i, n := range m.Nodes {
		parent := holder
		if n.Parent >= i {
			return fmt.Errorf("scene: node %d of a model has the parent %d; put parents before their children", i, n.Parent)
		} else if n.Parent >= 0 {
			parent = nodes[n.Parent]
		}
		var err error
		if nodes[i], err = w.Add(n.Name, parent, n.Pose, &spatial.Appearance{Mesh: n.Mesh, Color: n.Color, Material: n.Material}); err == nil && n.Light != nil {
			err = lights.Set(w, nodes[i], *n.Light)
		}
		if err != nil {
			return fmt.Errorf("node %d of a model: %w", i, err)
		}
	}
	return addPlayer(w, m, holder, nodes)
}

// players finds each player by its model's holder, and by the object of a scene file that has the model.
type players struct {
	core.NodeMap[*animation.Player]
}

// Player returns the player of a model, or nil.
func Player(w *core.World, model hp.Transform) *animation.Player {
	if all := core.Find[players](w); all != nil && model.Alive() {
		return all.NodeMap[model]
	}
	return nil
}

// playing is a player in its world.
type playing struct {
	*animation.Player
	world  *core.World
	all    *players
	model  *assets.Model
	holder hp.Transform
	nodes  []hp.Transform
}

// Close takes a model that was removed out of the players.
func (p *playing) Close() error {
	delete(p.all.NodeMap, p.holder)
	p.keepStrays()
	return nil
}

// keepStrays has saves keep the last pose of each mesh that was taken out of a model before that was removed.
func (p *playing) keepStrays() {
	for _, node := range p.nodes {
		if p.Expired() && node.Alive() {
			save.KeepDeformation(p.world, node)
		}
	}
}

// skinning is the second system of a player.
type skinning struct{ player *animation.Player }

func (s skinning) Step(_, _ float64) error { return s.player.Deform() }
func (s skinning) Expired() bool           { return s.player.Expired() }

// playerWorld is a world as package animation asks for it.
type playerWorld struct{ *core.World }

func (w playerWorld) Time() float64 { return w.World.Time }

func addPlayer(w *core.World, m *assets.Model, holder hp.Transform, nodes []hp.Transform) error {
	if len(m.Animations)+len(m.Bindings) == 0 {
		return nil
	}
	p, err := animation.NewPlayer(playerWorld{w}, m, holder, nodes)
	if err != nil {
		return err
	}
	all := core.Shared[players](w)
	all.Set(holder, p)
	w.Extend(core.Following, skinning{p})
	w.Extend(core.Scripted, &playing{p, w, all, m, holder, nodes})
	return nil
}
