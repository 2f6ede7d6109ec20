package vector

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/assets/heights"
	"example.com/farplane/hp/egm96"
	"example.com/farplane/scene/earth/internal/surface"
	"example.com/farplane/scene/earth/internal/vector/feature"
)

// placer puts the features of a file on the Earth.
type placer struct {
	File
	path    string
	opts    assets.ReadOptions
	systems map[string]*system
	asked   bool // the user has said what heights are measured from

	solids   solids
	labels   int
	eastward surface.Rect // the bounds with longitudes from 0 to 360, which are narrower for shapes on both sides of 180°
	leftFlat bool         // shapes stay on the ground, though the user has named something else to measure from
}

func newPlacer(path string, opts assets.ReadOptions) *placer {
	return &placer{
		File: File{Bounds: surface.NoRect()}, path: path, opts: opts, systems: map[string]*system{}, eastward: surface.NoRect(),
		asked: opts.HeightRule(heights.Sea).From == opts.HeightRule(heights.Ground).From, solids: newSolids(opts.Terrain != nil),
	}
}

// level is how the shapes of a set that say the same of their heights are placed.
type level struct {
	projection assets.HeightProjection
	rule       heights.Rule
	flat       bool // each height counts as 0
	draped     bool
	toWGS84    func(points []mgl64.Vec3) // above the ground if the rule is from there, and else above the ellipsoid
}

// stated returns what a shape says of its heights. Those that KML clamps to the ground count if the user says what they are.
func (p *placer) stated(s *feature.Shape) heights.Reference {
	switch {
	case s.Heights == heights.Absent && p.asked && s.HasHeights():
		return heights.Unstated
	case s.Heights == heights.Sea && p.opts.Rule != nil && !s.HasHeights(): // an old save has it draped
		return heights.Absent
	}
	return s.Heights
}

func (p *placer) levelOf(sys *system, stated heights.Reference) *level {
	l := &level{projection: sys.Stating(stated, 0), flat: stated == heights.Absent}
	l.rule, l.toWGS84 = l.projection.Heights(), l.projection.ToWGS84
	if l.draped = l.flat && l.rule.Offset == 0; l.draped && !l.rule.OnGround() {
		// Laid at a height of 0, it would be lost under the terrain.
		p.leftFlat, l.rule.From = true, heights.Ground
	}
	if l.rule.OnGround() { // which is added as it is drawn, since layers of terrain come and go
		l.toWGS84 = func(points []mgl64.Vec3) {
			sys.toLonLat(points)
			for i := range points {
				if l.flat {
					points[i][2] = 0
				}
				points[i][2] += l.rule.Offset
			}
		}
	}
	return l
}

// report keeps the rule that says the most of the file.
func (p *placer) report(rule heights.Rule, projection assets.Projection) {
	rank := func(r heights.Rule) int {
		return slices.Index([]bool{!r.Applies(), r.Stated == heights.Absent && r.OnGround(), r.OnGround(), true}, true)
	}
	if p.Projection == nil || rank(rule) > rank(p.Heights) {
		p.Heights, p.Projection = rule, projection
	}
}

func (p *placer) placeSet(ctx context.Context, set *feature.Set) error {
	if len(set.Shapes)+len(set.Tracks)+len(set.Overlays) > 0 {
		sys, err := p.systemOf(set)
		if err != nil {
			return err
		}
		if err := p.placeTracks(set, sys); err != nil {
			return err
		}
		if err := p.placeShapes(ctx, set, sys); err != nil {
			return err
		}
		p.placeOverlays(set, sys)
		set.Warnings = append(set.Warnings, sys.Notes()...)
	}
	for _, warning := range append(set.Notes.Sentences(), set.Warnings...) {
		if !slices.Contains(p.Warnings, warning) {
			p.Warnings = append(p.Warnings, warning)
		}
	}
	if set.Damaged > set.Features/2 {
		return fmt.Errorf("%d of its %d features cannot be read: %s; mend them or export it again", set.Damaged, set.Features, set.Notes.First(feature.Unreadable))
	}
	return nil
}

