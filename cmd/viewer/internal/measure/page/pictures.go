package page

import (
	"bytes"
	"context"
	"image"
	"image/color"
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl64"
	"golang.org/x/image/draw"
	"golang.org/x/image/math/f64"

	"example.com/farplane/cmd/viewer/internal/gifenc"
	"example.com/farplane/cmd/viewer/internal/measure"
)

type pictures struct {
	worst   image.Image
	shown   image.Rectangle // the part of it that the close-up shows
	closeUp []byte          // a GIF, or nil if there are too few frames
	first   image.Image     // of the close-up
}

const (
	zoom                          = 6
	closeUpWidth, closeUpHeight   = 900, 378
	closeUpRadius, closeUpDelay   = 10, 70 * time.Millisecond
	gutter, crossArm, widestStill = 12, 14, 1280
)

// AddPictures reads the frames around the worst one again, for the page.
func (r *Report) AddPictures(ctx context.Context) error {
	panel := image.Rect(0, 0, closeUpWidth, closeUpHeight)
	if r.Reference != "" {
		panel.Max.X = (closeUpWidth - gutter) / 2
	}
	moments := r.moments()
	shots := make([]*image.RGBA, len(moments))
	var own, references []int
	for i, m := range moments {
		shots[i], own, references = image.NewRGBA(image.Rect(0, 0, closeUpWidth, closeUpHeight)), append(own, m.frame), append(references, r.Frames[m.frame].Paired)
		draw.Draw(shots[i], shots[i].Rect, image.White, image.Point{}, draw.Src)
	}
	err := r.visit(ctx, r.Recording, own, func(i int, frame image.Image) {
		if magnify(shots[i], panel, frame, moments[i].at); own[i] == r.Worst {
			corner := moments[i].at.Sub(mgl64.Vec2{float64(panel.Dx()), float64(panel.Dy())}.Mul(0.5 / zoom))
			r.pictures.worst = shrunk(frame)
			r.pictures.shown = image.Rectangle{Max: panel.Max.Div(zoom)}.Add(image.Pt(int(corner[0]), int(corner[1])))
		}
	})
	if err == nil && r.Reference != "" {
		err = r.visit(ctx, r.Reference, references, func(i int, frame image.Image) {
			magnify(shots[i], panel.Add(image.Pt(closeUpWidth-panel.Dx(), 0)), frame, moments[i].at)
		})
	}
	if err != nil || len(shots) < 2 {
		return err
	}
	var file bytes.Buffer
	gif, last := gifenc.New(&file, gifenc.Options{}), len(shots)-1
	for i := range 2 * last { // there and back, so that the loop adds no jump of its own
		if err := gif.Add(shots[min(i, 2*last-i)], closeUpDelay); err != nil {
			return err
		}
	}
	err = gif.Close()
	r.pictures.closeUp, r.pictures.first = file.Bytes(), shots[0]
	return err
}

// moment is a frame of the close-up, and where smooth motion puts the worst place in it.
type moment struct {
	frame int
	at    mgl64.Vec2
}

// moments returns the frames around the worst one, without those that repeat or that the reference lacks.
func (r *Report) moments() (moments []moment) {
	worst := r.Frames[r.Worst]
	if worst.At == (mgl64.Vec2{}) { // nothing was followed
		worst.At = mgl64.Vec2{float64(r.Size.X) / 2, float64(r.Size.Y) / 2}
	}
	tick, worstTick := 0, 0
	var ticks []int
	for i := max(r.Worst-closeUpRadius, 0); i <= min(r.Worst+closeUpRadius, len(r.Frames)-1); i++ {
		f := r.Frames[i]
		if f.State != measure.Repeated {
			tick += 1 + f.Dropped
		}
		if i == r.Worst {
			worstTick = tick
		} else if f.State == measure.Repeated || f.Paired < 0 && worst.Paired >= 0 {
			continue
		}
		moments, ticks = append(moments, moment{frame: i}), append(ticks, tick)
	}
	for i := range moments {
		moments[i].at = worst.At.Add(worst.Step.Mul(float64(ticks[i] - worstTick)))
	}
	return moments
}

// visit decodes the frames of a recording that have some rising numbers, and passes over a number of -1.
func (r *Report) visit(ctx context.Context, path string, numbers []int, use func(index int, frame image.Image)) error {
	reader, err := r.Open(ctx, path)
	if err != nil {
		return err
	}
	defer reader.Close()
	next := 0
	for i, number := range numbers {
		for ; next <= number; next++ {
			decode, err := reader.Next()
			if err != nil {
				return err
			} else if next < number {
				continue
			}
			frame, err := decode()
			if err != nil {
				return err
			}
			use(i, opaque(frame))
		}
	}
	return ctx.Err()
}

// opaque shows a frame as it was measured. Engines leave anything in the alpha of a screenshot.
func opaque(frame image.Image) image.Image {
	if m, has := frame.(*image.NRGBA); has {
		for i := 3; i < len(m.Pix); i += 4 {
			m.Pix[i] = 255
		}
	}
	return frame
}

// magnify draws a frame in a panel, with a place in its middle under a cross.
func magnify(shot *image.RGBA, panel image.Rectangle, frame image.Image, at mgl64.Vec2) {
	to, middle := shot.SubImage(panel).(*image.RGBA), panel.Min.Add(panel.Max).Div(2)
	draw.Draw(to, panel, image.Black, image.Point{}, draw.Src)
	place := f64.Aff3{zoom, 0, math.Round(float64(middle.X) - zoom*at[0]), 0, zoom, math.Round(float64(middle.Y) - zoom*at[1])}
	draw.NearestNeighbor.Transform(to, place, frame, frame.Bounds(), draw.Over, nil)
	cross := image.NewUniform(color.RGBA{R: 255, G: 64, B: 200, A: 255})
	for _, arm := range [...]image.Rectangle{image.Rect(-crossArm, -1, crossArm, 1), image.Rect(-1, -crossArm, 1, crossArm)} {
		draw.Draw(to, arm.Add(middle), cross, image.Point{}, draw.Src)
	}
}

func shrunk(frame image.Image) image.Image {
	size := frame.Bounds().Size()
	if size.X <= widestStill {
		return frame
	}
	small := image.NewRGBA(image.Rect(0, 0, widestStill, max(size.Y*widestStill/size.X, 1)))
	draw.BiLinear.Scale(small, small.Rect, frame, frame.Bounds(), draw.Src, nil)
	return small
}
