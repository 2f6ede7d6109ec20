// Package xyz reads the tiles of a web map, addressed by {z}/{x}/{y} in Web Mercator, as imagery or as elevation.
package xyz

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/draw"
	_ "image/jpeg" // the formats that tile servers use
	_ "image/png"
	"io/fs"
	"math"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl64"
	_ "golang.org/x/image/webp" // likewise

	"example.com/farplane/assets/fetch"
	"example.com/farplane/scene/earth/internal/grid"
	"example.com/farplane/scene/earth/internal/surface"
)

// Encoding is what a tile's pixels stand for.
type Encoding uint8

// The encodings.
const (
	Colors     Encoding = iota
	Terrarium           // 256·R + G + B/256 - 32768 metres
	TerrainRGB          // (65536·R + 256·G + B)/10 - 10000 metres
)

const (
	tileSide    = 256 // pixels; tiles of another size are resampled
	largestSide = 4096
	maxZoom     = 24
	maxMosaic   = 16 // tiles for one patch
	// deepest is below the shore of the Dead Sea. Some tile sets go on to the sea floor.
	deepest, highest = -450, 8900
)

// Map is one set of tiles.
type Map struct {
	Encoding Encoding

	template string
	client   *fetch.Client
	maxZoom  int
	cache    cache
}

// IsTemplate reports whether an address or a path has places for a tile's numbers.
func IsTemplate(name string) bool {
	return strings.Contains(name, "{z}") && strings.Contains(name, "{x}") && (strings.Contains(name, "{y}") || strings.Contains(name, "{-y}"))
}

// Open reads a template and the settings after its #. It makes no request.
func Open(name string, client *fetch.Client) (*Map, error) {
	template, settings, _ := strings.Cut(name, "#")
	m := &Map{template: template, client: client, maxZoom: -1, cache: newCache()}
	for setting := range strings.FieldsFuncSeq(settings, func(r rune) bool { return r == ',' || r == '&' }) {
		zoom, err := strconv.Atoi(strings.TrimPrefix(setting, "maxzoom="))
		switch {
		case setting == "terrarium":
			m.Encoding = Terrarium
		case setting == "terrain-rgb":
			m.Encoding = TerrainRGB
		case err == nil && zoom >= 0 && zoom <= maxZoom:
			m.maxZoom = zoom
		default:
			return nil, fmt.Errorf("%.40q is no setting; after the # write terrarium, terrain-rgb or maxzoom=N, up to %d", setting, maxZoom)
		}
	}
	if m.maxZoom < 0 {
		m.maxZoom = map[Encoding]int{Colors: 19, Terrarium: 15, TerrainRGB: 15}[m.Encoding]
	}
	return m, nil
}

// Check fetches the tile of the whole Earth, to find a wrong address or key at once. It need not exist.
func (m *Map) Check(ctx context.Context) error {
	_, err := m.tile(ctx, address{})
	return err
}

type address struct{ z, x, y int }

// tile is a decoded tile: a picture, or heights. It has neither if the server has none for that place at any zoom.
type tile struct {
	picture *image.RGBA
	heights *grid.Heights
	zoom    int // of the file that it came from; -1 if none
}

// tile returns a tile or, if there is none, the enlarged quarter of its parent.
func (m *Map) tile(ctx context.Context, a address) (*tile, error) {
	return m.cache.get(ctx, a, func() (*tile, error) {
		t, err := m.download(ctx, a)
		switch {
		case !errors.Is(err, fs.ErrNotExist):
			return t, err
		case a.z == 0:
			return &tile{zoom: -1}, nil
		}
		parent, err := m.tile(ctx, address{a.z - 1, a.x / 2, a.y / 2})
		if err != nil {
			return nil, err
		}
		return parent.resampled(mgl64.Vec2{float64(a.x % 2), float64(a.y % 2)}.Mul(tileSide/2), 0.5), nil
	})
}

