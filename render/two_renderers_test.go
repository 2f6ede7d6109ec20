package render_test

import (
	"bytes"
	"context"
	"testing"
	"time"

	"example.com/farplane/hp"
	"example.com/farplane/internal/gltest/rendertest"
	"example.com/farplane/render"
	"example.com/farplane/scene"
	"example.com/farplane/scene/stream"
)

type oneTile struct{ stream.Tile }

func (o *oneTile) Select(s *stream.Selection) error {
	s.Request(&o.Tile, 1)
	s.Draw(&o.Tile)
	return nil
}

func TestATileWaitsForTheSlowerOfTwoRenderers(t *testing.T) {
	const pieces = 6
	source := &oneTile{stream.Tile{Load: func(context.Context) (*stream.Content, error) {
		c := new(stream.Content)
		for i := range pieces {
			c.Pieces = append(c.Pieces, stream.Piece{Mesh: square(float32(i+1) / 16)})
		}
		return c, nil
	}}}
	rendertest.In(t, render.Options{Quality: render.Low, UploadBudget: 1}, func(slow *rendertest.Studio) { // one mesh a frame
		second, err := render.New(render.Options{Quality: render.Low, UploadBudget: 1 << 30})
		slow.Must(err)
		defer second.Close()
		fast := &rendertest.Studio{Renderer: second, T: t}

		w := slow.Parse(rendertest.EmptySpace + "camera: {position: [0, 0, 0]}")
		defer w.Close()
		w.RealTime = true
		_, err = w.AddSource(source, hp.Transform{})
		slow.Must(err)
		view, err := scene.NewView(w, nil)
		slow.Must(err)

		for offers := 0; ; time.Sleep(time.Millisecond) {
			slow.Must(w.Step(0.01))
			list, err := view.Update(side, side)
			slow.Must(err)
			a, b := slow.ShootList(list), fast.ShootList(list)
			if len(list.Upcoming) > 0 {
				offers++
			}
			if list.Drawn == 0 && offers <= pieces {
				continue
			}
			if offers != pieces || list.Drawn != pieces {
				t.Errorf("%d pieces are drawn after %d frames of uploads, want %d and %[3]d", list.Drawn, offers, pieces)
			}
			if !bytes.Equal(a.Pix, b.Pix) || rendertest.Count(a, rendertest.Black) == side*side {
				t.Error("the two pictures differ, or are empty")
			}
			return
		}
	})
}
