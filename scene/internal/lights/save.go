package lights

import (
	"cmp"

	"example.com/farplane/assets/material"
	"example.com/farplane/scene/internal/core"
	"example.com/farplane/scene/internal/save"
)

type record struct {
	Object save.Key       `json:"object"`
	Light  material.Light `json:"light"`
}

// Records is what a save keeps of lights: all of them.
func Records() save.Records { return save.Records{Write: write, Read: read} }

func write(w *save.Writer) {
	for _, l := range cmp.Or(core.Find[system](w.World), new(system)).lights {
		if key, listed := w.Key(l.node); listed && !l.gone() {
			w.Put("light", record{key, l.Light})
		}
	}
}

func read(r *save.Reader) error {
	if s := core.Find[system](r.World); s != nil && r.Complete {
		*s = system{world: r.World}
	}
	return save.Each(r, "light", func(saved *record) error {
		if object, found := r.Object(saved.Object); found {
			return Set(r.World, object, saved.Light)
		}
		return nil
	})
}