func (m *Map) download(ctx context.Context, a address) (*tile, error) {
	numbers := strings.NewReplacer("{z}", strconv.Itoa(a.z), "{x}", strconv.Itoa(a.x), "{y}", strconv.Itoa(a.y), "{-y}", strconv.Itoa(1<<a.z-1-a.y))
	resource, err := m.client.Locate(numbers.Replace(m.template))
	if err != nil {
		return nil, err
	}
	data, _, err := resource.Read(ctx)
	if err != nil {
		return nil, err
	} else if len(data) == 0 { // which some servers send for a tile that they lack
		return nil, fs.ErrNotExist
	}
	var decoded image.Image
	size, _, err := image.DecodeConfig(bytes.NewReader(data))
	if err == nil && size.Width == size.Height && size.Width > 0 && size.Width <= largestSide {
		decoded, _, err = image.Decode(bytes.NewReader(data))
	}
	if decoded == nil || err != nil {
		return nil, fmt.Errorf("%s: it is not a square PNG, JPEG or WebP of at most %d pixels a side; check the address", resource, largestSide)
	}
	t := &tile{picture: image.NewRGBA(image.Rect(0, 0, size.Width, size.Width)), zoom: a.z}
	if draw.Draw(t.picture, t.picture.Rect, decoded, decoded.Bounds().Min, draw.Src); m.Encoding != Colors {
		t.picture, t.heights = nil, m.decodeHeights(t.picture)
	}
	if size.Width != tileSide {
		t = t.resampled(mgl64.Vec2{}, float64(size.Width)/tileSide)
	}
	return t, nil
}

func (m *Map) decodeHeights(p *image.RGBA) *grid.Heights {
	h := grid.NewHeights(p.Rect.Max)
	for i := range h.Values {
		c := p.Pix[4*i:][:4]
		number := float64(int(c[0])<<16 | int(c[1])<<8 | int(c[2]))
		metres := number/256 - 32768
		if m.Encoding == TerrainRGB {
			metres = number/10 - 10000
		}
		if c[3] == 255 && number != 0 {
			h.Values[i] = float32(mgl64.Clamp(metres, deepest, highest))
		}
	}
	h.FillVoids()
	return h
}

// resampled returns a tile of the usual size, whose pixels are a step apart in t, from a corner on.
func (t *tile) resampled(corner mgl64.Vec2, step float64) *tile {
	out, size := &tile{zoom: t.zoom}, image.Pt(tileSide, tileSide)
	if t.picture != nil {
		out.picture = image.NewRGBA(image.Rectangle{Max: size})
	} else if t.heights != nil {
		out.heights = grid.NewHeights(size)
	}
	for i := range tileSide * tileSide {
		x, y := corner[0]+(float64(i%tileSide)+0.5)*step, corner[1]+(float64(i/tileSide)+0.5)*step
		if t.picture != nil {
			out.picture.SetRGBA(i%tileSide, i/tileSide, grid.ColorAt(t.picture, x, y))
		} else if t.heights != nil {
			out.heights.Values[i] = float32(t.heights.At(x, y))
		}
	}
	return out
}

// mercator returns where a point is on the map, from 0 to 1. The map ends 85° north and south, and its edge stands for the rest.
func mercator(lon, lat float64) mgl64.Vec2 {
	return mgl64.Vec2{lon/360 + 0.5, mgl64.Clamp(0.5-math.Asinh(math.Tan(mgl64.DegToRad(lat)))/(2*math.Pi), 0, 1)}
}

// mosaic is the tiles around a patch, joined.
type mosaic struct {
	tile
	columns, rows []float64 // where each column and row of the patch is in it
	finest        float64
}

