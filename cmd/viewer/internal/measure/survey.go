package measure

import (
	"example.com/farplane/cmd/viewer/internal/measure/track"
)

// survey measures one recording against smooth motion. It sets repeated and dropped frames right, and then judges each frame.
type survey struct {
	readings
	timing, judging slidingWindow
	thumbnails      []track.Thumbnail // of the first frames, to find where another recording starts
	// turning counts the frames beside a repeat or a drop whose steps no straight move explains, less those that one does.
	turning int
	stalls  int
}

const mostThumbnails = 600

func newSurvey() *survey {
	s := &survey{readings: readings{places: new(Map)}}
	s.timing, s.judging = slidingWindow{radius: timingRadius, visit: s.time}, slidingWindow{radius: radius, visit: s.judge}
	return s
}

func (s *survey) add(f *frame, picture *track.Picture) {
	if s.size = picture.Size(); len(s.thumbnails) < mostThumbnails {
		s.thumbnails = append(s.thumbnails, picture.Thumbnail())
	}
	s.of(f.number)
	s.video = f.isVideo()
	s.timing.add(f)
}

func (s *survey) finish() {
	s.timing.flush()
	s.judging.flush()
}

func (s *survey) time(around []*frame, middle int) {
	f, reading := around[middle], s.of(around[middle].number)
	isFast := func(i int) bool { return i < 0 || i >= len(around) || around[i].state != Measured }
	if !f.followed() || f.state == Fast && (isFast(middle-1) || isFast(middle+1)) { // one fast frame is a jump
		reading.State = f.state
		s.judging.flush()
		return
	}
	if still, stall := standsStill(around, middle); stall {
		s.stalls++
	} else if still {
		reading.State = Repeated
		s.noteTurning(around, middle)
		return
	}
	ticks := ticksSpanned(around, middle)
	if reading.Dropped = ticks - 1; ticks > 1 {
		s.noteTurning(around, middle)
		f = f.oneOf(ticks)
	}
	f.retimed = s.retimedAt(f.number)
	for range ticks {
		s.judging.add(f)
	}
}

func (s *survey) noteTurning(around []*frame, middle int) {
	for _, f := range movingNeighbours(around, middle, leastStep) {
		if isTranslation(f, s.size.X) {
			s.turning--
		} else {
			s.turning++
		}
	}
}

func (s *survey) judge(around []*frame, middle int) {
	found, number := gauge{stepOf, fromSmoothMotion, fewestSteps, 1}.examine(around, middle, s.extent()), around[middle].number
	if s.noteJitter(number, &found); len(found.singles) > 0 && !found.moves && found.worst == nil {
		s.of(number).State = AtRest
	}
}

// retimedAt reports whether a frame follows a repeated or a dropped one.
func (r *readings) retimedAt(number int) bool {
	return number > 0 && number < len(r.frames) && (r.frames[number].Dropped > 0 || r.frames[number-1].State == Repeated)
}

// timingFaults returns the frames that are repeats, and those that follow a drop.
func (r *readings) timingFaults() (repeated, afterDrop []int) {
	for i, f := range r.frames {
		if f.State == Repeated {
			repeated = append(repeated, i)
		} else if f.Dropped > 0 {
			afterDrop = append(afterDrop, i)
		}
	}
	return repeated, afterDrop
}

// couldBeRounding reports whether the repeats or the drops may as well be a camera that moves in float32 steps.
// At an even speed those come in a rhythm, and look like repeats or drops but not both. At an uneven one they are only frequent.
func (s *survey) couldBeRounding() bool {
	repeated, afterDrop := s.timingFaults()
	switch {
	case s.turning > 0 || 3*len(afterDrop) < len(repeated) && everyOther(repeated):
		return false
	case areFrequent(repeated, afterDrop, len(s.frames)):
		return true
	case len(repeated) > 3*len(afterDrop):
		return inRhythm(repeated, len(s.frames))
	case len(afterDrop) > 3*len(repeated):
		return inRhythm(afterDrop, len(s.frames))
	}
	return false
}

// ticks returns the engine's frame that each frame shows, or -1 for a repeat.
func (s *survey) ticks() []int {
	ticks, tick := make([]int, len(s.frames)), -1
	for i, f := range s.frames {
		if ticks[i] = -1; f.State != Repeated {
			tick += 1 + f.Dropped
			ticks[i] = tick
		}
	}
	return ticks
}
