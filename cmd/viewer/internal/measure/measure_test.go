package measure

import (
	"context"
	"errors"
	"fmt"
	"image"
	"image/draw"
	"image/jpeg"
	"image/png"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/cmd/viewer/internal/measure/frames"
)

func (r *Result) String() string {
	return fmt.Sprintf("%s: error %.3f, jitter %.3f, RMS %.3f, noise %.3f, camera %v, pops %v, repeated %v, dropped %v, %q %q",
		r.Verdict, r.ErrorMax, r.JitterMax, r.JitterRMS, r.Noise, r.Camera, r.Pops, r.Repeated, r.AfterDrop, r.Doubts, r.Notes)
}

// near allows 0.1 px and a tenth.
func near(got, want float64) bool { return math.Abs(got-want) <= 0.1+want/10 }

func wantSteady(t *testing.T, name string, r *Result) {
	t.Helper()
	if r.Verdict != Steady || !(r.JitterMax < 0.05 && r.ErrorMax < 0.05) || len(r.Pops) > 0 {
		t.Errorf("%s: %v; want steady, under 0.05 px", name, r)
	}
}

func TestSmoothMotionIsSteady(t *testing.T) {
	slow := pan(1.37, 0.41)
	for name, f := range map[string]film{
		"a pan":         wall(30, slow),
		"a crawl":       wall(30, pan(0.11, 0)),
		"no smoothing":  ball(30, pan(1.64, 0)),
		"a HUD":         wall(30, slow).withHUD(),
		"speeding up":   wall(30, func(i int) mgl64.Vec2 { return mgl64.Vec2{0.06 * float64(i*i), 0} }),
		"a head's bob":  wall(45, slow.plus(func(i int) mgl64.Vec2 { return mgl64.Vec2{0, 8 * math.Sin(float64(i)*math.Pi/15)} })),
		"start to stop": wall(60, func(i int) mgl64.Vec2 { return slow(min(max(i, 16), 42)) }),
		"a sharp turn":  wall(30, func(i int) mgl64.Vec2 { return mgl64.Vec2{2 * float64(min(i, 14)), 1.5 * float64(max(i, 14))} }),
		"a bounce":      wall(40, slow).withBlock(func(i int) mgl64.Vec2 { return mgl64.Vec2{2.3 * float64(i), 40 * math.Abs(math.Sin(float64(i)/6))} }),
		"flicker": wall(30, slow).with(func(frame int, on *image.Gray) {
			for i, v := range on.Pix {
				on.Pix[i] = uint8(float64(v)*(0.8+0.1*float64(frame%2)) + float64(frame%3*8))
			}
		}),
		"film grain": wall(30, slow).with(func(frame int, on *image.Gray) {
			random := rand.New(rand.NewPCG(3, uint64(frame)))
			for i, v := range on.Pix {
				on.Pix[i] = uint8(min(max(int(v)+random.IntN(17)-8, 0), 255))
			}
		}),
	} {
		r := f.measure(t)
		if wantSteady(t, name, r); len(r.Repeated)+len(r.AfterDrop) > 0 {
			t.Errorf("%s: %v; want no repeats or drops", name, r)
		}
	}
}

func TestAShakingCameraIsMeasured(t *testing.T) {
	const count = 40
	slow := pan(1.37, 0.41)
	for name, e := range map[string]path{
		"slight":  shake(1, 0.12),
		"clear":   shake(2, 0.6),
		"violent": shake(3, 2.5),
		"float32": slow.rounded(1).plus(slow.times(-1)),
		"stalls":  slow.rounded(6).plus(slow.times(-1)),
	} {
		f := wall(count, slow.plus(e)).withHUD()
		errorMax, jitterMax, jitterRMS := e.truth(count)
		if r := f.measure(t); r.Verdict != Shakes || !r.Camera || !near(r.JitterMax, jitterMax) || !near(r.JitterRMS, jitterRMS) {
			t.Errorf("%s: %v; want a camera with jitter %.3f, RMS %.3f", name, r, jitterMax, jitterRMS)
		}
		r := f.measure(t, wall(count, slow).withHUD())
		if r.Verdict != Shakes || !r.Camera || !near(r.ErrorMax, errorMax) || !near(r.JitterMax, jitterMax) || !near(r.JitterRMS, jitterRMS) {
			t.Errorf("%s, with a reference: %v; want a camera with error %.3f, jitter %.3f, RMS %.3f", name, r, errorMax, jitterMax, jitterRMS)
		}
	}
}

