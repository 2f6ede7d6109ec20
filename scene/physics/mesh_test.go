package physics_test

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/scene/physics"
)

// sheet is a square of triangles that reaches n squares to each side of the origin, cut as a height field is.
func sheet(n int, spacing float64, height func(x, z float64) float64) *physics.Mesh {
	var positions []mgl32.Vec3
	var indices []uint32
	row := uint32(2*n + 1)
	for k := range row * row {
		x, z := float64(int(k%row)-n)*spacing, float64(int(k/row)-n)*spacing
		positions = append(positions, mgl32.Vec3{float32(x), float32(height(x, z)), float32(z)})
		if k%row < row-1 && k/row < row-1 {
			indices = append(indices, k, k+row+1, k+1, k, k+row, k+row+1)
		}
	}
	return must(physics.NewMesh(positions, indices))
}

// onEachGround runs a test on a mesh and on a height field of one shape, at the origin and 50,000 km out.
func onEachGround(t *testing.T, spacing float64, height func(x, z float64) float64, test func(t *testing.T, world physics.Zone, origin vec)) {
	mesh := sheet(int(40/spacing), spacing, height)
	for name, origin := range map[string]vec{"near": {}, "far": {5e7, 0, -5e7}} {
		field := &physics.HeightField{Spacing: spacing, Tag: 7, Height: func(i, j int64) float64 {
			return height(float64(i)*spacing-origin[0], float64(j)*spacing-origin[2])
		}}
		solid := physics.MeshSolid{Mesh: mesh, ZoneFromMesh: hp.Affine{Offset: origin}, Tag: 7}
		t.Run("mesh "+name, func(t *testing.T) {
			test(t, physics.Zone{Gravity: vec{0, -g, 0}, Meshes: []physics.MeshSolid{solid}}, origin)
		})
		t.Run("field "+name, func(t *testing.T) { test(t, physics.Zone{Gravity: vec{0, -g, 0}, Terrain: field}, origin) })
	}
}

func valley(x, z float64) float64 { return math.Abs(x) + math.Abs(z)/2 }

func rough(x, z float64) float64 {
	return 3*math.Sin(x/3)*math.Cos(z/4) + 0.4*math.Sin(2*x+3*z) + (x*x+z*z)/50
}

func TestABallRestsAtTheBottomOfAValley(t *testing.T) {
	onEachGround(t, 1, valley, func(t *testing.T, world physics.Zone, origin vec) {
		sim := newSim(world)
		id := must(sim.Add(physics.Body{Radius: 0.5, Friction: 0.6, Rolling: 0.2, Bounce: 0.3}, state(0, 0, origin.Add(vec{9, 20, -6}), vec{})))
		got := run(sim, id, 25)
		near(t, "position", got.Position.Sub(origin), vec{0, 0.5 * math.Sqrt(1+1+0.25), 0}, 1e-3) // a radius from all four faces
		near(t, "velocity", got.Velocity, vec{}, 1e-4)
	})
}

func TestABallRollsOverInnerEdgesAsOnOnePlane(t *testing.T) {
	sin, cos := math.Sincos(math.Atan(0.25))
	for _, spacing := range []float64{0.25, 4} {
		onEachGround(t, spacing, func(x, _ float64) float64 { return x / 4 }, func(t *testing.T, world physics.Zone, origin vec) {
			sim := newSim(world)
			start := state(0, 0, origin.Add(vec{-sin, cos, 0}.Mul(0.5)), vec{0, 0, 7})
			id := must(sim.Add(physics.Body{Radius: 0.5, Friction: 1, Bounce: 0.9}, start))
			near(t, "velocity", run(sim, id, 4).Velocity, vec{-cos, -sin, 0}.Mul(4*g*sin*5/7).Add(vec{0, 0, 5}), 1e-3)
		})
	}
}

