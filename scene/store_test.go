package scene

import (
	"image/color"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/hp"
	"example.com/farplane/internal/must"
	"example.com/farplane/origin"
	"example.com/farplane/scene/drawlist"
	"example.com/farplane/scene/internal/core"
	"example.com/farplane/scene/internal/geom"
	"example.com/farplane/scene/internal/spatial"
)

// churn does random things to a world, and keeps a plain list of what should be in it.
type churn struct {
	*rand.Rand
	t      *testing.T
	world  *World
	center mgl64.Vec3
	nodes  []hp.Transform
	colors map[hp.Transform]color.NRGBA // of the cubes
	hidden map[hp.Transform]bool
}

func (c *churn) within(reach float64) mgl64.Vec3 {
	return mgl64.Vec3{c.Float64() - 0.5, c.Float64() - 0.5, c.Float64() - 0.5}.Mul(2 * reach)
}

func (c *churn) turn() mgl64.Quat { return mgl64.Quat{W: c.NormFloat64(), V: c.within(1)}.Normalize() }

func (c *churn) some() hp.Transform {
	for len(c.nodes) > 0 {
		i := c.IntN(len(c.nodes))
		if c.nodes[i].Alive() {
			return c.nodes[i]
		}
		c.nodes[i], c.nodes = c.nodes[len(c.nodes)-1], c.nodes[:len(c.nodes)-1]
	}
	return hp.Transform{}
}

func (c *churn) place(parent hp.Transform) mgl64.Vec3 {
	if parent == (hp.Transform{}) {
		return c.center.Add(c.within(math.Pow10(1 + c.IntN(3))))
	}
	return c.within(10)
}

// material is mostly one of two. The rest are enough for the universe to index its octrees.
func (c *churn) material() assets.Material {
	if c.IntN(4) == 0 {
		return assets.Material{Gloss: float32(c.IntN(300)) / 300}
	}
	return assets.Material{Unlit: c.IntN(6) == 0}
}

func (c *churn) add() {
	o := Object{Shape: assets.Cube, Color: color.NRGBA{uint8(c.Uint32()), uint8(c.Uint32()), 7, 255}}
	if c.IntN(5) == 0 {
		o.Parent = c.some()
	}
	if o.Pose.Position = c.place(o.Parent); c.IntN(3) == 0 {
		o.Pose.Rotation, o.Pose.Scale = c.turn(), mgl64.Vec3{0.5 + c.Float64(), 0.5 + c.Float64(), 1}
	}
	if c.IntN(8) == 0 {
		o.Shape = assets.NoShape
	}
	o.Material = c.material()
	node, err := c.world.Add(o)
	must.OK(c.t, err)
	if c.nodes = append(c.nodes, node); o.Shape == assets.Cube {
		c.colors[node] = o.Color
	}
}

func (c *churn) act() {
	node := c.some()
	if node == (hp.Transform{}) {
		c.add()
		return
	}
	pose, _ := node.Local()
	switch c.IntN(14) {
	case 12:
		if _, cube := c.colors[node]; cube {
			must.OK(c.t, c.world.SetMaterial(node, c.material()))
		}
	case 13:
		c.hidden[node] = c.IntN(3) == 0
		must.OK(c.t, c.world.SetVisible(node, !c.hidden[node]))
	case 0, 1, 2:
		c.add()
	case 3, 4:
		must.OK(c.t, node.SetPosition(pose.Position.Add(c.within(0.3))))
	case 5:
		must.OK(c.t, node.SetPosition(c.place(node.Parent())))
	case 6:
		must.OK(c.t, node.SetRotation(c.turn()))
	case 7:
		must.OK(c.t, node.SetScale(mgl64.Vec3{-pose.Scale[0], pose.Scale[1], pose.Scale[2]}))
	case 8:
		parent := []hp.Transform{{}, c.some()}[c.IntN(2)]
		if node.SetParent(parent, hp.KeepLocal) == nil { // a cycle is refused
			must.OK(c.t, node.SetPosition(c.place(parent)))
		}
	case 9:
		must.OK(c.t, node.Remove())
	case 10:
		parts := make([]mgl32.Mat4, []int{0, 1, 3, 70}[c.IntN(4)])
		for i := range parts {
			parts[i] = mgl32.Translate3D(geom.Single(c.within(5)).Elem())
		}
		must.OK(c.t, node.SetParts(parts))
	case 11:
		if _, cube := c.colors[node]; cube {
			c.colors[node] = color.NRGBA{uint8(c.Uint32()), 9, 9, 255}
			must.OK(c.t, c.world.SetColor(node, c.colors[node]))
		}
	}
}

