package hp_test

import (
	"errors"
	"math"
	"runtime/debug"
	"slices"
	"sync"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
)

func TestHandleToAFreeIndexStaysStale(t *testing.T) {
	var tree hp.Tree
	first := must(tree.Add(universe, hp.Pose{}))
	ok(t, first.Remove())
	free, unused := tree.At(first.Index()), tree.At(2)
	must(tree.Add(universe, hp.Pose{}))
	must(tree.Add(universe, hp.Pose{}))
	if first.Alive() || free.Alive() || unused.Alive() {
		t.Errorf("alive: removed %v, free %v, unused %v", first.Alive(), free.Alive(), unused.Alive())
	}
}

func TestTheZeroTransformIsNeitherAliveNorStale(t *testing.T) {
	if missing := map[string]hp.Transform{}["ship"]; missing.Alive() || missing.Stale() {
		t.Errorf("alive %v, stale %v", missing.Alive(), missing.Stale())
	}
}

func TestTreesDoNotMix(t *testing.T) {
	var one, other hp.Tree
	a, b := must(one.Add(universe, hp.Pose{})), must(other.Add(universe, hp.Pose{}))
	root := hp.Root{Anchor: a}
	for i, err := range []error{
		second(one.Add(b, hp.Pose{})), a.SetParent(b, hp.KeepLocal), second(hp.Between(a, b)),
		second(root.From(b)), second(root.Attach(b)), second(root.FromRoot(hp.Root{Anchor: b})),
	} {
		if !errors.Is(err, hp.ErrStale) {
			t.Errorf("call %d: got %v, want ErrStale", i, err)
		}
	}
}

func TestChildrenSurvivesRemoval(t *testing.T) {
	var tree hp.Tree
	parent, stranger := must(tree.Add(universe, hp.Pose{})), must(tree.Add(universe, hp.Pose{}))
	var children, seen []hp.Transform
	for range 4 {
		children = slices.Insert(children, 0, must(tree.Add(parent, hp.Pose{})))
	}
	for child := range parent.Children() {
		seen = append(seen, child)
		ok(t, child.Remove())
		if len(seen) == 2 {
			ok(t, children[2].SetParent(stranger, hp.KeepLocal))
		}
	}
	if !slices.Equal(seen, children[:2]) {
		t.Errorf("yielded %d children, want the newest two", len(seen))
	}
}

func TestReparentingKeepsMirrorsAndRefusesShear(t *testing.T) {
	var tree hp.Tree
	d := newDice(6)
	node := must(tree.Add(universe, hp.Pose{Position: vec{1, 2, 3}, Rotation: d.turn(), Scale: vec{1, -2, 3}}))
	before := must(node.UniverseRotation())
	even := must(tree.Add(universe, hp.Pose{Rotation: d.turn(), Scale: vec{2, 2, 2}}))
	ok(t, node.SetParent(even, hp.KeepUniverse))
	near(t, "scale", must(node.Local()).Scale, vec{0.5, -1, 1.5}, 1e-14)
	near(t, "axes", must(node.UniverseRotation()).Rotate(vec{1, 2, 3}), before.Rotate(vec{1, 2, 3}), 1e-14)

	pose, uneven := must(node.Local()), must(tree.Add(universe, hp.Pose{Scale: vec{1, 5, 1}}))
	if err := node.SetParent(uneven, hp.KeepUniverse); !errors.Is(err, hp.ErrShear) || node.Parent() != even || must(node.Local()) != pose {
		t.Errorf("got %v, want ErrShear and no change", err)
	}
	square := must(tree.Add(universe, hp.Pose{Rotation: mgl64.QuatRotate(math.Pi/2, vec{0, 0, 1})}))
	ok(t, square.SetParent(uneven, hp.KeepUniverse))
	near(t, "quarter turn", must(square.Local()).Scale, vec{0.2, 1, 1}, 1e-15)
}

func TestUniverseSetters(t *testing.T) {
	d := newDice(7)
	for range 30 {
		var tree hp.Tree
		n := must(tree.Add(must(tree.Add(must(tree.Add(universe, d.pose(1e7))), d.pose(10))), hp.Pose{}))
		position, rotation := d.vec(1e7), d.turn()
		ok(t, n.SetUniversePosition(position))
		ok(t, n.SetUniverseRotation(rotation))
		near(t, "position", inUniverse(n, vec{}).float(), position, 1e-7)
		near(t, "rotation", must(n.UniverseRotation()).Rotate(vec{1, 2, 3}), exactOf(vec{1, 2, 3}).turned(rotation).float(), 1e-14)
	}
}

func TestParts(t *testing.T) {
	var tree hp.Tree
	n, parts := must(tree.Add(universe, hp.Pose{})), []mgl32.Mat4{mgl32.Translate3D(1, 2, 3)}
	ok(t, n.SetParts(parts))
	parts[0][12] = float32(math.NaN())
	if err := n.SetParts(parts); !errors.Is(err, hp.ErrNotFinite) || n.Parts()[0][12] != 1 {
		t.Errorf("got %v and %v, want ErrNotFinite and the first parts", err, n.Parts())
	}
	ok(t, n.Remove())
	if must(tree.Add(universe, hp.Pose{})).Parts() != nil || n.Parts() != nil {
		t.Error("parts outlived their node")
	}
}

func TestDeepChainNeedsNoDeepStack(t *testing.T) {
	defer debug.SetMaxStack(debug.SetMaxStack(1 << 20))
	var tree hp.Tree
	leaf := universe
	for range 100_000 {
		leaf = must(tree.Add(leaf, hp.Pose{Position: vec{0.1}}))
	}
	near(t, "leaf", must(leaf.UniversePosition()), vec{10_000}, 2e-12)
	if ok(t, tree.At(1).Remove()); tree.Len() != 0 {
		t.Errorf("%d nodes are left", tree.Len())
	}
}

func TestConcurrentSetPosition(t *testing.T) {
	const count, workers = 3000, 4
	var tree hp.Tree
	for range count {
		must(tree.Add(universe, hp.Pose{}))
	}
	var group sync.WaitGroup
	for worker := range uint32(workers) {
		group.Go(func() {
			for index := 1 + worker; index <= count; index += workers {
				if err := tree.At(index).SetPosition(vec{float64(index)}); err != nil {
					t.Error(err)
				}
			}
		})
	}
	group.Wait()
	var seen uint32
	tree.Changes(func(index uint32, what hp.Change) {
		seen++
		x, y, z, plain := tree.Peek(index)
		if position := (vec{x, y, z}); index != seen || what != hp.Moved || position != (vec{float64(index)}) || !plain {
			t.Fatalf("change %d: node %d, %v, at %v", seen, index, what, position)
		}
	})
	if seen != count {
		t.Errorf("%d changes, want %d", seen, count)
	}
}

func BenchmarkAdd(b *testing.B) {
	b.ReportAllocs()
	for b.Loop() {
		var tree hp.Tree
		for range 100_000 {
			must(tree.Add(universe, hp.Pose{}))
		}
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/100_000, "ns/node")
}

func BenchmarkSetPosition(b *testing.B) {
	_, dial := cockpit(hp.Pose{})
	for b.Loop() {
		_ = dial.SetPosition(vec{1, 2, 3})
	}
}
