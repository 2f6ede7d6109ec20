// Package raster reads a georeferenced raster as elevation or as imagery. It holds one
// overview in memory, and reads windows of the file for whatever needs more detail.
package raster

import (
	"errors"
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/internal/gdal"
	"example.com/farplane/scene/earth/internal/surface"
)

const (
	overviewSide = 2048 // the most cells along a side of the overview
	windowSide   = 1024 // and of a window, as it is read
	stripRows    = 16   // of the overview, read between reports of progress
)

// Raster is a file in its place on the Earth.
type Raster struct {
	Bounds surface.Rect

	name          string
	file          *gdal.Raster
	crs           *gdal.CRS
	crsFromPixel  mgl64.Mat2
	pixelFromCRS  mgl64.Mat2
	corner        mgl64.Vec2 // of the first pixel, in the raster's coordinates
	pixelMetres   float64
	overviewScale int // pixels for each cell of the overview
}

// New places a raster by a coordinate system. name is for errors.
func New(name string, file *gdal.Raster, crs *gdal.CRS) (*Raster, error) {
	t := file.Transform
	r := &Raster{name: name, file: file, crs: crs, crsFromPixel: mgl64.Mat2{t[1], t[4], t[2], t[5]}, corner: mgl64.Vec2{t[0], t[3]}}
	r.pixelFromCRS = mgl64.Mat2{t[5], -t[4], -t[2], t[1]}.Mul(1 / r.crsFromPixel.Det())
	r.overviewScale = (max(file.Size.X, file.Size.Y) + overviewSide - 1) / overviewSide
	if r.pixelMetres = math.Sqrt(math.Abs(r.crsFromPixel.Det())) * crs.Unit; crs.Geographic {
		r.pixelMetres *= surface.MetresPerDegree
	}
	return r, r.findBounds()
}

func (r *Raster) coordinates(pixel mgl64.Vec2) mgl64.Vec2 {
	return r.corner.Add(r.crsFromPixel.Mul2x1(pixel))
}

func (r *Raster) size() mgl64.Vec2 { return mgl64.Vec2{float64(r.file.Size.X), float64(r.file.Size.Y)} }

// findBounds places a net of the raster's points, and asks whether it holds a pole.
func (r *Raster) findBounds() error {
	const knots = 33
	points := []mgl64.Vec3{r.coordinates(r.size().Mul(0.5)).Vec3(0)}
	for i := range knots * knots {
		points = append(points, r.coordinates(mgl64.Vec2{r.size()[0] * float64(i%knots), r.size()[1] * float64(i/knots)}.Mul(1.0/(knots-1))).Vec3(0))
	}
	r.crs.ToWGS84(points)
	if points = slices.DeleteFunc(points, func(p mgl64.Vec3) bool { return !hp.Finite(p) || math.Abs(p[1]) > 91 }); len(points) < knots*knots/4 {
		return fmt.Errorf("it lies outside the coordinate system %.60q; check that it is the right one", r.crs.Name)
	}
	r.Bounds = surface.NoRect()
	middle := math.Remainder(points[0][0], 360)
	for _, p := range points {
		r.Bounds.Include(middle+math.Remainder(p[0]-middle, 360), mgl64.Clamp(p[1], -90, 90))
	}
	if r.Bounds.East-r.Bounds.West > 340 { // it goes all the way round, between the knots
		r.Bounds.West, r.Bounds.East = -180, 180
	}
	for _, lat := range [...]float64{-90, 90} {
		if pole := r.pixels([]mgl64.Vec3{{0, lat, 0}})[0]; !r.crs.Geographic && r.holds(pole) {
			r.Bounds.Include(0, lat)
			r.Bounds.West, r.Bounds.East = -180, 180
		}
	}
	if r.Bounds.West < -180 {
		r.Bounds.West, r.Bounds.East = r.Bounds.West+360, r.Bounds.East+360
	}
	return nil
}

// pixels returns where some longitudes and latitudes, which lie together, are in the raster. It uses up the points.
func (r *Raster) pixels(points []mgl64.Vec3) []mgl64.Vec2 {
	lons := make([]float64, len(points))
	for i, p := range points {
		lons[i] = p[0]
	}
	// Of the longitudes that are the same place, take those that run on from the raster's own.
	turn := 360 * math.Round((r.coordinates(r.size().Mul(0.5))[0]-(slices.Min(lons)+slices.Max(lons))/2)/360)
	r.crs.FromWGS84(points)
	pixels := make([]mgl64.Vec2, len(points))
	for i, p := range points {
		if r.crs.Geographic {
			p[0] += 360 * math.Round((lons[i]+turn-p[0])/360)
		}
		pixels[i] = r.pixelFromCRS.Mul2x1(p.Vec2().Sub(r.corner))
	}
	return pixels
}