func TestNothingFallsThroughRoughGround(t *testing.T) {
	onEachGround(t, 0.5, rough, func(t *testing.T, world physics.Zone, origin vec) {
		r, zones := rand.New(rand.NewPCG(8, 8)), must(physics.NewZones([]physics.Zone{world}))
		sim := must(physics.New(zones, 0))
		for i := range 24 {
			speed := []float64{5, 60, 600}[i%3]
			shape := physics.Body{Radius: 0.03 + 0.4*r.Float64(), Bounce: 0.3, Friction: 0.8, Rolling: 0.3}
			must(sim.Add(shape, state(0, 0, origin.Add(randomVec(r, 6)).Add(vec{0, 14, 0}), vec{0, -speed, 0}.Add(randomVec(r, speed/4)))))
		}
		for now := 0.0; now < 3; now += 3 * tick {
			sim.Step(now)
			for _, b := range sim.Snapshot().Bodies {
				if b.State == nil {
					continue
				}
				if p := b.State.Position.Sub(origin); !(max(math.Abs(p[0]), math.Abs(p[2])) <= 35) {
					_ = sim.Remove(b.ID) // it will leave the mesh
				} else if drop := zones.Reach(*b.State, vec{0, -1, 0}); !(drop > 0.8*b.Body.Radius) || math.IsInf(drop, 1) {
					t.Fatalf("at %.3f s, body %d of radius %.2f is %v above the ground", now, b.ID, b.Body.Radius, drop)
				}
			}
		}
	})
}

func TestRaysAgreeOnAMeshAndAField(t *testing.T) {
	r := rand.New(rand.NewPCG(9, 9))
	exact := func(x, z float64) float64 { return float64(float32(rough(x, z))) }
	mesh := must(physics.NewZones([]physics.Zone{{Meshes: []physics.MeshSolid{{Mesh: sheet(80, 0.5, exact)}}}}))
	for _, ceiling := range []float64{0, 70} {
		field := physics.HeightField{Spacing: 0.5, Ceiling: ceiling, Height: func(i, j int64) float64 { return exact(float64(i)/2, float64(j)/2) }}
		for i := range 1000 {
			from := randomVec(r, 10).Add(vec{0, 20 + 80*float64(i%2), 0})
			dir := randomVec(r, 15).Sub(from)
			dir[1] = -from[1]
			switch i % 5 {
			case 0:
				dir = vec{0, -1, 0}
			case 1:
				from[0], from[2], dir = 2, 2, vec{1, -9, 1} // along the diagonals, through the vertices
			}
			got, normal := field.Cast(from, dir.Normalize(), math.Inf(1))
			if want := mesh.Reach(state(0, 0, from, vec{}), dir); !(math.Abs(got-want) < 1e-9 && normal.Dot(dir) < 0) {
				t.Fatalf("from %v along %v: %v with normal %v, want %v", from, dir, got, normal, want)
			}
			if short, _ := field.Cast(from, dir.Normalize(), got-1e-6); !math.IsInf(short, 1) {
				t.Fatalf("a ray that ends short of the ground hit at %v", short)
			}
		}
	}
	flat := physics.HeightField{Spacing: 1, Height: func(_, _ int64) float64 { return math.NaN() }}
	for dir, want := range map[vec]float64{{0, -1, 0}: 3, {0.8, -0.6, 0}: 5, {1, 0, 0}: math.Inf(1), {0, 1, 0}: math.Inf(1)} {
		if got, _ := flat.Cast(vec{0.3, 3, 0}, dir, math.Inf(1)); got != want && !(math.Abs(got-want) < 1e-12) {
			t.Errorf("along %v: %v, want %v", dir, got, want)
		}
	}
}

func TestAWalkerClimbsAHillAndStopsAtACliff(t *testing.T) {
	hill := func(x, _ float64) float64 { return mgl64.Clamp(x-2, 0, 8)/2 + 6*mgl64.Clamp(x-14, 0, 1) }
	onEachGround(t, 0.5, hill, func(t *testing.T, world physics.Zone, origin vec) {
		sim := newSim(world)
		id := must(sim.Add(person(), state(0, 0, origin.Add(vec{0, 0.9, 0}), vec{})))
		steer(sim, physics.Order{Body: id, Walk: vec{2, 0, 0.5}})
		near(t, "velocity on the slope", run(sim, id, 3).Velocity, vec{2, 1, 0.5}, 0.01)
		got := run(sim, id, 12)
		if p := got.Position.Sub(origin); !(p[0] > 13.6 && p[0] < 14 && math.Abs(p[1]-4.9) < 1e-3) {
			t.Errorf("it is at %v, and not at the foot of the cliff", p)
		}
		near(t, "velocity along the cliff", got.Velocity, vec{0, 0, 0.5}, 0.1)
	})
}

func TestABuriedBodyComesUp(t *testing.T) {
	sim := newSim(physics.Zone{Gravity: vec{0, -g, 0}, Terrain: &physics.HeightField{Spacing: 8, Height: func(_, _ int64) float64 { return 5 }}})
	ball, walker := must(sim.Add(crate(), state(0, 0, vec{}, vec{}))), must(sim.Add(person(), state(0, 0, vec{3, 0, 1}, vec{})))
	near(t, "the ball", run(sim, ball, 6).Position, vec{0, 5.25, 0}, 1e-3)
	near(t, "the walker", run(sim, walker, 6).Position, vec{3, 5.9, 1}, 1e-3)
}

