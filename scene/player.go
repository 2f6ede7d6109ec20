package scene

import (
	"errors"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/hp"
	"example.com/farplane/scene/internal/geom"
	"example.com/farplane/scene/physics"
)

// Player is someone who walks through the world, with the camera for eyes.
//
// It is the camera's [Driver] while it walks. Another driver, such as a flight, takes the
// camera from it. After that, a teleport or any other
// move of the camera, the player walks on from there if there is a floor to stand on,
// and otherwise leaves the camera free.
type Player struct {
	world  *World
	crates [maxCrates]*Body
	planks *assets.Texture
	playerState
}

type playerState struct {
	Walker bodyState  `json:"walker"` // with no ID while the camera is free
	Wanted bool       `json:"wanted"` // it walks wherever it can
	Yaw    float64    `json:"yaw"`    // of the head on the body, in radians
	Pitch  float64    `json:"pitch"`  // likewise
	Wish   mgl64.Vec3 `json:"wish"`
	Jump   bool       `json:"jump"`
	Thrown int        `json:"thrown"`
	Flown  bool       `json:"flown"` // another driver had the camera at the last step
}

var walkerShape = physics.Body{Radius: 0.3, Height: 1.8}

const (
	eyeAboveMiddle = 0.8 // metres, which puts it 1.7 m above the feet
	jumpSpeed      = 4.5 // metres a second
	// A teleport lands the walker on a floor that is between these metres below the eye.
	shortestDrop, longestDrop = 1.4, 2.5
)

// AddPlayer puts a walker 1.8 m tall where the camera is.
func (w *World) AddPlayer() (*Player, error) {
	z := w.zoned()
	if z.player != nil {
		return nil, errors.New("scene: the world has a player already; get it with Player")
	}
	p := &Player{world: w}
	if err := p.SetWalking(true); err != nil {
		return nil, err
	}
	z.player = p
	return p, nil
}

// Player returns the world's player, or nil if it has none.
func (w *World) Player() *Player {
	if z := w.zones(); z != nil {
		return z.player
	}
	return nil
}

// Walking reports whether the player has the camera.
func (p *Player) Walking() bool { return p.Walker.ID != 0 && p.world.cameraFree() }

// Drive puts the camera at the walker's eye.
func (p *Player) Drive(*Camera, float64) error {
	if p.Walker.ID == 0 {
		return nil
	}
	return p.show()
}

// Free reports that the player walks on from wherever the camera is put.
func (*Player) Free() bool { return true }

// claimCamera makes the player the driver if it walks, and otherwise ends that.
func (p *Player) claimCamera() {
	if w := p.world; p.Walking() {
		w.SetDriver(p)
	} else if w.Driver() == Driver(p) {
		w.SetDriver(nil)
	}
}

// SetWalking drops the walker where the camera is, which takes it from any other driver, or lets the camera go free.
func (p *Player) SetWalking(on bool) error {
	if p.Wanted = on; !on {
		return p.leave()
	}
	if p.Walking() {
		return nil
	}
	eye, err := p.camera()
	if err != nil {
		return err
	}
	p.world.SetDriver(nil)
	return p.enter(eye)
}

// Move says how the player wants to go in the next Step, in metres a second. Without
// gravity it is a gentle thrust along the camera's axes; with gravity, up is ignored.
func (p *Player) Move(right, up, ahead float64, jump bool) {
	if wish := (mgl64.Vec3{right, up, -ahead}); geom.InRange(wish) {
		p.Wish, p.Jump = wish, p.Jump || jump
	}
}

// Look turns the player's head by angles in radians: yaw to the left, and pitch upward.
func (p *Player) Look(yaw, pitch float64) {
	const steepest = math.Pi/2 - 0.01
	if geom.InRange(mgl64.Vec3{yaw, pitch}) {
		p.Yaw, p.Pitch = math.Remainder(p.Yaw+yaw, 2*math.Pi), mgl64.Clamp(p.Pitch+pitch, -steepest, steepest)
	}
}

// camera returns the camera's state, at rest in whatever carries it.
func (p *Player) camera() (physics.State, error) {
	w, z := p.world, p.world.zones()
	if err := z.refresh(w); err != nil {
		return physics.State{}, err
	}
	eye, err := z.stateOf(w, w.Camera.Root())
	for n := w.Camera.Parent; n != z.spaces[eye.Zone].node && err == nil; n = n.Parent() {
		if id, known := z.ids[n]; known { // it moves with that node, which is no zone
			riding := z.nest.Convert(eye, id)
			riding.Velocity, riding.Spin = zero, zero
			eye = z.nest.Convert(riding, eye.Zone)
			break
		}
	}
	if inside := z.nest.Locate(eye); inside.Zone != eye.Zone && z.spaces[inside.Zone].Gravity != zero {
		inside.Velocity, inside.Spin = zero, zero
		eye = inside
	}
	return eye, err
}

