package viewer

import (
	"cmp"
	"errors"
	"image"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/internal/loop"
	"example.com/farplane/origin"
	"example.com/farplane/render"
	"example.com/farplane/render/window"
	"example.com/farplane/scene"
	"example.com/farplane/scene/pilot"
)

// Config sets up a session.
type Config struct {
	Source  Source
	Formats []scene.Format // for the files that the session opens
	// KeepStrategies says that the user named the loop's strategies, so neither the scene's split nor its tour changes them.
	KeepStrategies bool
	Aids           Aids
	Render         render.Options
	Folder         string            // for screenshots and the quick save; "" means the current one
	Log            func(line string) // if not nil, is also told of errors, warnings and files written
}

// Session is the interactive viewer, without its window. It belongs to the thread that has the OpenGL context.
type Session struct {
	Presenter
	config   Config
	renderer *render.Renderer
	bindings []binding

	source     Source
	opened     string                     // the source, or the save that it was resumed from
	pilot      *pilot.FlyCamera           // has the camera whenever nothing else wants it
	drifting   bool                       // the camera drifts until the first input
	site       int                        // the last one teleported to, or -1
	lastOfKind map[string]origin.Strategy // the last used of each kind, with its value
	lastSteady origin.Strategy            // what turning jitter off goes back to
	lastLeft   origin.Strategy            // what splitting the screen goes back to
	hint       []byte                     // scratch, so that a steady frame makes no string
	cursor     mgl64.Vec2
	captured   bool
	done       bool

	shaderReported bool // a mistake in a shader of this world has been shown

	fileState
	pathState
	mapState
}

// NewSession takes over a loop, and makes a renderer for the current context. If it fails it closes the loop.
func NewSession(l *loop.Loop, config Config) (*Session, error) {
	r, err := render.New(config.Render)
	if err != nil {
		return nil, errors.Join(err, l.Close())
	}
	s := &Session{config: config, renderer: r}
	for _, g := range controls() {
		s.bindings = append(s.bindings, g.bindings...)
	}
	s.Overlay, s.Aids = FullHUD, config.Aids
	s.loader.formats = config.Formats
	s.openFiles()
	if err := s.begin(l, config.Source, config.KeepStrategies); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

// begin starts on a world that has just been opened.
func (s *Session) begin(l *loop.Loop, source Source, chosen bool) error {
	w := l.World
	s.KeepSplit, s.site, s.drifting, s.state.Paused = chosen, -1, false, false
	s.lastOfKind, s.lastSteady, s.lastLeft = map[string]origin.Strategy{}, origin.Grid{}, origin.None{}
	s.pilot = pilot.NewFlyCamera(w)
	s.pilot.Speed = cmp.Or(source.Start.Speed, s.pilot.Speed)
	s.source, s.opened = source, source.Scene
	s.mapMode, s.home, s.layerVisibility, s.timeline = false, w.Camera, map[layerKey]bool{}, timeline{}
	if w.Resumed() {
		s.readNotes(w)
	}
	s.replaceLoop(l)
	s.remember(w.Strategy)
	s.remember(s.Loop.Strategies()...)
	if w.Resumed() {
		return nil
	}
	if len(w.Split) > 0 && !chosen {
		if err := l.SetStrategies(w.Split...); err != nil {
			return err
		}
	}
	s.mapMode = s.opensAsMap(w)
	if s.drifting = w.Driver() == nil && w.Player() == nil && !s.mapMode; s.drifting {
		return w.Fly("drift")
	}
	return nil
}

// replaceLoop shows a loop in place of the one before, which it closes.
func (s *Session) replaceLoop(l *loop.Loop) {
	s.state.Error, s.shaderReported = "", false
	if s.finishRecording(); s.Loop != nil {
		l.World.Streaming = s.Loop.World.Streaming // the user's settings outlast a world
		s.report(s.Loop.Close())
	}
	s.Loop, s.Name, l.World.RealTime = l, s.source.Name(), true
	l.World.Streaming.Warn = func(text string) {
		s.warn(text)
		s.log(text)
	}
	s.showWarnings(l.World)
	s.occlusion = occlusion{}
	// Any handle of an object would keep the whole of the old world in memory.
	s.tour, s.speed, s.picked, s.rows.outside = tour{}, speedometer{}, picked{}, false
	s.attachMap(l.World)
	s.watch()
}

// Frame acts on one frame's input, lets the time since the last one pass, and draws
// a picture of the given size. It reports whether it drew: an empty size only skips that.
// Scale is the display's pixels for each window unit.
func (s *Session) Frame(in *window.Input, size image.Point, scale float64) (drawn bool, err error) {
	s.captured, s.scale = in.Captured, scale
	s.state.FrameTime = in.Elapsed
	s.pollFiles(in.Dropped)
	if size.X < 1 || size.Y < 1 {
		return false, nil
	}
	w, dt := s.Loop.World, in.Seconds()
	var before fallback
	before.keep(s.Loop)
	if s.drifting && in.Active() {
		s.takeCamera()
	}
	s.handlePointer(in)
	s.runBindings(in)
	s.steer(s.routeMouse(in))
	s.report(s.endWalkOffTerrain())

	s.Loop.Size = size
	worldDT := dt
	if s.state.Paused {
		worldDT = 0
	}
	s.runTimeline(worldDT)
	if err := s.advance(worldDT, dt); err != nil {
		// The camera may have gone where the strategy has no cell for it. Go back to the last good frame.
		s.report(err)
		w.Teleport(before.camera)
		s.takeCamera()
		if err := errors.Join(s.Loop.SetStrategies(before.strategies[:before.count]...), s.advance(0, 0)); err != nil {
			return false, err
		}
	}
	s.describeUser()
	shaderErr, err := s.draw(s.renderer)
	if err != nil {
		return false, err
	}
	if shaderErr != nil && !s.shaderReported {
		s.shaderReported = true
		s.report(shaderErr)
	}
	s.writeFiles()
	return true, nil
}

// Done reports whether the user has asked to end.
func (s *Session) Done() bool { return s.done }

// Close waits for screenshots, and frees the world and the renderer.
func (s *Session) Close() error {
	s.finishRecording()
	s.closeFiles()
	s.renderer.Close()
	return s.Loop.Close()
}

// describeUser fills in what the HUD says of the user's own settings.
func (s *Session) describeUser() {
	state := &s.state
	state.Mode, state.SetSpeed = s.cameraMode()
	if s.recorder != nil {
		state.Mode = "recording"
	}
	s.describeHint()
	state.Crosshair = s.captured && s.Overlay == FullHUD
	s.describeCompass()
	s.describeLayers()
	s.timeline.describe(state, s.Overlay == FullHUD)
}

// cameraMode says what moves the camera, and the speed that the user has set for that, or 0.
func (s *Session) cameraMode() (mode string, setSpeed float64) {
	switch _, replaying := s.Loop.World.Driver().(*pilot.Replay); {
	case replaying:
		return "path", 0
	case s.adrift():
		return "adrift", 0
	case onFoot(s):
		return "on foot", 0
	case s.mapMode:
		return "map", 0
	case s.pilot.Inertial:
		return "inertial", s.pilot.Speed
	}
	return "free", s.pilot.Speed
}

// fallback is what the last good frame was drawn with.
type fallback struct {
	camera     scene.Camera
	strategies [2]origin.Strategy
	count      int
}

func (f *fallback) keep(l *loop.Loop) {
	f.camera, f.count = l.World.Camera, len(l.Main())
	for i, pane := range l.Main() {
		f.strategies[i] = pane.View.Frame().Strategy()
	}
}
