package save

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/origin"
	"example.com/farplane/scene/internal/core"
	"example.com/farplane/scene/internal/geom"
	"example.com/farplane/scene/internal/optics"
	"example.com/farplane/scene/internal/savefile"
)

// latestTime is past any clock that a save may hold: 30 million years.
const latestTime = 1e15

type (
	worldRecord struct {
		Time       float64     `json:"time"`
		Moves      []core.Move `json:"moves,omitempty"` // to be made again, in order, once the scene is loaded
		Camera     Camera      `json:"camera"`
		Notes      []byte      `json:"notes,omitempty"`
		Teleported bool        `json:"teleported,omitempty"` // since the last step
	}
	addedRecord struct {
		Environment core.Environment `json:"environment"`
		Strategy    string           `json:"strategy,omitempty"`
		Named       map[string]int   `json:"named,omitempty"` // how many savers of each name there have been
	}
	settingsRecord struct {
		Split        []string      `json:"split,omitempty"`
		Labels       []labelRecord `json:"labels,omitempty"`
		MaxError     float64       `json:"max_error,omitempty"`
		Memory       int64         `json:"memory,omitempty"`
		ColorByLevel bool          `json:"color_by_level,omitempty"`
	}
	labelRecord struct {
		Text   string `json:"text"`
		Object Key    `json:"object,omitzero"`
	}
	siteRecord struct {
		Name   string `json:"name"`
		Camera Camera `json:"camera"`
		Adrift bool   `json:"adrift,omitempty"` // the camera's parent was removed
	}
)

// Camera is a camera in a record.
type Camera struct {
	Parent   Key        `json:"parent,omitzero"`
	Position mgl64.Vec3 `json:"position"`
	Rotation mgl64.Vec4 `json:"rotation"`
	FOV      float64    `json:"fov"`
	Near     float64    `json:"near"`
	Far      float64    `json:"far"`
	Focus    float64    `json:"focus"`
	Scope    string     `json:"scope,omitempty"`
}

// StrategyName returns what [origin.Parse] makes a built-in strategy from, or "" if the strategy has no name.
func StrategyName(s origin.Strategy) string {
	if named, is := s.(fmt.Stringer); is {
		return named.String()
	}
	return ""
}

func (w *Writer) putWorld() {
	world := w.World
	if world.Time > latestTime {
		w.Note(fmt.Errorf("the clock is at %g s, and a save holds at most %g s", world.Time, latestTime))
	}
	w.Put("world", worldRecord{world.Time, w.baseline.moves, w.Camera(*world.Camera), *world.Notes, world.Teleported()})
	w.Put("added", addedRecord{*world.Environment, StrategyName(*world.Strategy), world.Named()})

	settings := settingsRecord{MaxError: world.Streaming.MaxError, Memory: world.Streaming.Memory, ColorByLevel: world.Streaming.ColorByLevel}
	for _, s := range *world.Split {
		settings.Split = append(settings.Split, StrategyName(s))
	}
	for _, l := range *world.Labels {
		if key, listed := w.Key(l.Object); listed {
			settings.Labels = append(settings.Labels, labelRecord{l.Text, key})
		}
	}
	w.Put("settings", settings)

	if len(*world.Sites) > core.MaxSites {
		w.Note(fmt.Errorf("a save holds at most %d sites; remove some", core.MaxSites))
	}
	for _, site := range *world.Sites {
		w.putSite("site", &site)
	}
	w.putSite("inset", *world.Inset)
}

func (w *Writer) putSite(kind string, site *core.Site) {
	if site == nil {
		return
	}
	camera, adrift := site.Camera, site.Camera.Parent.Stale()
	if adrift {
		camera.Parent = hp.Transform{}
	}
	w.Put(kind, siteRecord{site.Name, w.Camera(camera), adrift})
}

func (r *Reader) site(saved *siteRecord) (core.Site, error) {
	camera, err := r.Camera(&saved.Camera)
	if saved.Adrift {
		camera.Parent = r.World.StaleNode()
	}
	return core.Site{Name: saved.Name, Camera: camera}, err
}

