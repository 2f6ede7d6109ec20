package assets

import (
	"errors"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets/heights"
)

// Projection is a coordinate system in which x is east, y is north and z is up. It is safe for concurrent use.
type Projection interface {
	Name() string
	// ToWGS84 turns coordinates into longitude, latitude and metres above the ellipsoid, in
	// place. A point that the system does not cover becomes NaN.
	ToWGS84(points []mgl64.Vec3)
	// FromWGS84 undoes ToWGS84.
	FromWGS84(points []mgl64.Vec3)
	// Notes say what ToWGS84 has assumed of the heights, one sentence each.
	Notes() []string
}

// A Projector finds the coordinate system of a file.
type Projector interface {
	// Projection returns the system that a file names, as a code or as WKT, or if that is "" the
	// one that the options give. It returns nil if they say auto, and there is no .prj file.
	Projection(path, named string, opts ReadOptions) (Projection, error)
}

// Projection returns the coordinate system of a file, or nil if it has none. named is the one that the file itself names, or "".
func (o ReadOptions) Projection(path, named string) (Projection, error) {
	switch {
	case o.Projector != nil && (named != "" || o.CRS != ""):
		return o.Projector.Projection(path, named, o)
	case o.CRS != "" && o.CRS != "auto":
		return nil, errors.New("a coordinate system needs a Projector; give the scene.Loader an earth.Format")
	}
	return nil, nil
}

// HeightProjection is a Projection that puts heights through a [heights.Rule], as those of earth.Format do.
type HeightProjection interface {
	Projection
	// Heights returns the rule that ToWGS84 applies.
	Heights() heights.Rule
	// Stating returns the projection for heights of which the file says more than its coordinate system does, as by
	// the name of a column: what they are measured from, and the metres in their unit. A zero leaves that to the system.
	// Heights from take-off start at the first point that the result places.
	Stating(from heights.Reference, unit float64) HeightProjection
	// Units returns the metres in a unit of x and y, which is 0 if they are angles, and in a unit of z.
	Units() (horizontal, vertical float64)
	// Vertical returns the name of the vertical system, or "".
	Vertical() string
}
