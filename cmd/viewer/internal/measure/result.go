package measure

import (
	"fmt"
	"image"
	"math"
	"slices"
	"strings"

	"example.com/farplane/internal/stats"
	"example.com/farplane/internal/units"
)

// Verdict is the answer to whether a recording shakes.
type Verdict string

// The verdicts.
const (
	Steady     Verdict = "steady"
	Shakes     Verdict = "shakes"
	CannotTell Verdict = "cannot tell"
)

// Result is what a recording shows. Lengths are in pixels, and frames are counted from 0.
type Result struct {
	Job
	Size    image.Point
	Frames  []Reading
	Places  *Map
	Verdict Verdict

	JitterMax, JitterRMS, ErrorMax float64
	// Noise is the least shake of the whole picture that can be told, and ObjectNoise that of one small object.
	Noise, ObjectNoise float64
	Patches            int  // how many were followed in a typical frame
	Worst              int  // the frame with the most jitter, or without any the most error
	Camera             bool // the whole picture shakes, and not single objects

	Pops, Repeated, AfterDrop []int
	// Doubts say why some or all of it could not be measured, and what to do. Notes say what else a reader should know.
	Doubts, Notes []string
}

// conclude sums up a survey, and the comparison with a reference if there is one.
func (j Job) conclude(own *survey, c *comparison) *Result {
	r := &Result{Job: j, Size: own.size, Frames: own.frames, Places: own.places}
	ambiguous, video := own.couldBeRounding(), own.video
	if c != nil {
		video = c.video
		r.takeComparison(c, ambiguous)
	}
	r.Repeated, r.AfterDrop = (&readings{frames: r.Frames}).timingFaults()
	measured := r.sumUp()
	r.doubtFrames(measured)
	if ambiguous && c == nil {
		r.doubt("frames repeat or drop often, or in a regular rhythm. A recorder does that at another frame rate than the engine's, but so does a camera that " +
			"moves in float32 steps. Give a reference, or record at the engine's own rate")
	}
	if c == nil && 3*own.stalls > len(r.Frames) {
		r.Notes = append(r.Notes, "The picture stands still in most frames and jumps between them, as a camera in float32 steps does. "+
			"So does a recording at over twice the engine's frame rate: if this is one, record at the engine's own rate.")
	}
	r.decide(video)
	return r
}

func (r *Result) decide(video bool) {
	// A video's own wobble is real motion, so only what is larger than its noise is the engine's.
	if worst := max(r.JitterMax, r.ErrorMax); worst > r.Tolerance && (!video || worst > r.Noise) {
		r.Verdict = Shakes
		return
	}
	if r.Noise > r.Tolerance {
		remedy := "Record with antialiasing, more detail in view or less compression, or give a reference"
		if video {
			remedy = "Record PNG frames or a video of higher quality, with antialiasing, or raise --tolerance"
		}
		r.doubt("aliasing or compression could hide a shake of %s, which is more than the tolerance. %s", units.Pixels(r.Noise), remedy)
	}
	if r.Verdict = Steady; len(r.Doubts) > 0 {
		r.Verdict = CannotTell
	}
}

// takeComparison puts what the reference tells of a frame in place of what the recording alone did.
func (r *Result) takeComparison(c *comparison, ambiguous bool) {
	paired, lead := 0, 0
	for i, f := range c.frames {
		if f.Paired < 0 {
			continue
		}
		if paired++; paired == 1 {
			lead = i - f.Paired
		}
		switch own := r.Frames[i]; {
		case own.State == Blank || own.State == Lost || own.State == Fast:
			f.State = own.State
		case f.State == Unmatched && own.Jitter > f.Jitter:
			own.State, own.Error, own.Paired = f.State, f.Error, f.Paired
			f = own
		case own.State == Repeated && f.Jitter == 0:
			f.State = Repeated
		case !ambiguous || f.Jitter == 0:
			f.Dropped = own.Dropped
		}
		r.Frames[i] = f
	}
	r.Places = c.places
	if lead != 0 {
		r.Notes = append(r.Notes, fmt.Sprintf("Frame %d of the recording was matched with frame %d of the reference.", max(lead, 0), max(-lead, 0)))
	}
	alone := r.where(func(f Reading) bool { return f.Paired < 0 && f.State != Repeated })
	if len(alone) > paired {
		r.doubt("the reference has only %d of the recording's %d frames. Record the same shot, at the same speed", paired, len(r.Frames))
	} else if len(alone) > 0 {
		r.Notes = append(r.Notes, fmt.Sprintf("The reference lacks %s, so there jitter is measured from smooth motion, and error is not.", FrameList(alone)))
	}
}