// enter makes a walker whose eye has a given state. Its body takes any roll, and rights itself.
func (p *Player) enter(eye physics.State) (err error) {
	z := p.world.zones()
	if err := p.leave(); err != nil {
		return err
	}
	p.Yaw, p.Pitch, p.Flown = 0, 0, false
	at := eye
	at.Rotation = Camera{Rotation: eye.Rotation}.filled().Rotation
	if gravity := z.nest.Zone(eye.Zone).Gravity; gravity != zero {
		down := at.Rotation.Conjugate().Rotate(gravity)
		p.Look(0, math.Atan2(down[2], down.Vec2().Len()))
		if lacking := standing[1] - p.drop(eye); lacking > 1e-3 { // or its feet would start inside the floor
			at.Position = at.Position.Sub(gravity.Mul(lacking / gravity.Len()))
		}
	}
	at.Rotation = at.Rotation.Mul(p.head().Conjugate())
	at.Position = at.Position.Sub(at.Rotation.Rotate(mgl64.Vec3{0, eyeAboveMiddle, 0}))
	if p.Walker.ID, err = z.sim.Add(walkerShape, at); err != nil {
		return err
	}
	p.Walker.Shown = at
	p.claimCamera()
	return p.show()
}

func (p *Player) leave() error {
	id := p.Walker.ID
	p.Walker = bodyState{}
	if p.claimCamera(); id == 0 {
		return nil
	}
	return p.world.zones().sim.Remove(id)
}

func (p *Player) head() mgl64.Quat {
	return mgl64.QuatRotate(p.Yaw, yUp).Mul(mgl64.QuatRotate(p.Pitch, mgl64.Vec3{1, 0, 0}))
}

// eye returns the walker's state, moved to its eye and turned with its head.
func (p *Player) eye() physics.State {
	s := p.Walker.Shown
	s.Position, s.Rotation = s.Position.Add(s.Rotation.Rotate(mgl64.Vec3{0, eyeAboveMiddle, 0})), s.Rotation.Mul(p.head())
	return s
}

// steer notices what became of the camera since the last step, and passes on the player's wish.
func (p *Player) steer(dt float64) error {
	w, z := p.world, p.world.zones()
	jump := p.Jump
	p.Jump = false
	if !w.cameraFree() {
		p.Flown = true
		return p.leave()
	}
	if p.Wanted && (p.Flown || p.displaced()) {
		if err := p.land(); err != nil {
			return err
		}
	}
	if p.claimCamera(); p.Walker.ID == 0 {
		return nil
	}
	at := p.Walker.Shown
	order := physics.Order{Body: p.Walker.ID, Zone: at.Zone, Time: w.time - dt, Walk: at.Rotation.Mul(p.head()).Rotate(p.Wish)}
	if z.nest.Zone(at.Zone).Gravity != zero {
		order.Walk = at.Rotation.Mul(mgl64.QuatRotate(p.Yaw, yUp)).Rotate(mgl64.Vec3{p.Wish[0], 0, p.Wish[2]})
	}
	if jump {
		order.Jump = jumpSpeed
	}
	if dt == 0 {
		p.Jump = jump
		return nil
	}
	return z.sim.Steer(order)
}

// displaced reports whether someone else has put the camera elsewhere. MoveTo has not: it takes the zones along.
func (p *Player) displaced() bool {
	w, z := p.world, p.world.zones()
	if p.Walker.ID == 0 {
		return w.Teleported()
	}
	c, left := w.Camera.filled(), z.Local
	if c.Parent == (hp.Transform{}) {
		left = z.Seen.Position.Add(w.Datum())
	}
	return c.Parent != z.parent || c.Position.Sub(left).Len() > 1e-6+left.Len()*0x1p-48 || w.Teleported() && c.Rotation != z.Facing
}

// land walks on from the camera if there is a floor under it.
func (p *Player) land() error {
	p.Flown = false
	if c := p.world.Camera; c.Parent != (hp.Transform{}) && !c.Parent.Alive() && p.Walker.ID != 0 {
		return nil // its zone was removed, and it falls
	}
	eye, err := p.camera()
	if err != nil {
		return err
	}
	if drop := p.drop(eye); drop < shortestDrop || drop > longestDrop {
		return p.leave()
	}
	return p.enter(eye)
}

// drop returns the metres from an eye down to the floor, or +Inf.
func (p *Player) drop(eye physics.State) float64 {
	nest := p.world.zones().nest
	return nest.Reach(eye, nest.Zone(eye.Zone).Gravity)
}

// show puts the camera at the walker's eye.
func (p *Player) show() error {
	w, z := p.world, p.world.zones()
	p.Walker.advance(w)
	p.Walker.Shown = z.surviving(p.Walker.Shown)
	eye := p.eye()
	seat := z.parentFor(z.ids[w.Camera.Parent], eye.Zone)
	place := z.placeOf(w, z.nest.Convert(eye, z.ids[seat]))
	w.Camera.Parent, w.Camera.Position, w.Camera.Rotation = place.Anchor, place.Position, place.Rotation
	z.watch(w, eye)
	z.Easing = 0
	return nil
}