// Camera returns a camera as a record has it.
func (w *Writer) Camera(c optics.Camera) Camera {
	_, err := optics.Lens(c, 1, 1)
	if c.Parent.Stale() {
		err = errors.New("the object that carried a camera was removed; give that camera another parent")
	}
	w.Note(err)
	parent, key := w.NearestListed(c.Parent)
	if parent != c.Parent {
		w.Note(c.Attach(parent))
	}
	return Camera{key, c.Position, vec4Of(c.Rotation), c.FOV, c.Near, c.Far, c.Focus, c.Scope}
}

func vec4Of(q mgl64.Quat) mgl64.Vec4 { return q.V.Vec4(q.W) }
func quatOf(v mgl64.Vec4) mgl64.Quat { return mgl64.Quat{V: v.Vec3(), W: v.W()} }

// Camera undoes [Writer.Camera].
func (r *Reader) Camera(saved *Camera) (optics.Camera, error) {
	parent, found := r.Node(saved.Parent)
	if !found || parent.Stale() {
		return optics.Camera{}, errors.New("the object that carries a camera is not in the scene, perhaps because a model has changed")
	}
	c := optics.Camera{
		Parent: parent, Position: saved.Position, Rotation: quatOf(saved.Rotation),
		FOV: saved.FOV, Near: saved.Near, Far: saved.Far, Focus: saved.Focus, Scope: saved.Scope,
	}
	_, err := optics.Lens(c, 1, 1)
	if r.World.CheckScope(c.Scope) != nil {
		r.Warn("a camera is in the scope %.40q, which the program has to add again", c.Scope)
	}
	return c, err
}

// restoreClock also moves the whole world as it was moved, which carries along what has no record of its own.
func (r *Reader) restoreClock() error {
	saved, err := savefile.Only[worldRecord](r.Records, "world")
	if err != nil {
		return err
	}
	if saved.Time < 0 || saved.Time > latestTime {
		return errors.New("the save's clock is out of range; use an earlier save")
	}
	r.World.Time, *r.World.Notes = saved.Time, saved.Notes
	for i, m := range saved.Moves {
		if i == maxMoves || !repeatable(m) {
			return errors.New("the save's datum is out of range; use an earlier save")
		}
		if err := r.World.MoveNodes(m); err != nil {
			return err
		}
	}
	return nil
}

func repeatable(m core.Move) bool { return geom.InRange(m.From.Mul(0.25)) && geom.InRange(m.To) }

// restoreSettings leaves out each strategy that is not built in.
func (r *Reader) restoreSettings() error {
	w := r.World
	return cmp.Or(Each(r, "added", func(saved *addedRecord) error {
		r.Complete, r.named, *w.Environment = true, saved.Named, saved.Environment
		if strategy, err := origin.Parse(saved.Strategy); err == nil {
			*w.Strategy = strategy
		}
		return nil
	}), Each(r, "settings", func(saved *settingsRecord) error {
		w.Streaming.MaxError, w.Streaming.Memory, w.Streaming.ColorByLevel = saved.MaxError, saved.Memory, saved.ColorByLevel
		*w.Split, *w.Labels = nil, nil
		for _, name := range saved.Split {
			if strategy, err := origin.Parse(name); err == nil {
				*w.Split = append(*w.Split, strategy)
			}
		}
		for _, l := range saved.Labels {
			if object, found := r.Node(l.Object); found {
				*w.Labels = append(*w.Labels, core.Label{Text: l.Text, Object: object})
			}
		}
		return nil
	}))
}

func (r *Reader) restoreCameras() error {
	w := r.World
	*w.Sites, *w.Inset = nil, nil
	return cmp.Or(Each(r, "world", func(saved *worldRecord) (err error) {
		if *w.Camera, err = r.Camera(&saved.Camera); saved.Teleported {
			w.Teleport(*w.Camera)
		}
		w.HoldCamera()
		return err
	}), Each(r, "site", func(saved *siteRecord) error {
		if len(*w.Sites) == core.MaxSites {
			return fmt.Errorf("there are more than %d sites", core.MaxSites)
		}
		site, err := r.site(saved)
		*w.Sites = append(*w.Sites, site)
		return err
	}), Each(r, "inset", func(saved *siteRecord) error {
		site, err := r.site(saved)
		*w.Inset = &site
		return err
	}))
}
