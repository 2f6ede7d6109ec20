package main

import (
	"bytes"
	"flag"
	"image"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/internal/gltest"
	"example.com/farplane/internal/must"
	"example.com/farplane/origin"
	"example.com/farplane/render"
	"example.com/farplane/render/window"
)

var farAway = vec{40_000e3, 0, 30_000e3}

// rig plays a headless game with keys, at 20 frames a second.
type rig struct {
	*game
	t *testing.T
}

func start(t *testing.T, home vec) rig {
	t.Helper()
	g, err := open(home, window.Options{Width: 480, Height: 270, Headless: true})
	must.OK(t, err)
	t.Cleanup(func() { must.OK(t, g.app.Close()) })
	return rig{g, t}
}

func (r rig) hold(seconds float64, keys ...window.Key) {
	r.t.Helper()
	in := window.Holding(keys...)
	in.Elapsed = time.Second / 20
	must.OK(r.t, r.app.Skip(int(math.Round(20*seconds)), in))
}

// press runs one frame in which the keys go down, and returns its picture.
func (r rig) press(keys ...window.Key) *image.RGBA {
	r.t.Helper()
	must.OK(r.t, r.app.Frame(window.Pressing(keys...)))
	picture, err := r.app.Picture()
	must.OK(r.t, err)
	return picture
}

func (r rig) takeOff() {
	r.t.Helper()
	r.hold(7, window.KeyW)
	r.hold(1, window.KeyDown)
	if r.hold(2); r.plane.Landed || r.plane.Crashed {
		r.t.Fatalf("the plane did not take off: %+v", r.plane.state)
	}
}

// steer holds the keys that turn the plane toward a direction and bring it to a speed, for one frame.
func (r rig) steer(way vec, speed float64) {
	r.t.Helper()
	p := r.plane
	flat := func(v vec) vec { return vec{v.X(), 0, v.Z()}.Normalize() }
	left := math.Atan2(flat(p.Velocity).Cross(flat(way)).Y(), flat(p.Velocity).Dot(flat(way)))
	bank := math.Asin(p.pose.Rotation.Rotate(vec{1, 0, 0}).Y()) + 0.15*p.Spin.Z()
	var keys []window.Key
	toward := func(lack, slack float64, more, less window.Key) {
		if lack > slack {
			keys = append(keys, more)
		} else if lack < -slack {
			keys = append(keys, less)
		}
	}
	toward(speed-p.Velocity.Len(), 0, window.KeyW, window.KeyS)
	toward(mgl64.Clamp(5*left, -1, 1)-bank, 0.07, window.KeyLeft, window.KeyRight)
	toward(way.Normalize().Y()-p.Velocity.Normalize().Y()-0.4*p.Spin.X()*p.pose.Rotation.Rotate(up).Y(), 0.02, window.KeyDown, window.KeyUp)
	must.OK(r.t, r.update(window.Holding(keys...)), p.world.Step(0.05)) // with no view, which would stream all the land on the way
}

func TestTheCourseCanBeFlownWithKeys(t *testing.T) {
	r := start(t, farAway)
	r.takeOff()
	p := r.plane
	for !p.finished() {
		if p.Crashed || p.world.Time() > 180 {
			t.Fatalf("after %.0f s the plane is at %.0f: %+v", p.world.Time(), p.pose.Position.Sub(farAway), p.state)
		}
		if ring, _ := p.ring.Position(); p.Passed < rings {
			r.steer(ring.Sub(p.pose.Position), 60)
		} else {
			r.steer(vec{0, -min(0.04+p.pose.Position.Y()/200, 0.25), -1}, 0)
		}
	}
	clock := p.Clock
	if r.hold(4); p.Clock != clock || clock < 60 || p.Velocity.Len() > 0.01 || !(math.Abs(p.pose.Position.Y()-floatDepth) < 0.01) {
		t.Errorf("it should lie still on the lake with the clock stopped at %.1f s, but is at %v: %+v", clock, p.pose.Position, p.state)
	}
}