func (p *placer) placeShapes(ctx context.Context, set *feature.Set, sys *system) error {
	var levels [heights.Absent + 1]*level
	at := make([]*level, len(set.Shapes))
	for i := range set.Shapes {
		s := &set.Shapes[i]
		stated := p.stated(s)
		if levels[stated] == nil {
			levels[stated] = p.levelOf(sys, stated)
		}
		if at[i] = levels[stated]; fillHeights(s, at[i]) {
			set.Note(int(s.Place), "shapes that lack some heights were given those of the neighbouring points")
		}
		for k := 0; s.Kind == feature.Polygon && k < len(s.Paths); k++ {
			s.Paths[k] = feature.Closed(s.Paths[k])
		}
	}
	if unit, _ := sys.Units(); unit != 0 {
		cutProjected(set.Shapes, unit, sys.toLonLat)
	}
	for _, l := range levels {
		if l != nil {
			transform(ctx, set.Shapes, func(i int) bool { return at[i] == l }, l.toWGS84)
		}
	}
	if err := dropLost(set); err != nil {
		return err
	}
	cutCurved(set.Shapes, at, p.opts.Terrain != nil)
	for i := range set.Shapes {
		if i%1024 == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		if s := &set.Shapes[i]; s.Paths != nil {
			p.addShape(set, s, at[i])
			*s = feature.Shape{}
		}
	}
	return nil
}

// fillHeights gives every point a height, and reports whether any had to be guessed.
func fillHeights(s *feature.Shape, l *level) (guessed bool) {
	last := 0.0
	for _, path := range s.Paths {
		known := -1
		for i := range path {
			switch z := &path[i][2]; {
			case math.IsNaN(*z) && (l.flat || s.Heights == heights.Ground): // where KML's default of 0 makes sense
				*z = 0
			case math.IsNaN(*z):
				guessed = true
				continue
			}
			for k := known + 1; k < i; k++ {
				if path[k][2] = path[i][2]; known >= 0 {
					path[k][2] += (path[known][2] - path[i][2]) * float64(i-k) / float64(i-known)
				}
			}
			known, last = i, path[i][2]
		}
		for k := known + 1; k < len(path); k++ {
			path[k][2] = last
		}
	}
	return guessed
}

// transform applies a function to the points of some shapes, many at a time, since each call of PROJ is costly.
func transform(ctx context.Context, shapes []feature.Shape, chosen func(i int) bool, apply func([]mgl64.Vec3)) {
	var paths [][]mgl64.Vec3
	var points []mgl64.Vec3
	for i := range shapes {
		for k := 0; k < len(shapes[i].Paths) && chosen(i); k++ {
			paths, points = append(paths, shapes[i].Paths[k]), append(points, shapes[i].Paths[k]...)
		}
		if len(points) < 1<<14 && i < len(shapes)-1 {
			continue
		} else if ctx.Err() != nil {
			return
		}
		apply(points)
		rest := points
		for _, path := range paths {
			rest = rest[copy(path, rest):]
		}
		paths, points = paths[:0], points[:0]
	}
}

// dropLost takes the paths from the shapes that are not on the Earth. It is an error if most are not.
func dropLost(set *feature.Set) error {
	const what = "shapes that are not on the Earth were left out"
	lost := 0
	for i := range set.Shapes {
		if s := &set.Shapes[i]; slices.ContainsFunc(s.Paths, func(path []mgl64.Vec3) bool { return !onEarth(path) }) {
			set.Note(int(s.Place), what)
			s.Paths, lost = nil, lost+1
		}
	}
	if lost > len(set.Shapes)/2 {
		return fmt.Errorf("%d of its %d shapes, from %s on, are not on the Earth; check that the longitude or the easting comes first, or give the right system with --crs", lost, len(set.Shapes), set.Notes.First(what))
	}
	return nil
}

func (p *placer) addShape(set *feature.Set, s *feature.Shape, l *level) {
	p.report(l.rule, l.projection)
	area := unwrapShape(s)
	p.include(s.Paths...)
	p.include(area...)
	if s.Kind == feature.Point {
		p.Points++
	}
	onGround := l.rule.OnGround()
	if l.draped || onGround && !s.HasHeights() {
		if !p.drape.add(s, area) {
			set.Note(int(s.Place), fmt.Sprintf("shapes were given the file's colour, since it may have only %d styles on the ground", maxStyles))
		}
	} else if !p.solids.add(s, area, onGround) {
		set.Note(int(s.Place), "polygons that are too large and tangled were drawn without their fill, or without some holes")
	}
	p.addLabel(s.Name, middle(s, area), onGround)
}

