package scene

import (
	"slices"

	"example.com/farplane/hp"
	"example.com/farplane/scene/internal/strict"
)

type scopeKeys struct {
	Scopes []scopeSpec `key:"scopes" doc:"Worlds and interiors of their own. A camera sees only the scope that it is in, and others through doorways."`
	Inset  *siteSpec   `key:"inset" doc:"A second point of view, shown in a corner of the first."`
}

type scopeSpec struct {
	strict.Place
	Key      string `key:"key" required:"" doc:"The name that cameras, doorways and other scopes know it by."`
	Position point  `key:"position" doc:"What its objects and doorways are measured from."`
	Frame    string `key:"frame" enum:"shared|own|pinned" doc:"The origin that it lives in: its host's (the default), its own, or its own that never shifts."`
	Host     string `key:"host" doc:"An earlier scope, whose frame it shares. Left out: the public one."`
	environmentKeys
	Objects  []objectSpec  `key:"objects" doc:"What is in it."`
	Doorways []doorwaySpec `key:"doorways" doc:"The ways into it, and out again."`
}

type doorwaySpec struct {
	strict.Place
	From     string `key:"from" doc:"The scope on the doorway's +Z side. Left out: the public one."`
	Position point  `key:"position" doc:"The middle of the opening."`
	Rotation angles `key:"rotation" doc:"Degrees about X, Y and Z, as for an object."`
	Width    length `key:"width" required:"" min:"1e-6" doc:"Along its X."`
	Height   length `key:"height" required:"" min:"1e-6" doc:"Along its Y."`
}

func (b *builder) addScopes() error {
	nodes := make([]hp.Transform, len(b.spec.Scopes))
	for i := range nodes {
		var err error
		if nodes[i], err = b.addScope(&b.spec.Scopes[i]); err != nil {
			return b.spec.Scopes[i].Wrap(err)
		}
	}
	for i, node := range nodes {
		for _, spec := range b.spec.Scopes[i].Doorways {
			if _, err := b.world.AddDoorway(Doorway{
				Front: spec.From, Back: b.spec.Scopes[i].Key, Width: float64(spec.Width), Height: float64(spec.Height),
				Parent: node, Pose: hp.Pose{Position: spec.Position.vec(), Rotation: spec.Rotation.rotation()},
			}); err != nil {
				return spec.Wrap(err)
			}
		}
	}
	return nil
}

func (b *builder) addScope(spec *scopeSpec) (hp.Transform, error) {
	environment, err := spec.environment(spec.Place)
	if err != nil {
		return hp.Transform{}, err
	}
	node, err := b.world.AddScope(Scope{
		Key: spec.Key, Position: spec.Position.vec(), Environment: environment, Host: spec.Host,
		Frame: ScopeFrame(max(slices.Index([]string{SharedFrame: "shared", OwnFrame: "own", PinnedFrame: "pinned"}, spec.Frame), 0)),
	})
	if err != nil {
		return hp.Transform{}, err
	}
	return node, b.addObjects(spec.Objects, placement{parent: node, carrier: node, air: node})
}

func (b *builder) addInset() error {
	spec := b.spec.Inset
	if spec == nil {
		return nil
	}
	camera, err := b.camera(&spec.cameraSpec, b.world.Camera)
	b.world.Inset = &Site{spec.Name, camera}
	return err
}
