package raster

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/scene/earth/internal/grid"
	"example.com/farplane/scene/earth/internal/surface"
)

// Elevation is a raster of heights.
type Elevation struct {
	*Raster
	levels    []*grid.Heights // the overview, with its voids filled, and its halves
	unit      float64         // the metres in one of the band's
	offset    float64
	low, high float64
}

// NewElevation reads the overview of a raster of heights. offset is added to each, in metres.
func NewElevation(r *Raster, offset float64, progress func(done, total int)) (*Elevation, error) {
	e := &Elevation{Raster: r, offset: offset, unit: r.crs.HeightUnit}
	switch unit := strings.ToLower(r.file.Bands[0].Unit); {
	case strings.Contains(unit, "us") && strings.Contains(unit, "f"):
		e.unit = 1200.0 / 3937
	case unit == "ft" || strings.HasPrefix(unit, "f"):
		e.unit = 0.3048
	case unit == "m" || strings.HasPrefix(unit, "met"):
		e.unit = 1
	case unit == "dm" || strings.HasPrefix(unit, "decim"):
		e.unit = 0.1
	case unit == "cm" || strings.HasPrefix(unit, "centim"):
		e.unit = 0.01
	case unit == "mm" || strings.HasPrefix(unit, "millim"):
		e.unit = 0.001
	case unit == "km" || strings.HasPrefix(unit, "kilom"):
		e.unit = 1000
	}
	values, err := r.readOverview([]int{0}, progress)
	if err != nil {
		return nil, err
	}
	overview := e.inMetres(values[0], r.overview(0))
	if e.low, e.high = overview.Range(); e.low > e.high {
		return nil, fmt.Errorf("%s: %w", r.name, errNoValues)
	}
	overview.FillVoids()
	for e.levels = []*grid.Heights{overview}; len(overview.Values) > 1; e.levels = append(e.levels, overview) {
		overview = overview.Half()
	}
	corners := []mgl64.Vec2{{}, {r.size()[0], 0}, {0, r.size()[1]}, r.size(), r.size().Mul(0.5)}
	zeros := make([]float64, len(corners))
	e.addDatum(corners, zeros)
	if zeros = slices.DeleteFunc(zeros, math.IsNaN); len(zeros) > 0 {
		e.low, e.high = e.low+slices.Min(zeros), e.high+slices.Max(zeros)
	}
	return e, nil
}

// Range returns the least and the greatest height of the overview.
func (e *Elevation) Range() (low, high float64) { return e.low, e.high }

// inMetres converts values in place. The usual marks for a missing one count as such, though the file may not declare them.
func (e *Elevation) inMetres(values []float32, w window) *grid.Heights {
	const deepest, highest = -12e3, 3e4
	band := &e.file.Bands[0]
	for i, v := range values {
		metres := (float64(v)*band.Scale + band.Offset) * e.unit
		if v == -9999 || v <= -32767 || !(metres > deepest && metres < highest) {
			metres = math.NaN()
		}
		values[i] = float32(metres)
	}
	return &grid.Heights{Size: w.size, Values: values}
}

// addDatum turns the heights at some positions of the raster into heights above the ellipsoid.
func (e *Elevation) addDatum(pixels []mgl64.Vec2, heights []float64) {
	if e.crs.Vertical != "" {
		points := make([]mgl64.Vec3, len(pixels))
		for i, pixel := range pixels {
			points[i] = e.coordinates(pixel).Vec3(heights[i] / e.crs.HeightUnit)
		}
		e.crs.ToWGS84(points)
		for i, p := range points {
			heights[i] = p[2]
		}
	}
	for i := range heights {
		heights[i] += e.offset
	}
}

// Heights implements surface.Elevation.
func (e *Elevation) Heights(_ context.Context, p surface.Patch, heights []float64) (finest float64, err error) {
	var wanted []int
	var points []mgl64.Vec3
	for i, height := range heights {
		if lon, lat := p.At(float64(i%p.Side), float64(i/p.Side)); math.IsNaN(height) && e.nearBounds().Holds(lon, lat) {
			wanted, points = append(wanted, i), append(points, mgl64.Vec3{lon, lat, 0})
		}
	}
	if len(wanted) == 0 {
		return e.pixelMetres, nil
	}
	pixels := e.pixels(points)
	found, err := e.sample(p, pixels)
	if err != nil {
		return 0, err
	}
	e.addDatum(pixels, found)
	for k, i := range wanted {
		heights[i] = found[k]
	}
	return e.pixelMetres, nil
}

// nearBounds allows for the edges of the raster to bulge between the knots that its bounds were found from.
func (r *Raster) nearBounds() surface.Rect { return r.Bounds.Padded(0.01) }

func (e *Elevation) sample(p surface.Patch, pixels []mgl64.Vec2) ([]float64, error) {
	level, w := e.plan(p, pixels, len(e.levels))
	coarse, coarseWindow := e.levels[max(level, 0)], e.overview(max(level, 0))
	fine := coarse
	if level < 0 && !w.Empty() {
		values, err := e.read(0, w)
		if err != nil {
			return nil, err
		}
		fine = e.inMetres(values, w)
		fine.FillVoids()
	}
	found := make([]float64, len(pixels))
	for i, pixel := range pixels {
		if found[i] = math.NaN(); !e.holds(pixel) {
			continue
		}
		// The overview fills a void that is too large for the window to surround.
		if found[i] = fine.At(w.cell(pixel)); math.IsNaN(found[i]) {
			found[i] = coarse.At(coarseWindow.cell(pixel))
		}
	}
	return found, nil
}
