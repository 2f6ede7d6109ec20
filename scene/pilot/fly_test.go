package pilot

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/hp/wgs84"
	"example.com/farplane/internal/must"
	"example.com/farplane/scene"
)

const tick = 1.0 / 60

// flying returns a new world whose camera is flown at a speed.
func flying(speed float64) (*scene.World, *FlyCamera) {
	w := scene.New()
	p := Fly(w)
	p.Speed = speed
	return w, p
}

// steer holds the controls for some seconds.
func steer(t *testing.T, w *scene.World, c Controls, seconds float64) {
	t.Helper()
	for range int(math.Round(seconds / tick)) {
		Steer(w, c)
		must.OK(t, w.Step(tick))
	}
}

func axis(w *scene.World, x, y, z float64) mgl64.Vec3 {
	return rotation(&w.Camera).Rotate(mgl64.Vec3{x, y, z})
}

func near(t *testing.T, what string, got, want mgl64.Vec3, tolerance float64) {
	t.Helper()
	if !(got.Sub(want).Len() <= tolerance) {
		t.Errorf("%s is %v, want %v within %g", what, got, want, tolerance)
	}
}

func TestEachKeyMovesTheSetSpeedTimesItsTime(t *testing.T) {
	for _, c := range []struct{ move, want mgl64.Vec3 }{
		{mgl64.Vec3{0, 0, 1}, mgl64.Vec3{0, 0, -1}},
		{mgl64.Vec3{1, 0, 0}, mgl64.Vec3{1, 0, 0}},
		{mgl64.Vec3{0, 1, 0}, mgl64.Vec3{0, 1, 0}},
		{mgl64.Vec3{-1, 0, -1}, mgl64.Vec3{-math.Sqrt2 / 2, 0, math.Sqrt2 / 2}},
	} {
		w, _ := flying(minSpeed)
		start := mgl64.Vec3{5e7, 2, 5e7}
		w.Camera.Position = start
		steer(t, w, Controls{Move: c.move}, 2)
		steer(t, w, Controls{}, 1) // the gentle stop makes up for the gentle start
		near(t, "the way flown", w.Camera.Position.Sub(start), c.want.Mul(2*minSpeed), 1e-5)
	}
}

func TestACameraAtRestKeepsEveryBit(t *testing.T) {
	w, p := flying(5)
	w.Camera.LookAt(mgl64.Vec3{3, 0.5, -7}, w.Up(w.Camera))
	p.Stop()
	before := w.Camera
	if steer(t, w, Controls{}, 1); w.Camera != before {
		t.Errorf("the camera crept from %v to %v", before, w.Camera)
	}
}

func TestLookingKeepsTheHorizonAndStopsShortOfStraightUp(t *testing.T) {
	w, _ := flying(1)
	steer(t, w, Controls{Look: mgl64.Vec2{math.Pi / 2, 0}}, tick)
	near(t, "ahead after a left turn", axis(w, 0, 0, -1), mgl64.Vec3{-1, 0, 0}, 1e-12)
	steer(t, w, Controls{Look: mgl64.Vec2{0.03, 0.05}}, 2)
	if got := axis(w, 0, 0, -1)[1]; must.Differ(got, math.Sin(maxPitch), 1e-9) {
		t.Errorf("the sine of the pitch is %v, want %v", got, math.Sin(maxPitch))
	}
	if tilt := axis(w, 1, 0, 0)[1]; must.Differ(tilt, 0, 1e-9) {
		t.Errorf("the horizon tilts by %v", tilt)
	}
}

func TestARollStaysUntilTheBrakeLevelsIt(t *testing.T) {
	w, _ := flying(1)
	steer(t, w, Controls{Turn: mgl64.Vec3{0, 0, 1}}, 1)
	steer(t, w, Controls{}, 3)
	near(t, "the camera's up", axis(w, 0, 1, 0), mgl64.Vec3{-math.Sin(turnRate), math.Cos(turnRate), 0}, 1e-9)
	up := axis(w, 0, 1, 0)
	steer(t, w, Controls{Look: mgl64.Vec2{0, 1e-3}}, tick)
	near(t, "ahead after looking up in a roll", axis(w, 0, 0, -1), mgl64.Vec3{0, 0, -1}.Add(up.Mul(1e-3)), 1e-5)
	steer(t, w, Controls{Brake: true}, 6)
	if tilt := axis(w, 1, 0, 0)[1]; must.Differ(tilt, 0, 1e-6) {
		t.Errorf("the horizon still tilts by %v", tilt)
	}
}

