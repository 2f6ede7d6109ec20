package motion

import (
	"cmp"
	"image/color"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/scene/internal/core"
	"example.com/farplane/scene/internal/save"
	"example.com/farplane/scene/nav"
	"example.com/farplane/scene/physics"
)

type (
	stoppedRecord struct {
		Object save.Key `json:"object"`
	}
	motionArgs struct {
		physics.Motion
		Left *leftRecord `json:"left,omitempty"` // if the program has moved the object since the last step
	}
	leftRecord struct {
		Parent   *save.Key  `json:"parent"` // nil if it was removed
		Position mgl64.Vec3 `json:"position"`
		Rotation mgl64.Quat `json:"rotation"`
	}
	agentArgs struct {
		Walk  *nav.Agent  `json:"walk"`
		Color color.NRGBA `json:"color"`
	}
	floorArgs struct {
		Polygons [][]mgl64.Vec3 `json:"polygons"`
		Color    color.NRGBA    `json:"color"`
	}
)

// Records is what a save keeps of motions, agents and the navigation meshes that are shown.
func Records() save.Records {
	return save.Records{Write: writeStopped, Read: readStopped, Rebuild: map[string]save.Rebuilder{
		"motion": save.RebuilderOf(rebuildMotion),
		"agent": save.RebuilderOf(func(r *save.Reader, object, _ hp.Transform, args agentArgs) error {
			pose := core.PoseOf(object) // it stays there until the next step
			return cmp.Or(AddAgent(r.World, object, args.Walk, args.Color), object.SetLocal(pose))
		}),
		"navigation": save.RebuilderOf(func(r *save.Reader, _, space hp.Transform, args floorArgs) error {
			return show(&floor{r.World, cmp.Or(space, r.World.DatumNode), args.Polygons, args.Color})
		}),
	}}
}

func rebuildMotion(r *save.Reader, object, _ hp.Transform, args motionArgs) error {
	err := follow(r.World, object, args.Motion)
	if left := args.Left; left != nil && err == nil {
		Of(r.World).animations[object].left = placement{r.NodeOrStale(left.Parent), left.Position, left.Rotation}
	}
	return err
}

func writeStopped(w *save.Writer) {
	for _, object := range Of(w.World).stopped {
		if key, listed := w.Key(object); listed {
			w.Put("stopped", stoppedRecord{key})
		}
	}
}

func readStopped(r *save.Reader) error {
	movers := Of(r.World)
	for _, a := range movers.animations { // it is the save that has moved their objects
		a.note(r.World.Time)
	}
	return save.Each(r, "stopped", func(saved *stoppedRecord) error {
		object, _ := r.Node(saved.Object)
		return movers.stop(object)
	})
}

// Recipe implements save.Rebuildable.
func (a *animation) Recipe(w *save.Writer, loaded bool) (save.Recipe, bool) {
	args := motionArgs{Motion: a.motion}
	if a.left != placementOf(a.object) {
		args.Left = &leftRecord{w.KeyOrNil(a.left.parent), a.left.position, a.left.rotation}
	}
	if loaded && !a.changed && args.Left == nil || a.Expired() {
		return save.Recipe{}, false
	}
	return save.Recipe{Kind: "motion", Object: a.object, Args: save.JSON(w, args)}, true
}

// Recipe implements save.Rebuildable.
func (a *agent) Recipe(w *save.Writer, loaded bool) (save.Recipe, bool) {
	if loaded || a.Expired() {
		return save.Recipe{}, false
	}
	return save.Recipe{Kind: "agent", Object: a.object, Args: save.JSON(w, agentArgs{a.walk, a.color})}, true
}

// Recipe implements save.Rebuildable.
func (f *floor) Recipe(w *save.Writer, loaded bool) (save.Recipe, bool) {
	if loaded {
		return save.Recipe{}, false
	}
	return save.Recipe{Kind: "navigation", Space: f.space, Args: save.JSON(w, floorArgs{f.polygons, f.color})}, true
}