func (m *Map) mosaic(ctx context.Context, p surface.Patch) (*mosaic, error) {
	// A pixel of the map is about as wide as a sample of the patch.
	zoom := int(mgl64.Clamp(math.Round(math.Log2(360*float64(p.Side-1)/tileSide/(p.East-p.West))), 0, float64(m.maxZoom)))
	northWest, southEast := mercator(p.At(0, 0)), mercator(p.At(float64(p.Side-1), float64(p.Side-1)))
	var tiles image.Rectangle
	for ; ; zoom-- {
		count, half := float64(int(1)<<zoom), 0.5/tileSide // interpolation reaches half a pixel
		tiles = image.Rect(
			int(math.Floor(northWest[0]*count-half)), int(max(northWest[1]*count-half, 0)),
			int(math.Floor(southEast[0]*count+half))+1, int(min(southEast[1]*count+half+1, count)))
		if tiles.Dx()*tiles.Dy() <= maxMosaic || zoom == 0 {
			break
		}
	}
	out := &mosaic{tile: tile{zoom: -1}}
	if size := tiles.Size().Mul(tileSide); m.Encoding == Colors {
		out.picture = image.NewRGBA(image.Rectangle{Max: size})
	} else {
		out.heights = grid.NewHeights(size)
	}
	for i := range tiles.Dx() * tiles.Dy() {
		at := image.Pt(i%tiles.Dx(), i/tiles.Dx())
		t, err := m.tile(ctx, address{zoom, (tiles.Min.X + at.X) & (1<<zoom - 1), tiles.Min.Y + at.Y})
		if err != nil {
			return nil, err
		}
		out.paste(t, at.Mul(tileSide))
	}
	for i := range p.Side {
		at := mercator(p.At(float64(i), float64(i))).Mul(float64(int(1) << zoom))
		out.columns, out.rows = append(out.columns, (at[0]-float64(tiles.Min.X))*tileSide), append(out.rows, (at[1]-float64(tiles.Min.Y))*tileSide)
	}
	finestZoom := m.maxZoom
	if out.zoom >= 0 && out.zoom < zoom { // the server's tiles end sooner here
		finestZoom = out.zoom
	}
	nearestEquator := min(math.Abs(mgl64.Clamp(0, p.South, p.North)), 85)
	out.finest = 360 * surface.MetresPerDegree * math.Cos(mgl64.DegToRad(nearestEquator)) / tileSide / float64(int(1)<<finestZoom)
	return out, nil
}

func (m *mosaic) paste(t *tile, at image.Point) {
	if m.zoom = max(m.zoom, t.zoom); t.picture != nil {
		draw.Draw(m.picture, t.picture.Rect.Add(at), t.picture, image.Point{}, draw.Src)
	}
	for y := 0; t.heights != nil && y < tileSide; y++ {
		copy(m.heights.Values[(at.Y+y)*m.heights.Size.X+at.X:], t.heights.Values[y*tileSide:][:tileSide])
	}
}

// Paint implements surface.Imagery.
func (m *Map) Paint(ctx context.Context, p surface.Patch, picture *image.RGBA) (finest float64, err error) {
	joined, err := m.mosaic(ctx, p)
	if err != nil {
		return 0, err
	}
	for y, row := range joined.rows {
		for x, column := range joined.columns {
			grid.Over(picture, x, y, grid.ColorAt(joined.picture, column, row))
		}
	}
	return joined.finest, nil
}

// Elevation is a Map that holds heights, each moved by some metres.
type Elevation struct {
	*Map
	Offset float64
}

// Heights implements surface.Elevation.
func (e Elevation) Heights(ctx context.Context, p surface.Patch, heights []float64) (finest float64, err error) {
	joined, err := e.mosaic(ctx, p)
	if err != nil {
		return 0, err
	}
	for i, height := range heights {
		if math.IsNaN(height) {
			heights[i] = joined.heights.At(joined.columns[i%p.Side], joined.rows[i/p.Side]) + e.Offset
		}
	}
	return joined.finest, nil
}

// Range implements surface.Elevation.
func (e Elevation) Range() (low, high float64) { return deepest + e.Offset, highest + e.Offset }
