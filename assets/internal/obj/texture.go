package obj

import (
	"errors"
	"image"
	"io/fs"
	"math"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets/material"
	"example.com/farplane/internal/textfile"
)

// textureMap is a statement such as map_Kd.
type textureMap struct {
	name          string
	scale, offset mgl64.Vec2
	clamp         bool
}

// parseTextureMap reads the options, and takes the rest as the file's name.
func parseTextureMap(text string) textureMap {
	t := textureMap{scale: mgl64.Vec2{1, 1}}
	for {
		option, rest := cutWord(text)
		switch strings.ToLower(option) {
		case "-s":
			text = cutNumbers(rest, &t.scale)
		case "-o":
			text = cutNumbers(rest, &t.offset)
		case "-t", "-mm", "-bm", "-boost", "-texres":
			text = cutNumbers(rest, new(mgl64.Vec2))
		case "-clamp":
			option, text = cutWord(rest)
			t.clamp = strings.EqualFold(option, "on")
		case "-blendu", "-blendv", "-cc", "-imfchan", "-type", "-colorspace":
			_, text = cutWord(rest)
		default:
			t.name = text
			return t
		}
	}
}

func cutWord(text string) (word, rest string) {
	if end := strings.IndexAny(text, " \t"); end >= 0 {
		return text[:end], strings.TrimSpace(text[end:])
	}
	return text, ""
}

// cutNumbers reads up to three numbers, keeps the first two, and returns what follows.
func cutNumbers(text string, into *mgl64.Vec2) string {
	for i := range 3 {
		word, rest := cutWord(text)
		x, err := strconv.ParseFloat(word, 64)
		if err != nil || !(math.Abs(x) < 1e6) {
			break
		}
		if text = rest; i < len(into) {
			into[i] = x
		}
	}
	return text
}

// mainMap is the statement whose options apply to the material's one texture.
func (m *mtl) mainMap() *textureMap {
	if m.colorMap.name == "" {
		return &m.alphaMap
	}
	return &m.colorMap
}

// imageUV applies the texture's options, and moves V's zero from the bottom to the top.
func (m *mtl) imageUV(uv mgl64.Vec2) mgl64.Vec2 {
	if t := m.mainMap(); t.name != "" {
		uv = mgl64.Vec2{uv[0]*t.scale[0] + t.offset[0], uv[1]*t.scale[1] + t.offset[1]}
	}
	return mgl64.Vec2{uv[0], 1 - uv[1]}
}

// loadTexture sets m.texture to the colour map, with the alpha map as its alpha.
func (l *library) loadTexture(m *mtl) error {
	if m.loaded {
		return nil
	}
	colors, err := l.image(m.from, m.colorMap.name)
	if err != nil {
		return err
	}
	alpha, err := l.image(m.from, m.alphaMap.name)
	if err != nil {
		return err
	}
	if alpha == nil {
		m.alphaMap.name = ""
	} else if alpha != colors {
		if masked, err := l.mask(colors, alpha); err == nil {
			colors = masked
		} else if err := l.job.SkipTexture(textfile.Quote(m.alphaMap.name), err); err != nil {
			return err
		}
	}
	texture := material.Texture{Image: colors}
	if m.mainMap().clamp {
		texture.WrapU, texture.WrapV = material.Clamp, material.Clamp
	}
	m.texture, m.loaded = l.job.Texture(texture), true
	return nil
}

// image returns nil if there is no name, or after a warning.
func (l *library) image(from, name string) (decoded *image.NRGBA, err error) {
	if name == "" {
		return nil, nil
	}
	file, err := l.job.Find(from, name)
	if errors.Is(err, fs.ErrNotExist) {
		file, err = l.job.Find(from, strings.ReplaceAll(strings.Trim(uncommented(name), `"`), `\ `, " "))
	}
	if err == nil {
		decoded, err = l.job.Image(file.Data)
	}
	if err != nil {
		return nil, l.job.SkipTexture(textfile.Quote(name), err)
	}
	return decoded, nil
}

// mask returns colors, or white for nil, with the alpha of another image, or
// with its green if it has no alpha.
func (l *library) mask(colors, alpha *image.NRGBA) (*image.NRGBA, error) {
	key := [2]*image.NRGBA{colors, alpha}
	if done := l.masked[key]; done != nil {
		return done, nil
	}
	if colors == nil {
		colors = &image.NRGBA{Pix: []uint8{255, 255, 255, 255}, Stride: 4, Rect: image.Rect(0, 0, 1, 1)}
	}
	width, height := max(colors.Rect.Dx(), alpha.Rect.Dx()), max(colors.Rect.Dy(), alpha.Rect.Dy())
	if err := l.job.SpendPixels(width, height); err != nil {
		return nil, err
	}
	texel := func(from *image.NRGBA, x, y int) []uint8 {
		return from.Pix[from.PixOffset(x*from.Rect.Dx()/width, y*from.Rect.Dy()/height):]
	}
	channel := 3
	if alpha.Opaque() {
		channel = 1
	}
	out := image.NewNRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			pixel := out.Pix[out.PixOffset(x, y):]
			copy(pixel[:3], texel(colors, x, y))
			pixel[3] = texel(alpha, x, y)[channel]
		}
	}
	l.masked[key] = out
	return out, nil
}
