package scopes

import (
	"cmp"
	"reflect"
	"slices"

	"example.com/farplane/hp"
	"example.com/farplane/scene/internal/core"
	"example.com/farplane/scene/internal/scenefile"
	"example.com/farplane/scene/internal/strict"
)

type sceneKeys struct {
	Scopes []scopeKeys `key:"scopes" doc:"Worlds and interiors of their own. A camera sees only the scope that it is in, and others through doorways."`
}

// scopeKeys is an item of scopes.
type scopeKeys struct {
	strict.Place
	Key      string          `key:"key" required:"" doc:"The name that cameras, doorways and other scopes know it by."`
	Position scenefile.Point `key:"position" doc:"What its objects and doorways are measured from."`
	Frame    string          `key:"frame" enum:"shared|own|pinned" doc:"The floating origin that it uses: its host's (the default), its own, or its own that never shifts."`
	Host     string          `key:"host" doc:"An earlier scope, whose frame it shares. Default: the public one."`
	scenefile.Environment
	Objects  []scenefile.Object `key:"objects" doc:"What is in it."`
	Doorways []doorwayKeys      `key:"doorways" doc:"The ways into it, and out again."`
}

// doorwayKeys is a way into a scope.
type doorwayKeys struct {
	strict.Place
	From     string           `key:"from" doc:"The scope on the doorway's +Z side. Default: the public one."`
	Position scenefile.Point  `key:"position" doc:"The middle of the opening."`
	Rotation scenefile.Angles `key:"rotation" doc:"Degrees about X, Y and Z, as for an object."`
	Width    scenefile.Length `key:"width" required:"" min:"1e-6" doc:"Along its X."`
	Height   scenefile.Length `key:"height" required:"" min:"1e-6" doc:"Along its Y."`
}

// The limits of one file.
const maxScopes, maxDoorways = 1_000, 1_000

// Keys reads the key scopes.
func Keys(b *scenefile.Builder) scenefile.Keys {
	var specs []scopeKeys
	return scenefile.Keys{
		Scene: reflect.TypeFor[sceneKeys](),
		Begin: func() error {
			specs = cmp.Or(strict.Extra[sceneKeys](b.File.More), new(sceneKeys)).Scopes
			return admit(specs)
		},
		Populate: func() error { return addScopes(b, specs) },
	}
}

func admit(specs []scopeKeys) error {
	count := 0
	for i := range specs {
		if count += len(specs[i].Doorways); i == maxScopes || count > maxDoorways {
			return specs[i].Errorf("with this scope the file has more than %d scopes or %d doorways; use fewer", maxScopes, maxDoorways)
		}
	}
	return nil
}

func addScopes(b *scenefile.Builder, specs []scopeKeys) error {
	for i := range specs {
		if err := addScope(b, &specs[i]); err != nil {
			return specs[i].Wrap(err)
		}
	}
	for i := range specs {
		for _, spec := range specs[i].Doorways {
			if _, err := AddDoorway(b.World, Doorway{
				Front: spec.From, Back: specs[i].Key, Width: float64(spec.Width), Height: float64(spec.Height),
				Parent: b.World.ScopeNode(specs[i].Key), Pose: hp.Pose{Position: spec.Position.Vec(), Rotation: spec.Rotation.Rotation()},
			}); err != nil {
				return spec.Wrap(err)
			}
		}
	}
	return nil
}

func addScope(b *scenefile.Builder, spec *scopeKeys) error {
	frame := slices.Index([]string{core.SharedFrame: "shared", core.OwnFrame: "own", core.PinnedFrame: "pinned"}, spec.Frame)
	node, err := b.World.AddScope(core.Scope{
		Key: spec.Key, Position: spec.Position.Vec(), Environment: spec.Surroundings(), Host: spec.Host, Frame: core.ScopeFrame(max(frame, 0)),
	})
	if err != nil {
		return err
	}
	return b.AddObjects(spec.Objects, node)
}
