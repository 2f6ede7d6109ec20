package scene

import (
	"encoding/json"
	"errors"
	"math"

	"example.com/farplane/assets"
	"example.com/farplane/hp"
	"example.com/farplane/scene/animation"
	"example.com/farplane/scene/internal/savefile"
	"example.com/farplane/scene/internal/scenefile"
)

// Animation returns the player of a model: a node that AddModel returned, or a scene file's object
// with the key model. It is nil if the model has no animations, skins or morph targets.
func (w *World) Animation(model hp.Transform) *animation.Player {
	if all := find[players](w); all != nil && model.Alive() {
		return (*all)[model]
	}
	return nil
}

// players finds each player by its model.
type players map[hp.Transform]*animation.Player

// listedSkins takes a model out of the players once it has been removed.
type listedSkins struct {
	animation.Skins
	all    players
	holder hp.Transform
}

func (s listedSkins) Close() error {
	delete(s.all, s.holder)
	return nil
}

func (w *World) addPlayer(m *assets.Model, holder hp.Transform, nodes []hp.Transform) error {
	if len(m.Animations)+len(m.Bindings) == 0 {
		return nil
	}
	p, err := animation.NewPlayer(w, m, holder, nodes)
	if err != nil {
		return err
	}
	all := shared[players](w)
	if *all == nil {
		*all = players{}
	}
	(*all)[holder] = p
	_, err = w.AddSystem(Following, listedSkins{p.Skins(), *all, holder})
	return errors.Join(err, w.addBuiltIn(Scripted, p, recipe{kind: "animation", object: holder, args: playerRecipe{m, nodes}}))
}

// startAnimation plays what a scene file asks of the model below an object.
func (b *builder) startAnimation(spec *scenefile.Object, object, holder hp.Transform, m *assets.Model) error {
	p := b.world.Animation(holder)
	if p != nil {
		(*find[players](b.world))[object] = p
	}
	return spec.Animation.Start(p, m, &b.animationCost)
}

type playerRecipe struct {
	model *assets.Model
	nodes []hp.Transform
}

// savedPlayerRecipe is a released format.
type savedPlayerRecipe struct {
	Model json.RawMessage `json:"model"`
	Nodes []nodeKey       `json:"nodes"` // zero for one that was removed
}

func (r playerRecipe) saved(s *saver) any {
	saved := savedPlayerRecipe{s.values.Encode(r.model), make([]nodeKey, len(r.nodes))}
	for i, node := range r.nodes {
		saved.Nodes[i], _ = s.keys.key(node)
	}
	return saved
}

func (r *resumer) rebuildPlayer(w *World, holder, _ hp.Transform, saved savedPlayerRecipe) error {
	var model *assets.Model
	if err := savefile.Decode(r.values, saved.Model, &model); err != nil || model == nil {
		return errors.Join(errors.New("an animated model cannot be read"), err)
	}
	nodes := make([]hp.Transform, len(saved.Nodes))
	for i, key := range saved.Nodes {
		if nodes[i], _ = r.keys.node(key); nodes[i] == (hp.Transform{}) {
			nodes[i] = w.store.Nodes.At(math.MaxUint32) // which is stale
		}
	}
	return w.addPlayer(model, holder, nodes)
}
