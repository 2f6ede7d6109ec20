package wgs84

// Bounds is where data lies on the Earth, in degrees and in metres above the ellipsoid. Across 180°, West is greater than East.
type Bounds struct {
	South, North, West, East float64
	Lowest, Highest          float64
}
