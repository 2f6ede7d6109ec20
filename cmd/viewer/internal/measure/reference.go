package measure

import (
	"math"
	"slices"

	"example.com/farplane/cmd/viewer/internal/measure/track"
)

// A pairing returns the frame of the recording that shows the same moment as a frame of the reference, or -1.
// Those that it returns rise.
type pairing func(reference int) int

func frameForFrame(reference int) int { return reference }

// comparison measures a recording against its reference. Its readings are those of the recording's frames.
type comparison struct {
	readings
	recording *survey
	judging   slidingWindow
	pair      pairing
}

func newComparison(recording *survey, pair pairing) *comparison {
	c := &comparison{readings: readings{places: new(Map)}, recording: recording, pair: pair}
	c.judging = slidingWindow{radius: radius, visit: c.judge}
	return c
}

func (c *comparison) add(f *frame) {
	c.video, f.retimed = f.isVideo(), c.recording.retimedAt(c.pair(f.number))
	c.judging.add(f)
}

func (c *comparison) judge(around []*frame, middle int) {
	f := around[middle]
	number := c.pair(f.number)
	errorCaution := 1.0
	if f.lossy() { // two encodings of one picture stay apart for many frames
		errorCaution = 2
	}
	errors := gauge{offsetOf, fromZero, 1, errorCaution}.examine(around, middle, c.extent())
	jitter := gauge{changeOfOffset, fromZero, 1, 1}.examine(around, middle, c.extent())
	if jitter.worst == nil && !f.lossy() {
		jitter.noise = max(jitter.noise, jitter.disagreement())
	}
	errors.trustWhole()
	jitter.trustWhole()
	c.noteJitter(number, &jitter)
	reading := c.of(number) // a jitter can be sure where an error is not, and it takes an error of half its size
	if reading.Paired, reading.Error = f.number, max(errors.size(), jitter.size()/2); jitter.worst == nil && errors.worst != nil {
		reading.At, reading.Step = errors.worst.at, errors.worst.step
	}
	const mostUnmatched = 0.15 // a HUD's figures and smoke differ between any two recordings
	var all, unmatched float64
	for _, p := range f.patches {
		weight := min(p.Edges[0].Contrast+p.Edges[1].Contrast, 30) // and compression blots out what is faint
		if all += weight; !p.Offset.Found {
			unmatched += weight
		}
	}
	switch {
	case len(f.patches) == 0:
		reading.State = Blank
	case unmatched > mostUnmatched*all:
		if reading.State = Unmatched; f.isVideo() { // what is left of the matches may be two smears
			reading.Error, reading.Jitter = 0, 0
		}
	case !math.IsInf(errors.noise, 1):
		reading.State, reading.Noise = Measured, max(reading.Noise, errors.noise)
	}
}

// cost is the root mean square of the error, in which a frame that does not match counts as far off.
func (c *comparison) cost() float64 {
	sum, count := 0.0, 0
	for _, f := range c.frames {
		if f.Paired >= 0 {
			if sum, count = sum+square(f.Error), count+1; f.State == Unmatched {
				sum += square(float64(c.size.X) / 10)
			}
		}
	}
	return math.Sqrt(sum / float64(max(count, 1)))
}

// otherPairings returns the ways to pair two recordings that start at different moments, or that repeat or drop frames.
func otherPairings(recording, reference *survey) (pairings []pairing) {
	numbers := func(s *survey) []int {
		all := make([]int, len(s.frames))
		for i := range all {
			all[i] = i
		}
		return all
	}
	tried := [][]int{numbers(reference)}
	for _, times := range [...]func(*survey) []int{(*survey).ticks, numbers} {
		pairs := pairByTime(times(recording), times(reference), recording.thumbnails, reference.thumbnails)
		same := func(other []int) bool {
			for i, number := range pairs {
				if number != other[i] && (number >= 0 || other[i] < len(recording.frames)) {
					return false
				}
			}
			return true
		}
		if !slices.ContainsFunc(tried, same) {
			tried, pairings = append(tried, pairs), append(pairings, func(reference int) int { return pairs[min(reference, len(pairs)-1)] })
		}
	}
	return pairings
}

// pairByTime pairs frames of the same time, after finding how much later the recording's clock is. A time of -1 is none.
func pairByTime(times, referenceTimes []int, thumbnails, referenceThumbnails []track.Thumbnail) []int {
	const samples = 24
	frameAt := map[int]int{}
	for i, time := range times {
		if time >= 0 {
			frameAt[time] = i
		}
	}
	pairs := func(lead int, count int) (numbers []int) {
		for _, time := range referenceTimes[:count] {
			number, found := frameAt[time+lead]
			if !found || time < 0 {
				number = -1
			}
			numbers = append(numbers, number)
		}
		return numbers
	}
	shorter := min(len(thumbnails), len(referenceThumbnails))
	bestLead, least := 0, math.Inf(1)
	for distance := range max(len(thumbnails), len(referenceThumbnails)) {
		for _, lead := range [...]int{distance, -distance} {
			var both [][2]int
			for i, number := range pairs(lead, len(referenceThumbnails)) {
				if number >= 0 && number < len(thumbnails) {
					both = append(both, [2]int{i, number})
				}
			}
			if 3*len(both) < shorter {
				continue
			}
			sum := 0.0
			for k := range samples {
				pair := both[k*(len(both)-1)/(samples-1)]
				sum += referenceThumbnails[pair[0]].Difference(thumbnails[pair[1]])
			}
			if sum < least {
				bestLead, least = lead, sum
			}
		}
	}
	return pairs(bestLead, len(referenceTimes))
}
