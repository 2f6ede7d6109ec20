package vector

import (
	"cmp"
	"context"
	"errors"
	"image/color"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/hp"
	"example.com/farplane/hp/wgs84"
	polygons "example.com/farplane/internal/polygon"
	"example.com/farplane/scene"
	"example.com/farplane/scene/earth/internal/surface"
)

// Sizes of what is drawn at its own height.
const (
	linePixels, dotPixels = 2.5, 9
	// A line is cut into objects of about this many metres, so that float32 holds its vertices, and it follows the Earth's curve.
	longestPiece = 2000
	mostCuts     = 64 // of one segment
)

// palette gives each file of a world another colour.
var palette = [...]color.NRGBA{{255, 214, 40, 255}, {60, 220, 255, 255}, {255, 96, 200, 255}, {130, 245, 90, 255}, {255, 255, 255, 255}}

// piece is an object, and where its origin and its vertices are on the Earth.
type piece struct {
	node     hp.Transform
	mesh     *assets.Mesh // nil if it is a dot or a label
	places   []mgl64.Vec3
	relative bool
}

// settler is the system that keeps what is measured from the ground on it, as layers of elevation come and go.
type settler struct {
	world   *scene.World
	surface *surface.Surface
	ground  *surface.Ground // that the pieces are on
	pieces  []piece
	files   int
	survey  chan [][]float64 // nil unless one is under way
	cancel  context.CancelFunc
}

// Add puts a file below an object.
func (f *File) Add(w *scene.World, s *surface.Surface, holder hp.Transform) (err error) {
	system := scene.FindExtension[settler](w)
	if system == nil {
		system = &settler{world: w, surface: s}
		if _, err := w.AddSystem(scene.Scripted, system); err != nil {
			return err
		}
	}
	b := builder{settler: system, holder: holder, color: palette[system.files%len(palette)]}
	b.dot = &assets.Mesh{Mode: assets.Points, Positions: []mgl32.Vec3{{}}, SizePixels: dotPixels}
	system.files, system.ground = system.files+1, nil
	if drape := f.draped; len(drape.runs) > 0 {
		drape.color = b.color
		s.Add(&surface.Layer{Bounds: f.Bounds, Imagery: &drape, OnTop: true}, holder)
	}
	for i := 0; i < len(f.raised) && err == nil; i++ {
		err = b.addShape(&f.raised[i])
	}
	for i := 0; i < len(f.labels) && err == nil; i++ {
		var node hp.Transform
		l := &f.labels[i]
		node, err = b.add(scene.Object{Name: l.text}, piece{places: []mgl64.Vec3{l.at}, relative: l.relative})
		w.Labels = append(w.Labels, scene.Label{Text: l.text, Object: node})
	}
	return err
}

type builder struct {
	*settler
	holder  hp.Transform
	color   color.NRGBA
	dot     *assets.Mesh
	divider polygons.Divider
}

func (b *builder) add(o scene.Object, p piece) (_ hp.Transform, err error) {
	o.Parent, o.Color, o.Mesh = b.holder, cmp.Or(o.Color, b.color), cmp.Or(o.Mesh, p.mesh)
	o.Pose.Position = p.place(make([]float64, len(p.places)))
	if p.node, err = b.world.Add(o); err == nil && p.relative {
		b.pieces = append(b.pieces, p)
	}
	return p.node, err
}

// place writes the vertices for a height of the ground under each, and returns the origin.
func (p *piece) place(ground []float64) mgl64.Vec3 {
	universe := func(i int) mgl64.Vec3 {
		return wgs84.Geo{Lon: p.places[i][0], Lat: p.places[i][1], Height: p.places[i][2] + ground[i]}.Universe()
	}
	pieceFromUniverse := hp.Affine{Linear: mgl64.Ident3(), Pivot: universe(0)}
	if p.mesh != nil {
		p.mesh.Positions = p.mesh.Positions[:0]
		for i := range p.places {
			p.mesh.Positions = append(p.mesh.Positions, hp.NarrowPoint(&pieceFromUniverse, universe(i)).M)
		}
	}
	return pieceFromUniverse.Pivot
}

func (b *builder) addShape(s *shape) (err error) {
	if len(s.paths[0]) == 1 {
		_, err := b.add(scene.Object{Mesh: b.dot}, piece{places: s.paths[0], relative: s.relative})
		return err
	}
	for _, path := range s.paths {
		err = errors.Join(err, b.addLine(path, s.relative))
	}
	if s.kind != polygon || len(s.paths[0]) < 4 || err != nil {
		return err
	}
	fill := piece{mesh: new(assets.Mesh), places: bridged(s.paths), relative: s.relative}
	corners := make([]mgl64.Vec3, len(fill.places))
	for i, p := range fill.places {
		corners[i] = wgs84.Geo{Lon: p[0], Lat: p[1], Height: p[2]}.Universe()
	}
	indices, _ := b.divider.Divide(corners) // one that cannot be divided keeps just its outline
	for _, i := range indices {
		fill.mesh.Indices = append(fill.mesh.Indices, uint32(i))
	}
	if fill.mesh.Indices != nil {
		tint := color.NRGBA{b.color.R, b.color.G, b.color.B, 110}
		_, err = b.add(scene.Object{Color: tint, Material: assets.Material{DoubleSided: true, Blend: true}}, fill)
	}
	return err
}

