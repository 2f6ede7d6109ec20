package origin_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"example.com/farplane/hp"
	"example.com/farplane/origin"
)

var exactAxes = []exactAxis{{1024}, {1000}, {0.1}, {1e15}, {100, 250.5, 30}, {0.25, 4096}}

func TestNegativeCoordinates(t *testing.T) {
	l := must(origin.Cubes(512))
	for _, c := range []struct {
		x      float64
		cell   int64
		offset float64
	}{{-0.25, -1, 511.75}, {-512, -1, 0}, {-512.25, -2, 511.75}, {512, 1, 0}, {-1e-20, -1, math.Nextafter(512, 0)}} {
		equal(t, "cell position", must(l.Locate(vec{c.x})), origin.CellPos{Cell: origin.Cell{c.cell}, Offset: vec{c.offset}})
	}
}

func TestLocateMatchesExactArithmetic(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for _, a := range exactAxes {
		l, period := a.lattice(), float(a.sum(len(a)))
		for range 1500 {
			x := math.Ldexp(2*r.Float64()-1, r.IntN(80)-10) * period
			if k, fits := a.cell(rat(x)); fits && r.IntN(2) == 0 { // on a border, or next to it
				x = float(a.start(k))
				x = []float64{x, math.Nextafter(x, math.Inf(1)), math.Nextafter(x, math.Inf(-1))}[r.IntN(3)]
			}
			want, fits := a.cell(rat(x))
			p, err := l.Locate(vec{0, x})
			if !fits {
				refused(t, "past the last cell", err, origin.ErrRange)
				continue
			}
			check(err)
			if p.Cell[1] != want || p.Offset[1] < 0 || p.Offset[1] >= l.Size(p.Cell)[1] {
				t.Fatalf("widths %v, x = %v: got %v, want an offset into cell %d", a, x, p, want)
			}
			near(t, "offset", vec{p.Offset[1]}, vec{float(minus(rat(x), a.start(want)))}, period*0x1p-52)
			near(t, "round trip", l.Position(p), vec{0, x}, max(period, math.Abs(x))*0x1p-51)
		}
	}
}

func TestLastCells(t *testing.T) {
	var l origin.Lattice
	equal(t, "least cell", must(l.Locate(vec{-0x1p73})).Cell[0], math.MinInt64)
	refused(t, "one past the greatest", second(l.Locate(vec{0x1p73})), origin.ErrRange)
	refused(t, "one past the least", second(l.Locate(vec{math.Nextafter(-0x1p73, math.Inf(-1))})), origin.ErrRange)
	last, first := origin.CellPos{Cell: origin.Cell{math.MaxInt64}}, origin.CellPos{Cell: origin.Cell{math.MinInt64}}
	refused(t, "stepping off the end", second(l.Add(last, vec{1024})), origin.ErrRange)
	refused(t, "stepping off the start", second(l.Add(first, vec{-1})), origin.ErrRange)
	equal(t, "a step at the end", l.Sub(must(l.Add(last, vec{-2000.125})), last), vec{-2000.125})
	equal(t, "end to end", l.Sub(first, last), vec{-0x1p74})
	refused(t, "NaN", second(l.Locate(vec{math.NaN()})), hp.ErrNotFinite)
}

func TestUnequalAndUndividedAxes(t *testing.T) {
	l := must(origin.NewLattice([]float64{100, 300}, nil, []float64{64}))
	equal(t, "position", must(l.Locate(vec{-350, -7e9, 130})), origin.CellPos{Cell: origin.Cell{-2, 0, 2}, Offset: vec{50, -7e9, 2}})
	equal(t, "corner", l.Corner(origin.Cell{5, 0, -1}), vec{900, 0, -64})
	equal(t, "size", l.Size(origin.Cell{-1}), vec{300, math.Inf(1), 64})
	equal(t, "zero lattice", must(origin.Cubes(1024)), origin.Lattice{})
	equal(t, "equal widths", l, must(origin.NewLattice([]float64{100, 300}, nil, []float64{64})))

	f := must(origin.NewFrame(origin.Config{Lattice: l}))
	must(f.Update(origin.Focus{Position: vec{950, 1e6, 0}}))
	equal(t, "root", f.Root().Position, vec{900})
	equal(t, "shift on climbing", must(f.Update(origin.Focus{Position: vec{950, -1e9, 0}})), false)
}

func TestBadLattices(t *testing.T) {
	for _, size := range []float64{0, -1, 1e-9, 1e30, math.NaN(), math.Inf(1)} {
		refused(t, "cubes", second(origin.Cubes(size)), nil)
		refused(t, "widths", second(origin.NewLattice(nil, []float64{1, size}, nil)), nil)
	}
	refused(t, "a lost width", second(origin.NewLattice([]float64{1e18, 1}, nil, nil)), nil)
	refused(t, "too many", second(origin.NewLattice(make([]float64, 5000), nil, nil)), nil)
}

