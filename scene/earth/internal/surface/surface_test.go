package surface

import (
	"context"
	"image"
	"slices"
	"sync/atomic"
	"testing"

	"example.com/farplane/hp/wgs84"
	"example.com/farplane/internal/must"
	"example.com/farplane/scene"
)

// grumbler paints nothing, and has something to say once it has been asked to.
type grumbler struct{ asked atomic.Bool }

func (g *grumbler) Paint(context.Context, Patch, *image.RGBA) (float64, error) {
	g.asked.Store(true)
	return 1e9, nil
}

func TestALayersWarningsArePassedOnOnceItsTilesAreMade(t *testing.T) {
	w, err := scene.Loader{}.Parse(t.Context(), "empty.yaml", []byte("version: 1\n"))
	must.OK(t, err)
	defer func() { must.OK(t, w.Close()) }()
	var got []string
	w.Streaming.Warn = func(text string) { got = append(got, text) }
	w.Camera.Position = wgs84.Geo{Height: 1e7}.Universe()
	s, err := Of(w)
	must.OK(t, err)
	g := new(grumbler)
	s.Add(&Layer{Bounds: Everywhere(), Imagery: g, Warnings: func() []string {
		if g.asked.Load() {
			return []string{"a tile is odd"}
		}
		return nil
	}}, s.Node())
	view, err := scene.NewView(w, nil)
	must.OK(t, err)
	_, err = view.Update(8, 8)
	if must.OK(t, err); !slices.Equal(got, []string{"a tile is odd"}) {
		t.Errorf("the warnings are %q", got)
	}
}
