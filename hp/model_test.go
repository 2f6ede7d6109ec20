package hp_test

import (
	"errors"
	"maps"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"pgregory.net/rapid"

	"example.com/farplane/hp"
	"example.com/farplane/internal/proptest"
)

// model is what a Tree should hold, kept in maps.
type model struct {
	*rapid.T
	tree    hp.Tree
	handles []hp.Transform // all there have been, and the universe
	parents map[hp.Transform]hp.Transform
	poses   map[hp.Transform]hp.Pose
	changes map[uint32]hp.Change
}

func TestTreeFollowsItsModel(t *testing.T) {
	proptest.Check(t, 60, 100, func(t *rapid.T) {
		m := &model{
			T: t, handles: []hp.Transform{universe},
			parents: map[hp.Transform]hp.Transform{}, poses: map[hp.Transform]hp.Pose{}, changes: map[uint32]hp.Change{},
		}
		proptest.Repeat(t, m.compare, map[string]func(){
			"add": m.add, "add a branch": m.addBranch, "reparent": m.reparent, "set": m.set,
			"set what is not finite": m.poison, "remove": m.remove, "list changes": m.drain,
		})
	})
}

func (m *model) below(n int, label string) int { return rapid.IntRange(0, n-1).Draw(m.T, label) }

// pick returns a node that is alive, and now and then one that may not be.
func (m *model) pick() hp.Transform {
	from := m.handles
	if m.below(8, "liveness") < 7 {
		from = slices.DeleteFunc(slices.Clone(from), func(n hp.Transform) bool { return !m.alive(n) })
	}
	return from[len(from)-1-m.below(len(from), "node")]
}

func (m *model) alive(n hp.Transform) bool {
	_, found := m.parents[n]
	return found || n == universe
}

func (m *model) within(n, top hp.Transform) bool {
	return n == top || n != universe && m.within(m.parents[n], top)
}

// refusal returns why n cannot be changed, or else otherwise.
func (m *model) refusal(n hp.Transform, otherwise error) error {
	switch {
	case n == universe:
		return hp.ErrUniverse
	case !m.alive(n):
		return hp.ErrStale
	}
	return otherwise
}

// done checks a call's error, and reports whether the call took effect.
func (m *model) done(got, want error) bool {
	m.Helper()
	if !errors.Is(got, want) {
		m.Fatalf("got %v, want %v", got, want)
	}
	return got == nil
}

// storedPose is one that the tree keeps bit for bit, and that never shears.
func (m *model) storedPose() hp.Pose {
	turns := []mgl64.Quat{{W: 1}, {W: 1}, {W: 0.6, V: vec{0.8}}, {W: 0.5, V: vec{0.5, -0.5, 0.5}}}
	scales := []float64{1, 1, 1, 1.25, -0.8}
	position := vec(rapid.SliceOfN(rapid.Float64Range(-10, 10), 3, 3).Draw(m.T, "position"))
	return hp.Pose{Position: position, Rotation: turns[m.below(4, "rotation")], Scale: vec{1, 1, 1}.Mul(scales[m.below(5, "scale")])}
}

func (m *model) add() {
	parent, pose := m.pick(), m.storedPose()
	var want error
	if !m.alive(parent) {
		want = hp.ErrStale
	}
	if n, err := m.tree.Add(parent, pose); m.done(err, want) {
		m.handles, m.parents[n], m.poses[n] = append(m.handles, n), parent, pose
		delete(m.changes, n.Index())
	}
}

func (m *model) addBranch() {
	for range 3 {
		m.add()
	}
}

func (m *model) reparent() {
	n, parent, keep := m.pick(), m.pick(), hp.Keep(m.below(2, "keep"))
	var want error
	if !m.alive(parent) {
		want = hp.ErrStale
	} else if m.within(parent, n) {
		want = hp.ErrCycle
	}
	var before vec
	if m.alive(n) {
		before = inUniverse(n, vec{1, 2, 3}).float()
	}
	if !m.done(n.SetParent(parent, keep), m.refusal(n, want)) || m.parents[n] == parent {
		return
	}
	m.parents[n] = parent
	m.changes[n.Index()] |= hp.Reparented
	if keep == hp.KeepUniverse {
		near(m, "a point of the reparented node", inUniverse(n, vec{1, 2, 3}).float(), before, 1e-11)
		m.poses[n] = m.storedPose()
		ok(m, n.SetLocal(m.poses[n]))
		m.changes[n.Index()] |= hp.Moved | hp.Reshaped
	}
}

