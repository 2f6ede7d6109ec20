package scene

import "example.com/farplane/hp"

type zoneState struct{}
type zoneBuilder struct{}
type zoneSceneKeys struct{}
type zoneKeys struct{}

func (*zoneKeys) carries() bool                                           { return false }
func (b *builder) addToZones(*objectSpec, hp.Transform, *placement) error { return nil }
func (b *builder) finishZones() error                                     { return nil }
