package viewer

import (
	"image/color"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/internal/hud"
	"example.com/farplane/internal/loop"
	"example.com/farplane/scene"
)

var (
	ahead = mgl64.Vec3{0, 0, -1}
	axes  = [3]mgl64.Vec3{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}

	axisColors  = [3]color.NRGBA{{255, 70, 60, 255}, {70, 230, 90, 255}, {70, 130, 255, 255}}
	rootColor   = color.NRGBA{170, 60, 255, 255}
	borderColor = color.NRGBA{40, 225, 255, 220}
	boundsColor = color.NRGBA{255, 255, 255, 220}
	originColor = color.NRGBA{255, 150, 0, 255}
)

// guides draws lines and labels in one pane. Its points are relative to that pane's root.
type guides struct {
	*loop.Pane
	state        *hud.State
	occlusion    *occlusion
	camera       scene.Camera
	viewFromRoot hp.Affine
	eye          mgl64.Vec3
	focal        float64 // pixels for each unit of tangent
	unit         float64 // pixels for each pixel of a picture 720 high
}

func (p *Presenter) addGuides(pane *loop.Pane, target *latticeTarget) {
	camera, shown := p.Loop.World.Camera, p.shown()
	viewFromRoot, err := camera.Root().FromRoot(pane.View.Home().Frame.Root())
	if err != nil {
		return
	}
	p.occlusion.tested = 0
	height := float64(pane.Area.Dy())
	g := guides{
		Pane: pane, state: &p.State, occlusion: &p.occlusion, camera: camera, viewFromRoot: viewFromRoot,
		eye: viewFromRoot.Inverse().Point(mgl64.Vec3{}), focal: pane.Focal(), unit: max(height/720, 0.75),
	}
	if p.Detail == FullHUD {
		if p.picked.mark(&g); p.picked.name != "" {
			p.ruler.draw(&g)
		}
		p.timeline.mark(&g, p.Loop.World)
	}
	if p.Detail != Bare {
		g.sites(p.Loop.World)
		g.worldLabels(p.Loop.World)
	}
	if shown&Lattice != 0 {
		g.lattice(target.point(&g), &p.labels)
	}
	if shown&Root != 0 {
		g.root()
	}
	if shown&Cells != 0 {
		g.cells()
	}
	if shown&Bounds != 0 {
		g.bounds()
	}
}

// line draws a line that is hidden only by what lies nearer than a part of its distance.
// It is pulled toward the eye by that much, which leaves it on the same pixels.
func (g *guides) line(from, to mgl64.Vec3, part, width float64, c color.NRGBA) {
	g.View.Line(g.eye.Add(from.Sub(g.eye).Mul(part)), g.eye.Add(to.Sub(g.eye).Mul(part)), width*g.unit, c)
}

// root draws the root's axes at a constant size, and a line that leads there from under the middle of the picture.
func (g *guides) root() {
	const part = 0.02 // so that it shows through the ground and most else
	distance := g.eye.Len()
	if distance < 1e-3 {
		g.labelInView("the root is at the eye", mgl64.Vec3{0, -0.18, -1})
		return
	}
	for i, axis := range axes {
		g.line(mgl64.Vec3{}, axis.Mul(distance/10), max(part, min(1, 1/distance)), 4, axisColors[i])
	}
	start := g.viewFromRoot.Inverse().Point(mgl64.Vec3{0, -0.18, -1}.Mul(min(distance/4, 1)))
	if !g.label("root", mgl64.Vec3{}) {
		g.label("to the root", start)
	}
	g.line(start, mgl64.Vec3{}, 1, 3, rootColor)
}

// bounds outlines the box of each tile that the pane draws.
func (g *guides) bounds() {
	const part = 0.999 // so that an edge shows on the surface that it lies in
	for source, tile := range g.View.Tiles {
		rootFromSource, err := g.View.Home().Frame.Root().From(source)
		box := &tile.Tile.Bounds
		if err != nil || tile.Joined || box.HalfAxes == (mgl64.Mat3{}) {
			continue
		}
		var corners [8]mgl64.Vec3
		for i := range corners {
			signs := mgl64.Vec3{float64(i&1)*2 - 1, float64(i&2) - 1, float64(i&4)/2 - 1}
			corners[i] = rootFromSource.Point(box.Center.Add(tile.Offset).Add(box.HalfAxes.Mul3x1(signs)))
			for axis := 1; axis <= i; axis *= 2 {
				if i&axis != 0 {
					g.line(corners[i-axis], corners[i], part, 1.5, boundsColor)
				}
			}
		}
	}
}
