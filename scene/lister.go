package scene

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/hp"
	"example.com/farplane/scene/drawlist"
)

var (
	zero = mgl64.Vec3{}
	yUp  = mgl64.Vec3{0, 1, 0}
)

// shot is all that a draw list is made from, beside the world itself.
type shot struct {
	camera        Camera
	width, height int
	lens          lens
	root          hp.Root
	onGPU         bool // leave the subtraction of the root to the GPU
	scope         string
	space         *space // the scope's contents
	environment   *Environment
}

// lister makes the draw list of one shot, frame after frame.
type lister struct {
	shot
	world *World
	list  drawlist.List

	view, base   relation
	viewFromRoot hp.Affine
	// Instances are measured from the base. It is the root, except when the GPU
	// subtracts that: then it stays put while the root moves about it.
	baseRoot   hp.Root
	rootInBase mgl64.Vec3

	cache    instanceCache
	places   []place
	passes   [1 + len(shadowScales)]pass
	shadows  [len(shadowScales)]drawlist.Shadow
	runs     []drawlist.Run
	byDetail [assets.Details][]drawlist.Run
	puffs    []sprite
}

// A painter is a system that adds effects to each draw list.
type painter interface {
	paint(l *lister)
}

// fill culls the world in float64, and narrows what is left.
func (l *lister) fill(w *World, s shot) error {
	l.world, l.shot = w, s
	w.sync()
	if err := l.aim(); err != nil {
		return err
	}
	list := &l.list
	list.Light, list.Ground = l.light(), l.ground()
	l.listGlobes()

	l.cache.leaves = extended(l.cache.leaves, len(w.cells.all))
	l.cache.spaces = extended(l.cache.spaces, len(w.spaces.all))
	l.places, l.runs = l.places[:0], l.runs[:0]
	l.passes[0].volume = s.lens.frustum()
	list.Shadows = l.aimShadows()
	passes := l.passes[:1+len(list.Shadows)]
	for i := range passes {
		l.cull(&passes[i], s.space)
	}
	l.narrow(passes)
	list.Draws, list.Drawn = l.appendDraws(list.Draws[:0], &passes[0])
	for i := range list.Shadows {
		list.Shadows[i].Draws, _ = l.appendDraws(list.Shadows[i].Draws[:0], &passes[1+i])
	}

	list.Effects, list.Guides, l.puffs = list.Effects[:0], list.Guides[:0], l.puffs[:0]
	for _, system := range w.systems {
		if p, ok := system.(painter); ok {
			p.paint(l)
		}
	}
	l.flushSprites()
	return nil
}

// aim relates the camera, the root and the base to the world and to each other.
func (l *lister) aim() (err error) {
	if l.viewFromRoot, err = l.camera.Root().FromRoot(l.root); err != nil {
		return err
	}
	l.placeBase()
	if err := l.view.reset(&l.world.nodes, l.camera.Root()); err != nil {
		return err
	}
	if err := l.base.reset(&l.world.nodes, l.baseRoot); err != nil {
		return err
	}
	rootFromView := l.viewFromRoot.Inverse()
	l.list.Width, l.list.Height = l.width, l.height
	l.list.RootCell, l.list.RootOffset = splitMetres(l.rootInBase)
	l.list.Camera = drawlist.Camera{
		ViewFromRoot: hp.Narrow(l.viewFromRoot),
		Eye:          hp.NarrowPoint(&rootFromView, zero),
		Focal:        mgl32.Vec2{float32(1 / l.lens.tan[0]), float32(1 / l.lens.tan[1])},
		Near:         float32(l.lens.near),
		Far:          float32(l.lens.far),
	}
	return nil
}

func (l *lister) placeBase() {
	if l.onGPU && l.baseRoot.Anchor == l.root.Anchor && l.baseRoot.Rotation == l.root.Rotation {
		baseFromAnchor, err := l.baseRoot.From(l.root.Anchor)
		if l.rootInBase = baseFromAnchor.Point(l.root.Position); err == nil && l.rootInBase.Len() < baseReach {
			return
		}
	}
	l.baseRoot, l.rootInBase = l.root, zero
}

// rootFrom and viewFrom relate a living node to the shot.
func (l *lister) rootFrom(node hp.Transform) hp.Affine {
	a, _ := l.root.From(node) // aim has checked the root
	return a
}

func (l *lister) viewFrom(node hp.Transform) hp.Affine {
	a, _ := l.camera.Root().From(node) // aim has checked the camera
	return a
}
