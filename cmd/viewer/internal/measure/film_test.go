package measure

import (
	"context"
	"image"
	"io"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/cmd/viewer/internal/measure/frames"
)

// A film is a recording that is drawn from formulas, so that the place of everything in it is known exactly.
type film struct {
	frames int
	size   image.Point // zero means 256x144
	draw   func(frame int, on *image.Gray)
	loss   frames.Loss // what it claims to have been through
}

// A path gives a place for each frame, in pixels.
type path func(frame int) mgl64.Vec2

func pan(x, y float64) path {
	return func(frame int) mgl64.Vec2 { return mgl64.Vec2{x, y}.Mul(float64(frame)) }
}

func (p path) plus(q path) path { return func(frame int) mgl64.Vec2 { return p(frame).Add(q(frame)) } }

func (p path) times(factor float64) path {
	return func(frame int) mgl64.Vec2 { return p(frame).Mul(factor) }
}

// rounded moves in steps of some size, as a float32 position does.
func (p path) rounded(step float64) path {
	return func(frame int) mgl64.Vec2 {
		at := p(frame)
		return mgl64.Vec2{math.Round(at[0]/step+0.2) * step, math.Round(at[1]/step+0.2) * step}
	}
}

// shake is up to some pixels each way.
func shake(seed uint64, pixels float64) path {
	return func(frame int) mgl64.Vec2 {
		random := rand.New(rand.NewPCG(seed, uint64(frame)))
		return mgl64.Vec2{2*random.Float64() - 1, 2*random.Float64() - 1}.Mul(pixels)
	}
}

func jump(at int, x, y float64) path {
	return func(frame int) mgl64.Vec2 {
		if frame < at {
			return mgl64.Vec2{}
		}
		return mgl64.Vec2{x, y}
	}
}

// truth returns the greatest error and jitter of a departure over some frames, and the root mean square of the jitter.
func (p path) truth(frames int) (errorMax, jitterMax, jitterRMS float64) {
	for i := range frames {
		if errorMax = max(errorMax, p(i).Len()); i > 0 {
			jitter := p(i).Sub(p(i - 1)).Len()
			jitterMax, jitterRMS = max(jitterMax, jitter), jitterRMS+jitter*jitter
		}
	}
	return errorMax, jitterMax, math.Sqrt(jitterRMS / float64(frames-1))
}

// texture fills part of a picture with a sum of waves, moved by some pixels.
func texture(on *image.Gray, part image.Rectangle, seed uint64, shift mgl64.Vec2) {
	part = part.Intersect(on.Rect)
	random, sums := rand.New(rand.NewPCG(seed, 1)), make([]float64, part.Dx()*part.Dy())
	sines, cosines := make([]float64, part.Dx()), make([]float64, part.Dx())
	for range 12 {
		sin, cos := math.Sincos(2 * math.Pi * random.Float64())
		wave, phase := mgl64.Vec2{cos, sin}.Mul(0.08+0.5*random.Float64()), 7*random.Float64()
		for x := range sines {
			sines[x], cosines[x] = math.Sincos(wave[0] * (float64(part.Min.X+x) - shift[0]))
		}
		for y := range part.Dy() {
			sin, cos := math.Sincos(wave[1]*(float64(part.Min.Y+y)-shift[1]) + phase)
			for x := range sines {
				sums[y*len(sines)+x] += sines[x]*cos + cosines[x]*sin
			}
		}
	}
	for i, sum := range sums {
		on.Pix[on.PixOffset(part.Min.X+i%part.Dx(), part.Min.Y+i/part.Dx())] = uint8(min(max(128.5+17*sum, 0), 255))
	}
}

