package vector

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/assets/heights"
	"example.com/farplane/scene/earth/internal/georef"
	"example.com/farplane/scene/earth/internal/vector/feature"
)

// system is the coordinate system of a set of features.
type system struct {
	assets.HeightProjection
	// toLonLat places x and y, and turns z into metres upward from the file's own zero.
	toLonLat func(points []mgl64.Vec3)
}

// systemOf finds a set's. A format whose own is longitude and latitude needs no GDAL, unless its numbers or the user say otherwise.
func (p *placer) systemOf(set *feature.Set) (*system, error) {
	named := set.System
	if set.LonLat && named == "" {
		beyond := 0
		for i := range set.Shapes {
			if at := set.Shapes[i].Paths[0][0]; math.Abs(at[0]) > 360 || math.Abs(at[1]) > 360 {
				beyond++
			}
		}
		switch {
		case beyond > len(set.Shapes)/2:
		case p.opts.OverrideCRS:
			named = "EPSG:4326"
		default:
			return &system{lonLat{p.opts, p.opts.HeightRule(heights.Unstated)}, func([]mgl64.Vec3) {}}, nil
		}
	}
	if known := p.systems[named]; known != nil {
		return known, nil
	}
	projection, err := georef.New(p.path, named, p.opts)
	if set.LonLat && errors.Is(err, georef.ErrNoSystem) {
		return nil, fmt.Errorf("its coordinates are not on the Earth as longitudes and latitudes, and %w", err)
	} else if err != nil {
		return nil, err
	}
	crs := projection.CRS()
	_, metresUp := projection.Units()
	if crs.Geocentric {
		metresUp = 1
	} else if crs.Heights.Down {
		metresUp = -metresUp
	}
	p.systems[named] = &system{projection, func(points []mgl64.Vec3) {
		crs.ToWGS84(points)
		for i := range points {
			points[i][2] *= metresUp
		}
	}}
	return p.systems[named], nil
}

// onEarth reports whether all points are longitudes, latitudes and heights that can be drawn. A height may be NaN.
func onEarth(points []mgl64.Vec3) bool {
	return !slices.ContainsFunc(points, func(p mgl64.Vec3) bool {
		return !(math.Abs(p[0]) <= 720 && math.Abs(p[1]) <= 90+1e-6) || math.Abs(p[2]) > 1e9
	})
}

// lonLat is WGS84 longitude, latitude and metres, as an assets.HeightProjection.
type lonLat struct {
	opts assets.ReadOptions
	rule heights.Rule
}

func (lonLat) Name() string                          { return "WGS 84" }
func (lonLat) Notes() []string                       { return nil }
func (lonLat) Vertical() string                      { return "" }
func (lonLat) Units() (horizontal, vertical float64) { return 0, 1 }
func (l lonLat) Heights() heights.Rule               { return l.rule }
func (l lonLat) ToWGS84(points []mgl64.Vec3)         { l.addZero(points, 1) }
func (l lonLat) FromWGS84(points []mgl64.Vec3)       { l.addZero(points, -1) }

func (l lonLat) Stating(from heights.Reference, _ float64) assets.HeightProjection {
	return lonLat{l.opts, l.opts.HeightRule(from)}
}

func (l lonLat) addZero(points []mgl64.Vec3, sign float64) {
	for i, p := range points {
		if math.Abs(p[0]) <= 720 && math.Abs(p[1]) <= 91 {
			points[i][2] += sign * l.rule.Zero(p[1], p[0])
		}
	}
}
