package hud

import (
	"image"
	"math"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// phases is how many positions within a pixel a glyph is rasterised at, which
// keeps small text evenly spaced.
const phases = 3

// face is a font at one size, with its glyphs kept as coverage masks.
type face struct {
	source font.Face
	size   int // pixels to the em
	caps   int // height of a capital letter
	ascii  [utf8.RuneSelf]*glyph
	others map[rune]*glyph
}

type glyph struct {
	advance fixed.Int26_6
	digit   bool                 // starts on a whole pixel, so that figures hold still
	masks   [phases]*image.Alpha // placed relative to the pen
}

// newFace panics on a bad font, since the fonts are compiled in.
func newFace(ttf []byte, size float64) *face {
	parsed, err := opentype.Parse(ttf)
	if err != nil {
		panic(err)
	}
	source, err := opentype.NewFace(parsed, &opentype.FaceOptions{Size: size, DPI: 72})
	if err != nil {
		panic(err)
	}
	f := &face{source: source, size: round(size), caps: round(size * 0.72), others: map[rune]*glyph{}}
	for _, r := range "0123456789 .,-+/%…∞µabcdefghijklmnopqrstuvwxyzBGM" { // what a changing figure may need
		f.glyph(r)
	}
	return f
}

func (f *face) glyph(r rune) *glyph {
	if r < utf8.RuneSelf {
		if f.ascii[r] == nil {
			f.ascii[r] = f.rasterise(r)
		}
		return f.ascii[r]
	}
	if f.others[r] == nil {
		f.others[r] = f.rasterise(r)
	}
	return f.others[r]
}

func (f *face) rasterise(r rune) *glyph {
	if unicode.IsControl(r) || unicode.IsSpace(r) {
		r = ' '
	}
	advance, ok := f.source.GlyphAdvance(r)
	if !ok && r != utf8.RuneError {
		return f.glyph(utf8.RuneError)
	}
	g := &glyph{advance: advance, digit: '0' <= r && r <= '9'}
	if g.digit {
		g.advance = fixed.I(advance.Round())
	}
	for i := range g.masks {
		bounds, mask, from, _, _ := f.source.Glyph(fixed.Point26_6{X: fixed.Int26_6(i * 64 / phases)}, r)
		g.masks[i] = image.NewAlpha(bounds)
		covered, _ := mask.(*image.Alpha)
		for y := range bounds.Dy() {
			for x := range bounds.Dx() {
				// Light text blended in sRGB looks thin; this gives the weight back.
				cover := float64(covered.AlphaAt(from.X+x, from.Y+y).A) / 255
				g.masks[i].Pix[y*bounds.Dx()+x] = uint8(255*(0.7*cover+0.3*math.Sqrt(cover)) + 0.5)
			}
		}
	}
	return g
}

// start returns where g begins when the pen has reached pen.
func (g *glyph) start(pen fixed.Int26_6) fixed.Int26_6 {
	if g.digit {
		return fixed.I(pen.Round())
	}
	return pen
}

type text interface{ string | []byte }

// firstRune decodes without converting s, which would allocate.
func firstRune[T text](s T) (r rune, size int) {
	if s[0] < utf8.RuneSelf {
		return rune(s[0]), 1
	}
	var head [utf8.UTFMax]byte
	return utf8.DecodeRune(head[:copy(head[:], s)])
}

// fitting returns how many bytes of s fit in limit pixels, and their width.
func fitting[T text](f *face, s T, limit int) (length, width int) {
	var pen fixed.Int26_6
	for i := 0; i < len(s); {
		r, size := firstRune(s[i:])
		g := f.glyph(r)
		next := g.start(pen) + g.advance
		if next.Ceil() > limit {
			return i, pen.Ceil()
		}
		pen, i = next, i+size
	}
	return len(s), pen.Ceil()
}

// widthOf returns the width of s in pixels, up to that of the widest screen.
func widthOf[T text](f *face, s T) int {
	_, width := fitting(f, s, 1<<16)
	return width
}

// wrap breaks s at newlines and spaces into at most limit lines, and reuses
// lines for them. A word wider than a line is split. If text is left over, the
// last line holds it all, to be cut short when drawn.
func wrap(lines []string, f *face, s string, width, limit int) []string {
	lines = lines[:0]
	for s = strings.TrimSpace(s); s != ""; {
		if len(lines) >= limit-1 {
			return append(lines, s)
		}
		line, rest, _ := strings.Cut(s, "\n")
		if n, _ := fitting(f, line, width); n < len(line) {
			if space := strings.LastIndexByte(line[:n+1], ' '); space > 0 {
				n = space
			}
			_, first := utf8.DecodeRuneInString(line)
			n = max(n, first)
			line, rest = line[:n], strings.TrimLeft(s[n:], " \n")
		}
		lines, s = append(lines, line), rest
	}
	return lines
}
