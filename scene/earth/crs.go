package earth

import (
	"errors"

	"example.com/farplane/assets"
	"example.com/farplane/scene/earth/internal/georef"
)

// Projection implements assets.Projector, so that a loader with this format can place models, tables and point clouds too.
// The result is an assets.HeightProjection.
func (Format) Projection(path, named string, opts assets.ReadOptions) (assets.Projection, error) {
	p, err := georef.New(path, named, opts)
	if errors.Is(err, georef.ErrNoSystem) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	return p, nil
}