func TestAStretchedMeshCarriesABodyOnAMovingPlatform(t *testing.T) {
	bowl := physics.MeshSolid{Mesh: sheet(2, 1, valley), ZoneFromMesh: hp.Affine{Linear: mgl64.Diag3(vec{-4, 1, 2}), Offset: vec{0, -3, 0}}}
	lift := physics.Zone{Meshes: []physics.MeshSolid{bowl}, Motion: physics.Motion{Position: vec{5e7, 0, 0}, Velocity: vec{2000, 1, 0}}}
	zones := must(physics.NewZones([]physics.Zone{{Gravity: vec{0, -g, 0}}, lift}))
	sim := must(physics.New(zones, 0))
	id := must(sim.Add(physics.Body{Radius: 0.5, Friction: 1, Rolling: 0.05}, state(1, 0, vec{1, 0, 0.5}, vec{})))
	near(t, "position", zones.Convert(run(sim, id, 20), 1).Position, vec{0, -3 + 0.5*math.Sqrt(1+2.0/16), 0}, 2e-3)
}

func TestASnapshotOnAMeshGoesOnBitForBit(t *testing.T) {
	onEachGround(t, 1, rough, func(t *testing.T, world physics.Zone, origin vec) {
		r, sim, loaded := rand.New(rand.NewPCG(1, 8)), newSim(world), newSim(world)
		for range 30 {
			must(sim.Add(crate(), state(0, 0, origin.Add(randomVec(r, 2)).Add(vec{0, 6, 0}), vec{})))
		}
		sim.WatchContacts(true)
		loaded.WatchContacts(true)
		sim.Step(2)
		sim.Contacts(nil, 2)
		var snap physics.Snapshot
		if err := json.Unmarshal(must(json.Marshal(sim.Snapshot())), &snap); err != nil || loaded.Restore(snap) != nil {
			t.Fatal("the snapshot was refused")
		}
		sim.Step(3)
		loaded.Step(3)
		if !reflect.DeepEqual(loaded.Snapshot(), sim.Snapshot()) || !reflect.DeepEqual(loaded.Contacts(nil, 3), sim.Contacts(nil, 3)) {
			t.Error("the restored simulation went another way")
		}
		if n := testing.AllocsPerRun(50, func() { sim.Step(sim.Time() + tick) }); n != 0 {
			t.Errorf("%v allocations a tick, want 0", n)
		}
	})
}

func TestBadMeshesAndFields(t *testing.T) {
	corners := []mgl32.Vec3{{}, {1}, {0, 1}, {float32(math.NaN())}}
	for _, indices := range [][]uint32{{0, 1}, {0, 1, 4}, {0, 1, 3}} {
		if _, err := physics.NewMesh(corners, indices); err == nil {
			t.Errorf("the indices %v were accepted", indices)
		}
	}
	mesh, height := must(physics.NewMesh(corners, []uint32{0, 1, 2, 1, 1, 2})), func(_, _ int64) float64 { return 0 }
	for why, list := range map[string][]physics.Zone{
		"no mesh":         {{Meshes: []physics.MeshSolid{{}}}},
		"a zero mesh":     {{Meshes: []physics.MeshSolid{{Mesh: new(physics.Mesh)}}}},
		"a flattened one": {{Meshes: []physics.MeshSolid{{Mesh: mesh, ZoneFromMesh: hp.Affine{Linear: mgl64.Diag3(vec{1, 0, 1})}}}}},
		"no heights":      {{Terrain: &physics.HeightField{Spacing: 1}}},
		"no spacing":      {{Terrain: &physics.HeightField{Height: height}}},
	} {
		if _, err := physics.NewZones(list); err == nil {
			t.Errorf("%s: accepted", why)
		}
	}
}

func BenchmarkTickOf100BallsOnAMillionTriangles(b *testing.B) {
	r := rand.New(rand.NewPCG(2, 8))
	sim := newSim(physics.Zone{Gravity: vec{0, -g, 0}, Meshes: []physics.MeshSolid{{Mesh: sheet(354, 0.1, rough)}}})
	for range 100 {
		must(sim.Add(crate(), state(0, 0, randomVec(r, 10).Add(vec{0, 18, 0}), vec{})))
	}
	sim.Step(4)
	for b.Loop() {
		sim.Step(sim.Time() + tick)
	}
}