func TestTheNearestPartGivesTheFigure(t *testing.T) {
	e := shake(4, 0.7)
	camera := pan(2, 0).plus(e)
	r := wall(30, camera.times(0.15)).with(func(frame int, on *image.Gray) { texture(on, image.Rect(0, 100, 256, 144), 2, camera(frame)) }).measure(t)
	if _, want, _ := e.truth(30); !r.Camera || !near(r.JitterMax, want) || !(r.Frames[r.Worst].At[1] > 100) {
		t.Errorf("%v at %v; want a camera with %.3f, below y 100", r, r.Frames[r.Worst].At, want)
	}
}

func TestOneShakingObjectIsToldFromTheCamera(t *testing.T) {
	slow, e := pan(0.9, 0.2), shake(5, 0.5)
	f := wall(40, slow).withBlock(slow.plus(e))
	_, want, _ := e.truth(40)
	for name, r := range map[string]*Result{"alone": f.measure(t), "with a reference": f.measure(t, wall(40, slow).withBlock(slow))} {
		off := r.Frames[r.Worst].At.Sub(slow(r.Worst)).Sub(mgl64.Vec2{88, 68}).Len()
		if r.Verdict != Shakes || r.Camera || !near(r.JitterMax, want) || !(off < 40) {
			t.Errorf("%s: %v, %.0f px from the block; want an object with %.3f", name, r, off, want)
		}
		var onBlock, elsewhere float64
		for y, row := range r.Places {
			for x, cell := range row {
				if image.Pt(8*x, 8*y).In(image.Rect(40, 24, 170, 120)) {
					onBlock = max(onBlock, cell.Jitter)
				} else {
					elsewhere = max(elsewhere, cell.Jitter)
				}
			}
		}
		if !near(onBlock, want) || !(elsewhere < 0.1) {
			t.Errorf("%s: the map has %.2f on the block and %.2f elsewhere", name, onBlock, elsewhere)
		}
	}
}

func TestAPopJumpsAndStays(t *testing.T) {
	slow := pan(1.37, 0.41)
	for name, c := range map[string]struct {
		e    path
		pops []int
		size float64
	}{
		"small":        {jump(17, 0, 0.3), []int{17}, 0.3},
		"large":        {jump(9, -12, 9), []int{9}, 15},
		"along":        {jump(20, 0.8, 0.24), []int{20}, 0.835},
		"two":          {jump(10, 0, 2).plus(jump(25, 0, -1)), []int{10, 25}, 2},
		"out and back": {jump(17, 0, 2).plus(jump(18, 0, -2)), nil, 2},
	} {
		f := wall(36, slow.plus(c.e))
		for _, r := range []*Result{f.measure(t), f.measure(t, wall(36, slow))} {
			if r.Verdict != Shakes || !slices.Equal(r.Pops, c.pops) || !near(r.JitterMax, c.size) {
				t.Errorf("%s %s: %v; want pops %v of %v px", name, r.Reference, r, c.pops, c.size)
			}
		}
	}
}

func TestRepeatedAndDroppedFramesAreNamedAndAreNotJitter(t *testing.T) {
	slow := pan(1.37, 0.41)
	var everySecond []int
	for i := 1; i < 44; i += 2 {
		everySecond = append(everySecond, i)
	}
	for name, c := range map[string]struct{ repeats, drops []int }{
		"one repeat":      {repeats: []int{12}},
		"one drop":        {drops: []int{12}},
		"at the ends":     {repeats: []int{1, 43}},
		"both":            {[]int{8, 19, 33}, []int{14, 27}},
		"late, caught up": {[]int{10, 20, 30}, []int{11, 21, 31}},
		"a hitch":         {[]int{15, 16, 17, 18}, []int{19, 19, 19, 19}},
		"30 in 60":        {repeats: everySecond},
	} {
		f := wall(44, slow).withHUD().retimed(c.repeats, c.drops)
		for _, r := range []*Result{f.measure(t), f.measure(t, wall(44, slow).withHUD())} {
			if wantSteady(t, name+" "+r.Reference, r); !slices.Equal(r.Repeated, c.repeats) || !slices.Equal(r.AfterDrop, slices.Compact(slices.Clone(c.drops))) {
				t.Errorf("%s %s: %v; want repeats %v and drops %v", name, r.Reference, r, c.repeats, c.drops)
			}
		}
	}
	e := shake(6, 0.3)
	_, want, _ := e.truth(39)
	if r := wall(40, slow.plus(e)).retimed([]int{20}, nil).measure(t); !near(r.JitterMax, want) || !slices.Equal(r.Repeated, []int{20}) {
		t.Errorf("with shake: %v; want %.3f, and a repeat at 20", r, want)
	}
}

