package vector

import (
	"image/color"

	"example.com/farplane/scene/earth/internal/vector/feature"
)

// palette gives each file of a world another colour, for the shapes to which it gives none.
var palette = [...]color.NRGBA{{255, 214, 40, 255}, {60, 220, 255, 255}, {255, 96, 200, 255}, {130, 245, 90, 255}, {255, 255, 255, 255}}

// The opacities of a fill that the file gives no colour.
const (
	drapedOpacity = 46
	raisedOpacity = 110
	opaque        = 255
)

// paint is a colour, or with own unset just an opacity for the colour of the file.
type paint struct {
	color.NRGBA
	own bool
}

func (p paint) in(file color.NRGBA) color.NRGBA {
	if p.own {
		return p.NRGBA
	}
	return color.NRGBA{file.R, file.G, file.B, p.A}
}

// paintsOf returns the paints of a shape's dot or line, and of its fill. A colour that is not given follows the other, if that is.
func paintsOf(s *feature.Shape, fillOpacity uint8) (stroke, fill paint) {
	stroke.A, fill.A = opaque, fillOpacity
	if s.Style == nil {
		return stroke, fill
	}
	line, area := s.Style.Line, s.Style.Fill
	if s.Kind == feature.Point {
		line = s.Style.Dot
	}
	if line.Given {
		stroke, fill = paint{line.NRGBA, true}, paint{color.NRGBA{line.R, line.G, line.B, fillOpacity}, true}
	} else if area.Given && s.Kind == feature.Polygon {
		stroke = paint{color.NRGBA{area.R, area.G, area.B, opaque}, true}
	}
	if area.Given {
		fill = paint{area.NRGBA, true}
	}
	if s.Style.NoFill {
		fill = paint{}
	}
	if s.Style.NoOutline && s.Kind == feature.Polygon {
		stroke = paint{}
	}
	return stroke, fill
}
