package origin_test

import (
	"fmt"
	"math/big"
	"testing"

	"pgregory.net/rapid"

	"example.com/farplane/hp"
	"example.com/farplane/internal/proptest"
	"example.com/farplane/origin"
)

const modelMargin = 5

// modelFrame is a frame, and what exact arithmetic says it should be. It moves along X.
type modelFrame struct {
	real   *origin.Frame
	axis   exactAxis
	owner  uint64
	pinned bool
	modelState
	request *int64
	busy    bool     // a user is not ready
	release func()   // of the hold, if there is one
	work    int      // updates left in the shift under way
	turns   int      // the same, as the real user counts them
	moved   *big.Rat // the first root plus the deltas of all events
	saved   []byte
	atSave  modelState
}

type modelState struct {
	x      float64
	cell   int64
	shifts uint64
	fresh  bool
}

type model struct {
	t      *rapid.T
	scopes *origin.Scopes
	homes  map[uint64]*modelFrame // by scope, for those that own or share
	counts map[string]int
}

func (m *model) adopt(id uint64, f *origin.Frame, axis exactAxis, cell int64) *modelFrame {
	mf := &modelFrame{real: f, axis: axis, owner: id, modelState: modelState{cell: cell, fresh: true}, moved: axis.start(cell)}
	f.Register(origin.User{
		Ready: func() error { return map[bool]error{true: errBusy}[mf.busy] },
		Begin: func(s origin.Shift) { mf.turns = workFor(s.To.Cell[0]) },
		Work:  func() bool { mf.turns--; return mf.turns == 0 },
	})
	m.homes[id] = mf
	return mf
}

func workFor(cell int64) int { return 1 + int(cell&3) }

func (m *model) home(id uint64) *modelFrame {
	if mf := m.homes[id]; mf != nil {
		return mf
	}
	return m.homes[0]
}

func (mf *modelFrame) blocked() bool { return mf.busy || mf.release != nil || mf.work > 0 }

func (m *model) update(mf *modelFrame, teleport bool) {
	want, x := mf.cell, rat(mf.x)
	mf.fresh = mf.fresh || teleport
	outside := x.Cmp(minus(mf.axis.start(mf.cell), rat(modelMargin))) < 0 || x.Cmp(plus(mf.axis.start(mf.cell+1), rat(modelMargin))) > 0
	if mf.request != nil {
		want = *mf.request
	} else if !mf.pinned && (mf.fresh || outside) {
		want, _ = mf.axis.cell(x)
	}
	delayed := want != mf.cell && mf.blocked()
	shifts := want != mf.cell && !delayed
	if !delayed {
		mf.request, mf.fresh = nil, false
	}
	if shifts {
		mf.cell, mf.work = want, workFor(want)
		mf.shifts++
	}
	mf.work = max(0, mf.work-1)
	equal(m.t, "shifted", must(mf.real.Update(origin.Focus{Position: vec{mf.x}, Teleported: teleport})), shifts)
	equal(m.t, "delayed", mf.real.Delay() != nil, delayed)
	m.counts[fmt.Sprint("shifted ", shifts, ", delayed ", delayed)]++
}

func (m *model) restore(mf *modelFrame) {
	moves := mf.atSave.cell != mf.cell
	err := mf.real.Restore(mf.saved, hp.Transform{})
	equal(m.t, "restore refused", err != nil, moves && mf.blocked())
	if err == nil {
		mf.modelState, mf.request = mf.atSave, nil
		if moves {
			mf.work = workFor(mf.cell) - 1
			m.counts["restored"]++
		}
	}
}

func (m *model) scope() uint64 { return rapid.Uint64Range(0, 5).Draw(m.t, "scope") }

func (m *model) frame() *modelFrame { return m.home(m.scope()) }

// share returns a number from -1 to 1.
func (m *model) share(label string) float64 {
	return float64(rapid.IntRange(-999_983, 999_983).Draw(m.t, label)) / 999_983
}

func (m *model) walk() {
	mf := m.frame()
	for _, strides := range rapid.SliceOfN(rapid.IntRange(-40, 40), 1, 4).Draw(m.t, "strides") {
		mf.x += float64(strides) * mf.axis[0] / 32
		m.update(mf, false)
	}
}

func (m *model) jump() {
	mf := m.frame()
	mf.x = m.share("x") * 3e11
	m.update(mf, rapid.Bool().Draw(m.t, "teleport"))
}

func (m *model) request() {
	if mf := m.frame(); !mf.pinned {
		cell := mf.cell + rapid.Int64Range(-4, 4).Draw(m.t, "cells")
		mf.request = &cell
		check(mf.real.Request(origin.Change{Cell: origin.Cell{cell}}))
	}
}

func (m *model) setBusy() { m.frame().busy = rapid.IntRange(0, 3).Draw(m.t, "busy") == 3 }