// Along one axis, float32 steps look like repeated frames at some speeds, and like dropped ones at others.
func TestACameraInFloat32StepsNeverPasses(t *testing.T) {
	const step, count = 1.5, 40
	for _, stepsAFrame := range []float64{0.06, 0.22, 0.4, 0.47, 0.6, 0.75, 0.8, 0.88, 1.12, 1.25, 1.5, 1.75, 2.3, 3.9} {
		smooth := pan(step*stepsAFrame, 0)
		f := wall(count, smooth.rounded(step))
		if r := f.measure(t); r.Verdict == Steady {
			t.Errorf("%v steps a frame: %v", stepsAFrame, r)
		}
		errorMax, jitterMax, _ := smooth.rounded(step).plus(smooth.times(-1)).truth(count)
		if r := f.measure(t, wall(count, smooth)); !near(r.ErrorMax, errorMax) || !near(r.JitterMax, jitterMax) || len(r.Repeated)+len(r.AfterDrop) > 0 {
			t.Errorf("%v steps a frame, with a reference: %v; want error %.3f and jitter %.3f", stepsAFrame, r, errorMax, jitterMax)
		}
	}
}

func TestFloat32StepsAtAnUnevenSpeedNeverPass(t *testing.T) {
	const step = 1.5
	for name, steps := range map[string]func(frame float64) float64{
		"speeding up":     func(i float64) float64 { return 0.7*i + 0.005*i*i },
		"swaying, slower": func(i float64) float64 { return 0.8*i + 0.7*math.Sin(i/4) },
		"swaying":         func(i float64) float64 { return i + 1.4*math.Sin(i/5) },
		"swaying, faster": func(i float64) float64 { return 1.2*i + 0.7*math.Sin(i/4) },
		"uneven frames":   func(i float64) float64 { return 0.9*i + shake(3, 0.15)(int(i))[0] },
	} {
		f := wall(60, path(func(i int) mgl64.Vec2 { return mgl64.Vec2{step * steps(float64(i)), 0} }).rounded(step))
		f.size = image.Pt(160, 90)
		if r := f.measure(t); r.Verdict == Steady {
			t.Errorf("%s: %v", name, r)
		}
	}
}

func TestRepeatsInARhythmNeedMoreEvidence(t *testing.T) {
	rhythm, slow := []int{4, 9, 14, 19, 24, 29, 34, 39}, pan(1.37, 0)
	f := wall(42, slow).retimed(rhythm, nil)
	if r := f.measure(t); r.Verdict != CannotTell || !(r.JitterMax < 0.05) || !slices.Equal(r.Repeated, rhythm) {
		t.Errorf("alone: %v", r)
	}
	wantSteady(t, "with a reference", f.measure(t, wall(42, slow)))
	twoWays := wall(42, slow).with(func(frame int, on *image.Gray) {
		texture(on, image.Rect(0, 0, 128, 72), 2, pan(0.5, 1.2)(frame))
		texture(on, image.Rect(128, 0, 256, 72), 3, pan(0.5, 1.2)(frame))
	})
	wantSteady(t, "with things that move other ways", twoWays.retimed(rhythm, nil).measure(t))
}

func TestAStallWhileSomethingMovesIsNoRepeat(t *testing.T) {
	r := wall(30, func(i int) mgl64.Vec2 { return pan(1.37, 0)(i - min(i/15, 1)) }).withBlock(pan(0.5, 1)).measure(t)
	if r.Verdict != Shakes || len(r.Repeated) > 0 || !near(r.JitterMax, 1.37) {
		t.Error(r)
	}
}

