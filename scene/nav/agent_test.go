package nav_test

import (
	"math"
	"testing"

	"example.com/farplane/scene/nav"
)

func TestAgentWalksItsLoop(t *testing.T) {
	const speed, frame = 1.5, 1.0 / 60
	far := vec{5e7 + 0.1, 0, 5e7 + 0.7}
	m := storeys(vec{})
	a := must(nav.NewAgent(m, []vec{{1, 0, 5}, {1, 3, 5}}, speed))
	b := must(nav.NewAgent(storeys(far), []vec{far.Add(vec{1, 0, 5}), far.Add(vec{1, 3, 5})}, speed))
	if want := 2 * (2*math.Sqrt(18) + math.Sqrt(45)) / speed; !(math.Abs(a.Period()-want) < 1e-9) {
		t.Errorf("period %v, want %v", a.Period(), want)
	}
	for _, laps := range []float64{0, -3, 30000} {
		if got := a.At((laps + 0.5) * a.Period()).Position; !(got.Sub(vec{1, 3, 5}).Len() < 1e-8) {
			t.Errorf("after %v laps and a half it is at %v", laps, got)
		}
	}
	forward, facing := vec{0, 0, -1}, 0
	for i := -100; i < 2400; i++ {
		now, next, moved := a.At(float64(i)*frame), a.At(float64(i+1)*frame), b.At(float64(i)*frame)
		step, ahead := next.Position.Sub(now.Position), now.Rotation.Rotate(forward)
		switch {
		case !(m.Nearest(now.Position).Sub(now.Position).Len() < 1e-6):
			t.Fatalf("frame %d: off the mesh at %v", i, now.Position)
		case !(step.Len() < speed*frame+1e-9):
			t.Fatalf("frame %d: moved %v m", i, step.Len())
		case !(next.Rotation.Rotate(forward).Sub(ahead).Len() < 0.14):
			t.Fatalf("frame %d: the heading snapped", i)
		case !(moved.Position.Sub(far).Sub(now.Position).Len()+moved.Rotation.Rotate(forward).Sub(ahead).Len() < 1e-5):
			t.Fatalf("frame %d: %v at 0, %v far out", i, now, moved)
		}
		if step[1] = 0; step.Normalize().Dot(ahead) > 0.9999 {
			facing++
		}
	}
	if facing < 2000 {
		t.Errorf("it faced where it went in only %d of 2500 frames", facing)
	}
}

func TestAgentWithOneGoalStands(t *testing.T) {
	a := must(nav.NewAgent(storeys(vec{}), []vec{{1, 1, 5}}, 1))
	if got := a.At(7).Position; got != (vec{1, 0, 5}) {
		t.Errorf("it is at %v", got)
	}
}

func TestBadAgents(t *testing.T) {
	m := storeys(vec{})
	for _, c := range []struct {
		goals []vec
		speed float64
	}{{nil, 1}, {[]vec{{}}, 0}, {[]vec{{}}, math.NaN()}, {[]vec{{}}, math.Inf(1)}, {[]vec{{math.NaN()}}, 1}} {
		if _, err := nav.NewAgent(m, c.goals, c.speed); err == nil {
			t.Errorf("%v was accepted", c)
		}
	}
}

func TestSteadyUseAllocatesNothing(t *testing.T) {
	m := storeys(vec{})
	a := must(nav.NewAgent(m, []vec{{1, 0, 5}, {1, 3, 5}}, 1))
	var path []vec
	if n := testing.AllocsPerRun(20, func() {
		path = must(m.Path(path[:0], m.Nearest(a.At(1).Position), vec{1, 3, 5}))
	}); n != 0 {
		t.Errorf("%v allocations, want 0", n)
	}
}
