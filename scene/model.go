package scene

import (
	"errors"

	"example.com/farplane/assets"
	"example.com/farplane/hp"
)

type modelKeys struct{}
type modelBuilder struct{}

func (*modelKeys) carries() bool                                  { return false }
func (b *builder) placeOnEarth(*objectSpec, *Object) error        { return nil }
func (b *builder) addModel(*objectSpec, hp.Transform) error       { return nil }
func (b *builder) finishModels() error                            { return nil }
func isModelOrTrack(string) bool                                  { return false }
func loadModelOrTrack(string, assets.ReadOptions) (*World, error) { return nil, errors.ErrUnsupported }