func (m *model) set() {
	n, to := m.pick(), m.storedPose()
	pose, what := m.poses[n], hp.Reshaped
	var err error
	switch m.below(4, "setter") {
	case 0:
		err, pose.Position, what = n.SetPosition(to.Position), to.Position, hp.Moved
	case 1:
		err, pose.Rotation = n.SetRotation(to.Rotation), to.Rotation
	case 2:
		err, pose.Scale = n.SetScale(to.Scale), to.Scale
	default:
		err, pose, what = n.SetLocal(to), to, hp.Moved|hp.Reshaped
	}
	if m.done(err, m.refusal(n, nil)) {
		m.poses[n] = pose
		m.changes[n.Index()] |= what
	}
}

func (m *model) poison() {
	n, bad := m.pick(), vec{1, 1, 1}
	bad[m.below(3, "axis")] = []float64{math.NaN(), math.Inf(1), math.Inf(-1)}[m.below(3, "value")]
	for _, err := range []error{
		n.SetPosition(bad), n.SetScale(bad), n.SetRotation(mgl64.Quat{V: bad}), n.SetRotation(mgl64.Quat{W: bad.Len()}),
		n.SetUniversePosition(bad), n.SetUniverseRotation(mgl64.Quat{V: bad}), n.SetLocal(hp.Pose{Position: vec{1}, Scale: bad}),
	} {
		m.done(err, m.refusal(n, hp.ErrNotFinite))
	}
	m.done(n.SetLocal(hp.Pose{Scale: vec{1, 0, 1}}), m.refusal(n, hp.ErrDegenerate))
	m.done(second(m.tree.Add(universe, hp.Pose{Position: bad})), hp.ErrNotFinite)
}

func (m *model) remove() {
	top := m.pick()
	if !m.done(top.Remove(), m.refusal(top, nil)) {
		return
	}
	for _, n := range slices.DeleteFunc(slices.Collect(maps.Keys(m.parents)), func(n hp.Transform) bool { return !m.within(n, top) }) {
		delete(m.parents, n)
		m.changes[n.Index()] |= hp.Removed
	}
}

func (m *model) drain() {
	got := map[uint32]hp.Change{}
	m.tree.Changes(func(index uint32, what hp.Change) { got[index] = what })
	if !maps.Equal(got, m.changes) {
		m.Fatalf("changes are %v, want %v", got, m.changes)
	}
	clear(m.changes)
}

func (m *model) compare() {
	if all := slices.Collect(m.tree.All()); len(all) != len(m.parents) || m.tree.Len() != len(all) {
		m.Fatalf("Len is %d and All yields %d, want %d", m.tree.Len(), len(all), len(m.parents))
	}
	children := map[hp.Transform]int{}
	for _, parent := range m.parents {
		children[parent]++
	}
	for _, n := range m.handles[1:] {
		if n.Stale() == m.alive(n) || n.Alive() != (m.alive(n) && n != universe) || n.Parent() != m.parents[n] {
			m.Fatalf("node %d: alive is %v and its parent %d", n.Index(), !n.Stale(), n.Parent().Index())
		}
		if pose, err := n.Local(); m.done(err, m.refusal(n, nil)) && (pose != m.poses[n] || m.tree.At(n.Index()) != n) {
			m.Fatalf("node %d is at %v, want %v", n.Index(), pose, m.poses[n])
		}
		got := slices.Collect(n.Children())
		if len(got) != children[n] || slices.ContainsFunc(got, func(c hp.Transform) bool { return m.parents[c] != n }) {
			m.Fatalf("node %d has the wrong children", n.Index())
		}
	}
}
