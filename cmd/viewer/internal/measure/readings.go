package measure

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/internal/stats"
)

// State says whether a frame was measured, or why not.
type State uint8

// The states of a frame.
const (
	Measured  State = iota
	Unjudged        // it is the first, or no patch was followed through enough frames around it
	Repeated        // it shows the same moment as the one before
	AtRest          // nothing moves
	Blank           // it has no detail to follow
	Lost            // its detail is not that of the frame before
	Fast            // it has moved too far from the frame before
	Unmatched       // its detail is not that of the reference
)

func (s State) String() string {
	return [...]string{"measured", "unjudged", "repeated", "at rest", "blank", "lost", "fast", "unmatched"}[s]
}

// Reading is what one frame shows, in pixels. What cannot be told from noise reads as 0.
type Reading struct {
	State   State
	Jitter  float64 // of the part of the picture that has most
	Error   float64 // likewise, from the reference
	Noise   float64 // the most jitter of the whole picture that could have gone unseen
	Pop     bool    // it jumps and stays
	Camera  bool    // the whole picture shares its jitter
	Dropped int     // how many frames are missing before it
	Paired  int     // the frame of the reference that it was compared with, or -1
	// At is where the jitter is greatest, or without any the error, or else a near patch. Step is how far that place moves in a frame.
	At, Step mgl64.Vec2

	patchNoise float64 // the jitter that one small object needs to be seen
	jump       float64 // see [finding]
	patches    int
}

// readings is what one pass over a recording found.
type readings struct {
	size   image.Point
	video  bool
	frames []Reading
	places *Map
}

// of returns the reading of a frame, and makes room for it.
func (r *readings) of(number int) *Reading {
	for len(r.frames) <= number {
		r.frames = append(r.frames, Reading{State: Unjudged, Paired: -1})
	}
	return &r.frames[number]
}

func (r *readings) extent() mgl64.Vec2 { return mgl64.Vec2{float64(r.size.X), float64(r.size.Y)} }

// noteJitter keeps a finding in a frame's reading. A frame that spans several ticks has one for each.
func (r *readings) noteJitter(number int, f *finding) {
	if math.IsInf(f.noise, 1) && f.worst == nil {
		return
	}
	reading := r.of(number)
	if reading.State, reading.patches = Measured, len(f.singles); !math.IsInf(f.noise, 1) {
		reading.Noise, reading.jump = max(f.noise, f.jump), f.jump
	}
	var noises []float64
	for _, s := range f.singles {
		noises = append(noises, 2*max(s.aloneNoise[0], s.aloneNoise[1]))
	}
	reading.patchNoise = stats.Percentile(noises, 50)
	if w := f.worst; f.size() > reading.Jitter {
		reading.Jitter, reading.At, reading.Step = w.size(), w.at, w.step
		reading.Pop, reading.Camera = w.departures[w.mainAxis()].alone, f.shared()
	} else if reading.Jitter == 0 && f.whole != nil {
		reading.At, reading.Step = f.whole.members[0].at, f.whole.members[0].step
	}
	r.places.add(f, r.extent())
}

// Map says how much each part of the picture shakes, over the whole recording.
type Map [18][32]Cell

// Cell is a part of the picture.
type Cell struct {
	Followed bool
	Jitter   float64 // the most, in pixels
}

func (m *Map) add(f *finding, size mgl64.Vec2) {
	cell := func(s *series) *Cell {
		return &m[int(s.at[1]/size[1]*float64(len(m)))][int(s.at[0]/size[0]*float64(len(m[0])))]
	}
	for _, s := range f.singles {
		cell(s).Followed = true
	}
	for _, s := range f.departing {
		if s.members == nil {
			cell(s).Jitter = max(cell(s).Jitter, s.size())
		}
		for _, member := range s.members {
			if member.scatter() > s.scatter()/2 { // it has a part in what the pool shows
				cell(member).Jitter = max(cell(member).Jitter, s.size())
			}
		}
	}
}
