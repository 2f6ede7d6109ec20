package viewer

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"slices"
	"strings"
	"unicode"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/internal/hud"
	"example.com/farplane/internal/units"
	"example.com/farplane/scene"
	"example.com/farplane/scene/stream"
)

var boundsColor = color.NRGBA{255, 255, 255, 220}

// streamed holds what the HUD says of streamed tiles, so that a steady frame makes no text.
type streamed struct {
	tiles, memory, maxError []byte
	credits                 []credit
	text                    []byte // of the credits
}

type credit struct {
	text  string
	tiles int
}

// describe adds the rows that say how much is drawn, loading and held.
func (t *streamed) describe(s *hud.State, w *scene.World, v *scene.View) {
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

// addCredits adds a card with the credits of the tiles that a view draws, the most used first.
func (t *streamed) addCredits(s *hud.State, v *scene.View, size image.Point) {
	const maxCredits, lineLength, maxLines = 32, 80, 4
	t.credits, t.text = t.credits[:0], t.text[:0]
	for _, tile := range v.Tiles {
		for _, text := range tile.Tile.Content().Credits {
			if i := slices.IndexFunc(t.credits, func(c credit) bool { return c.text == text }); i >= 0 {
				t.credits[i].tiles++
			} else if len(t.credits) < maxCredits {
				t.credits = append(t.credits, credit{text, 1})
			}
		}
	}
	slices.SortFunc(t.credits, func(a, b credit) int { return cmp.Or(b.tiles-a.tiles, strings.Compare(a.text, b.text)) })
	lines, lineStart := 1, 0
	for i, c := range t.credits {
		for word := range strings.FieldsSeq(c.text) {
			if len(t.text) > lineStart && len(t.text)-lineStart+len(word) > lineLength {
				t.text, lines, lineStart = append(t.text, '\n'), lines+1, len(t.text)+1
			}
			if lines <= maxLines {
				t.text = append(append(t.text, word...), ' ')
			}
		}
		if lines > maxLines {
			t.text = append(t.text[:lineStart-1], "..."...)
			break
		} else if i+1 < len(t.credits) {
			t.text = append(t.text, "· "...)
		}
	}
	if len(t.text) > 0 {
		s.Cards = append(s.Cards, hud.Card{Text: t.text, Area: image.Rectangle{Max: size}, Across: 1, Down: 2})
	}
}

// propertyRows returns the properties of the feature that was hit, made fit to show.
func propertyRows(tile *stream.Tile, piece int, hit scene.Hit) (rows []hud.Row) {
	const maxRows = 64
	plain := func(text string, most int) string {
		return strings.Map(func(r rune) rune {
			if unicode.IsPrint(r) {
				return r
			}
			return ' '
		}, fmt.Sprintf("%.*s", most, text))
	}
	describe := tile.Content().Properties
	if describe == nil {
		return nil
	}
	all := describe(piece, hit.Part, hit.Primitive)
	for _, p := range all[:min(len(all), maxRows)] {
		rows = append(rows, hud.Row{Label: plain(p.Name, 40), Text: plain(cmp.Or(p.Value, " "), 200)})
	}
	return rows
}

// bounds outlines the box of each tile that the pane draws.
func (g *guides) bounds() {
	const part = 0.999 // so that an edge shows on the surface that it lies in
	for source, tile := range g.View.Tiles {
		rootFromSource, err := g.View.Home().Frame.Root().From(source)
		box := &tile.Tile.Bounds
		if err != nil || tile.Joined || box.HalfAxes == (mgl64.Mat3{}) {
			continue
		}
		var corners [8]mgl64.Vec3
		for i := range corners {
			signs := mgl64.Vec3{float64(i&1)*2 - 1, float64(i&2) - 1, float64(i&4)/2 - 1}
			corners[i] = rootFromSource.Point(box.Center.Add(tile.Offset).Add(box.HalfAxes.Mul3x1(signs)))
			for axis := 1; axis <= i; axis *= 2 {
				if i&axis != 0 {
					g.line(corners[i-axis], corners[i], part, 1.5, boundsColor)
				}
			}
		}
	}
}