func TestInertialFlightObeysNewton(t *testing.T) {
	w, p := flying(4)
	p.Inertial = true
	w.Environment.Ground = scene.NoGround
	steer(t, w, Controls{Move: mgl64.Vec3{0, 0, 1}}, 2)
	steer(t, w, Controls{Turn: mgl64.Vec3{1, -1, 1}}, 1)
	start, facing := w.Camera.Position, axis(w, 0, 0, -1)
	steer(t, w, Controls{}, 1)
	near(t, "a second's coasting, while tumbling,", w.Camera.Position.Sub(start), mgl64.Vec3{0, 0, -8}, 1e-9)
	near(t, "the spin", p.Spin, mgl64.Vec3{-torque, torque, torque}, 1e-9)
	if axis(w, 0, 0, -1).Dot(facing) > 0.9 {
		t.Error("the camera stopped turning with the torque")
	}
}

func TestLevelFlightFollowsTheEarth(t *testing.T) {
	w, _ := flying(100e3)
	w.Environment.Ground = scene.Earth
	w.Camera.Position = mgl64.Vec3{6378137 + 50e3, 0, 0}
	w.Camera.Rotation = hp.LookAlong(mgl64.Vec3{0, 0, -1}, mgl64.Vec3{1, 0, 0})
	steer(t, w, Controls{Move: mgl64.Vec3{0, 0, 1}}, 100) // a quarter of the equator
	near(t, "the camera's up", axis(w, 0, 1, 0), w.Camera.Position.Normalize(), 1e-6)
	if height := wgs84.FromUniverse(w.Camera.Position).Height; must.Differ(height, 50e3, 2e3) || w.Camera.Position[2] > -6e6 {
		t.Errorf("the camera is at %v, %v m up", w.Camera.Position, height)
	}
}

func TestUpEasesOverInAnotherParent(t *testing.T) {
	w, _ := flying(1)
	deck, err := w.Add(scene.Object{Pose: hp.Pose{Rotation: mgl64.QuatRotate(1, back)}})
	if err != nil {
		t.Fatal(err)
	}
	must.OK(t, w.Camera.Attach(deck))
	for range 400 {
		before := axis(w, 0, 1, 0)
		steer(t, w, Controls{}, tick)
		near(t, "up after one frame", axis(w, 0, 1, 0), before, 0.05)
	}
	near(t, "up in the end", axis(w, 0, 1, 0), mgl64.Vec3{0, 1, 0}, 1e-6)
}

func TestTheGroundStopsTheCamera(t *testing.T) {
	for _, c := range []struct{ speed, from, want float64 }{{maxSpeed, 900, 30}, {maxSpeed, 2, 2}, {80, 20, 10}, {0.2, 0.1, 0.05}} {
		w, _ := flying(c.speed)
		w.Camera.Position = mgl64.Vec3{0, c.from, 0}
		steer(t, w, Controls{Move: mgl64.Vec3{0, -1, 1}}, 1)
		if at := w.Camera.Position; must.Differ(at[1], c.want, 1e-9) || at[2] > -c.speed/10 {
			t.Errorf("%+v: the camera is at %v", c, at)
		}
	}
}

func TestTheSpeedsRangeSuitsTheWorld(t *testing.T) {
	w, p := flying(1)
	w.Sites = []scene.Site{{Camera: scene.Camera{Position: mgl64.Vec3{1e8, 0, 1e8}}}}
	for _, c := range []struct{ notches, want float64 }{{5, 10}, {-99, 0.01}, {99, 10_000e3}, {math.NaN(), 0.01}} {
		if p.Throttle(c.notches); must.Differ(p.Speed/c.want, 1, 1e-12) {
			t.Errorf("%v notches give %v m/s, want %v", c.notches, p.Speed, c.want)
		}
	}
	w.Sites[0].Camera.Position[0] = 26_000 * hp.LightYear
	if p.Throttle(999); p.Speed < 1000*hp.LightYear || p.Speed > 26_000*hp.LightYear {
		t.Errorf("the top speed in a galaxy is %v light years a second", p.Speed/hp.LightYear)
	}
}

func TestNoControlsMakeTheCameraInvalid(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	value := func() float64 {
		if wild := []float64{math.NaN(), math.Inf(1), -1e300, 1e18}; random.IntN(200) == 0 {
			return wild[random.IntN(len(wild))]
		}
		return float64(random.IntN(3) - 1)
	}
	for _, ground := range []scene.Ground{scene.Plane, scene.Earth, scene.NoGround} {
		w, p := flying(1)
		w.Environment.Ground, w.Camera.Position = ground, mgl64.Vec3{}
		for frame := range 5000 {
			p.Inertial = frame/100%2 == 0
			Steer(w, Controls{
				Move: mgl64.Vec3{value(), value(), value()}, Turn: mgl64.Vec3{value(), value(), value()},
				Look: mgl64.Vec2{value(), value()}, Notches: value(),
			})
			must.OK(t, w.Step(random.Float64()/4))
			if !(maxNorm(w.Camera.Position) <= maxCoordinate && math.Abs(rotation(&w.Camera).Len()-1) < 1e-12 && hp.Finite(p.Velocity.Add(p.Spin).Mul(p.Bank))) {
				t.Fatalf("frame %d: the camera is %+v and the pilot %+v", frame, w.Camera, p)
			}
		}
	}
}