func TestAReferenceMayStartAtAnotherMoment(t *testing.T) {
	slow := pan(1.37, 0.41)
	later := func(frames int) path { return func(i int) mgl64.Vec2 { return slow(i + frames) } }
	wantSteady(t, "as long", wall(30, later(3)).measure(t, wall(30, slow)))
	wantSteady(t, "longer", wall(40, later(-9)).measure(t, wall(28, slow)))
	e := shake(7, 0.4)
	errorMax, _, _ := e.truth(30)
	if r := wall(30, later(14).plus(e)).measure(t, wall(50, slow)); !near(r.ErrorMax, errorMax) || r.Frames[0].Paired != 14 {
		t.Errorf("%v, from frame %d; want error %.3f, from 14", r, r.Frames[0].Paired, errorMax)
	}
}

func TestAStillErrorShowsOnlyWithAReference(t *testing.T) {
	slow := pan(1.37, 0)
	f := wall(20, slow.plus(jump(0, 0, 0.7)))
	wantSteady(t, "alone", f.measure(t))
	if r := f.measure(t, wall(20, slow)); r.Verdict != Shakes || !near(r.ErrorMax, 0.7) || !(r.JitterMax < 0.05) {
		t.Error(r)
	}
}

// Each square is rounded by itself, with no antialiasing, so no pool shows it and any one could be aliasing.
func TestVerticesRoundedOneByOneDoNotPassAgainstAReference(t *testing.T) {
	squares := func(pixels float64) film {
		return film{frames: 24, size: image.Pt(480, 270), draw: func(frame int, on *image.Gray) {
			for i := range 120 {
				place := mgl64.Vec2{float64(i%15*30 + 10), float64(i/15*30 + 14)}.Add(shake(uint64(i), 1)(-1)).Add(pan(0.31, 0.13)(frame))
				corner := place.Add(shake(uint64(i), pixels)(frame))
				draw.Draw(on, image.Rect(0, 0, 9, 9).Add(image.Pt(int(corner[0]), int(corner[1]))), image.White, image.Point{}, draw.Src)
			}
		}}
	}
	wantSteady(t, "exact", squares(0).measure(t, squares(0)))
	if r := squares(0.07).measure(t, squares(0)); r.Verdict == Steady {
		t.Error(r)
	}
}

func TestWhatCannotBeToldDoesNotPass(t *testing.T) {
	slow := pan(1.37, 0.41)
	cut := func(frame int, on *image.Gray) {
		if frame >= 15 {
			texture(on, on.Rect, 8, slow(frame))
		}
	}
	hardBox := film{frames: 30, draw: func(frame int, on *image.Gray) {
		for i := range on.Pix {
			if image.Pt(i%on.Stride, i/on.Stride).In(image.Rect(40, 40, 100, 100).Add(image.Pt(int(3.37*float64(frame)), 0))) {
				on.Pix[i] = 255
			}
		}
	}}
	for name, c := range map[string]struct {
		film      film
		reference []film
		says      string
	}{
		"blank":             {film: film{frames: 20, draw: func(int, *image.Gray) {}}, says: "blank in frames 0-19"},
		"tiny":              {film: film{frames: 20, size: image.Pt(3, 2), draw: wall(20, slow).draw}, says: "blank"},
		"a cut":             {film: wall(30, slow).with(cut), says: "cut at frame 15"},
		"a cut under a HUD": {film: wall(30, slow).with(cut).withHUD(), says: "cut at frame 15"},
		"fast":              {film: wall(20, pan(12, 0)), says: "too fast"},
		"very fast":         {film: wall(20, pan(90, 0)).withHUD(), says: "too fast"},
		"still":             {film: wall(20, pan(0, 0)), says: "nothing moves"},
		"short":             {film: wall(5, slow), says: "too short"},
		"one frame":         {film: wall(1, slow), says: "too short"},
		"aliased":           {film: hardBox, says: "aliasing"},
		"another shot":      {wall(20, slow), []film{wall(20, slow).with(func(i int, on *image.Gray) { cut(i+15, on) })}, "something else"},
		"a blank reference": {wall(20, slow), []film{{frames: 20, draw: func(int, *image.Gray) {}}}, "blank"},
		"a short reference": {wall(40, slow), []film{wall(10, slow)}, "only 10 of"},
	} {
		if r := c.film.measure(t, c.reference...); r.Verdict != CannotTell || !strings.Contains(strings.Join(r.Doubts, "\n"), c.says) {
			t.Errorf("%s: %v; want a doubt with %q", name, r, c.says)
		}
	}
}

