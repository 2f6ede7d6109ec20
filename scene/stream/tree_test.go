package stream_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/internal/must"
	"example.com/farplane/scene/stream"
)

// span is a node of a made-up hierarchy: whole metres along X, which its children divide between them.
type span struct {
	from, to                       int
	geometricError                 float64
	additive, empty, fails, nested bool
	delay                          int // the frames that it takes to load
	parent                         *span
	children                       []*span
}

// odds is how likely a random span is to be of each kind.
type odds struct{ additive, empty, fails, nested float64 }

const treeWidth, treeFocal, spanPoints = 256, 300, 100

func randomSpan(r *rand.Rand, p odds, parent *span, from, to int) *span {
	s := &span{
		from: from, to: to, parent: parent, geometricError: float64(to-from) * (0.02 + 0.1*r.Float64()), delay: r.IntN(6),
		additive: r.Float64() < p.additive, fails: parent != nil && r.Float64() < p.fails, nested: r.Float64() < p.nested,
	}
	if parts := min(2+r.IntN(3), to-from); parts > 1 && (parent == nil || r.IntN(10) > 0) {
		s.empty = parent != nil && !s.fails && r.Float64() < p.empty
		for i := range parts {
			s.children = append(s.children, randomSpan(r, p, s, from+(to-from)*i/parts, from+(to-from)*(i+1)/parts))
		}
	}
	return s
}

func (s *span) String() string { return fmt.Sprintf("%d-%d", s.from, s.to) }

// eye looks down -Z at the spans, with a field of 90 degrees.
type eye struct{ x, height float64 }

func randomEye(r *rand.Rand) eye { return eye{treeWidth * r.Float64(), math.Pow(300, r.Float64())} }

func (e eye) view() stream.View {
	return stream.View{
		ViewFromSource: hp.Affine{Linear: mgl64.Ident3(), Pivot: mgl64.Vec3{e.x, 0, e.height}},
		Tan:            mgl64.Vec2{1, 1}, Focal: treeFocal, Near: 0.1,
	}
}

func (e eye) gap(from, to int) float64 { return max(float64(from)-e.x, e.x-float64(to), 0) }
func (e eye) sees(from, to int) bool   { return e.gap(from, to) < e.height }

func (e eye) pixels(length float64, s *span) float64 {
	return length * treeFocal / math.Hypot(e.gap(s.from, s.to), e.height)
}

// reference appends what is drawn of a span once all has loaded, if nothing fails.
func (e eye) reference(drawn []*span, s *span, maxError float64, replacing, forbidHoles bool) []*span {
	if !e.sees(s.from, s.to) && (!forbidHoles || !replacing && s.parent != nil && s.parent.additive) {
		return drawn
	}
	refine := s.children != nil && (e.sees(s.from, s.to) && e.pixels(s.geometricError, s) > maxError || s.empty && replacing)
	if !s.empty {
		if replacing = !s.additive; s.additive || !refine {
			drawn = append(drawn, s)
		}
	}
	for _, child := range s.children {
		if refine && (!s.additive || replacing || e.pixels(s.geometricError, child) > maxError) {
			drawn = e.reference(drawn, child, maxError, replacing, forbidHoles)
		}
	}
	return drawn
}

// treeRig streams a hierarchy of spans, each of which arrives after its delay.
type treeRig struct {
	*testing.T
	root      *span
	tree      stream.Tree
	loader    stream.Loader
	selection stream.Selection
	spans     map[*stream.Tile]*span
	waited    map[*stream.Tile]int
	warnings  []string
}

func newTreeRig(t *testing.T, root *span) *treeRig {
	r := &treeRig{T: t, root: root, spans: map[*stream.Tile]*span{}, waited: map[*stream.Tile]int{}}
	r.tree.Roots = []*stream.Node{r.node(root, root.nested)}
	r.loader.Warn = func(text string) { r.warnings = append(r.warnings, text) }
	r.loader.Prepare = func(tile *stream.Tile, _ *stream.Content, _ hp.Transform, _ *stream.View) (bool, error) {
		r.waited[tile]++
		return r.waited[tile] > r.spans[tile].delay, nil
	}
	t.Cleanup(r.loader.Close)
	return r
}

