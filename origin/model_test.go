package origin_test

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"testing"

	"example.com/farplane/hp"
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
	t      *testing.T
	r      *rand.Rand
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

func (m *model) frameStep(mf *modelFrame) {
	switch n := m.r.IntN(20); {
	case n < 11:
		mf.x += m.r.NormFloat64() * mf.axis[0] / 2
		m.update(mf, false)
	case n < 13:
		mf.x = m.r.NormFloat64() * 1e11
		m.update(mf, n == 11)
	case n == 13 && !mf.pinned:
		cell := mf.cell + m.r.Int64N(9) - 4
		mf.request = &cell
		check(mf.real.Request(origin.Change{Cell: origin.Cell{cell}}))
	case n == 14:
		mf.busy = m.r.IntN(4) == 0
	case n < 17 && mf.release != nil:
		mf.release()
		mf.release = nil
	case n == 17 && mf.release == nil:
		var settled <-chan struct{}
		settled, mf.release = mf.real.Hold("saving")
		equal(m.t, "settled", closed(settled), mf.work == 0)
	case n == 18 && !mf.pinned:
		mf.saved, mf.atSave = must(mf.real.MarshalBinary()), mf.modelState
	case n == 19 && mf.saved != nil:
		m.restore(mf)
	}
}

func modelScope(id uint64) origin.Scope {
	if id == 0 {
		return origin.Scope{}
	}
	return origin.Scope{ID: id, Key: fmt.Sprint("scope ", id)}
}

func (m *model) scopeStep(id uint64) {
	scope, had := modelScope(id), m.homes[id]
	switch n := m.r.IntN(5); n {
	case 0:
		axis := []exactAxis{{1024}, {1000}, {100, 250.5, 30}}[id%3]
		if f := must(m.scopes.Ensure(scope, axis.lattice())); had == nil {
			check(f.SetStrategy(origin.Grid{Margin: modelMargin}))
			m.adopt(id, f, axis, 0)
		}
	case 1:
		x, axis := m.r.NormFloat64()*1e9, m.homes[0].axis
		cell, _ := axis.cell(rat(x))
		if minus(axis.start(cell+1), rat(x)).Cmp(minus(rat(x), axis.start(cell))) <= 0 {
			cell++
		}
		if f := must(m.scopes.Pin(scope, vec{x})); had == nil {
			m.adopt(id, f, axis, cell).pinned = true
		}
	case 2:
		host := (id + 1 + m.r.Uint64N(5)) % 6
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
	x := float(root) + 2000*m.r.Float64()
	want, _ := minus(rat(x), root).Float32()
	near(m.t, "a point", wide(o.Narrow(must(o.Lattice.Locate(vec{x})))), vec{float64(want)}, 1e-12)
}

func TestAgainstExactModel(t *testing.T) {
	counts := map[string]int{}
	for seed := range uint64(12) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			axis := []exactAxis{{1024}, {300, 12.5}}[seed%2]
			public := must(origin.NewFrame(origin.Config{Strategy: origin.Grid{Margin: modelMargin}, Lattice: axis.lattice()}))
			m := &model{t, rand.New(rand.NewPCG(seed, 6)), origin.NewScopes(public), map[uint64]*modelFrame{}, counts}
			m.adopt(0, public, axis, 0)
			m.scopes.OnShift(func(owner origin.Scope, s origin.Shift) {
				mf := m.homes[owner.ID]
				mf.moved = plus(mf.moved, rat(s.Delta[0]))
			})
			for range 2000 {
				id := m.r.Uint64N(6)
				if m.r.IntN(12) == 0 {
					m.scopeStep(id)
				} else {
					m.frameStep(m.home(id))
				}
				m.verify(id)
				m.verify(m.r.Uint64N(6))
			}
		})
	}
	for _, kind := range []string{"shifted true, delayed false", "shifted false, delayed true", "restored", "removed"} {
		if counts[kind] < 50 {
			t.Errorf("only %d steps were %q", counts[kind], kind)
		}
	}
}