func TestTheRimOfARingIsACrash(t *testing.T) {
	r := start(t, farAway)
	p := r.plane
	ring, _ := p.world.Find("ring 2")
	rim, err := hp.Between(hp.Transform{}, ring)
	through := rim.Vector(up).Normalize()
	must.OK(t, err, p.node.SetLocal(hp.Pose{Position: rim.Point(vec{0.45, 0, 0}).Sub(through.Mul(30)), Rotation: hp.LookAlong(through, up)}))
	p.Velocity = through.Mul(60)
	if r.hold(0.6); !p.Crashed || p.Landed {
		t.Errorf("at the ring the plane has %+v", p.state)
	}
	for range 300 {
		r.steer(up, 60)
	}
	if !p.Landed || p.Velocity.Len() > 1 {
		t.Errorf("the wreck should come to rest, but has %+v", p.state)
	}
}

func TestADiveCrashesAndASaveUndoesThat(t *testing.T) {
	t.Chdir(t.TempDir())
	r := start(t, farAway)
	if r.press(window.KeyF9); !strings.Contains(r.message, saveFile) {
		t.Errorf("loading with no save says %q", r.message)
	}
	r.takeOff()
	r.hold(1)
	r.press(window.KeyF5)
	r.hold(1, window.KeyLeft)
	want, wanted := r.press(), r.plane.state
	if r.hold(5, window.KeyUp); !r.plane.Crashed {
		t.Errorf("a dive ends in %+v", r.plane.state)
	}
	r.press(window.KeyF9)
	r.hold(1, window.KeyLeft)
	if got := r.press(); r.plane.state != wanted || gltest.Differ(got, want) > 0.02 {
		t.Errorf("after %q the plane has %+v, want %+v, and the pictures differ by %v", r.message, r.plane.state, wanted, gltest.Differ(got, want))
	}
	if r.press(window.KeyR); !r.plane.Landed || r.plane.Throttle != 0 {
		t.Errorf("a restart gives %+v", r.plane.state)
	}
}

func TestThePictureIsTheSameAtTheOrigin(t *testing.T) {
	var pictures [2][3]*image.RGBA
	for i, home := range []vec{{}, farAway} {
		r := start(t, home)
		r.takeOff()
		r.hold(0.4, window.KeyLeft)
		pictures[i][0], pictures[i][1] = r.press(), r.press(window.KeyC)
		must.OK(t, r.app.Split(origin.None{}))
		pictures[i][2] = r.press()
		must.OK(t, r.app.Close())
	}
	if lake := pictures[1][0].RGBAAt(20, 150); int(lake.B) < int(lake.R)+30 {
		t.Errorf("the lake is %v", lake)
	}
	for i, view := range []string{"chase", "cockpit"} {
		if differ := gltest.Differ(pictures[0][i], pictures[1][i]); differ > 0.001 {
			t.Errorf("the %s view differs by %v", view, differ)
		}
	}
	if differ := gltest.Differ(pictures[0][2], pictures[1][2]); differ < 0.05 {
		t.Errorf("in plain float32 the cockpit differs by only %v", differ)
	}
}

var picturePath = flag.String("picture", "", "where to write the manual's picture")

func TestTheManualsPictureShowsTheFirstRing(t *testing.T) {
	r := start(t, farAway)
	r.takeOff()
	r.hold(2.5)
	r.hold(0.4, window.KeyLeft)
	r.hold(0.3)
	visible := false
	r.app.Draw = func(c *window.Canvas) {
		r.draw(c)
		_, visible = c.Project(r.plane.ring, vec{})
	}
	if r.press(); !visible {
		t.Error("the ring is out of view")
	}
	if *picturePath != "" {
		var file bytes.Buffer
		must.OK(t, r.app.Resize(960, 540), r.app.SetQuality(render.High))
		must.OK(t, png.Encode(&file, r.press()), os.WriteFile(*picturePath, file.Bytes(), 0o666))
	}
}

// The manual and the README say so.
func TestItIsUnder400Lines(t *testing.T) {
	files, err := filepath.Glob("*")
	must.OK(t, err)
	lines := 0
	for _, file := range files {
		if ext := filepath.Ext(file); ext == ".glsl" || ext == ".go" && !strings.HasSuffix(file, "_test.go") {
			text, err := os.ReadFile(file)
			must.OK(t, err)
			lines += strings.Count(string(text), "\n")
		}
	}
	if lines == 0 || lines >= 400 {
		t.Errorf("the game has %d lines", lines)
	}
}
