package assets

import (
	"errors"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp/wgs84"
)

func atNullIsland(f Fix) bool { return f.Lat == 0 && f.Lon == 0 }
func hasHeight(f Fix) bool    { return !math.IsNaN(f.Height) }

// onEllipsoid returns the point below a fix, whose height may be unknown.
func onEllipsoid(f Fix) mgl64.Vec3 { return wgs84.Geo{Lat: f.Lat, Lon: f.Lon}.ECEF() }

func groundDistance(a, b Fix) float64 { return onEllipsoid(a).Sub(onEllipsoid(b)).Len() }

// dropNullIsland leaves out the fixes at latitude 0, longitude 0 that stand for no fix.
func (b *trackBuilder) dropNullIsland() {
	if !slices.ContainsFunc(b.fixes, atNullIsland) {
		return
	}
	if !slices.ContainsFunc(b.fixes, func(f Fix) bool { return !atNullIsland(f) }) {
		b.warn(int(b.sources[0].line), "every point is at latitude 0, longitude 0, which loggers write when they have no fix")
		return
	}
	drop, cause := make([]bool, len(b.fixes)), errors.New("latitude 0, longitude 0 is what a logger writes when it has no fix")
	for start, end := range b.journeys() {
		for i := start; i < end; i++ {
			first := i
			for i < end && atNullIsland(b.fixes[i]) {
				i++
			}
			if i > first && !b.crossesNullIsland(b.fixes[start:first], b.fixes[i:end], b.sources[first:i]) {
				for j := first; j < i; j++ {
					drop[j] = true
					b.noFixes.Add(int(b.sources[j].line), cause)
				}
			}
		}
	}
	kept := 0
	for i := range b.fixes {
		if !drop[i] {
			b.fixes[kept], b.sources[kept] = b.fixes[i], b.sources[i]
			kept++
		}
	}
	b.fixes, b.sources = b.fixes[:kept], b.sources[:kept]
}

// crossesNullIsland reports whether a run of fixes at 0, 0 is real: the way there
// from the fixes before and after it is not much longer than the steps between those.
func (b *trackBuilder) crossesNullIsland(before, after []Fix, run []fixSource) bool {
	const (
		near, far  = 1e3, 200e3 // metres
		mostSteps  = 4
		neighbours = 3 // on each side
	)
	around := slices.DeleteFunc(slices.Concat(before[max(0, len(before)-neighbours):], after[:min(neighbours, len(after))]), atNullIsland)
	leap, step := math.Inf(1), 0.0
	for i, f := range around {
		if leap = min(leap, groundDistance(f, Fix{})); i > 0 {
			step = max(step, groundDistance(f, around[i-1]))
		}
	}
	crosses := leap <= max(near, mostSteps*step) || len(around) == 1 && (leap < far || len(run) == 1)
	if crosses && leap > far {
		b.warn(int(run[0].line), "the track visits latitude 0, longitude 0; if that stands for no fix, take the point out")
	}
	return crosses
}

// fillHeights gives a height to every point that has none, and reports whether the file has any.
func (b *trackBuilder) fillHeights() bool {
	known := slices.ContainsFunc(b.fixes, hasHeight) || slices.ContainsFunc(b.waypoints, func(w Waypoint) bool { return hasHeight(w.Fix) })
	for i := 0; known && i < len(b.fixes); i++ {
		if !hasHeight(b.fixes[i]) {
			b.warn(int(b.sources[i].line), "a point has no height, and takes it from its neighbours")
		}
	}
	for start, end := range b.segments() {
		interpolateHeights(b.fixes[start:end])
	}
	for start, end := range b.journeys() { // for whole segments with no height
		extendHeights(b.fixes[start:end])
	}
	b.borrowHeights()
	return known
}

// interpolateHeights fills the gaps of a segment in step with time, or else with distance. Its ends stay level.
func interpolateHeights(segment []Fix) {
	previous := -1
	for i := range segment {
		if hasHeight(segment[i]) {
			if previous >= 0 && i > previous+1 {
				bridgeHeights(segment[previous : i+1])
			}
			previous = i
		}
	}
	extendHeights(segment)
}

// bridgeHeights sets all heights but the first and the last.
func bridgeHeights(span []Fix) {
	first, last := span[0], span[len(span)-1]
	timed := last.Time.After(first.Time) && !timeRunsBackward(span) && !slices.ContainsFunc(span, func(f Fix) bool { return f.Time.IsZero() })
	along := make([]float64, len(span))
	for i := 1; i < len(span); i++ {
		if timed {
			along[i] = span[i].Time.Sub(first.Time).Seconds()
		} else {
			along[i] = along[i-1] + groundDistance(span[i-1], span[i])
		}
	}
	for i := 1; i < len(span)-1; i++ {
		span[i].Height = first.Height + (last.Height-first.Height)*along[i]/max(along[len(span)-1], 1e-9)
	}
}

// extendHeights repeats the last height that is known, and the first one before it.
func extendHeights(fixes []Fix) {
	first := slices.IndexFunc(fixes, hasHeight)
	if first < 0 {
		return
	}
	height := fixes[first].Height
	for i := range fixes {
		if hasHeight(fixes[i]) {
			height = fixes[i].Height
		}
		fixes[i].Height = height
	}
}

// borrowHeights gives what still has no height, a waypoint or a whole craft, that of the
// nearest point that has one, or else 0. A large file is sampled, to keep the work bounded.
func (b *trackBuilder) borrowHeights() {
	const mostComparisons = 20_000_000
	all := func(yield func(*Fix) bool) {
		for i := range b.fixes {
			yield(&b.fixes[i])
		}
		for i := range b.waypoints {
			yield(&b.waypoints[i].Fix)
		}
	}
	known, missing := 0, 0
	for f := range all {
		if hasHeight(*f) {
			known++
		} else {
			missing++
		}
	}
	if missing == 0 {
		return
	}
	var samples []mgl64.Vec4 // a point on the ellipsoid, and the height above it
	stride, n := 1+known/max(mostComparisons/missing, 1), 0
	for f := range all {
		if hasHeight(*f) {
			if n++; (n-1)%stride == 0 {
				samples = append(samples, onEllipsoid(*f).Vec4(f.Height))
			}
		}
	}
	for f := range all {
		if !hasHeight(*f) {
			f.Height = nearestHeight(samples, *f)
		}
	}
}

func nearestHeight(samples []mgl64.Vec4, f Fix) (height float64) {
	if len(samples) == 0 {
		return 0
	}
	here, least := onEllipsoid(f), math.Inf(1)
	for _, s := range samples {
		if d := s.Vec3().Sub(here).LenSqr(); d < least {
			height, least = s[3], d
		}
	}
	return height
}
