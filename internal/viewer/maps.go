package viewer

import (
	"cmp"
	"image"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/hp"
	"example.com/farplane/hp/wgs84"
	"example.com/farplane/internal/hud"
	"example.com/farplane/render/window"
	"example.com/farplane/scene"
	"example.com/farplane/scene/pilot"
)

// maps is a session's state for reading a world as a map.
type maps struct {
	mapping      bool // the map camera has the place of the flying one
	ownFiles     bool // the world has layers, and is not built in
	mapCamera    *pilot.MapCamera
	home         scene.Camera // the opening view
	drag         drag
	buttons      window.Button // down in the last frame
	scaleBar     scaleBar
	faceNorth    bool // the north arrow has been clicked
	layerRows    []hud.Layer
	chosenLayers map[layerKey]bool // whether each that the user has switched is visible
	lastLayer    int               // the one last flown to, or -1
	joining      *Source           // what the load under way will make of the layers
}

// drag is a movement of the mouse with a button down.
type drag struct {
	active    bool
	onHUD     bool
	control   hud.Control
	mapAction pilot.Drag
}

// scaleBar remembers the distance to the middle of the picture, which takes a ray to find.
type scaleBar struct {
	camera   scene.Camera
	at       time.Duration
	distance float64
}

// opensAsMap reports whether a world is the user's data, with no player or split screen of its own.
func (s *Session) opensAsMap(w *scene.World) bool {
	return s.ownFiles && w.Player() == nil && len(w.Split) == 0
}

// attachMap sets up the map's tools for a world that has taken another's place.
func (s *Session) attachMap(w *scene.World) {
	_, builtIn := assets.Scene(s.source.Scene)
	s.ownFiles = !builtIn && len(w.Layers()) > 0
	s.mapCamera, s.drag, s.scaleBar, s.lastLayer = pilot.NewMapCamera(w), drag{}, scaleBar{}, -1
	s.listLayers(w)
	s.timeline.open(w, s.ownFiles)
}

func (s *Session) toggleMap(command) error {
	s.mapping, s.captured = !s.mapping, false
	if player := s.walker(); player != nil {
		if err := player.SetWalking(false); err != nil {
			return err
		}
	}
	s.takeCamera()
	if s.mapping {
		s.toast("Camera: map")
	} else {
		s.pilot.FitSpeed()
		s.toast("Camera: free flight")
	}
	return nil
}

// readsMap reports whether the mouse works the map camera.
func (s *Session) readsMap() bool { return s.mapping && s.walker() == nil }

// goTo teleports the camera, and hands it to the user.
func (s *Session) goTo(camera scene.Camera) {
	s.Loop.World.Teleport(camera)
	s.takeCamera()
	s.pilot.FitSpeed()
}

func (s *Session) goHome(command) error {
	s.goTo(s.home)
	return nil
}

func pixelOf(at mgl64.Vec2) image.Point { return image.Pt(int(at[0]), int(at[1])) }

// clickControl acts on a click if it is on the HUD, and reports whether it was.
func (s *Session) clickControl(at mgl64.Vec2) bool {
	control, found := s.state.ControlAt(pixelOf(at))
	switch control.Action {
	case hud.FaceNorth:
		s.faceNorth = true
	case hud.ToggleLayer:
		s.report(s.toggleLayer(control.Index))
	case hud.GoToLayer:
		s.report(s.goToLayer(control.Index))
	case hud.Play:
		s.report(s.togglePlaying(command{}))
	case hud.Scrub:
		s.scrub(control, at)
	case hud.Chase:
		s.report(s.chaseNext(command{step: 1}))
	case hud.NoAction:
	}
	return found
}