func (r *treeRig) node(s *span, nested bool) *stream.Node {
	half := float64(s.to-s.from) / 2
	n := &stream.Node{Bounds: stream.Box{Center: mgl64.Vec3{float64(s.from) + half, 0, 0}, HalfAxes: mgl64.Diag3(mgl64.Vec3{half, 0, 0})}}
	for above := s.parent; above != nil; above = above.parent {
		n.Level++
	}
	content, err := &stream.Content{Pieces: make([]stream.Piece, 1)}, error(nil)
	if nested {
		content = &stream.Content{Subtree: r.node(s, false)}
	} else if n.Error, n.Additive = s.geometricError, s.additive; s.fails {
		content, err = nil, errors.New("span "+s.String()+" is damaged")
	}
	if nested || !s.empty {
		n.Tiles = []stream.Tile{{Load: func(context.Context) (*stream.Content, error) { return content, err }}}
		r.spans[&n.Tiles[0]] = s
	}
	if !nested && !s.empty {
		n.Points = spanPoints
	}
	if !nested && s.children != nil {
		n.Children = func() (nodes []*stream.Node) {
			for _, child := range s.children {
				nodes = append(nodes, r.node(child, child.nested))
			}
			return nodes
		}
	}
	return n
}

func (r *treeRig) frame(e eye) (drawn []*span) {
	r.loader.AwaitWorkers()
	placed, err := r.loader.Select(&r.selection, e.view(), r.tree.Select, false)
	must.OK(r, err)
	for _, p := range placed {
		drawn = append(drawn, r.spans[p.Tile])
	}
	return drawn
}

// settle makes frames until nothing is missing, checks each, and returns what the last drew.
func (r *treeRig) settle(e eye, check func(drawn []*span)) []*span {
	for range 1000 {
		drawn := r.frame(e)
		if check(drawn); r.selection.Missing() == 0 {
			return drawn
		}
	}
	r.Fatalf("from %v, tiles are missing for ever", e)
	return nil
}

// checkCover fails if a span is drawn with one that it replaces, or if a metre that needs cover has none.
func (r *treeRig) checkCover(drawn []*span, needsCover func(x int) bool) {
	r.Helper()
	var covered [treeWidth]bool
	for i, s := range drawn {
		for above := s; above != nil; above = above.parent {
			if at := slices.Index(drawn, above); at >= 0 && at != i && (above == s || !above.additive) {
				r.Fatalf("%v overlaps %v in %v", s, above, drawn)
			}
		}
		for x := s.from; x < s.to; x++ {
			covered[x] = true
		}
	}
	for x := range covered {
		if !covered[x] && needsCover(x) {
			r.Fatalf("%v leave a hole at %d", drawn, x)
		}
	}
}

func sameSpans(a, b []*span) bool {
	return len(a) == len(b) && !slices.ContainsFunc(a, func(s *span) bool { return !slices.Contains(b, s) })
}

// failsAt reports whether some span over a metre fails.
func (s *span) failsAt(x int) bool {
	return s.from <= x && x < s.to && (s.fails || slices.ContainsFunc(s.children, func(c *span) bool { return c.failsAt(x) }))
}

func TestTreeMatchesAReferenceInAnyOrderOfLoading(t *testing.T) {
	for name, p := range map[string]odds{
		"replacing": {}, "additive": {additive: 1}, "gaps": {empty: 0.3, nested: 0.2},
		"mixed": {additive: 0.3, empty: 0.2, nested: 0.2}, "failing": {additive: 0.1, empty: 0.1, nested: 0.1, fails: 0.1},
	} {
		for seed := range uint64(24) {
			t.Run(fmt.Sprint(name, seed), func(t *testing.T) {
				random := rand.New(rand.NewPCG(seed, 1))
				r := newTreeRig(t, randomSpan(random, p, nil, 0, treeWidth))
				forbid := seed%2 == 0
				r.tree.ForbidHoles, r.tree.Lookahead = forbid, int(seed%3)
				r.settle(eye{0, 1e6}, func([]*span) {}) // the root is there from now on
				for range 8 {
					e := randomEye(random)
					check := func(drawn []*span) {
						r.checkCover(drawn, func(x int) bool { return forbid || e.sees(x, x+1) && !r.root.failsAt(x) })
					}
					for range random.IntN(4) { // and leave these loads unfinished
						check(r.frame(e))
					}
					e = randomEye(random)
					drawn := r.settle(e, check)
					if want := e.reference(nil, r.root, 16, false, forbid); p.fails == 0 && !sameSpans(drawn, want) {
						t.Fatalf("from %v drew %v, want %v", e, drawn, want)
					}
					if !slices.IsSortedFunc(drawn, func(a, b *span) int {
						return int(1e6 * (math.Abs(float64(a.from+a.to)/2-e.x) - math.Abs(float64(b.from+b.to)/2-e.x)))
					}) {
						t.Fatalf("from %v, %v are not in order of distance", e, drawn)
					}
				}
			})
		}
	}
}

