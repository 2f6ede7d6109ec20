package measure

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/internal/stats"
)

// A recorder that repeats or drops a frame makes everything in the picture move by a whole multiple of its usual step.
// A camera that moves along one axis in float32 steps can do just the same, but it does so often, or in a regular rhythm.

const (
	timingRadius = 24
	// longestFreeze is the most frames in a row that count as repeats. After more, the camera was at rest.
	longestFreeze = 12
	// leastPace is the step, in pixels, below which a repeated frame cannot be told, and does no harm.
	leastPace = 0.08
)

// standsStill reports whether a frame shows the same as the one before it, amid frames that move.
// That is a repeat, unless most frames do so: then it is a stall of the camera.
func standsStill(around []*frame, middle int) (still, stall bool) {
	stiller := 5.0
	if around[middle].isVideo() {
		stiller = 2.5 // it lets part of the picture glide on
	}
	pace, travel := math.Inf(1), math.Inf(1) // the lesser of those on either side
	peak, run := around[middle].peak, 1
	for _, direction := range [...]int{-1, 1} {
		for i := middle + direction; i >= 0 && i < len(around) && around[i].followed(); i += direction {
			if f := around[i]; f.pace > leastPace && f.travel > stiller*around[middle].travel+leastPace/100 {
				pace, travel = min(pace, f.pace), min(travel, f.travel)
				break
			}
			peak, run = max(peak, around[i].peak), run+1
		}
	}
	still = run <= longestFreeze && !math.IsInf(pace, 1) && peak <= pace/stiller
	return still, still && isStaircase(around, travel/stiller)
}

// isStaircase reports whether the picture stands still on most frames, and jumps on single ones between.
func isStaircase(around []*frame, still float64) bool {
	stills, moves, runs, waiting := 0, 0, 0, 0
	for _, f := range around {
		switch {
		case !f.followed():
		case f.travel <= still:
			waiting++
		default:
			if moves > 0 {
				stills += waiting
			}
			if moves == 0 || waiting > 0 {
				runs++
			}
			moves, waiting = moves+1, 0
		}
	}
	return moves == 1 || moves < 2*runs && float64(stills) > 1.15*float64(moves-1)
}

// ticksSpanned returns how many frames of the engine lie between a frame and the one before it: more than 1 if some were dropped.
func ticksSpanned(around []*frame, middle int) int {
	const mostTicks = longestFreeze + 1
	f := around[middle]
	neighbours := movingNeighbours(around, middle, f.travel/(2*mostTicks))
	var paces []float64
	for _, n := range neighbours {
		paces = append(paces, n.pace)
	}
	usual := stats.Percentile(paces, 50)
	if len(neighbours) < 3 || usual < leastPace || f.pace < 1.3*usual {
		return 1
	}
	type pair struct {
		step, usual mgl64.Vec2
		even        bool
		sharpness   float64
	}
	var pairs []pair
	for _, p := range f.patches {
		if steps := stepsOf(neighbours, p.ID); len(steps) >= 3 && p.Step.Found {
			if u := steps[(len(steps)-1)/2]; max(u.Len(), p.Step.Shift.Len()/mostTicks) > usual/4 {
				pairs = append(pairs, pair{p.Step.Shift, u, inWholeSteps(steps, u), sharpness(&p)})
			}
		}
	}
	sharp, slack, quorum := pairs, 1.0, 0.75
	if f.isVideo() {
		slices.SortStableFunc(pairs, func(a, b pair) int { return cmp.Compare(b.sharpness, a.sharpness) })
		sharp, slack, quorum = pairs[:(len(pairs)+1)/2], 2, 0.5
	}
	var ratios []float64
	for _, p := range sharp {
		ratios = append(ratios, p.step.Dot(p.usual)/(p.usual.LenSqr()+1e-12))
	}
	ratio := stats.Percentile(ratios, 50)
	ticks, agreeing := math.Round(ratio), 0
	for _, p := range pairs {
		if p.even && p.step.Sub(p.usual.Mul(ticks)).Len() < slack*0.15*ticks*p.usual.Len() {
			agreeing++
		}
	}
	if ticks < 2 || ticks > mostTicks || math.Abs(ratio-ticks) > slack*0.05*ticks || float64(agreeing) < quorum*float64(len(pairs)) {
		return 1
	}
	return int(ticks)
}

