package measure

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/cmd/viewer/internal/measure/frames"
	"example.com/farplane/cmd/viewer/internal/measure/track"
)

// smoothed gives each frame the mean of its place and its neighbours', as an encoder does where it interpolates.
func (p path) smoothed() path {
	return func(frame int) mgl64.Vec2 { return p(frame - 1).Add(p(frame)).Add(p(frame + 1)).Mul(1.0 / 3) }
}

func TestAShakeThatAVideoSmoothsDoesNotPass(t *testing.T) {
	slow, e := pan(1.5, 0), shake(9, 0.17)
	_, want, _ := e.truth(30)
	video := func(camera path) film {
		return wall(30, camera.times(0.3)).withFaintGround(100, camera.smoothed()).as(frames.InterFrame)
	}
	wantSteady(t, "with no shake", video(slow).measure(t))
	for _, r := range []*Result{video(slow.plus(e)).measure(t), video(slow.plus(e)).measure(t, video(slow))} {
		if r.Verdict == Steady || !(max(r.JitterMax, r.Noise) > want/3) {
			t.Errorf("%s: %v; the shake is %.2f px", r.Reference, r, want)
		}
	}
}

func TestASmallPopInALossyRecordingDoesNotPass(t *testing.T) {
	r := wall(60, pan(1.37, 0.41).plus(jump(17, 0, 0.18))).as(frames.IntraFrame).measure(t)
	if r.Verdict == Steady || !(math.Abs(max(r.JitterMax, r.Noise)-0.18) < 0.03) {
		t.Error(r)
	}
}

func TestAVideoGlidesThroughRepeatsAndDrops(t *testing.T) {
	slow := pan(1.6, 0.3)
	camera := slow.plus(jump(12, -1.6, -0.3)).plus(jump(30, 1.6, 0.3))
	gliding := func(share float64) path { return camera.times(1 - share).plus(camera.smoothed().times(share)) }
	f := wall(44, gliding(0.2)).withFaintGround(64, gliding(0.9)).as(frames.InterFrame)
	for _, r := range []*Result{f.measure(t), f.measure(t, wall(44, slow).withFaintGround(64, slow))} {
		if r.Verdict == Shakes || !slices.Equal(r.Repeated, []int{12}) || !slices.Equal(r.AfterDrop, []int{30}) {
			t.Errorf("%s: %v; want a repeat at 12 and a drop at 30", r.Reference, r)
		}
	}
}

func TestAStaircaseNamesBothCauses(t *testing.T) {
	r := wall(40, func(i int) mgl64.Vec2 { return pan(2, 0)(i * 5 / 12) }).measure(t)
	if r.Verdict != Shakes || !strings.Contains(strings.Join(r.Notes, ""), "twice the engine's frame rate") {
		t.Error(r)
	}
}

// The steps are those of a patch on a ball in Godot, which was picked two frames before the ball bounced.
func TestTheStepBeforeABounceIsNoJump(t *testing.T) {
	steps := []float64{11.31, 11.80, -3.63, -12.01, -11.95, -11.72, -11.24, -10.45, -9.74}
	if d := fromSmoothMotion(steps, 1); d.alone || !(math.Abs(d.size) < 0.5) {
		t.Errorf("%+v", d)
	}
}

// The steps are those of a patch of ground behind a ball, which x264 drags along.
func TestAPatchThatComesAndGoesNeedsMoreEvidence(t *testing.T) {
	dragged := []float64{0.01, 0.06, -1.6, 1.6, 0.36, -0.46, 0.01, 0.04}
	// departs judges the third step, in a window with some more frames on each side that lack the patch.
	departs := func(margin int) bool {
		patch := func(id int, x float64) track.Patch {
			edges := track.Edges{Contrast: 8, Softness: 0.8}
			return track.Patch{ID: id, Side: track.SmallSide, Edges: [2]track.Edges{edges, edges}, Step: track.Match{Found: true, Shift: mgl64.Vec2{x, 0.4}}}
		}
		var around []*frame
		for range len(dragged) + 2*margin {
			around = append(around, &frame{loss: frames.InterFrame, patches: []track.Patch{patch(1, 0)}})
		}
		for i, x := range dragged {
			around[margin+i].patches = append(around[margin+i].patches, patch(2, x))
		}
		found := gauge{stepOf, fromSmoothMotion, fewestSteps, 1}.examine(around, margin+2, mgl64.Vec2{256, 144})
		return slices.ContainsFunc(found.departing, func(s *series) bool { return s.members == nil })
	}
	if lasting, passing := departs(0), departs(5); !lasting || passing {
		t.Errorf("one that lasts departs: %v; one that comes and goes: %v", lasting, passing)
	}
}
