package main

import (
	"fmt"
	"image"
	"image/draw"

	"example.com/farplane/internal/report"
	"example.com/farplane/internal/units"
)

// lastFrame is the picture that a run ended on.
type lastFrame struct {
	run     report.Run
	picture *image.RGBA
}

func (f *lastFrame) errorPx() float64 { return f.run.ErrorPx[len(f.run.ErrorPx)-1] }

// extremes are the last frames with the most and the least error, of one flight at one distance.
type extremes struct{ worst, best lastFrame }

const (
	visibleError = 0.25 // pixels; less than this shows in few pixels, if any
	mostPairs    = 8
)

// keepPicture reads back the latest run's last frame if it is one of the extremes.
// Plain float32 is shown on the first flight, and the others are left to the rest.
func (s *comparison) keepPicture(e *extremes, firstFlight bool) (err error) {
	f := lastFrame{run: s.report.Runs[len(s.report.Runs)-1]}
	worst := e.worst.picture == nil || f.errorPx() > e.worst.errorPx()
	best := e.best.picture == nil || f.errorPx() < e.best.errorPx()
	if s.Out == "" || !worst && !best || f.run.Strategy == "none" && !firstFlight {
		return nil
	}
	if f.picture, err = s.renderer.Picture(); err != nil {
		return err
	}
	if worst {
		e.worst = f
	}
	if best {
		e.best = f
	}
	return nil
}

func (s *comparison) addPair(e *extremes, firstFlight bool) {
	if e.worst.picture == e.best.picture || !firstFlight && e.worst.errorPx() < visibleError || len(s.report.Pairs) == mostPairs {
		return
	}
	// The smaller the error, the closer the look.
	side := int(min(max(12*e.worst.errorPx(), 48), 480))
	patch := mostDifferent(e.worst.picture, e.best.picture, image.Pt(side, side*3/4))
	crop := func(f *lastFrame) report.Picture {
		part := image.NewRGBA(image.Rectangle{Max: patch.Size()})
		draw.Draw(part, part.Rect, f.picture, patch.Min, draw.Src)
		return report.Picture{Label: f.run.Strategy + ": " + units.Pixels(f.errorPx()), Image: part}
	}
	run := &e.worst.run
	s.report.Pairs = append(s.report.Pairs, report.Pair{
		Title: fmt.Sprintf("%s at %s, %dx%d pixels of the last frame", run.Flight, units.ShortLength(run.DistanceM), patch.Dx(), patch.Dy()),
		Left:  crop(&e.worst), Right: crop(&e.best),
	})
}

// mostDifferent returns the patch in which two pictures of one size differ most, or the middle one if they are alike.
func mostDifferent(a, b *image.RGBA, size image.Point) image.Rectangle {
	patch := image.Rectangle{Max: size}.Intersect(a.Rect)
	room := a.Rect.Max.Sub(patch.Max)
	best, most := patch.Add(room.Div(2)), 0
	for y := 0; y <= room.Y; y += size.Y / 3 {
		for x := 0; x <= room.X; x += size.X / 3 {
			at := patch.Add(image.Pt(x, y))
			if amount := differenceIn(a, b, at); amount > most {
				best, most = at, amount
			}
		}
	}
	return best
}

func differenceIn(a, b *image.RGBA, patch image.Rectangle) (squares int) {
	for y := patch.Min.Y; y < patch.Max.Y; y++ {
		for i := a.PixOffset(patch.Min.X, y); i < a.PixOffset(patch.Max.X, y); i++ {
			d := int(a.Pix[i]) - int(b.Pix[i])
			squares += d * d
		}
	}
	return squares
}
