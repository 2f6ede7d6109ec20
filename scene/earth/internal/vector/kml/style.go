package kml

import (
	"cmp"
	"encoding/hex"
	"image/color"
	"strings"

	"example.com/farplane/scene/earth/internal/vector/feature"
)

// style is what a Style or a StyleMap says of colours, and the shared style that it adds to.
type style struct {
	url             string
	dot, line, fill feature.Color
	filled, outline string // as written
}

// styles holds those of a document. A shared one may come after its use, so the colours are filled in at the end.
type styles struct {
	shared map[string]style
	used   map[style]*feature.Style
}

func (s *styles) define(e *element) {
	if s.shared == nil {
		s.shared = map[string]style{}
	}
	s.shared["#"+e.key] = readStyle(e)
}

// readStyle reads a style, or what an element that may hold one says.
func readStyle(e *element) (s style) {
	switch {
	case e == nil:
		return s
	case e.name == "Style":
		poly := e.child("PolyStyle")
		return style{"", colorOf(e.child("IconStyle")), colorOf(e.child("LineStyle")), colorOf(poly), poly.textOf("fill"), poly.textOf("outline")}
	case e.name == "StyleMap":
		for _, pair := range e.all("Pair") {
			if pair.textOf("key") != "highlight" {
				return readStyle(pair)
			}
		}
		return s
	}
	s = readStyle(e.child("Style", "StyleMap"))
	if url := e.textOf("styleUrl"); url != "" {
		s.url = "#" + strings.TrimPrefix(url, "#") // one in another file is never found
	}
	return s
}

// colorOf reads a child such as <color>ff0000ff</color>, which is alpha, blue, green and red.
func colorOf(e *element) feature.Color {
	c, err := hex.DecodeString(strings.TrimPrefix(e.textOf("color"), "#"))
	if err != nil || len(c) != 4 {
		return feature.Color{}
	}
	return feature.Color{NRGBA: color.NRGBA{c[3], c[2], c[1], c[0]}, Given: true}
}

func (s *styles) styleOf(placemark *element) *feature.Style {
	own := readStyle(placemark)
	if own == (style{}) {
		return nil
	}
	if s.used == nil {
		s.used = map[style]*feature.Style{}
	}
	if s.used[own] == nil {
		s.used[own] = new(feature.Style)
	}
	return s.used[own]
}

func (s *styles) resolveStyles() {
	const mostSteps = 8 // so that a circle of references ends
	for own, out := range s.used {
		for range mostSteps {
			base := s.shared[own.url]
			own = style{
				base.url, cmp.Or(own.dot, base.dot), cmp.Or(own.line, base.line), cmp.Or(own.fill, base.fill),
				cmp.Or(own.filled, base.filled), cmp.Or(own.outline, base.outline),
			}
		}
		*out = feature.Style{Dot: own.dot, Line: own.line, Fill: own.fill, NoFill: isFalse(own.filled), NoOutline: isFalse(own.outline)}
	}
}