// block draws a textured square of 56 pixels, with antialiased edges.
func block(on *image.Gray, corner mgl64.Vec2) {
	const side = 56
	around := image.Rect(0, 0, side+3, side+3).Add(image.Pt(int(corner[0])-1, int(corner[1])-1)).Intersect(on.Rect)
	face := image.NewGray(around)
	texture(face, around, 99, corner)
	cover := func(pixel int, from float64) float64 {
		return max(min(float64(pixel)+1, from+side)-max(float64(pixel), from), 0)
	}
	for y := around.Min.Y; y < around.Max.Y; y++ {
		for x := around.Min.X; x < around.Max.X; x++ {
			share, under := cover(x, corner[0])*cover(y, corner[1]), &on.Pix[on.PixOffset(x, y)]
			*under = uint8(float64(*under)*(1-share) + float64(face.GrayAt(x, y).Y)*share + 0.5)
		}
	}
}

// wall is a film of a flat texture that moves along a path.
func wall(frames int, p path) film {
	return film{frames: frames, draw: func(frame int, on *image.Gray) { texture(on, on.Rect, 1, p(frame)) }}
}

// ball is a film of a white disc on black, with no antialiasing.
func ball(frames int, p path) film {
	return film{frames: frames, size: image.Pt(320, 180), draw: func(frame int, on *image.Gray) {
		middle := p(frame).Add(mgl64.Vec2{100.3, 90.2})
		for i := range on.Pix {
			if middle.Sub(mgl64.Vec2{float64(i % on.Stride), float64(i / on.Stride)}).LenSqr() < 30*30 {
				on.Pix[i] = 255
			}
		}
	}}
}

// with draws more on each frame.
func (f film) with(more func(frame int, on *image.Gray)) film {
	first := f.draw
	f.draw = func(frame int, on *image.Gray) { first(frame, on); more(frame, on) }
	return f
}

func (f film) withBlock(p path) film {
	return f.with(func(frame int, on *image.Gray) { block(on, p(frame).Add(mgl64.Vec2{60, 40})) })
}

func (f film) as(loss frames.Loss) film {
	f.loss = loss
	return f
}

// withFaintGround covers the lower part with a texture of low contrast.
func (f film) withFaintGround(top int, p path) film {
	return f.with(func(frame int, on *image.Gray) {
		texture(on, image.Rect(0, top, on.Rect.Dx(), on.Rect.Dy()), 2, p(frame))
		for i := top * on.Stride; i < len(on.Pix); i++ {
			on.Pix[i] = 90 + on.Pix[i]/3
		}
	})
}

// withHUD covers the top third with a still panel.
func (f film) withHUD() film {
	return f.with(func(_ int, on *image.Gray) {
		texture(on, image.Rect(0, 0, on.Rect.Dx(), on.Rect.Dy()/3), 5, mgl64.Vec2{})
	})
}

// retimed shows the moment before again at some frames, and skips a moment at others.
func (f film) retimed(repeats, drops []int) film {
	first := f.draw
	f.draw = func(frame int, on *image.Gray) {
		moment := frame
		for change, frames := range map[int][]int{-1: repeats, 1: drops} {
			for _, at := range frames {
				if at <= frame {
					moment += change
				}
			}
		}
		first(moment, on)
	}
	return f
}

type projector struct {
	film
	next int
}

func (p *projector) Next() (frames.Frame, error) {
	frame := p.next
	if p.next++; frame >= p.frames {
		return nil, io.EOF
	}
	return func() (image.Image, error) { return p.picture(frame), nil }, nil
}

func (f film) picture(frame int) *image.Gray {
	if f.size == (image.Point{}) {
		f.size = image.Pt(256, 144)
	}
	on := image.NewGray(image.Rectangle{Max: f.size})
	f.draw(frame, on)
	return on
}

func (p *projector) Loss() frames.Loss { return p.loss }

func (p *projector) Close() {}

// job measures a film, against a reference if one is given.
func (f film) job(reference ...film) Job {
	films := map[string]film{"recording": f}
	j := Job{Recording: "recording", Tolerance: 0.1, Open: func(_ context.Context, path string) (frames.Reader, error) {
		return &projector{film: films[path]}, nil
	}}
	for _, r := range reference {
		j.Reference, films["reference"] = "reference", r
	}
	return j
}

func run(t testing.TB, j Job) *Result {
	t.Helper()
	r, err := j.Run(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func (f film) measure(t *testing.T, reference ...film) *Result {
	t.Helper()
	return run(t, f.job(reference...))
}
