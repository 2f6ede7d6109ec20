package gifenc

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"io"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"
)

// movie is a GIF as image/gif reads it, with what a player shows at each frame.
type movie struct {
	*gif.GIF
	shown []*image.RGBA
	bytes int
}

func play(t testing.TB, o Options, delay time.Duration, frames ...*image.RGBA) movie {
	t.Helper()
	var file bytes.Buffer
	e := New(&file, o)
	for _, f := range frames {
		if err := e.Add(f, delay); err != nil {
			t.Fatal(err)
		}
	}
	if err := e.Close(); err != nil {
		t.Fatal(err)
	}
	m := movie{bytes: file.Len()}
	var err error
	if m.GIF, err = gif.DecodeAll(&file); err != nil {
		t.Fatal(err)
	}
	if len(m.Image) != len(frames) || m.LoopCount != 0 {
		t.Fatalf("%d frames and loop count %d, want %d and 0", len(m.Image), m.LoopCount, len(frames))
	}
	screen := image.NewRGBA(image.Rect(0, 0, m.Config.Width, m.Config.Height))
	for i, patch := range m.Image {
		if m.Disposal[i] != gif.DisposalNone {
			t.Fatalf("frame %d has disposal %d", i, m.Disposal[i])
		}
		draw.Draw(screen, patch.Rect, patch, patch.Rect.Min, draw.Over)
		m.shown = append(m.shown, clone(screen))
	}
	return m
}

func clone(m *image.RGBA) *image.RGBA {
	c := image.NewRGBA(image.Rectangle{Max: m.Rect.Size()})
	draw.Draw(c, c.Rect, m, m.Rect.Min, draw.Src)
	return c
}

// miss returns the largest and the mean error of any channel within r.
func miss(a, b *image.RGBA, r image.Rectangle) (worst int, mean float64) {
	pa, pb := clone(a.SubImage(r).(*image.RGBA)).Pix, clone(b.SubImage(r).(*image.RGBA)).Pix
	for i := range pa {
		d := int(max(pa[i], pb[i]) - min(pa[i], pb[i]))
		worst, mean = max(worst, d), mean+float64(d)/(0.75*float64(len(pa)))
	}
	return worst, mean
}

func fill(m *image.RGBA, r image.Rectangle, c color.RGBA) {
	draw.Draw(m, r, image.NewUniform(c), image.Point{}, draw.Src)
}

// Random pictures of up to 255 colours reach every table size and code width,
// and fill the dictionary at every point of a frame.
func TestToleranceHolds(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		colors := make([]color.RGBA, 1+rng.IntN(255)>>rng.IntN(8))
		for i := range colors {
			v := rng.Uint32()
			colors[i] = color.RGBA{uint8(v), uint8(v >> 8), uint8(v >> 16), 255}
		}
		r := image.Rect(0, 0, 1+rng.IntN(150)>>rng.IntN(3), 1+rng.IntN(90)>>rng.IntN(3))
		m := image.NewRGBA(r.Inset(-3)).SubImage(r.Add(image.Pt(2, -1))).(*image.RGBA)
		fill(m, m.Rect, colors[0])
		var frames []*image.RGBA
		for range 3 {
			m = &image.RGBA{Pix: slices.Clone(m.Pix), Stride: m.Stride, Rect: m.Rect}
			for range rng.IntN(2*r.Dx()*r.Dy()) >> (4 * rng.IntN(3)) {
				m.SetRGBA(m.Rect.Min.X+rng.IntN(r.Dx()), m.Rect.Min.Y+rng.IntN(r.Dy()), colors[rng.IntN(len(colors))])
			}
			frames = append(frames, m)
		}
		o := Options{Tolerance: []uint8{1, 16, 60, 255}[rng.IntN(4)]}
		for i, shown := range play(t, o, time.Second, frames...).shown {
			if worst, _ := miss(clone(frames[i]), shown, r); worst > int(o.Tolerance) || !shown.Opaque() {
				t.Fatalf("%v, %d colours, %+v: frame %d is off by %d, or has holes", r, len(colors), o, i, worst)
			}
		}
	}
}

func TestStillAreasNeverChange(t *testing.T) {
	still, middle := walk(320, 180, 0), image.Rect(120, 0, 200, 180)
	var frames []*image.RGBA
	for n := range 8 {
		f := walk(320, 180, 5*n)
		draw.Draw(f, middle.Inset(-1), still, middle.Inset(-1).Min, draw.Src)
		frames = append(frames, f)
	}
	m := play(t, Options{}, time.Second, frames...)
	for n, shown := range m.shown {
		if worst, _ := miss(m.shown[0], shown, middle); worst != 0 {
			t.Errorf("frame %d: the still area changed by %d", n, worst)
		}
	}
}