// movingNeighbours returns a few frames on each side of one, and passes over those that stand still.
func movingNeighbours(around []*frame, middle int, still float64) (neighbours []*frame) {
	for _, direction := range [...]int{-1, 1} {
		for i, found := middle+direction, 0; i >= 0 && i < len(around) && around[i].followed() && found < 6; i += direction {
			if around[i].travel > still {
				neighbours, found = append(neighbours, around[i]), found+1
			}
		}
	}
	return neighbours
}

// stepsOf returns a patch's steps in some frames, from short to long.
func stepsOf(frames []*frame, id int) (steps []mgl64.Vec2) {
	for _, f := range frames {
		if p := f.patch(id); p != nil && p.Step.Found {
			steps = append(steps, p.Step.Shift)
		}
	}
	slices.SortFunc(steps, func(a, b mgl64.Vec2) int { return cmp.Compare(a.LenSqr(), b.LenSqr()) })
	return steps
}

// inWholeSteps reports whether most steps are near a whole multiple of the usual one. Amid shake, a long step is only more shake.
func inWholeSteps(steps []mgl64.Vec2, usual mgl64.Vec2) bool {
	whole := 0
	for _, step := range steps {
		if step.Sub(usual.Mul(max(math.Round(step.Len()/usual.Len()), 1))).Len() < 0.35*usual.Len() {
			whole++
		}
	}
	return 4*whole >= 3*len(steps)
}

// inRhythm reports whether events, given by their frames in a recording of some length, come as evenly as rounding would make them.
func inRhythm(events []int, length int) bool {
	const longestPeriodOfTwo = 10 // two events further apart are more likely chance
	if len(events) < 2 {
		return false
	}
	gap := func(i int) int { return events[i+1] - events[i] }
	if len(events) == 2 {
		return gap(0) <= longestPeriodOfTwo && events[0] <= gap(0)+1 && length-events[1] <= gap(0)+1
	}
	even := 0
	for i := range len(events) - 2 {
		if apart := math.Abs(float64(gap(i+1) - gap(i))); apart <= max(1, 0.1*float64(gap(i))) {
			even++
		}
	}
	covered := events[len(events)-1] - events[0]
	return 10*even >= 7*(len(events)-2) && (len(events) > 4 || 3*covered > length)
}

// areFrequent reports whether repeats and drops are too many to take for a recorder's accidents.
// A repeat that a drop makes up for at once does not count: that is a late frame.
func areFrequent(repeated, afterDrop []int, length int) bool {
	const fewest, oneIn = 6, 12
	count := len(afterDrop)
	for _, frame := range repeated {
		if _, madeUp := slices.BinarySearch(afterDrop, frame+1); madeUp {
			count--
		} else if _, goesOn := slices.BinarySearch(repeated, frame+1); !goesOn {
			count++
		}
	}
	return count >= max(fewest, length/oneIn)
}

// everyOther reports whether each frame of a long stretch is shown twice, as when 30 frames a second are recorded at 60.
// Rounding does that only at a speed of exactly half a float32 step a frame.
func everyOther(events []int) bool {
	const enough = 15
	for i := 1; i < len(events); i++ {
		if events[i]-events[i-1] != 2 {
			return false
		}
	}
	return len(events) >= enough
}

// isTranslation reports whether one straight move of the camera could make all of a frame's steps, which then lie on lines
// through one point. If not, the camera turns or things move by themselves, and rounding cannot stop all of that at once.
func isTranslation(f *frame, width int) bool {
	type flow struct{ at, line mgl64.Vec3 }
	var flows []flow
	sum := mgl64.Ident3().Mul(1e-6)
	for _, p := range f.patches {
		if length := p.Step.Shift.Len(); p.Step.Found && length > f.pace/4 && p.Step.Deviation.Len() < length/50 &&
			p.Edges[0].Snap()+p.Edges[1].Snap() < length/2 {
			at := p.At.Mul(1 / float64(width)).Vec3(1)
			line := at.Cross(p.Step.Shift.Mul(1 / length).Vec3(0))
			flows, sum = append(flows, flow{at, line}), sum.Add(line.OuterProd3(line))
		}
	}
	focus, inverse := mgl64.Vec3{0.6, 0.7, 0.4}, sum.Inv()
	for range 30 { // the eigenvector of the least eigenvalue
		focus = inverse.Mul3x1(focus).Normalize()
	}
	const mostSine, fewest = 0.05, 20
	astray := 0
	for _, f := range flows {
		if toFocus := focus.Vec2().Sub(f.at.Vec2().Mul(focus[2])); math.Abs(f.line.Dot(focus)) > mostSine*toFocus.Len() {
			astray++
		}
	}
	return len(flows) < fewest || 4*astray < len(flows)
}
