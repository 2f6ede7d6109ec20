package globes

import (
	"example.com/farplane/scene/internal/core"
	"example.com/farplane/scene/internal/save"
)

type record struct {
	Object save.Key `json:"object"`
	Globe  Globe    `json:"globe"`
}

// Records is what a save keeps of globes: all of them.
func Records() save.Records { return save.Records{Write: write, Read: read} }

func write(w *save.Writer) {
	for object, g := range All(w.World) {
		if key, listed := w.Key(object); listed {
			w.Put("globe", record{key, g})
		}
	}
}

func read(r *save.Reader) error {
	if r.Complete {
		core.Find[system](r.World).globes = nil
	}
	return save.Each(r, "globe", func(saved *record) error {
		if object, found := r.Object(saved.Object); found {
			return Set(r.World, object, saved.Globe)
		}
		return nil
	})
}
