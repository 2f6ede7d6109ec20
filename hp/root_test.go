package hp_test

import (
	"errors"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
)

func TestSlowWalkFarOut(t *testing.T) {
	var tree hp.Tree
	post := must(tree.Add(universe, hp.Pose{Position: vec{40_000_003.25}}))
	for step := range 10 {
		camera := hp.Root{Position: vec{40_000_000 + 0.25*float64(step)}}
		if got, want := hp.Narrow(must(camera.From(post)))[12], 3.25-0.25*float32(step); got != want {
			t.Errorf("step %d: the post is at %v, want %v", step, got, want)
		}
	}
}

func TestLongLeverArm(t *testing.T) {
	var tree hp.Tree
	parent := must(tree.Add(universe, hp.Pose{Rotation: mgl64.QuatRotate(math.Pi/6, vec{0, 0, 1})}))
	child := must(tree.Add(parent, hp.Pose{Position: vec{6e6}}))
	near(t, "child", must(child.UniversePosition()), vec{5_196_152.422707, 3e6, 0}, 1e-6)
}

func TestWhereFloat64RunsOut(t *testing.T) {
	var tree hp.Tree
	ship := must(tree.Add(universe, hp.Pose{Position: vec{4e15}}))
	camera := must(tree.Add(ship, hp.Pose{Position: vec{0.1}}))
	dial := must(tree.Add(ship, hp.Pose{Position: vec{1.3}}))
	root := hp.Root{Anchor: ship}
	near(t, "narrowed", vec{float64(hp.Narrow(must(root.From(dial)))[12] - hp.Narrow(must(root.From(camera)))[12])}, vec{1.2}, 1e-6)
	near(t, "between", must(hp.Between(camera, dial)).Offset, vec{1.2}, 1e-15)
	near(t, "universe positions", must(dial.UniversePosition()).Sub(must(camera.UniversePosition())), vec{1.5}, 0)
}

func TestRelativesAreExactAtAnyDistance(t *testing.T) {
	d := newDice(1)
	for _, distance := range distances() {
		for range 12 {
			var tree hp.Tree
			nodes := []hp.Transform{must(tree.Add(must(tree.Add(universe, d.pose(distance))), d.pose(distance)))}
			for range 6 {
				nodes = append(nodes, must(tree.Add(nodes[d.IntN(len(nodes))], d.pose(10))))
			}
			pick := func() hp.Transform { return nodes[d.IntN(len(nodes))] }
			root := hp.Root{Anchor: pick(), Position: d.vec(10), Rotation: d.turn()}
			node, p := pick(), d.vec(1)
			want := inRoot(root, inUniverse(node, p))
			rootFromNode := must(root.From(node))
			near(t, "From", rootFromNode.Point(p), want, 1e-12)
			near(t, "Inverse", rootFromNode.Inverse().Point(want), p, 1e-11)
			near(t, "Mat4", rootFromNode.Mat4().Mul4x1(p.Vec4(1)).Vec3(), want, 1e-12)
			near(t, "Attach", must(must(root.Attach(pick())).From(node)).Point(p), want, 1e-11)
			other := hp.Root{Anchor: pick(), Position: d.vec(10), Rotation: d.turn()}
			near(t, "FromRoot", must(other.FromRoot(root)).Point(want), inRoot(other, inUniverse(node, p)), 1e-11)
			narrowed := hp.Narrow(rootFromNode).Mul4x1(mgl32.Vec4{float32(p[0]), float32(p[1]), float32(p[2]), 1})
			near(t, "Narrow", wide(hp.RootPos{M: narrowed.Vec3()}), want, 31e-6)
			near(t, "UniversePosition", must(node.UniversePosition()), inUniverse(node, vec{}).float(), 1e-14*(distance+100))
		}
	}
}

// Groups that only move their children cost nothing, even under a turned root.
func TestPlainGroupsKeepEveryDigit(t *testing.T) {
	d := newDice(2)
	for _, distance := range distances() {
		var tree hp.Tree
		far := d.vec(distance)
		group := func() hp.Transform { return must(tree.Add(universe, hp.Pose{Position: d.vec(1)})) }
		node := must(tree.Add(group(), hp.Pose{Position: far}))
		for _, anchor := range []hp.Transform{universe, group()} {
			root := hp.Root{Anchor: anchor, Position: far.Add(d.vec(10)), Rotation: d.turn()}
			near(t, "From", must(root.From(node)).Offset, inRoot(root, inUniverse(node, vec{})), 1e-12)
			other := hp.Root{Anchor: group(), Position: far}
			near(t, "FromRoot", must(root.FromRoot(other)).Offset, inRoot(root, inUniverse(other.Anchor, far)), 1e-12)
		}
	}
}

func TestNarrowHoldsItsBound(t *testing.T) {
	d := newDice(3)
	for _, distance := range distances()[:8] {
		for range 30 {
			root := hp.Root{Position: d.vec(distance), Rotation: d.turn()}
			p := root.Position.Add(d.vec(590))
			narrowed := must(root.Narrow(p))
			near(t, "Narrow", wide(narrowed), inRoot(root, exactOf(p)), 31e-6)
			near(t, "Widen", must(root.Widen(narrowed)), p, 54e-6+distance*0x1p-53)
		}
	}
}

