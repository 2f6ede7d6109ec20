package viewer

import (
	"cmp"
	"image/color"
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/internal/units"
)

const (
	latticePart   = 0.4 // shows the patch through what stands near it
	latticeRadius = 0.3 // of the patch, as a tangent
	latticeGap    = 3   // the fewest pixels between lines, in a picture 720 high
	latticePieces = 6   // that a line is cut in, to fade toward its ends
)

var latticeColor = color.NRGBA{255, 0, 190, 255}

// latticeTarget is where the patch lies in a pane. Finding that can take long in a large
// model, so it is done a few times a second.
type latticeTarget struct {
	inView mgl64.Vec3
	at     time.Duration
}

// point returns what is looked at, relative to the root. Where a patch there would
// be seen edge on, as a level one is at eye height, it is what lies lower in the picture.
func (z *latticeTarget) point(g *guides) mgl64.Vec3 {
	const period, edgeOn, lower = 200 * time.Millisecond, 0.3, 0.28
	rootFromView := g.viewFromRoot.Inverse()
	if now := g.state.Now; z.inView == (mgl64.Vec3{}) || now-z.at >= period {
		z.inView, z.at = g.seenAt(0), now
		if u, v := coarsestAxes(rootFromView.Point(z.inView)); math.Abs(rootFromView.Vector(ahead)[3-u-v]) < edgeOn {
			z.inView = g.seenAt(lower)
		}
	}
	return rootFromView.Point(z.inView)
}

// seenAt returns the point of view space that shows some pane heights below the middle.
func (g *guides) seenAt(below float64) mgl64.Vec3 {
	at := g.Middle().Add(mgl64.Vec2{0, below * float64(g.Area.Dy())})
	hit, _ := g.Pick(at)
	return g.Ray(at).Mul(cmp.Or(hit.Distance, g.camera.Focus, 10))
}

// lattice draws the values that a float32 can take near a point, on the two axes where they are furthest apart.
func (g *guides) lattice(center mgl64.Vec3, labels *latticeLabels) {
	u, v := coarsestAxes(center)
	sight := center.Sub(g.eye)
	step, pixel := hp.Step32(max(math.Abs(center[u]), 1)), sight.Len()/g.focal
	if !(step > pixel/4) {
		g.label(labels.text(step, 0), center)
		return
	}
	// Values that lie too close to tell apart are thinned by a power of two, so each line is still a true one.
	slant := max(math.Abs(sight[3-u-v])/sight.Len(), 0.25)
	least := math.Exp2(math.Ceil(math.Log2(latticeGap * g.unit * pixel / slant)))
	radius := max(latticeRadius*sight.Len(), 2*step)
	// The step halves below a power of two, so take the finest in the patch.
	spacing := func(axis int) float64 { return max(hp.Step32(max(math.Abs(center[axis])-radius, 0)), least) }
	g.gridLines(center, u, v, spacing(u), radius)
	if hp.Step32(center[v]) > pixel/4 {
		g.gridLines(center, v, u, spacing(v), radius)
	}
	g.label(labels.text(step, int(max(least/step, 1))), center)
}

// coarsestAxes returns the axis on which p is furthest from zero, and the next.
func coarsestAxes(p mgl64.Vec3) (first, second int) {
	order := [3]int{0, 2, 1} // of equals, prefer a level patch
	for range 2 {
		for i := range 2 {
			if hp.Step32(max(math.Abs(p[order[i]]), 1)) < hp.Step32(max(math.Abs(p[order[i+1]]), 1)) {
				order[i], order[i+1] = order[i+1], order[i]
			}
		}
	}
	return order[0], order[1]
}

// gridLines fills a disc with lines that run along one axis, at each multiple of spacing on another that is a float32.
func (g *guides) gridLines(center mgl64.Vec3, across, along int, spacing, radius float64) {
	width := mgl64.Clamp(spacing/radius*32, 2, 3.5)
	first := math.Ceil((center[across] - radius) / spacing)
	for i := range int(min(2*radius/spacing, 256)) + 1 {
		from := center
		from[across] = (first + float64(i)) * spacing
		off := (from[across] - center[across]) / radius
		if float64(float32(from[across])) != from[across] || !(math.Abs(off) < 1) {
			continue
		}
		half, to := math.Sqrt(1-off*off), from
		for piece := range latticePieces {
			start, length := half*(2*float64(piece)/latticePieces-1), half*2/latticePieces
			from[along], to[along] = center[along]+start*radius, center[along]+(start+length)*radius
			g.line(from, to, latticePart, width, faded(latticeColor, 2*(1-math.Hypot(off, start+length/2))))
		}
	}
}

// latticeLabels holds each label that has been needed, so that a steady frame makes none.
type latticeLabels map[latticeLabel]string

type latticeLabel struct {
	step  float64
	every int // one value in this many is drawn; 0 if none is
}

func (l *latticeLabels) text(step float64, every int) string {
	key := latticeLabel{step, every}
	if text, known := (*l)[key]; known {
		return text
	}
	text := "float32 step " + units.Length(step)
	if every == 0 {
		text += ": too fine to see"
	} else if every > 1 {
		text += ", 1 in " + units.Count(int64(every)) + " drawn"
	}
	if *l == nil {
		*l = latticeLabels{}
	}
	(*l)[key] = text
	return text
}