// sumUp fills in the figures, and returns how many frames they come from.
func (r *Result) sumUp() (measured int) {
	var noises, objectNoises []float64
	var patches []int
	var squares, ofCamera, jump float64
	r.Worst = len(r.Frames) / 2
	for i, f := range r.Frames {
		if w := r.Frames[r.Worst]; f.Jitter > w.Jitter || w.Jitter == 0 && f.Error > w.Error {
			r.Worst = i
		}
		r.JitterMax, r.ErrorMax, squares = max(r.JitterMax, f.Jitter), max(r.ErrorMax, f.Error), squares+square(f.Jitter)
		if f.Camera {
			ofCamera += square(f.Jitter)
		}
		if r.Frames[i].Pop = r.isPop(i); r.Frames[i].Pop {
			r.Pops = append(r.Pops, i)
		}
		if f.State == Measured || f.State == Unmatched && f.patches > 0 {
			measured, jump = measured+1, max(jump, f.jump)
			noises, objectNoises, patches = append(noises, f.Noise), append(objectNoises, f.patchNoise), append(patches, f.patches)
		}
	}
	counted := r.where(func(f Reading) bool { return f.State != Repeated && f.State != AtRest && f.patches > 0 })
	r.JitterRMS, r.Camera = math.Sqrt(squares/float64(max(len(counted), 1))), 2*ofCamera > squares
	r.Noise, r.Patches = max(stats.Percentile(noises, 95), jump), stats.Percentile(patches, 50)
	r.ObjectNoise = max(stats.Percentile(objectNoises, 50), r.Noise)
	return measured
}

// isPop reports whether a frame's jump stands out, in its own part of the picture and in the whole.
func (r *Result) isPop(frame int) bool {
	f, rivals := r.Frames[frame], 0
	for _, other := range r.Frames[max(frame-quietAround, 0):min(frame+quietAround+1, len(r.Frames))] {
		if !other.Pop && other.Jitter > f.Jitter/2 {
			rivals++
		}
	}
	return f.Pop && f.Jitter > r.Tolerance && rivals < 2
}

// doubtFrames says what is wrong with the frames that could not be measured.
func (r *Result) doubtFrames(measured int) {
	in := func(s State) []int { return r.where(func(f Reading) bool { return f.State == s }) }
	blank, fast, unmatched := in(Blank), in(Fast), in(Unmatched)
	var cuts []int
	for _, i := range in(Lost) {
		trouble := func(i int) bool { return i < len(r.Frames) && (r.Frames[i].State == Lost || r.Frames[i].State == Fast) }
		if trouble(i-1) || trouble(i+1) {
			fast = append(fast, i)
		} else if r.Frames[i-1].State != Blank {
			cuts = append(cuts, i)
		}
	}
	slices.Sort(fast)
	for _, c := range []struct {
		frames []int
		text   string
	}{
		{blank, "the picture is blank in %s, with no corners or texture to follow. Record something near the camera, and trim any fade"},
		{cuts, "there is a cut at %s, or a jump too large to follow. Measure each shot by itself"},
		{fast, "the picture moves too fast in %s, or changes too much to follow. Move the camera more slowly"},
		{unmatched, "the reference shows something else in %s, or the error is too large to follow. Record the same shot, at the same speed"},
	} {
		if len(c.frames) > 0 {
			r.doubt(c.text, FrameList(c.frames))
		}
	}
	switch unjudged := in(Unjudged); {
	case len(r.Doubts) > 0:
	case measured < fewestSteps && len(in(AtRest)) > 0:
		r.doubt("nothing moves, and rounding shows only in motion. Move the camera slowly as you record; if you did, its moves are too small for float32 there")
	case len(r.Frames)-len(r.Repeated) <= fewestSteps && r.Reference == "" || len(r.Frames) < 2:
		r.doubt("the recording is too short. Record at least %d frames, and better a few seconds", 2*radius)
	case len(unjudged) > 1+len(r.Frames)/10:
		r.doubt("no detail stays in view for long enough in %s. Move the camera more slowly, or record more detail", FrameList(unjudged))
	}
}

func (r *Result) doubt(format string, args ...any) {
	r.Doubts = append(r.Doubts, fmt.Sprintf(format, args...))
}

func (r *Result) where(wanted func(Reading) bool) (numbers []int) {
	for i, f := range r.Frames {
		if wanted(f) {
			numbers = append(numbers, i)
		}
	}
	return numbers
}

// FrameList writes rising numbers as in "frames 3, 7-9 and 12". It shortens a long list.
func FrameList(numbers []int) string {
	const mostRuns = 8
	if len(numbers) == 1 {
		return fmt.Sprint("frame ", numbers[0])
	}
	var runs []string
	for len(numbers) > 0 && len(runs) < mostRuns {
		length := 1
		for length < len(numbers) && numbers[length] == numbers[0]+length {
			length++
		}
		if runs = append(runs, fmt.Sprint(numbers[0])); length > 1 {
			runs[len(runs)-1] += fmt.Sprint("-", numbers[length-1])
		}
		numbers = numbers[length:]
	}
	if len(numbers) > 0 {
		runs = append(runs, fmt.Sprint(len(numbers), " more"))
	}
	if last := len(runs) - 1; last > 0 {
		return "frames " + strings.Join(runs[:last], ", ") + " and " + runs[last]
	}
	return "frames " + strings.Join(runs, "")
}