// cubes calls visit with the map from each cube's own space to a root's.
func (c *churn) cubes(root hp.Root, visit func(node hp.Transform, part int, rootFromCube mgl64.Mat4)) {
	for node := range c.colors {
		if !node.Alive() {
			delete(c.colors, node)
			continue
		}
		shown := true
		for n := node; n != (hp.Transform{}); n = n.Parent() {
			shown = shown && !c.hidden[n]
		}
		if !shown {
			continue
		}
		rootFromNode, err := root.From(node)
		must.OK(c.t, err)
		for i, part := range node.Parts() {
			visit(node, i, rootFromNode.Mat4().Mul4(mgl64.Translate3D(geom.Widen(part.Col(3).Vec3()).Elem())))
		}
		if len(node.Parts()) == 0 {
			visit(node, -1, rootFromNode.Mat4())
		}
	}
}

// listedMatrix reads an instance as the vertex shader does.
func listedMatrix(list *drawlist.List, instance int32, d *drawlist.Draw) (m mgl32.Mat4) {
	in := list.Instances[instance]
	for axis := range 3 {
		m.SetCol(axis, in.Axes[axis].Column.Vec4(0))
		if m[12+axis] = in.Offset[axis]; !d.Grouped {
			m[12+axis] = float32(in.Axes[axis].Cell-list.RootCell[axis]) + (in.Offset[axis] - list.RootOffset[axis])
		}
	}
	m[15] = 1
	return d.RootFromGroup.Mul4(m)
}

// check holds a view's list to a walk through every object.
func (c *churn) check(view *View, list *drawlist.List) (listed int) {
	c.cubes(c.world.Camera.Root(), func(node hp.Transform, part int, viewFromCube mgl64.Mat4) {
		at := viewFromCube.Col(3)
		inView := math.Abs(at[0]) < -at[2]*math.Tan(math.Pi/6)*2 && math.Abs(at[1]) < -at[2]*math.Tan(math.Pi/6) && at[2] < -0.01
		_, _, found := view.Instance(node, part)
		if inView && !found {
			c.t.Fatalf("a cube at %v in view space is not drawn", at)
		}
		if found && part < 0 && at[2] > 100*stretchOf(viewFromCube) {
			c.t.Fatalf("a cube at %v, behind the camera, is drawn", at)
		}
	})
	c.cubes(view.Frame().Root(), func(node hp.Transform, part int, want mgl64.Mat4) {
		instance, draw, found := view.Instance(node, part)
		if !found {
			return
		}
		listed++
		d := &list.Draws[draw]
		for i, got := range listedMatrix(list, instance, d) {
			if !(math.Abs(float64(got)-want[i]) <= 1e-6*(want.Col(3).Len()+20*stretchOf(want))) {
				c.t.Fatalf("element %d of a matrix is %v, want %v", i, got, want[i])
			}
		}
		if got := list.Instances[instance].Color; got != c.colors[node] {
			c.t.Fatalf("a cube has the colour %v, want %v", got, c.colors[node])
		}
		if (d.Front == drawlist.Clockwise) != (want.Det() < 0) {
			c.t.Fatalf("winding %d for a determinant of %v", d.Front, want.Det())
		}
	})
	if listed != list.Drawn {
		c.t.Fatalf("the list draws %d cubes, of which %d are in the world", list.Drawn, listed)
	}
	return listed
}

func stretchOf(m mgl64.Mat4) float64 { return m.Col(0).Len() + m.Col(1).Len() + m.Col(2).Len() }

// checkPick holds a pick, and the nearest surface, to the slab test on every cube.
func (c *churn) checkPick(view *View) (hit bool) {
	x, y := 200*c.Float64(), 100*c.Float64()
	ray := mgl64.Vec3{x - 100, 50 - y, -50 / math.Tan(math.Pi/6)}.Normalize()
	want := Hit{Distance: math.Inf(1)}
	c.cubes(c.world.Camera.Root(), func(node hp.Transform, part int, viewFromCube mgl64.Mat4) {
		from, along := viewFromCube.Inv().Col(3), viewFromCube.Inv().Mul4x1(ray.Vec4(0))
		enter, leave := math.Inf(-1), math.Inf(1)
		for axis := range 3 {
			a, b := (-0.5-from[axis])/along[axis], (0.5-from[axis])/along[axis]
			enter, leave = max(enter, min(a, b)), min(leave, max(a, b))
		}
		if enter > 0 && enter <= leave && enter < want.Distance {
			want = Hit{Object: node, Part: part, Distance: enter}
		}
	})
	got, found := view.Pick(x, y)
	if found != (want.Object != hp.Transform{}) || found && (got.Object != want.Object || got.Part != want.Part || must.Differ(got.Distance, want.Distance, 1e-5)) {
		c.t.Fatalf("picked %+v (%v), want %+v", got, found, want)
	}
	if nearest, err := view.search.Nearest(&c.world.core.Store, view.lister.Spaces, c.world.Camera.Root(), view.lister.lens, math.Inf(1)); err != nil || nearest > max(want.Distance, 0.005)+1e-6 {
		c.t.Fatalf("the nearest surface is said to be %v m away (%v), but one is at %v m", nearest, err, want.Distance)
	}
	return found
}

