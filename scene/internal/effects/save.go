package effects

import (
	"example.com/farplane/hp"
	"example.com/farplane/scene/internal/save"
)

type smokeArgs struct {
	Smoke Smoke  `json:"smoke"`
	Seed  uint64 `json:"seed"`
}

// Records is what a save keeps of the smokes and trails that the program added.
func Records() save.Records {
	return save.Records{Rebuild: map[string]save.Rebuilder{
		"smoke": save.RebuilderOf(func(r *save.Reader, object, space hp.Transform, args smokeArgs) error {
			args.Smoke.Space = space
			return addSmoke(r.World, object, args.Smoke, args.Seed)
		}),
		"trail": save.RebuilderOf(func(r *save.Reader, object, space hp.Transform, t Trail) error {
			t.Space = space
			return AddTrail(r.World, object, t)
		}),
	}}
}

// Recipe implements save.Rebuildable.
func (s *smokeSystem) Recipe(w *save.Writer, loaded bool) (save.Recipe, bool) {
	return save.Recipe{Kind: "smoke", Object: s.object, Space: s.style.Space, Args: save.JSON(w, smokeArgs{s.style, s.seed})}, !loaded
}

// Recipe implements save.Rebuildable.
func (t *trailSystem) Recipe(w *save.Writer, loaded bool) (save.Recipe, bool) {
	return save.Recipe{Kind: "trail", Object: t.object, Space: t.style.Space, Args: save.JSON(w, t.style)}, !loaded
}