// save writes a film as a folder of frames.
func (f film) save(t testing.TB, extension string, encode func(io.Writer, image.Image) error) string {
	folder := t.TempDir()
	for i := range f.frames {
		file, err := os.Create(filepath.Join(folder, fmt.Sprint(i, extension)))
		if err != nil {
			t.Fatal(err)
		}
		if err := errors.Join(encode(file, f.picture(i)), file.Close()); err != nil {
			t.Fatal(err)
		}
	}
	return folder
}

func TestCompressionIsNotJitterAndHidesNone(t *testing.T) {
	if _, err := exec.LookPath("ffmpeg"); err != nil && os.Getenv("CI") == "" {
		t.Skip("needs ffmpeg")
	}
	for name, compress := range map[string]func(film) string{
		"JPEG": func(f film) string {
			return f.save(t, ".jpg", func(w io.Writer, m image.Image) error { return jpeg.Encode(w, m, &jpeg.Options{Quality: 50}) })
		},
		"video": func(f film) string {
			folder := f.save(t, ".png", png.Encode)
			video := filepath.Join(folder, "a.mp4")
			if out, err := exec.Command("ffmpeg", "-i", filepath.Join(folder, "%d.png"), "-c:v", "mpeg4", "-flags", "+qpel", "-q:v", "2", "-bf", "2", video).CombinedOutput(); err != nil {
				t.Fatalf("%v: %s", err, out)
			}
			return video
		},
	} {
		slow, e := pan(0.37, 0.11), shake(8, 0.6)
		steady := compress(wall(40, slow))
		wantSteady(t, name, run(t, Job{Recording: steady, Tolerance: 0.1, Open: frames.Open}))
		r := run(t, Job{Recording: compress(wall(40, slow.plus(e))), Reference: steady, Tolerance: 0.1, Open: frames.Open})
		if errorMax, jitterMax, _ := e.truth(40); !near(r.ErrorMax, errorMax) || !near(r.JitterMax, jitterMax) {
			t.Errorf("%s: %v; want error %.3f and jitter %.3f", name, r, errorMax, jitterMax)
		}
	}
}

func TestFramesAreNotKept(t *testing.T) {
	const early, late = mostThumbnails + 50, mostThumbnails + 450
	f, held := wall(late+1, pan(0.7, 0.2)), map[int]int64{}
	f.size = image.Pt(96, 64)
	j := f.job()
	j.Progress = func(_ string, frame int) {
		if frame == early || frame == late {
			var memory runtime.MemStats
			runtime.GC()
			runtime.ReadMemStats(&memory)
			held[frame] = int64(memory.HeapAlloc)
		}
	}
	if run(t, j); len(held) != 2 || held[late]-held[early] > 700*(late-early) { // a reading, and room for the pictures under way
		t.Errorf("bytes held at each frame: %v", held)
	}
}

func TestErrors(t *testing.T) {
	small := wall(12, pan(1, 0))
	small.size = image.Pt(128, 72)
	if _, err := wall(12, pan(1, 0)).job(small).Run(t.Context()); err == nil || !strings.Contains(err.Error(), "is 256x144, but its reference reference is 128x72") {
		t.Errorf("two sizes: %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	j := wall(1e9, pan(1, 0)).job()
	j.Progress = func(string, int) { cancel() }
	if _, err := j.Run(ctx); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: %v", err)
	}
}

func TestFrameList(t *testing.T) {
	for want, numbers := range map[string][]int{
		"frame 4": {4}, "frames 4-6": {4, 5, 6}, "frames 3, 7-9 and 12": {3, 7, 8, 9, 12},
		"frames 0, 2, 4, 6, 8, 10, 12, 14 and 2 more": {0, 2, 4, 6, 8, 10, 12, 14, 16, 18},
	} {
		if got := FrameList(numbers); got != want {
			t.Errorf("%q, want %q", got, want)
		}
	}
}

// Benchmark1080p measures 300 frames that are full of detail, from PNG files.
func Benchmark1080p(b *testing.B) {
	f := wall(300, pan(2.3, 0.4).plus(shake(1, 0.3)))
	f.size = image.Pt(1920, 1080)
	folder := f.save(b, ".png", func(w io.Writer, m image.Image) error {
		colour := image.NewRGBA(m.Bounds())
		for i, v := range m.(*image.Gray).Pix {
			copy(colour.Pix[4*i:], []uint8{v, v, 255 - v/2, 255})
		}
		return (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(w, colour)
	})
	for b.Loop() {
		run(b, Job{Recording: folder, Tolerance: 0.1, Open: frames.Open})
	}
}