func (p *placer) addLabel(text string, at mgl64.Vec3, onGround bool) {
	if text == "" {
		return
	}
	if p.labels++; p.labels <= maxLabels {
		p.pieces = append(p.pieces, newPiece(&piece{label: text, places: []mgl64.Vec3{at}, onGround: []bool{onGround}}))
	}
}

// middle returns where a shape's name goes: on the middle vertex of a line, or amid the outline of a polygon.
func middle(s *feature.Shape, area [][]mgl64.Vec3) mgl64.Vec3 {
	path := s.Paths[0]
	if len(area) == 0 || goesRound(path) {
		return path[len(path)/2]
	}
	var sum mgl64.Vec3
	for _, p := range path[1:] { // the first is there again as the last
		sum = sum.Add(p)
	}
	return sum.Mul(1 / float64(len(path)-1))
}

func (p *placer) include(paths ...[]mgl64.Vec3) {
	for _, path := range paths {
		westward, eastward := 360*math.Round(paths[0][0][0]/360.000001), 360*math.Floor(paths[0][0][0]/360)
		for _, at := range path {
			p.Bounds.Include(at[0]-westward, at[1])
			p.eastward.Include(at[0]-eastward, at[1])
		}
	}
}

func (p *placer) finish() *File {
	f := new(p.File) // which does not keep the placer
	if e := p.eastward; e.East-e.West < f.Bounds.East-f.Bounds.West-1e-6 {
		turn := 360 * math.Round(e.West/360)
		f.Bounds.West, f.Bounds.East = e.West-turn, e.East-turn
	}
	if f.Bounds.East-f.Bounds.West > 360-1e-6 {
		f.Bounds.West, f.Bounds.East = -180, 180
	} else if f.Bounds.West < -180 {
		f.Bounds.West, f.Bounds.East = f.Bounds.West+360, f.Bounds.East+360
	}
	if p.labels > maxLabels {
		f.Warnings = append(f.Warnings, fmt.Sprintf("only its first %d names are shown", maxLabels))
	}
	if p.leftFlat && f.Heights.Stated == heights.Absent {
		f.Warnings = append(f.Warnings, "it has no heights to measure, so it lies on the ground; an offset would make it level")
	}
	p.findHeights(f)
	slices.SortStableFunc(f.overlays, func(a, b *overlay) int { return cmp.Compare(a.order, b.order) })
	meshes, step := p.solids.divide()
	if f.pieces = append(f.pieces, meshes...); step > 2e-3 {
		f.Warnings = append(f.Warnings, fmt.Sprintf("its shapes with heights are so many and so scattered that they are placed only to within %.0f mm", 1000*step))
	}
	for _, piece := range f.pieces {
		if piece.mesh != nil && piece.mesh.Mode == assets.Triangles {
			f.Triangles += piece.mesh.Primitives()
		}
	}
	return f
}

// span is a range of heights.
type span struct{ low, high float64 }

func noSpan() span { return span{math.Inf(1), math.Inf(-1)} }

func (s span) empty() bool { return s.low > s.high }

func (s *span) include(heights ...float64) {
	for _, height := range heights {
		*s = span{min(s.low, height), max(s.high, height)}
	}
}

// findHeights sets Low, High, Draped and ground. Where no terrain is known, shapes stand
// on the Earth's surface, which is put under the lowest of all layers.
func (p *placer) findHeights(f *File) {
	const mostSamples = 2048
	s := &p.solids
	all, ground := s.absolute, noSpan()
	for i := 0; i < len(s.places) && p.opts.Terrain != nil; i += len(s.places)/mostSamples | 1 {
		if at := s.places[i]; s.onGround[i] {
			if height := p.opts.Terrain(at[1], math.Remainder(at[0], 360)); !math.IsNaN(height) {
				ground.include(height)
				all.include(height, height+at[2])
			}
		}
	}
	// In an old save, which brings its own rule, what is measured from the ground did not move that surface.
	switch f.Draped = all.empty() && (s.relative.empty() || p.opts.Rule != nil); {
	case f.Draped:
	case !ground.empty():
		f.ground = ground.low
	case s.hasFeet || all.empty():
		f.ground = min(all.low, egm96.Height((f.Bounds.South+f.Bounds.North)/2, (f.Bounds.West+f.Bounds.East)/2))
	default:
		f.ground = all.low
	}
	if !s.relative.empty() {
		all.include(f.ground, f.ground+s.relative.low, f.ground+s.relative.high)
	}
	if !all.empty() {
		f.Low, f.High = all.low, all.high
	}
}
