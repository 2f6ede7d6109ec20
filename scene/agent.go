package scene

import "example.com/farplane/hp"

type agent struct{ node hp.Transform }

func (*agent) phase() phase               { return scripted }
func (*agent) step(*World, float64) error { return nil }

type navigationBuilder struct{}
type navigationKeys struct {
	Agent *struct{} `key:"agent" doc:"It walks over the navigation mesh."`
}

func (b *builder) addNavigation(*objectSpec, hp.Transform) error { return nil }
