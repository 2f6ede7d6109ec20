package feature

import (
	"cmp"
	"encoding/hex"
	"image/color"
	"math"
	"strings"

	"golang.org/x/image/colornames"

	"example.com/farplane/assets/heights"
	"example.com/farplane/internal/textfile"
)

// Attributes are the fields of a feature that mean something here: a name, those that
// a conversion from KML leaves, and the colours of GeoJSON's simplestyle.
type Attributes struct {
	Name, Title, Label                                    string
	AltitudeMode, Extrude                                 string
	MarkerColor, Stroke, StrokeOpacity, Fill, FillOpacity string
	MarkerSymbol, StrokeWidth                             string // which are not drawn
}

// Field returns where the value of a field goes, or nil if it means nothing. A Shapefile cuts names to 10 letters.
func (a *Attributes) Field(name string) *string {
	switch strings.ToLower(name) {
	case "name":
		return &a.Name
	case "title":
		return &a.Title
	case "label":
		return &a.Label
	case "altitudemode", "altitudemo":
		return &a.AltitudeMode
	case "extrude":
		return &a.Extrude
	case "marker-color", "marker-col":
		return &a.MarkerColor
	case "marker-symbol", "marker-sym":
		return &a.MarkerSymbol
	case "stroke-width", "stroke-wid":
		return &a.StrokeWidth
	case "stroke":
		return &a.Stroke
	case "stroke-opacity", "stroke-opa":
		return &a.StrokeOpacity
	case "fill":
		return &a.Fill
	case "fill-opacity", "fill-opaci":
		return &a.FillOpacity
	}
	return nil
}

// AddWith is Add for a feature that has attributes.
func (s *Set) AddWith(place int, a *Attributes, shapes []Shape) error {
	const usualFillOpacity = 0.6
	var style *Style
	if own := (Style{Dot: cssColor(a.MarkerColor, "", 1), Line: cssColor(a.Stroke, a.StrokeOpacity, 1), Fill: cssColor(a.Fill, a.FillOpacity, usualFillOpacity)}); own != (Style{}) {
		style = new(own)
	}
	mode, _ := AltitudeMode(a.AltitudeMode) // another value is some other field's
	for i := range shapes {
		shapes[i].Style, shapes[i].Heights, shapes[i].Extrude = style, mode, IsTrue(a.Extrude)
	}
	if len(shapes) > 0 && shapes[0].Kind != Point {
		s.NoteWidth(place, a.StrokeWidth)
	} else if len(shapes) > 0 && a.MarkerSymbol != "" {
		s.NoteIcon(place)
	}
	return s.Add(place, cmp.Or(a.Name, a.Title, a.Label), shapes)
}

// NoteIcon counts a point whose style has an icon.
func (s *Set) NoteIcon(place int) { s.Note(place, "points that have an icon are drawn as dots") }

// NoteWidth counts a line whose style has a width, in pixels as written, unless that is about the one that all are drawn with.
func (s *Set) NoteWidth(place int, width string) {
	if width == "" {
		return
	}
	if pixels, _ := textfile.Number(width); !(pixels >= 1 && pixels <= 3) {
		s.Note(place, "lines that have a width of their own are drawn with the usual one")
	}
}

// AltitudeMode reads one of KML's. The sea floor is the ground, where the terrain has it.
func AltitudeMode(text string) (mode heights.Reference, known bool) {
	switch strings.ToLower(text) {
	case "absolute":
		return heights.Sea, true
	case "relativetoground", "relativetoseafloor":
		return heights.Ground, true
	case "clamptoground", "clampedtoground", "clamptoseafloor":
		return heights.Absent, true
	}
	return heights.Unstated, false
}

// IsTrue reads a boolean of XML or JSON.
func IsTrue(text string) bool { return text == "1" || strings.EqualFold(text, "true") }

// cssColor reads a name, #rgb or #rrggbb.
func cssColor(text, opacity string, usual float64) Color {
	if text == "" {
		return Color{}
	}
	digits, isHex := strings.CutPrefix(text, "#")
	if len(digits) == 3 {
		digits = string([]byte{digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]})
	}
	c, found := colornames.Map[strings.ToLower(text)]
	if rgb, err := hex.DecodeString(digits); isHex && err == nil && len(rgb) == 3 {
		c, found = color.RGBA{R: rgb[0], G: rgb[1], B: rgb[2]}, true
	}
	if !found {
		return Color{}
	}
	if given, isNumber := textfile.Number(opacity); isNumber && given >= 0 && given <= 1 {
		usual = given
	}
	return Color{color.NRGBA{c.R, c.G, c.B, uint8(math.Round(255 * usual))}, true}
}
