package viewer

import (
	"example.com/farplane/internal/hud"
	"example.com/farplane/internal/units"
	"example.com/farplane/scene"
)

// streamRows holds what the HUD says of streamed tiles, so that a steady frame makes no text.
type streamRows struct {
	tiles, memory, maxError []byte
}

// describe adds the rows that say how much is drawn, loading and held.
func (t *streamRows) describe(s *hud.State, w *scene.World, v *scene.View) {
	stats, drawn := w.StreamStats(), int64(0)
	if _, isTerrain := v.Terrain(); isTerrain || stats.Tiles+stats.Pending == 0 { // which has rows of its own
		return
	}
	for _, tile := range v.Tiles {
		if !tile.Joined {
			drawn++
		}
	}
	if t.tiles = units.AppendCount(t.tiles[:0], drawn); stats.Pending > 0 {
		t.tiles = append(units.AppendCount(append(t.tiles, ", "...), int64(stats.Pending)), " loading"...)
	}
	t.memory = units.AppendBytes(t.memory[:0], stats.Bytes)
	s.Rows = append(s.Rows, hud.Row{Label: "tiles", Figure: t.tiles}, hud.Row{Label: "memory", Figure: t.memory})
	if stats.Limited {
		t.maxError = units.AppendPixels(t.maxError[:0], stats.MaxError)
		s.Rows = append(s.Rows, hud.Row{Label: "detail cut to", Figure: t.maxError})
	}
}