// holds reports whether a position is on the raster. One that goes round the Earth has no left or right edge.
func (r *Raster) holds(pixel mgl64.Vec2) bool {
	const slack = 1e-6 // so that an edge of a tile on an edge of the raster is on it
	round := r.crs.Geographic && math.Abs(r.crsFromPixel[0])*(r.size()[0]+0.5) >= 360
	return (round && !math.IsNaN(pixel[0]) || pixel[0] >= -slack && pixel[0] <= r.size()[0]+slack) && pixel[1] >= -slack && pixel[1] <= r.size()[1]+slack
}

// window is a part of the raster, and the size at which it is held.
type window struct {
	image.Rectangle
	size image.Point
}

// cell returns where a position of the raster is in the window's grid.
func (w window) cell(pixel mgl64.Vec2) (x, y float64) {
	return (pixel[0] - float64(w.Min.X)) * float64(w.size.X) / float64(w.Dx()), (pixel[1] - float64(w.Min.Y)) * float64(w.size.Y) / float64(w.Dy())
}

func thinned(r image.Rectangle, scale int) window {
	return window{r, r.Size().Add(image.Pt(scale-1, scale-1)).Div(scale)}
}

// overview returns the window of a level of the overview's pyramid.
func (r *Raster) overview(level int) window {
	return thinned(image.Rectangle{Max: r.file.Size}, r.overviewScale<<level)
}

// plan says where to sample for a patch: at a level of the overview, or at -1 in a window of the file around some positions.
func (r *Raster) plan(p surface.Patch, pixels []mgl64.Vec2, levels int) (level int, w window) {
	step := p.Spacing() / r.pixelMetres
	if r.overviewScale == 1 || step >= float64(r.overviewScale) {
		level = min(int(math.Log2(max(step/float64(r.overviewScale), 1))), levels-1)
		return level, r.overview(level)
	}
	var around image.Rectangle
	for _, pixel := range pixels {
		if hp.Finite(pixel.Vec3(0)) {
			at := image.Pt(int(mgl64.Clamp(pixel[0], 0, r.size()[0]-1)), int(mgl64.Clamp(pixel[1], 0, r.size()[1]-1)))
			around = around.Union(image.Rectangle{at, at.Add(image.Pt(1, 1))})
		}
	}
	scale := 1 // a power of two, so that neighbouring windows take the same pixels
	for float64(2*scale) <= step || max(around.Dx(), around.Dy()) > windowSide*scale {
		scale *= 2
	}
	around = image.Rectangle{around.Min.Div(scale).Mul(scale), around.Max.Div(scale).Mul(scale)}.Inset(-2 * scale)
	return -1, thinned(around.Intersect(image.Rectangle{Max: r.file.Size}), scale)
}

func (r *Raster) read(band int, w window) ([]float32, error) {
	values, err := r.file.Read(band, w.Rectangle, w.size)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", r.name, err)
	}
	return values, nil
}

// readOverview reads the overview of some bands, a strip at a time.
func (r *Raster) readOverview(bands []int, progress func(done, total int)) ([][]float32, error) {
	whole, values := r.overview(0), make([][]float32, len(bands))
	for row := 0; row < whole.size.Y; row += stripRows {
		strip := thinned(image.Rect(0, row*r.overviewScale, whole.Dx(), (row+stripRows)*r.overviewScale).Intersect(whole.Rectangle), r.overviewScale)
		for i, band := range bands {
			read, err := r.read(band, strip)
			if err != nil {
				return nil, err
			}
			values[i] = append(slices.Grow(values[i], whole.size.X*whole.size.Y-len(values[i])), read...)
		}
		progress(row+strip.size.Y, whole.size.Y)
	}
	if r.overviewScale == 1 { // all of it is in memory
		r.file.Close()
	}
	return values, nil
}

// IsElevation reports whether a raster holds heights: one band, perhaps with alpha, of more than 8 bits.
func IsElevation(file *gdal.Raster) bool {
	first := file.Bands[0]
	return !first.Bytes && first.Palette == nil && (len(file.Bands) == 1 || file.Bands[1].Role == gdal.Alpha)
}

var errNoValues = errors.New("all of its values are missing; check its no-data value")
