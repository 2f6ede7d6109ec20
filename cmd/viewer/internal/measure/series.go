package measure

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/cmd/viewer/internal/measure/track"
)

const (
	// radius is how many frames on each side of one are used to judge it.
	radius = 10
	// fewestSteps is the shortest series in which motion can be called smooth.
	fewestSteps  = 8
	fewestInPool = 4
	// leastNoise is what the tracker's own rounding and interpolation leave, in pixels.
	leastNoise = 0.004
	// videoNoise is what a video leaves when it moves a whole picture by quarters of a pixel.
	videoNoise = 0.07
	// caution is how many times noisier than it looks a small patch may be, as with smoke or a moiré pattern.
	caution = 2.5
)

// series is one quantity of a patch, or of a pool of patches, over the frames around one.
type series struct {
	values     [2][2*radius + 1]float64 // for each axis
	first, end int                      // the frames that have one
	noise      [2]float64               // the standard deviation that aliasing and compression explain
	aloneNoise [2]float64               // the same, with room for the rare patch that is much noisier than it looks
	at, step   mgl64.Vec2               // where it is, and its mean step
	side       int
	floor      float64   // the part of the noise that all patches may share, so that no pool is free of it
	members    []*series // of a pool
	departures [2]departure
}

// A quantity returns what is measured of a patch, given also the patch in the frame before, which may be nil.
type quantity func(p, before *track.Patch) track.Match

func stepOf(p, _ *track.Patch) track.Match { return p.Step }

func offsetOf(p, _ *track.Patch) track.Match { return p.Offset }

func changeOfOffset(p, before *track.Patch) track.Match {
	if before == nil || !before.Offset.Found || !p.Offset.Found {
		return track.Match{}
	}
	a, b := p.Offset.Deviation, before.Offset.Deviation
	return track.Match{Found: true, Shift: p.Offset.Shift.Sub(before.Offset.Shift), Deviation: mgl64.Vec2{math.Hypot(a[0], b[0]), math.Hypot(a[1], b[1])}}
}

// newSeries returns nil if the patch lacks the quantity in the middle frame.
func newSeries(around []*frame, middle, id int, of quantity) *series {
	var patches [2*radius + 1]*track.Patch
	var matches [len(patches)]track.Match
	var before *track.Patch
	for i, f := range around {
		if patches[i] = f.patch(id); patches[i] != nil {
			matches[i] = of(patches[i], before)
		}
		before = patches[i]
	}
	if !matches[middle].Found {
		return nil
	}
	s := &series{first: middle, end: middle, at: patches[middle].At, side: patches[middle].Side, floor: leastNoise}
	if around[middle].lossy() {
		s.floor = videoNoise
	}
	for s.first > 0 && matches[s.first-1].Found {
		s.first--
	}
	for s.end < len(around) && matches[s.end].Found {
		s.end++
	}
	share := 1 / float64(s.end-s.first)
	if around[middle].isVideo() && slices.ContainsFunc(around, func(f *frame) bool { return f.retimed }) {
		// A video spreads a repeat or a drop over the frames beside it.
		const smear = 0.2
		s.floor = max(s.floor, smear*patches[middle].Step.Shift.Len())
	}
	for axis := range s.values {
		var variance float64
		var edges track.Edges
		for i := s.first; i < s.end; i++ {
			s.values[axis][i] = matches[i].Shift[axis]
			s.step[axis] += share * patches[i].Step.Shift[axis]
			variance += share * square(matches[i].Deviation[axis])
			edges.Contrast += share * patches[i].Edges[axis].Contrast
			edges.Share += share * patches[i].Edges[axis].Share
			edges.Softness += share * patches[i].Edges[axis].Softness
		}
		// A snap is under 4 of these at its worst, and under 2 in the mean.
		const snapNoise = 0.3
		s.noise[axis] = max(math.Sqrt(variance), matches[middle].Deviation[axis], snapNoise*edges.Snap(), edges.Lag(around[middle].lossy())/caution)
		edges.Share = 1 // as when the edges of a fence fall in step
		s.aloneNoise[axis] = max(caution*s.noise[axis], 1.2*snapNoise*edges.Snap(), 2*s.floor)
		s.noise[axis] = max(s.noise[axis], s.floor)
	}
	return s
}