func TestScaledAnchorStillMeasuresMetres(t *testing.T) {
	var tree hp.Tree
	anchor := must(tree.Add(universe, hp.Pose{Position: vec{hp.AU}, Scale: vec{1000, -2, 0.5}}))
	child := must(tree.Add(anchor, hp.Pose{Position: vec{2, 3, 4}}))
	root := hp.Root{Anchor: anchor, Position: vec{1, 0, 0}}
	near(t, "child", must(root.From(child)).Offset, vec{1000, -6, 2}, 0)
	near(t, "root", must(root.Attach(universe)).Position, vec{hp.AU + 1000}, 0)
}

func TestOverflowIsRefused(t *testing.T) {
	var tree hp.Tree
	twice := func(p hp.Pose) hp.Transform { return must(tree.Add(must(tree.Add(universe, p)), p)) }
	far, huge := twice(hp.Pose{Position: vec{1e308}}), twice(hp.Pose{Scale: vec{1e200, 1, 1}})
	tiny := twice(hp.Pose{Scale: vec{1e-200, 1, 1}})
	for name, c := range map[string]struct{ got, want error }{
		"position":  {second(far.UniversePosition()), hp.ErrNotFinite},
		"scale":     {second(hp.Between(universe, huge)), hp.ErrNotFinite},
		"underflow": {second(hp.Root{}.From(tiny)), hp.ErrDegenerate},
		"inverse":   {second(hp.Between(tiny, universe)), hp.ErrNotFinite},
		"anchor":    {second(hp.Root{Anchor: huge}.From(huge)), hp.ErrNotFinite},
		"roots":     {second(hp.Root{Position: vec{1e308}}.FromRoot(hp.Root{Position: vec{-1e308}})), hp.ErrNotFinite},
		"attach":    {second(hp.Root{Position: vec{1e200}}.Attach(tiny.Parent())), hp.ErrNotFinite},
		"narrow":    {second(hp.Root{}.Narrow(vec{1e39})), hp.ErrNotFinite},
		"widen":     {second(hp.Root{}.Widen(hp.RootPos{M: mgl32.Vec3{float32(math.Inf(1))}})), hp.ErrNotFinite},
		"reparent":  {far.SetParent(universe, hp.KeepUniverse), hp.ErrNotFinite},
		"denormal":  {far.SetScale(vec{5e-324, 1, 1}), hp.ErrDegenerate},
		"NaN root":  {second(hp.Root{Position: vec{math.NaN()}}.From(universe)), hp.ErrNotFinite},
	} {
		if !errors.Is(c.got, c.want) {
			t.Errorf("%s: got %v, want %v", name, c.got, c.want)
		}
	}
}

func second[T any](_ T, err error) error { return err }

func TestExtremeScalesInvert(t *testing.T) {
	for _, scale := range []vec{{2e-7, 2e-7, 2e-7}, {1e-150, 1e-150, 1e-150}, {1e200, 1e200, 1e200}, {1e-120, 1e-120, 1e120}} {
		a := hp.Identity().Child(hp.Pose{Rotation: newDice(4).turn(), Scale: scale})
		p := vec{1 / scale[0], 2 / scale[1], 3 / scale[2]}
		near(t, "there and back", a.Point(a.Inverse().Point(a.Point(p))), a.Point(p), 1e-14)
		near(t, "inverted twice", a.Inverse().Inverse().Point(p), a.Point(p), 1e-14)
		near(t, "PoseOf", hp.Identity().Child(must(hp.PoseOf(a.Mat4()))).Point(p), a.Point(p), 1e-14)
	}
}

func cockpit(pose hp.Pose) (root hp.Root, dial hp.Transform) {
	tree := new(hp.Tree)
	ship := must(tree.Add(universe, pose))
	seat := must(tree.Add(ship, pose))
	return hp.Root{Anchor: seat, Position: vec{0, 1, 0}}, must(tree.Add(must(tree.Add(ship, pose)), pose))
}

func TestAFrameAllocatesNothing(t *testing.T) {
	root, dial := cockpit(hp.Pose{Position: vec{1, 2, 3}, Rotation: newDice(5).turn(), Scale: vec{2, 2, 2}})
	if n := testing.AllocsPerRun(20, func() {
		ok(t, dial.SetPosition(vec{3, 2, 1}))
		ok(t, dial.SetRotation(mgl64.Quat{W: 1, V: vec{1}}))
		hp.Narrow(must(root.From(dial)))
		must(root.FromRoot(must(root.Attach(dial))))
		must(root.Widen(must(root.Narrow(vec{}))))
	}); n != 0 {
		t.Errorf("%v allocations, want 0", n)
	}
}

func BenchmarkFrom(b *testing.B) {
	for _, c := range []struct {
		name string
		pose hp.Pose
	}{{"plain", hp.Pose{Position: vec{1, 2, 3}}}, {"turned", hp.Pose{Rotation: newDice(5).turn()}}} {
		root, dial := cockpit(c.pose)
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				must(root.From(dial))
			}
		})
	}
}

func BenchmarkNarrowPoint(b *testing.B) {
	a := must(hp.Root{Position: vec{5e7}}.From(universe))
	for b.Loop() {
		hp.NarrowPoint(&a, vec{5e7, 1, 2})
	}
}
