package scene

import (
	"slices"

	"example.com/farplane/hp"
	"example.com/farplane/scene/internal/scenefile"
)

func (b *builder) addScopes() error {
	nodes := make([]hp.Transform, len(b.file.Scopes))
	for i := range nodes {
		var err error
		if nodes[i], err = b.addScope(&b.file.Scopes[i]); err != nil {
			return b.file.Scopes[i].Wrap(err)
		}
	}
	for i, node := range nodes {
		for _, spec := range b.file.Scopes[i].Doorways {
			if _, err := b.world.AddDoorway(Doorway{
				Front: spec.From, Back: b.file.Scopes[i].Key, Width: float64(spec.Width), Height: float64(spec.Height),
				Parent: node, Pose: hp.Pose{Position: spec.Position.Vec(), Rotation: spec.Rotation.Rotation()},
			}); err != nil {
				return spec.Wrap(err)
			}
		}
	}
	return nil
}

func (b *builder) addScope(spec *scenefile.Scope) (hp.Transform, error) {
	environment := environmentOf(&spec.Environment)
	node, err := b.world.AddScope(Scope{
		Key: spec.Key, Position: spec.Position.Vec(), Environment: environment, Host: spec.Host,
		Frame: ScopeFrame(max(slices.Index([]string{SharedFrame: "shared", OwnFrame: "own", PinnedFrame: "pinned"}, spec.Frame), 0)),
	})
	if err != nil {
		return hp.Transform{}, err
	}
	return node, b.addObjects(spec.Objects, placement{parent: node, carrier: node, air: node})
}

func (b *builder) addInset() error {
	spec := b.file.Inset
	if spec == nil {
		return nil
	}
	camera, err := b.camera(&spec.Camera, b.world.Camera)
	b.world.Inset = &Site{spec.Name, camera}
	return err
}