func (s *series) explain(m model, middle int) {
	for axis := range s.values {
		s.departures[axis] = m(s.values[axis][s.first:s.end], middle-s.first)
	}
}

// moves is false for a HUD, and for what is too far off to show the camera's movement.
func (s *series) moves() bool { return s.step.Len() > leastStep }

func (s *series) departure() mgl64.Vec2 {
	return mgl64.Vec2{s.departures[0].size, s.departures[1].size}
}

func (s *series) size() float64 { return hypot(s.departure()) }

func (s *series) scatter() float64 {
	return hypot([2]float64{s.departures[0].scatter, s.departures[1].scatter})
}

// departs reports whether more is left than noise explains.
func (s *series) departs(noise [2]float64) bool {
	return s.departures[0].surely(noise[0]) || s.departures[1].surely(noise[1])
}

// mainAxis is the one along which most is left.
func (s *series) mainAxis() int {
	if math.Abs(s.departures[1].size) > math.Abs(s.departures[0].size) {
		return 1
	}
	return 0
}

// hidden is the most shake that could pass for noise: twice the noise that there is reason to expect, or that was seen if that is less.
func (s *series) hidden() float64 {
	return max(2*hypot([2]float64{min(s.noise[0], s.departures[0].scatter), min(s.noise[1], s.departures[1].scatter)}), leastNoise)
}

// hiddenByVideo is the most shake that a video could hide in a pool whose members are sorted from fast to slow.
func (s *series) hiddenByVideo(m model, middle int) float64 {
	// A camera's shake is greatest on the nearest patches. They show it themselves, with more noise, and the whole pool in proportion to its speed.
	near := pool(s.members[:min(max(len(s.members)/4, fewestInPool), len(s.members))])
	near.explain(m, middle)
	faster := near.members[len(near.members)/2].step.Len() / (s.step.Len() + leastStep)
	seen := 2 * max(s.scatter(), min(faster*s.scatter(), near.scatter()))
	// A video that wobbles more than its rounding explains is interpolating frames, and keeps only about a third of a shake.
	const rounding = 0.1
	return seen + 2*max(seen-rounding, 0)
}

// pool returns the weighted mean of series that cover the same frames. It shows a shake that they share, and that is too small to show in any one.
func pool(members []*series) *series {
	p := &series{first: members[0].first, end: members[0].end, members: members, side: members[0].side}
	for _, m := range members {
		p.at, p.step = p.at.Add(m.at.Mul(1/float64(len(members)))), p.step.Add(m.step.Mul(1/float64(len(members))))
	}
	for axis := range p.values {
		var total, variance, squares, floor float64
		for _, m := range members {
			weight := 1 / square(max(m.noise[axis], m.departures[axis].scatter))
			total, variance, squares, floor = total+weight, variance+square(weight*m.noise[axis]), squares+weight*weight, floor+weight*m.floor
			for i := p.first; i < p.end; i++ {
				p.values[axis][i] += weight * m.values[axis][i]
			}
		}
		for i := p.first; i < p.end; i++ {
			p.values[axis][i] /= total
		}
		shared := caution // patches along one edge, or in one block of a video, err together
		if p.side > track.SmallSide {
			shared = min(total/math.Sqrt(squares), caution)
		}
		p.noise[axis] = max(shared*math.Sqrt(variance)/total, floor/total)
	}
	return p
}

// pools groups series of one size by where they are, in a picture of some size. The last pool is the faster half: the nearer, which shakes most.
func pools(members []*series, size mgl64.Vec2) (all []*series) {
	for _, across := range [...]int{6, 3, 1} {
		down := (2*across + 1) / 3
		regions := make([][]*series, across*down)
		for _, m := range members {
			i := int(m.at[1]/size[1]*float64(down))*across + int(m.at[0]/size[0]*float64(across))
			regions[i] = append(regions[i], m)
		}
		for _, region := range regions {
			if len(region) >= fewestInPool {
				all = append(all, pool(region))
			}
		}
	}
	slices.SortStableFunc(members, func(a, b *series) int { return cmp.Compare(b.step.LenSqr(), a.step.LenSqr()) })
	if len(members) >= 8*fewestInPool {
		all = append(all, pool(members[:len(members)/8]))
	}
	return append(all, pool(members[:max(len(members)/2, min(len(members), 2*fewestInPool))]))
}