func (m *model) holdOrRelease() {
	mf := m.frame()
	if mf.release != nil {
		mf.release()
		mf.release = nil
	} else if rapid.Bool().Draw(m.t, "hold") {
		var settled <-chan struct{}
		settled, mf.release = mf.real.Hold("saving")
		equal(m.t, "settled", closed(settled), mf.work == 0)
	}
}

func (m *model) saveOrRestore() {
	switch mf := m.frame(); {
	case mf.saved != nil && rapid.Bool().Draw(m.t, "restore"):
		m.restore(mf)
	case !mf.pinned:
		mf.saved, mf.atSave = must(mf.real.MarshalBinary()), mf.modelState
	}
}

func modelScope(id uint64) origin.Scope {
	if id == 0 {
		return origin.Scope{}
	}
	return origin.Scope{ID: id, Key: fmt.Sprint("scope ", id)}
}

func (m *model) changeScope() {
	id := m.scope()
	scope, had := modelScope(id), m.homes[id]
	switch n := rapid.IntRange(0, 4).Draw(m.t, "change"); n {
	case 0:
		axis := []exactAxis{{1024}, {1000}, {100, 250.5, 30}}[id%3]
		if f := must(m.scopes.Ensure(scope, axis.lattice())); had == nil {
			check(f.SetStrategy(origin.Grid{Margin: modelMargin}))
			m.adopt(id, f, axis, 0)
		}
	case 1:
		x, axis := m.share("x")*3e9, m.homes[0].axis
		cell, _ := axis.cell(rat(x))
		if minus(axis.start(cell+1), rat(x)).Cmp(minus(rat(x), axis.start(cell))) <= 0 {
			cell++
		}
		if f := must(m.scopes.Pin(scope, vec{x})); had == nil {
			m.adopt(id, f, axis, cell).pinned = true
		}
	case 2:
		host := (id + 1 + rapid.Uint64Range(0, 4).Draw(m.t, "host")) % 6
		if must(m.scopes.Share(scope, host)); had == nil {
			m.homes[id] = m.home(host)
		}
	default:
		remove, want := m.scopes.Remove, had != nil && id != 0
		if n == 4 {
			remove, want = m.scopes.Unpin, want && had.owner == id && had.pinned
		}
		equal(m.t, "removed", remove(id), want)
		for other, mf := range m.homes {
			if want && (other == id || mf.owner == id) {
				delete(m.homes, other)
				m.counts["removed"]++
			}
		}
	}
}

func (m *model) verify(id uint64) {
	mf, resident := m.home(id), m.homes[id] != nil && id != 0
	equal(m.t, "home", m.scopes.ByKey(modelScope(id).Key), origin.Home{
		Frame: mf.real, Owner: modelScope(mf.owner), Pinned: mf.pinned,
		Owns: resident && mf.owner == id, Shares: resident && mf.owner != id,
	})
	o, root := mf.real.Origin(), mf.axis.start(mf.cell)
	equal(m.t, "cell", o.Cell, origin.Cell{mf.cell})
	equal(m.t, "shifts", mf.real.Shifts(), mf.shifts)
	equal(m.t, "root", rat(o.Root.Position[0]).Cmp(root), 0)
	equal(m.t, "sum of deltas", mf.moved.Cmp(root), 0)
	x := float(root) + 1234.5678
	want, _ := minus(rat(x), root).Float32()
	near(m.t, "a point", wide(o.Narrow(must(o.Lattice.Locate(vec{x})))), vec{float64(want)}, 1e-12)
}

func (m *model) verifyAll() {
	for id := range uint64(6) {
		m.verify(id)
	}
}

func TestAgainstExactModel(t *testing.T) {
	counts := map[string]int{}
	proptest.Check(t, 60, 150, func(t *rapid.T) {
		axis := rapid.SampledFrom([]exactAxis{{1024}, {300, 12.5}}).Draw(t, "widths")
		public := must(origin.NewFrame(origin.Config{Strategy: origin.Grid{Margin: modelMargin}, Lattice: axis.lattice()}))
		m := &model{t: t, scopes: origin.NewScopes(public), homes: map[uint64]*modelFrame{}, counts: counts}
		m.adopt(0, public, axis, 0)
		m.scopes.OnShift(func(owner origin.Scope, s origin.Shift) {
			mf := m.homes[owner.ID]
			mf.moved = plus(mf.moved, rat(s.Delta[0]))
		})
		proptest.Repeat(t, m.verifyAll, map[string]func(){
			"walk": m.walk, "jump": m.jump, "request": m.request, "set busy": m.setBusy,
			"hold or release": m.holdOrRelease, "save or restore": m.saveOrRestore, "change a scope": m.changeScope,
		})
	})
	for _, kind := range []string{"shifted true, delayed false", "shifted false, delayed true", "restored", "removed"} {
		if counts[kind] < 50 {
			t.Errorf("only %d steps were %q", counts[kind], kind)
		}
	}
}
