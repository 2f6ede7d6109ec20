package viewer

import (
	"cmp"
	"errors"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/internal/display"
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
	StreamLimits   StreamLimits
	Window         window.Options    // its title and size come from the source and the loop
	Folder         string            // for screenshots and the quick save; "" means the current one
	Log            func(line string) // if not nil, is also told of errors, warnings and files written
}

// Session is the interactive viewer: a [window.App], with keys, files and the full HUD. It belongs to the main thread.
type Session struct {
	Presenter
	config   Config
	app      *window.App
	quality  render.Quality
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
	controls   pilot.Controls // what is left of this frame's input for the camera

	fileState
	pathState
	mapState
}

// NewSession opens a window of a loop's size, and takes over the loop. If it fails it closes the loop.
func NewSession(l *loop.Loop, config Config) (*Session, error) {
	o := config.Window
	o.Title, o.Width, o.Height = windowTitle(config.Source.Name()), l.Size.X, l.Size.Y
	app, err := window.NewApp(scene.New(), o) // begin replaces it, since the loop's views may have a history already
	if err != nil {
		return nil, errors.Join(err, l.Close())
	}
	s := &Session{config: config, app: app, quality: o.Quality}
	s.Display = display.Of(app)
	s.Overlay, s.RealTime = s, true
	app.Update, app.OnError = s.update, s.onError
	app.Controls = func(*window.Input) pilot.Controls { return s.controls }
	for _, g := range controls() {
		s.bindings = append(s.bindings, g.bindings...)
	}
	s.Detail, s.Aids = FullHUD, config.Aids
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
	s.KeepSplit, s.site, s.drifting, s.app.Paused = chosen, -1, false, false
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
	s.State.Error = ""
	s.finishRecording()
	s.Aids |= aidsOf(l.World)
	s.report(s.SetLoop(l))
	s.Name = s.source.Name()
	s.app.SetTitle(windowTitle(s.Name))
	l.World.Streaming.Warn = func(text string) {
		s.warn(text)
		s.log(text)
	}
	s.showWarnings(l.World)
	s.occlusion = occlusion{}
	// Any handle of an object would keep the whole of the old world in memory.
	s.tour, s.speed, s.picked, s.rows.outside = tour{}, speedometer{}, pickedPoint{}, false
	s.attachMap(l.World)
	s.watch()
}

func windowTitle(name string) string { return name + " - Farplane" }

// Frame runs one frame of the app, and then writes the files that were asked for in it.
func (s *Session) Frame(in *window.Input) error {
	if err := s.app.Frame(in); err != nil {
		return err
	}
	s.writeFiles()
	return nil
}

// update is the app's Update. It acts on one frame's input.
func (s *Session) update(in *window.Input) error {
	s.captured = in.Captured
	s.pollFiles(in.Dropped)
	if s.drifting && in.Active() {
		s.takeCamera()
	}
	s.handlePointer(in)
	s.runBindings(in)
	s.controls = s.chooseDriver(s.routeMouse(in))
	s.report(s.endWalkOffTerrain())
	if s.app.Paused {
		s.runTimeline(0)
	} else {
		s.runTimeline(in.Seconds())
	}
	s.beforeStep()
	s.app.SetCaptured(s.captured)
	return nil
}

// onError is the app's OnError. After a step that failed, the camera stops, so that the next does not fail too.
func (s *Session) onError(err error) {
	s.report(err)
	if _, inShader := errors.AsType[*render.ShaderError](err); !inShader {
		s.takeCamera()
	}
}

// BeforeDraw implements [display.Overlay].
func (s *Session) BeforeDraw() {
	s.describeUser()
	s.Presenter.BeforeDraw()
}

// Close waits for screenshots, and closes the world and the window.
func (s *Session) Close() error {
	s.finishRecording()
	s.closeFiles()
	return s.app.Close()
}
