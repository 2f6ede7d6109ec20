package layers

import (
	"cmp"
	"maps"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/scene/internal/save"
)

// modelRecord is the extent of a model that the program added. Its nodes are saved as any objects are.
type modelRecord struct {
	Holder    save.Key   `json:"holder"`
	Triangles int        `json:"triangles"`
	Min       mgl64.Vec3 `json:"min"`
	Max       mgl64.Vec3 `json:"max"`
}

// Records is what a save keeps of layers, beside how to read them again.
func Records() save.Records { return save.Records{Write: writeModels, Read: readModels} }

func writeModels(w *save.Writer) {
	extents := Of(w.World).extents
	for _, holder := range slices.SortedFunc(maps.Keys(extents), func(a, b hp.Transform) int { return cmp.Compare(a.Index(), b.Index()) }) {
		if key, listed := w.Key(holder); listed && w.Added(holder) {
			e := extents[holder]
			w.Put("model", modelRecord{key, e.Triangles, e.bounds.Min, e.bounds.Max})
		}
	}
}

func readModels(r *save.Reader) error {
	return save.Each(r, "model", func(saved *modelRecord) error {
		if holder, found := r.Object(saved.Holder); found {
			Of(r.World).extents.Set(holder, extent{Extent{Contents: Contents{Triangles: saved.Triangles}}, hp.Box{Min: saved.Min, Max: saved.Max}})
		}
		return nil
	})
}