func TestListsFollowRandomChanges(t *testing.T) {
	strategies := []origin.Strategy{origin.Grid{Cell: 64}, origin.Eye{}, origin.Player{}, origin.Camera{}, origin.Teleport{}}
	listed, picked := 0, 0
	for seed := range uint64(5) {
		c := &churn{rand.New(rand.NewPCG(seed, 1)), t, New(), mgl64.Vec3{5e7, 0, -3e7}, nil, map[hp.Transform]color.NRGBA{}, map[hp.Transform]bool{}}
		c.world.Environment = Environment{Ground: NoGround, Shadows: seed%2 == 0}
		view, err := NewView(c.world, strategies[seed])
		must.OK(c.t, err)
		for range 900 {
			c.add()
		}
		for frame := range 60 {
			for range []int{0, 0, 3, 200}[c.IntN(4)] {
				c.act()
			}
			if camera := &c.world.Camera; frame%7 == 0 || camera.Parent.Stale() {
				camera.Parent = []hp.Transform{{}, {}, c.some()}[c.IntN(3)]
				camera.Position, camera.Rotation = c.center.Add(c.within(15)), c.turn()
				if camera.Parent != (hp.Transform{}) {
					camera.Position = c.within(3)
				}
			} else {
				camera.Position = camera.Position.Add(c.within(1))
			}
			if frame%25 == 24 {
				must.OK(c.t, view.Frame().SetStrategy(strategies[c.IntN(len(strategies))]))
			}
			list, err := view.Update(200, 100)
			must.OK(c.t, err)
			if listed += c.check(view, list); c.checkPick(view) {
				picked++
			}
		}
	}
	if listed < 10_000 || picked < 20 {
		t.Errorf("only %d cubes were listed and %d picked: the test has lost its grip", listed, picked)
	}
}

func TestRemovingEverythingFreesEverything(t *testing.T) {
	c := &churn{rand.New(rand.NewPCG(1, 2)), t, New(), mgl64.Vec3{}, nil, map[hp.Transform]color.NRGBA{}, map[hp.Transform]bool{}}
	for i := range 6000 {
		if c.act(); i%100 == 0 {
			c.world.core.Store.Sync()
		}
	}
	w := c.world
	primitive := w.core.Store.Primitive(addTo(t, w, Object{Parent: c.some(), Shape: assets.Cube}))
	for node := c.some(); node.Index() != 0; node = c.some() {
		must.OK(c.t, node.Remove())
	}
	w.core.Store.Sync()
	if left := w.core.Store.Counts(); left != (spatial.Counts{}) || !primitive.Retired {
		t.Errorf("%+v are left; retired: %v", left, primitive.Retired)
	}
}

func TestAwkwardCrowds(t *testing.T) {
	for name, place := range map[string]func(i float64) mgl64.Vec3{
		"all in one spot":      func(float64) mgl64.Vec3 { return mgl64.Vec3{0, 0, -5} },
		"ever further apart":   func(i float64) mgl64.Vec3 { return mgl64.Vec3{0, 0, -math.Pow(1.06, i)} },
		"finer than float64":   func(i float64) mgl64.Vec3 { return mgl64.Vec3{i, 0, -2.5e20 + i} },
		"beyond all measure":   func(i float64) mgl64.Vec3 { return mgl64.Vec3{0, 0, -math.Pow(2, i) - 1} },
		"a line, from afar in": func(i float64) mgl64.Vec3 { return mgl64.Vec3{0, 0, i - 1010} },
	} {
		w := New()
		w.Camera.Position = zero
		for i := range 1000 {
			if _, err := w.Add(Object{Shape: assets.Cube, Pose: hp.Pose{Position: place(float64(i))}}); err != nil {
				t.Fatal(err)
			}
		}
		view, err := NewView(w, nil)
		if err != nil {
			t.Fatal(err)
		}
		if list, err := view.Update(100, 100); err != nil || list.Drawn != 1000 {
			t.Errorf("%s: drew %d of 1000 (%v)", name, list.Drawn, err)
		}
	}
}

// With this many changes in each frame, several goroutines read them.
func TestListsFollowManyMovesAtOnce(t *testing.T) {
	c := &churn{rand.New(rand.NewPCG(3, 4)), t, New(), mgl64.Vec3{}, nil, map[hp.Transform]color.NRGBA{}, map[hp.Transform]bool{}}
	view, err := NewView(c.world, nil)
	must.OK(t, err)
	crowd := make([]hp.Transform, 25_000)
	for i := range crowd {
		crowd[i] = addTo(t, c.world, Object{Shape: assets.Cube, Pose: hp.Pose{Position: mgl64.Vec3{float64(i % 160), 0, 1e4 + float64(i/160)}}})
	}
	for range 300 {
		c.add()
	}
	for range 6 {
		for _, node := range crowd {
			must.OK(t, node.SetPosition(core.PoseOf(node).Position.Add(c.within(0.2))))
		}
		for range 200 {
			c.act()
		}
		list, err := view.Update(200, 100)
		if must.OK(t, err); c.check(view, list) == 0 {
			t.Fatal("nothing is in view")
		}
	}
}
