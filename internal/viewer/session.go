package viewer

import (
	"errors"
	"fmt"
	"image"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/internal/hud"
	"example.com/farplane/internal/loop"
	"example.com/farplane/internal/viewer/pilot"
	"example.com/farplane/internal/window"
	"example.com/farplane/origin"
	"example.com/farplane/render"
	"example.com/farplane/scene"
)

// longestStep keeps a stall, such as a dragged window, from throwing the camera far.
const longestStep = 250 * time.Millisecond

// Source says where a world came from, so that it can be loaded again.
type Source struct {
	Scene string // a built-in name or a path
	Up    assets.Axis
	Start loop.Start
}

// Name returns the scene's name without its folder.
func (s Source) Name() string { return filepath.Base(s.Scene) }

// Config sets up a session.
type Config struct {
	Source Source
	// Chosen says that the user named the loop's strategies, so neither the opening nor the tour changes them.
	Chosen bool
	Aids   Aids
	Render render.Options
	Folder string            // for screenshots and the quick save; "" means the current one
	Log    func(line string) // if not nil, is also told of errors, warnings and files written
}

// Session is one user's time in the viewer. It belongs to the thread that has the OpenGL context.
type Session struct {
	Presenter
	config   Config
	renderer *render.Renderer
	bindings []binding
	help     []hud.KeyGroup

	source   Source
	opened   string // the source, or the save that it was resumed from
	pilot    pilot.Pilot
	hands    pilot.Controls
	handover handover
	opening  bool                       // the camera drifts until the first input
	site     int                        // the last one teleported to, or -1
	tuned    map[string]origin.Strategy // the last used of each kind, with its value
	steady   origin.Strategy            // what turning jitter off goes back to
	left     origin.Strategy            // what splitting the screen goes back to
	cursor   mgl64.Vec2
	captured bool
	done     bool

	files
}

// NewSession takes over a loop, and makes a renderer for the current context. If it fails it closes the loop.
func NewSession(l *loop.Loop, config Config) (*Session, error) {
	r, err := render.New(config.Render)
	if err != nil {
		return nil, errors.Join(err, l.Close())
	}
	s := &Session{config: config, renderer: r, help: helpSheet(controls())}
	for _, g := range controls() {
		s.bindings = append(s.bindings, g.bindings...)
	}
	s.Dress, s.Aids = FullHUD, config.Aids
	s.openFiles()
	if err := s.begin(l, config.Source, config.Chosen); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

// begin starts on a world that has just been opened.
func (s *Session) begin(l *loop.Loop, source Source, chosen bool) error {
	w := l.World
	s.KeepSplit, s.site, s.opening, s.state.Paused = chosen, -1, false, false
	s.tuned, s.steady, s.left = map[string]origin.Strategy{}, origin.Grid{}, origin.None{}
	s.pilot = pilot.Pilot{}
	s.pilot.Pace(w)
	s.pilot.Take(w)
	s.source, s.opened = source, source.Scene
	if w.Resumed() {
		s.readNotes(w)
	}
	s.adopt(l)
	s.remember(w.Strategy)
	s.remember(s.strategies()...)
	if w.Resumed() {
		return nil
	}
	if source.Scene == "plane" && !chosen {
		if err := l.SetStrategies(origin.None{}, w.Strategy); err != nil {
			return err
		}
	}
	if s.opening = w.Flight() == "" && w.Player() == nil; s.opening {
		return w.Fly("drift")
	}
	return nil
}

// adopt shows a loop in place of the one before, which it closes.
func (s *Session) adopt(l *loop.Loop) {
	s.state.Error, s.handover = "", handover{}
	if s.Loop != nil {
		s.report(s.Loop.Close())
	}
	s.Loop, s.Name, l.World.RealTime = l, s.source.Name(), true
	s.tour, s.pace, s.picked.name, s.rows.outside = tour{}, speedometer{}, "", false
	s.watch()
}

// Frame acts on one frame's input, lets the time since the last one pass, and draws
// a picture of the given size. It reports whether it drew: an empty size only skips that.
// Scale is the display's pixels for each window unit.
func (s *Session) Frame(in *window.Input, size image.Point, scale float64, elapsed time.Duration) (drawn bool, err error) {
	s.done, s.captured, s.scale = s.done || in.Close, in.Captured, scale
	s.state.FrameTime = elapsed
	s.attendFiles(in.Dropped)
	if size.X < 1 || size.Y < 1 {
		return false, nil
	}
	w, dt := s.Loop.World, min(max(elapsed, 0), longestStep).Seconds()
	var before fallback
	before.keep(s.Loop)
	s.hands = pilot.Controls{}
	if s.opening && in.Active() {
		s.takeCamera()
	}
	s.point(in)
	s.obey(in)
	s.steer(in, dt)

	s.Loop.Size = size
	worldDT := dt
	if s.state.Paused {
		worldDT = 0
	}
	if err := s.advance(worldDT, dt); err != nil {
		// A place that a strategy cannot hold is the user's to back out of, and no reason to end.
		s.report(err)
		s.takeCamera()
		w.Teleport(before.camera)
		if err := errors.Join(s.Loop.SetStrategies(before.strategies[:before.count]...), s.advance(0, 0)); err != nil {
			return false, err
		}
	}
	s.handover.after(&w.Camera, &s.pilot, worldDT)
	s.describeUser()
	if err := s.Draw(s.renderer); err != nil {
		return false, err
	}
	s.writeFiles()
	return true, nil
}

// Done reports whether the user has asked to end.
func (s *Session) Done() bool { return s.done }

// Close waits for screenshots, and frees the world and the renderer.
func (s *Session) Close() error {
	s.closeFiles()
	s.renderer.Close()
	return s.Loop.Close()
}

// describeUser fills in what the HUD says of the user's own settings.
func (s *Session) describeUser() {
	state := &s.state
	_, hilly := s.rightmost().View.Terrain()
	state.Mode, state.SetSpeed, state.Hint = "free", s.pilot.Speed, singleHint
	if s.pilot.Inertial {
		state.Mode = "inertial"
	}
	switch {
	case s.walker() != nil && s.rows.outside && s.Loop.World.Environment.Ground == scene.NoGround:
		state.Mode, state.SetSpeed, state.Hint = "adrift", 0, adriftHint
	case s.walker() != nil:
		state.Mode, state.SetSpeed, state.Hint = "on foot", 0, walkingHint
	case hilly:
		state.Hint = terrainHint
	case len(s.Loop.Main()) > 1:
		state.Hint = splitHint
	case len(s.Loop.World.Sites) > 1:
		state.Hint = sitesHint
	}
	if s.Dress != FullHUD {
		state.Hint = ""
	}
	state.Crosshair = s.captured && s.Dress == FullHUD
}

// say shows a short message, in place of the last if that is on the same subject: the words up to a colon.
func (s *Session) say(format string, args ...any) {
	const kept = 3
	toast := hud.Toast{Text: fmt.Sprintf(format, args...), At: s.state.Now}
	toasts := slices.DeleteFunc(s.state.Toasts, func(old hud.Toast) bool { return subject(old.Text) == subject(toast.Text) })
	s.state.Toasts = append(slices.Delete(toasts, 0, max(len(toasts)+1-kept, 0)), toast)
}

// report shows an error, if there is one, until it is dismissed.
func (s *Session) report(err error) {
	if err != nil {
		s.state.Error = err.Error()
		s.log(s.state.Error)
	}
}

func (s *Session) log(line string) {
	if s.config.Log != nil {
		s.config.Log(line)
	}
}

func subject(message string) string {
	before, _, _ := strings.Cut(message, ":")
	return before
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
