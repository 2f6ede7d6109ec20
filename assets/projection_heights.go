package assets

import "example.com/farplane/assets/heights"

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
