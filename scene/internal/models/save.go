package models

import (
	"encoding/json"
	"errors"

	"example.com/farplane/assets"
	"example.com/farplane/hp"
	"example.com/farplane/scene/internal/save"
)

type playerArgs struct {
	Model json.RawMessage `json:"model"`
	Nodes []save.Key      `json:"nodes"` // zero for one that was removed
}

// Records is what a save keeps of the animated models that the program added.
func Records() save.Records {
	return save.Records{Rebuild: map[string]save.Rebuilder{"animation": save.RebuilderOf(rebuild)}}
}

// Recipe implements save.Rebuildable.
func (p *playing) Recipe(w *save.Writer, loaded bool) (save.Recipe, bool) {
	if p.keepStrays(); loaded || !p.holder.Alive() {
		return save.Recipe{}, false
	}
	args := playerArgs{save.Value(w, p.model), make([]save.Key, len(p.nodes))}
	for i, node := range p.nodes {
		args.Nodes[i], _ = w.Key(node)
	}
	return save.Recipe{Kind: "animation", Object: p.holder, Args: save.JSON(w, args)}, true
}

func rebuild(r *save.Reader, holder, _ hp.Transform, args playerArgs) error {
	var model *assets.Model
	if err := save.ReadValue(r, args.Model, &model); err != nil || model == nil {
		return errors.Join(errors.New("an animated model cannot be read"), err)
	}
	nodes := make([]hp.Transform, len(args.Nodes))
	for i, key := range args.Nodes {
		if nodes[i], _ = r.Node(key); nodes[i] == (hp.Transform{}) {
			nodes[i] = r.World.StaleNode()
		}
	}
	return addPlayer(r.World, model, holder, nodes)
}