func TestTreeKeepsToItsPointBudget(t *testing.T) {
	limited := 0
	for seed := range uint64(60) {
		random := rand.New(rand.NewPCG(seed, 2))
		p := []odds{{}, {additive: 1}, {additive: 0.5, empty: 0.2, nested: 0.3}}[seed%3]
		r, e, most := newTreeRig(t, randomSpan(random, p, nil, 0, treeWidth)), randomEye(random), 1+random.IntN(20)
		r.tree.MaxPoints = int64(most) * spanPoints
		drawn := r.settle(e, func(drawn []*span) {
			if len(drawn) > most {
				t.Fatalf("seed %d: drew %d spans, with room for %d", seed, len(drawn), most)
			}
		})
		maxError := 16.0
		for ; len(e.reference(nil, r.root, maxError, false, false)) > most; limited++ {
			maxError *= math.Exp2(1.0 / 8)
		}
		if want := e.reference(nil, r.root, maxError, false, false); !sameSpans(drawn, want) {
			t.Errorf("seed %d: with room for %d drew %v, want %v", seed, most, drawn, want)
		}
	}
	if limited == 0 {
		t.Error("no view was over its budget")
	}
}

// halves returns a span that is divided evenly, down to single metres.
func halves(parent *span, from, to int) *span {
	s := &span{from: from, to: to, parent: parent, geometricError: float64(to-from) / 8}
	if middle := (from + to) / 2; middle > from {
		s.children = []*span{halves(s, from, middle), halves(s, middle, to)}
	}
	return s
}

func TestWhatStandsInForAFailedTile(t *testing.T) {
	for _, c := range []struct {
		failing     []string
		forbidHoles bool
		want        string
	}{
		{[]string{"0-2"}, false, "[0-1 1-2 2-3 3-4]"},
		{[]string{"0-1"}, false, "[0-2 2-3 3-4]"},
		{[]string{"0-2", "0-1"}, false, "[1-2 2-3 3-4]"}, // the root is too coarse
		{[]string{"0-2"}, true, "[0-4]"},
		{[]string{"0-1"}, true, "[0-2 2-3 3-4]"},
	} {
		root := halves(nil, 0, 4)
		for _, s := range slices.Concat(root.children, root.children[0].children) {
			s.fails = slices.Contains(c.failing, s.String())
		}
		r := newTreeRig(t, root)
		r.tree.ForbidHoles = c.forbidHoles
		if got := fmt.Sprint(r.settle(eye{0, 3.1}, func([]*span) {})); got != c.want || len(r.warnings) != len(c.failing) {
			t.Errorf("%+v: drew %s, and warned %q", c, got, r.warnings)
		}
	}
}

func TestAFailedTileIsTriedAgainLaterAndElsewhere(t *testing.T) {
	for _, c := range []struct {
		after            time.Duration
		worthwhile, want bool
		move             float64
	}{{1, true, true, 1}, {1, true, false, 0}, {1, false, false, 1}, {time.Hour, true, false, 1}} {
		r := newTreeRig(t, &span{to: 4, fails: true})
		r.tree.Retry, r.tree.RetryAfter = func(error) bool { return c.worthwhile }, c.after
		r.settle(eye{0, 9}, func([]*span) {})
		time.Sleep(time.Millisecond)
		if r.frame(eye{c.move, 9}); (r.selection.Missing() == 1) != c.want {
			t.Errorf("%+v: %d tiles are loading", c, r.selection.Missing())
		}
	}
}

func TestLookaheadLimitsWhatIsRequestedAtOnce(t *testing.T) {
	for lookahead, want := range []int{15, 1, 3, 7} {
		r := newTreeRig(t, halves(nil, 0, 8))
		r.tree.Lookahead = lookahead
		if r.frame(eye{4, 4}); r.selection.Missing() != want {
			t.Errorf("with a lookahead of %d, %d tiles were requested, want %d", lookahead, r.selection.Missing(), want)
		}
	}
}

func TestANodeCorrectsItsGuessOnceItHasLoaded(t *testing.T) {
	r := newTreeRig(t, halves(nil, 0, 2))
	root, calls := r.tree.Roots[0], 0
	root.Error = 0
	root.OnLoad = func() { root.Error, root.Solid, root.Bounds.HalfAxes[4], calls = 1, true, 0.5, calls+1 }
	if got := fmt.Sprint(r.settle(eye{0, 3}, func([]*span) {})); got != "[0-1 1-2]" || calls != 1 || root.Tiles[0].Bounds != root.Bounds {
		t.Errorf("drew %s after %d calls, with the bounds %v", got, calls, root.Tiles[0].Bounds)
	}
	view := eye{0, 3}.view()
	view.Solid = true
	if drawn, err := r.loader.Select(&r.selection, view, r.tree.Select, false); err != nil || len(drawn) != 1 {
		t.Errorf("a view for collision has %d tiles, and the error %v", len(drawn), err)
	}
}