func TestStart(t *testing.T) {
	l := must(origin.NewLattice([]float64{100, 300}, nil, []float64{64}))
	equal(t, "largest cell", l.CenterCell(), origin.Start{Position: vec{-150, 0, -32}})

	f := must(origin.NewFrame(origin.Config{Lattice: l, Start: l.CenterWorld(origin.Cell{1, 0, 0}, origin.Cell{3, 0, 9})}))
	f.AllowRecentering(false)
	equal(t, "shift of a small world", goTo(f, 5000), false)
	equal(t, "least corner", f.Origin().Narrow(origin.CellPos{Cell: origin.Cell{1}}), rootPos(-350, 0, -320))
	equal(t, "greatest corner", f.Origin().Narrow(origin.CellPos{Cell: origin.Cell{4, 0, 10}}), rootPos(350, 0, 320))
}

func TestOriginCellSitsOnOriginPosition(t *testing.T) {
	position := vec{-0.3, 7, -512}
	f := must(origin.NewFrame(origin.Config{Strategy: origin.Grid{Cell: 0.7}, Start: origin.Start{Position: position}}))
	for _, x := range []float64{3, -5e7, 1.5e11, 0.1} {
		goTo(f, x)
		o := f.Origin()
		equal(t, "origin cell", o.Cell, must(o.Lattice.Locate(vec{x})).Cell)
		equal(t, "origin position", o.Position, position)
	}
}

func TestMillionShiftsAndBack(t *testing.T) {
	l := must(origin.NewLattice([]float64{0.1, 777.7}, []float64{1000}, []float64{333.3}))
	start := origin.Start{Cell: origin.Cell{4882, -3, 9}, Position: vec{-0.1, 0.2, 0.3}}
	f := must(origin.NewFrame(origin.Config{Lattice: l, Start: start}))
	before, buoy := f.Origin(), origin.CellPos{Cell: start.Cell, Offset: vec{0.05, 1.7, 200.1}}
	r := rand.New(rand.NewPCG(2, 2))
	for range 1_000_000 {
		check(f.Request(origin.Change{Cell: origin.Cell{r.Int64() >> r.IntN(40), -r.Int64N(1e6), r.Int64N(1e9)}}))
		idle(f)
	}
	check(f.Request(origin.Change{Cell: start.Cell}))
	idle(f)
	equal(t, "shifts", f.Shifts(), 1_000_001)
	equal(t, "origin", f.Origin(), before)
	equal(t, "buoy", f.Origin().Narrow(buoy), before.Narrow(buoy))
}

func TestGroupingsMatchExactArithmetic(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 3))
	for _, base := range exactAxes {
		for _, sub := range exactAxes {
			for range 60 {
				k := int64(r.Uint64()) >> r.IntN(63)
				start := origin.Start{Cell: origin.Cell{k}, Position: vec{-8}}
				o := must(origin.NewFrame(origin.Config{Lattice: base.lattice(), Start: start})).Origin()
				got, err := o.Grouping(sub.lattice())
				want, fits := sub.cell(base.start(k))
				if !fits {
					refused(t, "past the last cell", err, origin.ErrRange)
					continue
				}
				check(err)
				equal(t, "root", got.Root, o.Root)
				tolerance := 1e-15 * max(float(sub.sum(len(sub))), 2048*float(base.sum(len(base))))
				corner := minus(sub.start(got.Cell[0]), base.start(k))
				near(t, "position", got.Position, vec{float(corner) - 8}, tolerance)
				if miss := minus(sub.start(want), base.start(k)); got.Cell[0] != want &&
					!(math.Abs(float(corner)) <= tolerance) && !(math.Abs(float(miss)) <= tolerance) {
					t.Fatalf("cell %d of %v: got cell %d of %v, want %d", k, base, got.Cell[0], sub, want)
				}
			}
		}
	}
}

func TestCellPositionsInBatches(t *testing.T) {
	f := started(nil)
	goTo(f, 5e7)
	o := f.Origin()
	universe := []vec{{5e7 + 0.25, 1, 2}, {5e7 - 3000, -1.5, 0}}
	cells, relative, back := make([]origin.CellPos, 0, 2), make([]hp.RootPos, 0, 2), make([]vec, 0, 2)
	equal(t, "allocations", testing.AllocsPerRun(10, func() {
		cells = must(o.Lattice.AppendLocated(cells[:0], universe))
		relative = o.AppendNarrowed(relative[:0], cells)
		cells = must(o.AppendLocated(cells[:0], relative))
		back = o.Lattice.AppendPositions(back[:0], cells)
	}), 0)
	equal(t, "relative", [2]hp.RootPos(relative), [2]hp.RootPos{rootPos(128.25, 1, 2), rootPos(-2872, -1.5, 0)})
	equal(t, "round trip", [2]vec(back), [2]vec(universe))

	kept, err := o.Lattice.AppendLocated(cells, []vec{{}, {math.Inf(1)}})
	refused(t, "a bad position", err, hp.ErrNotFinite)
	equal(t, "length after an error", len(kept), 2)
}

func TestCellsAreExactWhereFloat64IsNot(t *testing.T) {
	f := started(nil)
	const far = 1 << 62
	var delta vec
	f.OnShift(func(s origin.Shift) { delta = s.Delta })
	for _, k := range []int64{far, far + 1} {
		check(f.Request(origin.Change{Cell: origin.Cell{k}}))
		equal(t, "shifted", idle(f), true)
	}
	equal(t, "delta", delta, vec{1024})
	equal(t, "point", f.Origin().Narrow(origin.CellPos{Cell: origin.Cell{far}, Offset: vec{0.125}}), rootPos(-1023.875, 0, 0))
}
