package raster

import (
	"context"
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/internal/gdal"
	"example.com/farplane/internal/stats"
	"example.com/farplane/scene/earth/internal/grid"
	"example.com/farplane/scene/earth/internal/surface"
)

// Imagery is a raster of colours.
type Imagery struct {
	*Raster
	bands        []int // one for grey or a palette, or red, green and blue; and then any alpha
	colors       int   // how many of those are not alpha
	black, white float32
	levels       []*image.RGBA // the overview and its halves
}

// NewImagery reads the overview of a picture. Values of more than 8 bits are stretched to the range that most of them lie in.
func NewImagery(r *Raster, progress func(done, total int)) (*Imagery, error) {
	m := &Imagery{Raster: r, bands: []int{0}, white: 255}
	find := func(role gdal.Role) int {
		return slices.IndexFunc(r.file.Bands, func(b gdal.Band) bool { return b.Role == role })
	}
	if named := []int{find(gdal.Red), find(gdal.Green), find(gdal.Blue)}; !slices.Contains(named, -1) {
		m.bands = named
	} else if len(r.file.Bands) >= 3 {
		m.bands = []int{0, 1, 2}
	}
	if m.colors = len(m.bands); find(gdal.Alpha) > 0 {
		m.bands = append(m.bands, find(gdal.Alpha))
	}
	values, err := r.readOverview(m.bands, progress)
	if err != nil {
		return nil, err
	}
	if first := r.file.Bands[0]; !first.Bytes && first.Palette == nil && !m.stretch(values[:m.colors]) {
		return nil, fmt.Errorf("%s: %w", r.name, errNoValues)
	}
	overview := m.picture(values, r.overview(0))
	for m.levels = []*image.RGBA{overview}; len(overview.Pix) > 4; m.levels = append(m.levels, overview) {
		overview = grid.HalfPicture(overview)
	}
	return m, nil
}

// stretch takes black and white from the 2nd and the 98th percentile, and reports whether there were any values.
func (m *Imagery) stretch(bands [][]float32) bool {
	var some []float64
	for _, values := range bands {
		for i := 0; i < len(values); i += 1 + len(values)/50_000 {
			if v := float64(values[i]); !math.IsNaN(v) && !math.IsInf(v, 0) {
				some = append(some, v)
			}
		}
	}
	if len(some) > 0 {
		m.black, m.white = float32(stats.Percentile(some, 2)), float32(stats.Percentile(some, 98))
	}
	return len(some) > 0
}

// picture turns the values of the bands into colours. A pixel is clear if all its colours are missing.
func (m *Imagery) picture(values [][]float32, w window) *image.RGBA {
	p, palette := image.NewRGBA(image.Rectangle{Max: w.size}), m.file.Bands[m.bands[0]].Palette
	scale := 255 / max(m.white-m.black, 1e-30)
	for i := range values[0] {
		var c [4]uint8
		for k := range 3 {
			band := min(k, m.colors-1)
			v := values[band][i]
			if math.IsNaN(float64(v)) { // one channel alone may well have the no-data value
				v = m.file.Bands[m.bands[band]].NoData
			} else {
				c[3] = 255
			}
			if v > m.black {
				c[k] = uint8(min((v-m.black)*scale+0.5, 255))
			}
		}
		straight := color.NRGBA{c[0], c[1], c[2], c[3]}
		if index := values[0][i]; index >= 0 && index < float32(len(palette)) {
			straight = palette[int(index)]
		}
		if len(values) > m.colors {
			if alpha := values[m.colors][i]; !(alpha >= float32(straight.A)) {
				straight.A = uint8(max(int(alpha), 0))
			}
		}
		r, g, b, a := straight.RGBA()
		p.SetRGBA(i%w.size.X, i/w.size.X, color.RGBA{uint8(r >> 8), uint8(g >> 8), uint8(b >> 8), uint8(a >> 8)})
	}
	return p
}

// knotStep is the texels between those that PROJ places. Those between are interpolated.
const knotStep = 8

// Paint implements surface.Imagery.
func (m *Imagery) Paint(_ context.Context, p surface.Patch, picture *image.RGBA) (finest float64, err error) {
	area := m.texelsOver(p)
	if area.Empty() {
		return m.pixelMetres, nil
	}
	knots := area.Size().Div(knotStep).Add(image.Pt(2, 2))
	pitch := mgl64.Vec2{float64(area.Dx()-1) / float64(knots.X-1), float64(area.Dy()-1) / float64(knots.Y-1)}
	points := make([]mgl64.Vec3, knots.X*knots.Y)
	for i := range points {
		points[i][0], points[i][1] = p.At(float64(area.Min.X)+pitch[0]*float64(i%knots.X), float64(area.Min.Y)+pitch[1]*float64(i/knots.X))
	}
	pixels := m.pixels(points)
	source, w, err := m.source(p, pixels)
	if source == nil {
		return m.pixelMetres, err
	}
	between := func(texel int, pitch float64, knots int) (knot int, weight float64) {
		at := float64(texel) / max(pitch, 1e-9)
		knot = min(int(at), knots-2)
		return knot, at - float64(knot)
	}
	mix := func(a, b mgl64.Vec2, t float64) mgl64.Vec2 {
		return mgl64.Vec2{a[0] + (b[0]-a[0])*t, a[1] + (b[1]-a[1])*t}
	}
	for y := range area.Dy() {
		row, wy := between(y, pitch[1], knots.Y)
		for x := range area.Dx() {
			column, wx := between(x, pitch[0], knots.X)
			k := row*knots.X + column
			if pixel := mix(mix(pixels[k], pixels[k+1], wx), mix(pixels[k+knots.X], pixels[k+knots.X+1], wx), wy); m.holds(pixel) {
				u, v := w.cell(pixel)
				grid.Over(picture, area.Min.X+x, area.Min.Y+y, grid.ColorAt(source, u, v))
			}
		}
	}
	return m.pixelMetres, nil
}

// texelsOver returns the samples of a patch that are near the raster.
func (m *Imagery) texelsOver(p surface.Patch) (area image.Rectangle) {
	near := m.nearBounds()
	var columns, rows []int
	for i := range p.Side {
		lon, lat := p.At(float64(i), float64(i))
		if near.Holds(lon, near.South) {
			columns = append(columns, i)
		}
		if near.Holds(near.West, lat) {
			rows = append(rows, i)
		}
	}
	if columns == nil || rows == nil {
		return image.Rectangle{}
	}
	return image.Rect(columns[0], rows[0], columns[len(columns)-1]+1, rows[len(rows)-1]+1)
}

// source returns the picture to sample for a patch, or nil.
func (m *Imagery) source(p surface.Patch, pixels []mgl64.Vec2) (*image.RGBA, window, error) {
	level, w := m.plan(p, pixels, len(m.levels))
	if level >= 0 {
		return m.levels[level], w, nil
	} else if w.Empty() {
		return nil, w, nil
	}
	values := make([][]float32, len(m.bands))
	for i, band := range m.bands {
		var err error
		if values[i], err = m.read(band, w); err != nil {
			return nil, w, err
		}
	}
	return m.picture(values, w), w, nil
}