// bridged returns the rings of a polygon as one, in which each hole runs the other way and is joined to the nearest corner.
func bridged(rings [][]mgl64.Vec3) []mgl64.Vec3 {
	const mostPairs = 1 << 24 // a larger polygon is filled without its holes
	open := func(ring []mgl64.Vec3) []mgl64.Vec3 { return slices.Clone(ring[:len(ring)-1]) }
	outline, pairs := open(rings[0]), 0
	facing := polygons.Normal(outline)
	for _, ring := range rings[1:] {
		hole := open(ring)
		if pairs += len(hole) * len(outline); len(hole) < 3 || pairs > mostPairs {
			continue
		}
		if polygons.Normal(hole).Dot(facing) > 0 {
			slices.Reverse(hole)
		}
		from, to, least := 0, 0, math.Inf(1)
		for pair := range len(outline) * len(hole) {
			if gap := outline[pair/len(hole)].Sub(hole[pair%len(hole)]).Vec2().LenSqr(); gap < least {
				from, to, least = pair/len(hole), pair%len(hole), gap
			}
		}
		outline = slices.Concat(outline[:from+1], hole[to:], hole[:to+1], outline[from:])
	}
	return outline
}

func (b *builder) addLine(path []mgl64.Vec3, relative bool) (err error) {
	places, metres := path[:1:1], 0.0
	flush := func() {
		mesh := &assets.Mesh{Mode: assets.Lines, SizePixels: linePixels}
		for i := range uint32(len(places) - 1) {
			mesh.Indices = append(mesh.Indices, i, i+1)
		}
		if len(places) > 1 && err == nil {
			_, err = b.add(scene.Object{}, piece{mesh: mesh, places: places, relative: relative})
		}
		places, metres = []mgl64.Vec3{places[len(places)-1]}, 0
	}
	for i, to := range path[1:] {
		step := to.Sub(path[i])
		length := math.Hypot(step.Vec2().Len()*surface.MetresPerDegree, step[2])
		cuts := min(math.Floor(length/longestPiece)+1, mostCuts)
		for cut := 1.0; cut <= cuts; cut++ {
			if places, metres = append(places, path[i].Add(step.Mul(cut/cuts))), metres+length/cuts; metres > longestPiece {
				flush()
			}
		}
	}
	flush()
	return err
}

// Step moves the pieces if the ground has changed. Heights may have to be fetched, so in real time it does not wait for them.
func (s *settler) Step(_, _ float64) error {
	if ground := s.surface.Ground(); ground != s.ground {
		s.ground, s.pieces = ground, slices.DeleteFunc(s.pieces, func(p piece) bool { return !p.node.Alive() })
		s.world.Labels = slices.DeleteFunc(s.world.Labels, func(l scene.Label) bool { return !l.Object.Alive() })
		s.startSurvey()
	}
	if s.survey == nil || s.world.RealTime && len(s.survey) == 0 {
		return nil
	}
	heights := <-s.survey
	s.survey = nil
	for i, p := range s.pieces[:len(heights)] {
		if !p.node.Alive() {
			continue
		}
		err := p.node.SetPosition(p.place(heights[i]))
		if err == nil && p.mesh != nil {
			err = s.world.UpdateMesh(p.mesh)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// startSurvey finds the ground under each vertex of each piece, on another goroutine.
func (s *settler) startSurvey() {
	_ = s.Close() // it cannot fail
	ctx, cancel := context.WithCancel(context.Background())
	ground, pieces, survey := s.ground, slices.Clone(s.pieces), make(chan [][]float64, 1)
	s.survey, s.cancel = survey, cancel
	go func() {
		heights := make([][]float64, len(pieces))
		for i := 0; i < len(pieces) && ctx.Err() == nil; i++ {
			for _, at := range pieces[i].places {
				height, err := ground.HeightAt(ctx, at.Vec2())
				if err != nil || !(height > ground.Base()) { // a layer that cannot be read says so when it is drawn
					height = ground.Base()
				}
				heights[i] = append(heights[i], height)
			}
		}
		survey <- heights
	}()
}

// Close ends a survey that is under way.
func (s *settler) Close() error {
	if s.cancel != nil {
		s.cancel()
	}
	if s.survey != nil {
		<-s.survey
		s.survey = nil
	}
	return nil
}