func TestFramesAreCropped(t *testing.T) {
	a := image.NewRGBA(image.Rect(0, 0, 64, 48))
	fill(a, a.Rect, color.RGBA{10, 20, 30, 255})
	b, spot := clone(a), image.Rect(40, 7, 45, 9)
	fill(b, spot, color.RGBA{255, 0, 0, 255})
	m := play(t, Options{}, time.Second, a, b, b, a)
	for i, want := range []image.Rectangle{a.Rect, spot, image.Rect(0, 0, 1, 1), spot} {
		if got := m.Image[i].Rect; got != want {
			t.Errorf("frame %d covers %v, want %v", i, got, want)
		}
	}
	if worst, _ := miss(a, m.shown[3], a.Rect); worst != 0 {
		t.Errorf("the spot left a trace of %d", worst)
	}
}

func TestRenderedWalkIsSmallAndTrue(t *testing.T) {
	var frames []*image.RGBA
	for n := range 10 {
		frames = append(frames, walk(960, 540, n))
	}
	m := play(t, Options{}, time.Second/30, frames...)
	if m.bytes > 3_000_000/9 {
		t.Errorf("10 frames take %d bytes, too many for 90 to fit in 3 MB", m.bytes)
	}
	for n, f := range frames {
		worst, mean := miss(f, m.shown[n], f.Rect)
		sky, _ := miss(f, m.shown[n], image.Rect(0, 0, 960, 150))
		if worst > 16 || mean > 1.5 || sky > 4 {
			t.Errorf("frame %d is off by up to %d, by %.2f on average, and by %d in the sky", n, worst, mean, sky)
		}
	}
}

func TestDelays(t *testing.T) {
	frames := slices.Repeat([]*image.RGBA{walk(2, 2, 0)}, 4)
	for delay, want := range map[time.Duration][]int{
		0: {2, 2, 2, 2}, 25 * time.Millisecond: {2, 3, 2, 3}, 40 * time.Millisecond: {4, 4, 4, 4},
		10 * time.Minute: {60000, 60000, 60000, 60000},
	} {
		if got := play(t, Options{}, delay, frames...).Delay; !slices.Equal(got, want) {
			t.Errorf("%v: delays %v, want %v", delay, got, want)
		}
	}
}

func TestMemoryIsBounded(t *testing.T) {
	frames := []*image.RGBA{walk(96, 54, 0), walk(96, 54, 40)}
	e := New(io.Discard, Options{})
	heapAfter := func(count int) int {
		for n := range count {
			if err := e.Add(frames[n%2], 0); err != nil {
				t.Fatal(err)
			}
		}
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int(stats.HeapAlloc)
	}
	if before, after := heapAfter(20), heapAfter(200); after-before > 64<<10 {
		t.Errorf("the heap grew from %d to %d bytes", before, after)
	}
	runtime.KeepAlive(e)
}

func TestErrors(t *testing.T) {
	says := func(err error, want string) {
		t.Helper()
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error that says %q", err, want)
		}
	}
	small := walk(4, 3, 0)
	says(New(io.Discard, Options{}).Close(), "at least one frame")

	e := New(io.Discard, Options{})
	says(e.Add(&image.RGBA{}, 0), "cannot be 0x0")
	says(e.Add(image.NewRGBA(image.Rect(0, 0, 65536, 1)), 0), "cannot be 65536x1")
	says(e.Add(small, -1), "use a delay from 0")
	says(e.Add(small, time.Hour), "use a delay from 0")
	if err := e.Add(small, 0); err != nil {
		t.Fatalf("after refused frames: %v", err)
	}
	says(e.Add(walk(3, 4, 0), 0), "3x4 cannot join a GIF of 4x3")
	if err := e.Close(); err != nil {
		t.Fatal(err)
	}
	says(e.Add(small, 0), "closed")

	r, w := io.Pipe()
	r.CloseWithError(errors.New("disk full"))
	e = New(w, Options{})
	says(e.Add(small, 0), "disk full")
	says(e.Close(), "disk full")
}

func BenchmarkWalk90Frames(b *testing.B) {
	var frames []*image.RGBA
	for n := range 90 {
		frames = append(frames, walk(960, 540, n))
	}
	var file bytes.Buffer
	for b.Loop() {
		file.Reset()
		e := New(&file, Options{})
		for _, f := range frames {
			if err := e.Add(f, time.Second/30); err != nil {
				b.Fatal(err)
			}
		}
	}
	b.ReportMetric(float64(file.Len())/1e6, "MB")
}