func TestAWaitEndsOnceAGuessProvesItsRequestsNeedless(t *testing.T) {
	box := stream.Box{HalfAxes: mgl64.Ident3()}
	root := &stream.Node{Bounds: box, Error: 100, Tiles: []stream.Tile{{Load: func(context.Context) (*stream.Content, error) { return nil, nil }}}}
	root.OnLoad = func() { root.Error = 0 }
	root.Children = func() (children []*stream.Node) {
		never := func(ctx context.Context) (*stream.Content, error) { <-ctx.Done(); return nil, ctx.Err() }
		for range 200 {
			children = append(children, &stream.Node{Bounds: box, Tiles: []stream.Tile{{Load: never}}})
		}
		return children
	}
	tree, reports := stream.Tree{Roots: []*stream.Node{root}}, 0
	l := stream.Loader{Options: stream.Options{Progress: func(s stream.Stats) error {
		if reports += s.Tiles; reports > 3 {
			return errors.New("the root has loaded, and the view still waits")
		}
		return nil
	}}}
	defer l.Close()
	_, err := l.Select(new(stream.Selection), eye{0, 9}.view(), tree.Select, true)
	must.OK(t, err)
}

func TestATreeRequestsAndDrawsApartAndUnloads(t *testing.T) {
	r := newTreeRig(t, halves(nil, 0, 4))
	run := func(e eye, method func(*stream.Selection)) int {
		drawn, err := r.loader.Select(&r.selection, e.view(), func(s *stream.Selection) error { method(s); return nil }, true)
		must.OK(t, err)
		return len(drawn)
	}
	if drawn := run(eye{2, 7}, r.tree.Request); drawn != 0 || r.loader.Stats().Tiles != 3 {
		t.Errorf("Request drew %d, and loaded %d", drawn, r.loader.Stats().Tiles)
	}
	if drawn := run(eye{2, 2}, r.tree.Draw); drawn != 2 || r.loader.Stats().Tiles != 3 {
		t.Errorf("Draw drew %d, with %d loaded", drawn, r.loader.Stats().Tiles)
	}
	if r.tree.Unload() || r.loader.Stats().Tiles != 2 {
		t.Errorf("with two in view, Unload left %d", r.loader.Stats().Tiles)
	}
	if r.loader.Release(&r.selection); !r.tree.Unload() || r.loader.Stats().Tiles != 0 {
		t.Errorf("with no view, Unload left %d", r.loader.Stats().Tiles)
	}
}

func TestASteadyTreeAllocatesNothing(t *testing.T) {
	r := newTreeRig(t, randomSpan(rand.New(rand.NewPCG(3, 3)), odds{0.3, 0.2, 0.05, 0.2}, nil, 0, treeWidth))
	r.tree.MaxPoints = 12 * spanPoints
	e, choose := eye{100, 40}, r.tree.Select
	for r.frame(e); r.loader.Stats().Pending > 0; {
		r.frame(e)
	}
	if n := testing.AllocsPerRun(200, func() { _, _ = r.loader.Select(&r.selection, e.view(), choose, false) }); n != 0 || len(r.selection.Drawn()) < 2 {
		t.Errorf("%v allocations in a frame of %d tiles", n, len(r.selection.Drawn()))
	}
}

// endless returns an empty node that can be halved for ever.
func endless(center, half float64) *stream.Node {
	return &stream.Node{
		Bounds: stream.Box{Center: mgl64.Vec3{center, 0, 0}, HalfAxes: mgl64.Diag3(mgl64.Vec3{half, 0, 0})}, Error: half / 4,
		Children: func() []*stream.Node {
			return []*stream.Node{endless(center-half/2, half/2), endless(center+half/2, half/2)}
		},
	}
}

func TestALongFlightForgetsNodes(t *testing.T) {
	r := newTreeRig(t, &span{})
	r.tree.Roots = []*stream.Node{endless(1e6, 1e6)}
	most := 0
	for step := range 2000 {
		r.frame(eye{float64(step) * 400, 5})
		most = max(most, r.tree.Nodes())
	}
	if most < 4000 || most > 12_000 {
		t.Errorf("up to %d nodes were remembered", most)
	}
}

// The time for each tile should be the same at every size.
func BenchmarkSteadyTree(b *testing.B) {
	for _, count := range []int{256, 4096, 32768} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			r := &treeRig{spans: map[*stream.Tile]*span{}}
			r.tree.Roots, r.loader.MaxError = []*stream.Node{r.node(halves(nil, 0, count), false)}, 1e-6
			view, choose := eye{float64(count) / 3, float64(count)}.view(), r.tree.Select
			drawn, err := r.loader.Select(&r.selection, view, choose, true)
			if must.OK(b, err); len(drawn) != count {
				b.Fatalf("%d of %d tiles were drawn", len(drawn), count)
			}
			for b.Loop() {
				_, _ = r.loader.Select(&r.selection, view, choose, true)
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*count), "ns/tile")
		})
	}
}
