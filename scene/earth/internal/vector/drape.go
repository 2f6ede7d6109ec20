package vector

import (
	"context"
	"image"
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/paulmach/orb"
	"github.com/paulmach/orb/clip"
	"golang.org/x/image/vector"

	"example.com/farplane/scene/earth/internal/surface"
)

// Sizes are in texels of a tile, each of which covers about a pixel.
const (
	lineWidth   = 2.6
	dotRadius   = 4.5
	fillOpacity = 0.18
	runLength   = 64   // the most segments that share one bounding box
	finestLine  = 0.01 // the metres of a texel at which lines get no sharper
)

// Drape is shapes to paint on the ground, in one colour.
type Drape struct {
	color color.NRGBA
	runs  []run // of lines and of outlines; one of a single point is a dot
	areas []area
}

type run struct {
	orb.Bound
	points orb.LineString
}

type area struct {
	orb.Bound
	rings orb.Polygon
}

func (d *Drape) add(s *shape) {
	var rings orb.Polygon
	for i, path := range s.paths {
		points := make(orb.LineString, len(path))
		for k, p := range path {
			points[k] = orb.Point{p[0], p[1]}
		}
		if ring := orb.Ring(points); s.kind == polygon && len(ring) > 2 {
			if (ring.Orientation() == orb.CCW) != (i == 0) { // a hole cancels the area around it
				ring.Reverse()
			}
			rings = append(rings, ring)
		}
		for first := 0; first == 0 || first < len(points)-1; first += runLength {
			part := points[first:min(first+runLength+1, len(points))]
			d.runs = append(d.runs, run{part.Bound(), part})
		}
	}
	if rings != nil {
		d.areas = append(d.areas, area{rings.Bound(), rings})
	}
}

// pen draws in the longitudes and latitudes of one patch.
type pen struct {
	*vector.Rasterizer
	corner orb.Point // of the picture's first texel
	scale  mgl64.Vec2
	bound  orb.Bound // of the picture, with room for what is just outside to reach in
	used   bool
}

func (p *pen) texel(at orb.Point) mgl64.Vec2 {
	return mgl64.Vec2{(at[0]-p.corner[0])*p.scale[0] + 0.5, (at[1]-p.corner[1])*p.scale[1] + 0.5}
}

func (p *pen) polygon(corners ...mgl64.Vec2) {
	p.MoveTo(float32(corners[0][0]), float32(corners[0][1]))
	for _, c := range corners[1:] {
		p.LineTo(float32(c[0]), float32(c[1]))
	}
	p.ClosePath()
	p.used = true
}

func (p *pen) disc(at mgl64.Vec2, radius float64) {
	var corners [12]mgl64.Vec2
	for i := range corners {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(len(corners)))
		corners[i] = at.Add(mgl64.Vec2{cos, sin}.Mul(radius))
	}
	p.polygon(corners[:]...)
}

// stroke draws a line that has been clipped to the pen's bound. Each segment reaches a little past its ends, to close the joints.
func (p *pen) stroke(points orb.LineString, halfWidth float64) {
	from := p.texel(points[0])
	p.used = true // also if it is too small to draw yet
	for i, point := range points[1:] {
		to := p.texel(point)
		length := to.Sub(from).Len()
		if length < 0.5 && i < len(points)-2 || length == 0 {
			continue
		}
		along := to.Sub(from).Mul(halfWidth / length)
		across, back, ahead := mgl64.Vec2{-along[1], along[0]}, from.Sub(along.Mul(0.5)), to.Add(along.Mul(0.5))
		p.polygon(back.Sub(across), ahead.Sub(across), ahead.Add(across), back.Add(across))
		from = to
	}
}

// Paint implements surface.Imagery: a faint fill, then dark edges, and the lines and dots within those.
func (d *Drape) Paint(_ context.Context, patch surface.Patch, picture *image.RGBA) (finest float64, err error) {
	fill := d.color
	fill.A = uint8(math.Round(255 * fillOpacity))
	d.pass(patch, picture, fill, d.fillAreas)
	if !d.pass(patch, picture, color.NRGBA{20, 20, 24, 150}, func(p *pen) { d.strokeRuns(p, 1) }) {
		return math.Inf(1), nil
	}
	d.pass(patch, picture, d.color, func(p *pen) { d.strokeRuns(p, 0) })
	return finestLine, nil
}

// pass paints in one colour what draw draws, in each turn of the Earth, and reports whether that was anything.
func (d *Drape) pass(patch surface.Patch, picture *image.RGBA, c color.NRGBA, draw func(*pen)) bool {
	last, near := float64(patch.Side-1), patch.Padded((dotRadius+2)/float64(patch.Side))
	p := pen{Rasterizer: vector.NewRasterizer(patch.Side, patch.Side), scale: mgl64.Vec2{last / (patch.East - patch.West), last / (patch.South - patch.North)}}
	for _, turn := range [...]float64{-360, 0, 360} {
		p.corner = orb.Point{patch.West + turn, patch.North}
		p.bound = orb.Bound{Min: orb.Point{near.West + turn, near.South}, Max: orb.Point{near.East + turn, near.North}}
		draw(&p)
	}
	if p.used {
		p.Draw(picture, picture.Rect, image.NewUniform(c), image.Point{})
	}
	return p.used
}

func (d *Drape) fillAreas(p *pen) {
	var corners []mgl64.Vec2
	for i := range d.areas {
		if !d.areas[i].Intersects(p.bound) {
			continue
		}
		for _, ring := range clip.Polygon(p.bound, d.areas[i].rings.Clone()) {
			corners = corners[:0]
			for _, point := range ring {
				corners = append(corners, p.texel(point))
			}
			p.polygon(corners...)
		}
	}
}

// strokeRuns draws the lines and dots, wider by some texels on each side.
func (d *Drape) strokeRuns(p *pen, wider float64) {
	for i := range d.runs {
		switch r := &d.runs[i]; {
		case !r.Intersects(p.bound):
		case len(r.points) == 1:
			p.disc(p.texel(r.points[0]), dotRadius+wider)
		default:
			for _, part := range clip.LineString(p.bound, r.points) {
				p.stroke(part, lineWidth/2+wider)
			}
		}
	}
}
