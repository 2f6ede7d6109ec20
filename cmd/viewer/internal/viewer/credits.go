package viewer

import (
	"cmp"
	"image"
	"slices"
	"strings"

	"example.com/farplane/internal/hud"
	"example.com/farplane/scene"
)

// creditCard holds the credits of streamed data, so that a steady frame makes no text.
type creditCard struct {
	credits []credit
	text    []byte
}

type credit struct {
	text  string
	tiles int
}

// describe adds a card with the credits of the tiles that a view draws, the most used first.
func (t *creditCard) describe(s *hud.State, v *scene.View, size image.Point) {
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
		s.Cards = append(s.Cards, hud.Card{Text: t.text, Area: image.Rectangle{Max: size}, Column: 1, Row: 2})
	}
}