// routeMouse gives drags and the wheel to the HUD or to the map camera, and returns the controls that are left for the camera.
func (s *Session) routeMouse(in *window.Input) pilot.Controls {
	c, buttons := in.Controls(), in.Buttons|s.buttons
	c.Brake, s.faceNorth, s.buttons = c.Brake || s.faceNorth, false, in.Buttons
	if in.Captured {
		return c
	}
	began, grab := !s.drag.active && in.Look != mgl64.Vec2{}, in.Cursor
	if began {
		grab = in.Cursor.Sub(in.Look.Mul(s.scale))
		s.drag = drag{active: true, mapAction: pilot.OrbitDrag}
		if buttons&(window.ButtonRight|window.ButtonMiddle) != 0 || in.Mods&window.Shift != 0 {
			s.drag.mapAction = pilot.PanDrag
		}
		s.drag.control, s.drag.onHUD = s.state.ControlAt(pixelOf(grab))
	}
	d := s.drag
	if in.Buttons == 0 {
		s.drag = drag{}
	}
	if over, found := s.state.ControlAt(pixelOf(in.Cursor)); found && in.Wheel != 0 && (over.Action == hud.GoToLayer || over.Action == hud.ToggleLayer) {
		s.state.FirstLayer -= cmp.Compare(in.Wheel, 0)
		c.Notches -= in.Wheel
	}
	if d.onHUD {
		if d.control.Action == hud.Scrub {
			s.scrub(d.control, in.Cursor)
		}
		c.Look = mgl64.Vec2{}
		return c
	}
	pane := s.Loop.PaneAt(grab)
	if pane == nil || pane.Inset() {
		pane = s.Loop.Rightmost()
	}
	if !s.readsMap() || pane.List == nil {
		return c
	}
	if d.mapAction == pilot.PanDrag || c.Move[0] != 0 || c.Move[2] != 0 {
		s.timeline.chased = -1
	}
	pointer := pilot.Pointer{Direction: pane.Ray(in.Cursor), Drag: d.mapAction, Grab: pane.Ray(grab)}
	if !d.active && in.Wheel == 0 {
		pointer.Direction = mgl64.Vec3{} // the keys zoom toward the middle
	} else if began || in.Wheel != 0 {
		hit, _ := pane.Pick(grab)
		pointer.Distance = hit.Distance
	}
	if s.Loop.World.Driver() != s.mapCamera && (c.Steering() || c.Notches != 0) {
		s.takeCamera()
	}
	s.mapCamera.Point(pointer)
	return c
}

// describeCompass fills in the north arrow and the scale bar, both for the middle of the picture.
func (s *Session) describeCompass() {
	const period = 500 * time.Millisecond // at rest, since tiles still arrive
	w, pane, bar := s.Loop.World, s.Loop.Rightmost(), &s.scaleBar
	if s.state.Compass = (hud.Compass{}); !s.readsMap() || s.Overlay != FullHUD {
		return
	}
	if bar.camera != w.Camera || s.state.Now-bar.at > period {
		hit, _ := pane.Pick(pane.Middle())
		*bar = scaleBar{w.Camera, s.state.Now, hit.Distance}
	}
	distance := bar.distance
	if distance == 0 && w.Environment.Ground != scene.Earth {
		distance = w.Camera.Focus // a model may have a hole in its middle
	}
	universeFromView, _ := hp.Root{}.FromRoot(w.Camera.Root())
	east, north, _ := localAxes(w, universeFromView.Point(ahead.Mul(bar.distance)))
	right := universeFromView.Vector(axes[0])
	s.state.Compass = hud.Compass{North: [2]float64{right.Dot(north), -right.Dot(east)}, MetresPerPixel: distance / pane.Focal()}
}

// localAxes returns the directions of a map at a universe position. Flat ground has east along +X and north along -Z.
func localAxes(w *scene.World, position mgl64.Vec3) (east, north, up mgl64.Vec3) {
	if w.Environment.Ground == scene.Earth {
		return wgs84.FromUniverse(position.Sub(w.Datum())).ENU()
	}
	return axes[0], ahead, axes[1]
}
