package pilot

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/internal/must"
	"example.com/farplane/scene"
	"example.com/farplane/scene/physics"
)

var farAway = mgl64.Vec3{5e7, 100, 5e7}

// moving returns a world with one object that starts far away and follows a motion.
func moving(t *testing.T, m physics.Motion) (*scene.World, hp.Transform) {
	t.Helper()
	w := scene.New()
	m.Position = farAway
	object, err := w.Add(scene.Object{Pose: hp.Pose{Position: farAway}})
	if err == nil {
		err = w.Animate(object, m)
	}
	if err != nil {
		t.Fatal(err)
	}
	w.Camera.Position = farAway.Add(mgl64.Vec3{0, 0, 20})
	return w, object
}

// seen returns where an object's origin is in view space.
func seen(t *testing.T, w *scene.World, object hp.Transform) mgl64.Vec3 {
	t.Helper()
	viewFromObject, err := w.Camera.Root().From(object)
	if err != nil {
		t.Fatal(err)
	}
	return viewFromObject.Point(mgl64.Vec3{})
}

func TestOrbitCirclesAMovingTargetAndDoesNotSpinWithIt(t *testing.T) {
	w, object := moving(t, physics.Motion{Velocity: mgl64.Vec3{300, 0, 0}, Spin: mgl64.Vec3{0, 0, 2}})
	Orbit(w, object)
	steer(t, w, Controls{}, 1)
	near(t, "the camera", w.Camera.Position, farAway.Add(mgl64.Vec3{300, 0, 20}), 1e-6)
	steer(t, w, Controls{Look: mgl64.Vec2{math.Pi / 2, -math.Pi / 6}, Notches: 1}, tick)
	near(t, "the camera, a quarter turn on", w.Camera.Position, farAway.Add(mgl64.Vec3{305 + 8*math.Sqrt(3), 8, 0}), 1e-6)
	near(t, "the target, in view", seen(t, w, object), mgl64.Vec3{0, 0, -16}, 1e-6)

	left := w.Camera.Position
	must.OK(t, object.Remove())
	steer(t, w, Controls{}, 1)
	near(t, "the camera, with the target gone", w.Camera.Position, left, 1e-6)
}

func TestOrbitSlidesAndStaysAboveTheGround(t *testing.T) {
	w := scene.New()
	p := Orbit(w, hp.Transform{})
	steer(t, w, Controls{Move: mgl64.Vec3{1, 0, 0}}, 1)
	near(t, "the centre", p.Center, mgl64.Vec3{10, 1.7, -10}, 1e-9)
	steer(t, w, Controls{Turn: mgl64.Vec3{0, 1, 0}}, 2)
	near(t, "ahead", axis(w, 0, 0, -1), p.Center.Sub(w.Camera.Position).Normalize(), 1e-9)
	if y := w.Camera.Position[1]; must.Differ(y, 0.5, 1e-9) {
		t.Errorf("looking up, the camera is %v m above the ground, want 0.5", y)
	}
}

func TestChaseLagsInRotationAndNeverInPosition(t *testing.T) {
	const turning = 0.5 // radians a second
	w, object := moving(t, physics.Motion{Velocity: mgl64.Vec3{0, 0, -300}, Spin: mgl64.Vec3{0, turning, 0}})
	p := Chase(w, object, 15)
	p.Pitch = 0
	steer(t, w, Controls{Move: mgl64.Vec3{1, 1, 1}, Turn: mgl64.Vec3{1, 1, 1}}, 4)
	near(t, "the target, in view", seen(t, w, object), mgl64.Vec3{0, 0, -15}, 1e-6)
	sin, cos := math.Sincos(turning * (4 - p.Lag))
	near(t, "ahead", axis(w, 0, 0, -1), mgl64.Vec3{-sin, 0, -cos}, turning*tick)
}

func TestACockpitLooksAsideAndComesBack(t *testing.T) {
	w, object := moving(t, physics.Motion{Velocity: mgl64.Vec3{0, 0, -300}})
	p := Chase(w, object, 0)
	p.Pivot, p.Pitch, p.Lag = mgl64.Vec3{0, 1, -2}, 0, 0
	steer(t, w, Controls{Look: mgl64.Vec2{math.Pi / 2, 0}, Notches: -5}, tick)
	steer(t, w, Controls{}, 1)
	near(t, "ahead, looking left", axis(w, 0, 0, -1), mgl64.Vec3{-1, 0, 0}, 1e-9)
	steer(t, w, Controls{}, 6)
	near(t, "the craft, in view", seen(t, w, object), mgl64.Vec3{0, -1, 2}, 1e-5)
}

func TestWalkingAndHandingOver(t *testing.T) {
	w := scene.New()
	defer w.Close()
	if _, err := Walk(w); err != nil {
		t.Fatal(err)
	}
	steer(t, w, Controls{Move: mgl64.Vec3{0, 0, 1}, Boost: true}, 1)
	from := w.Camera.Position
	steer(t, w, Controls{Move: mgl64.Vec3{0, 0, 1}, Boost: true}, 1)
	near(t, "a second's run", w.Camera.Position.Sub(from), mgl64.Vec3{0, 0, -runSpeed}, 0.05)

	Fly(w).Speed = 10
	if steer(t, w, Controls{Move: mgl64.Vec3{0, 1, 0}}, 1); !(w.Camera.Position[1] > 10) {
		t.Errorf("flying up for a second ends at %v", w.Camera.Position)
	}
	if _, err := Walk(w); err != nil {
		t.Fatal(err)
	}
	if steer(t, w, Controls{}, 3); !(math.Abs(w.Camera.Position[1]-1.7) < 0.05) {
		t.Errorf("the player fell to %v", w.Camera.Position)
	}
}

func TestNoControlsBreakAnOrbitOrAChase(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	value := func() float64 {
		return []float64{math.NaN(), math.Inf(1), -1e300, 1e18, 1, -1, 0}[min(random.IntN(60), 4+random.IntN(3))]
	}
	w, object := moving(t, physics.Motion{Spin: mgl64.Vec3{1, 2, 3}})
	for _, p := range []Steerer{Orbit(w, object), Chase(w, object, 10)} {
		w.SetDriver(p)
		for frame := range 2000 {
			steer(t, w, Controls{Move: mgl64.Vec3{value(), value(), value()}, Look: mgl64.Vec2{value(), value()}, Notches: value()}, tick)
			if c := w.Camera; !(maxNorm(c.Position) < 1e30 && math.Abs(c.Rotation.Len()-1) < 1e-9) {
				t.Fatalf("%T, frame %d: the camera is %+v", p, frame, c)
			}
		}
	}
}

func TestACameraWithNoWorldIsAnError(t *testing.T) {
	for _, d := range []scene.Driver{&FlyCamera{}, &ChaseCamera{}, &OrbitCamera{}, &MapCamera{}, &Replay{}} {
		w := scene.New()
		if w.SetDriver(d); w.Step(1) == nil {
			t.Errorf("a zero %T drove the camera", d)
		}
	}
	if new(Recorder).Step(0, 0) == nil {
		t.Error("a zero Recorder recorded")
	}
}
