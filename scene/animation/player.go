// Package animation plays a model's animations in a world, and keeps its skins and
// morph targets in step with its nodes.
//
// Joints are ordinary nodes. What is attached to one follows it, and a program may
// move one itself, after the player has and before the skins are updated.
package animation

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/assets/rig"
	"example.com/farplane/hp"
)

// World is what a player needs of a scene.World.
type World interface {
	Time() float64
	Deform(object hp.Transform, pose rig.Pose) error
}

var errNoPlayer = errors.New("animation: the player is zero; get a model's from World.Animation")

// Player moves one copy of a model. Its pose is a function of the world's clock, so
// it is the same however that time was reached.
type Player struct {
	world  World
	model  *assets.Model
	holder hp.Transform
	nodes  []hp.Transform
	rest   []hp.Pose // of the nodes

	layers    []layer // what plays is last; those before it are fading out
	tracks    []track // all that the layers change, sorted by node
	deformers []deformer
	byNode    map[int]*deformer
	scratch   []float64
}

// Playback says what to play, and how. The zero Playback is the model's rest pose.
type Playback struct {
	// Clips play together. Each is an animation's name, or its index, as in "0".
	// Where two change the same thing, the later one wins.
	Clips []string
	// Start is the seconds into the clips to begin at. Played backward, zero is their end.
	Start  float64
	Speed  float64 // 0 means 1; below zero plays backward
	Paused bool
	Once   bool    // hold the last pose, rather than loop
	Fade   float64 // seconds to blend from what was playing
}

// Clip describes one of a model's animations.
type Clip struct {
	Name     string  // its index, if the file gives it no name of its own
	Duration float64 // seconds
}

// NewPlayer returns a player that plays nothing yet. Nodes are those that the model's were
// made into, in order, and holder is the node above them all. A world makes a player for
// each model that can move, so most programs ask it for that one.
//
// Call its Step before anything that reacts to nodes, and its Deform after everything that moves them.
func NewPlayer(w World, m *assets.Model, holder hp.Transform, nodes []hp.Transform) (*Player, error) {
	if len(nodes) != len(m.Nodes) {
		return nil, fmt.Errorf("animation: a model has %d nodes, and %d were given; give one for each", len(m.Nodes), len(nodes))
	}
	p := &Player{world: w, model: m, holder: holder, nodes: nodes, rest: make([]hp.Pose, len(nodes))}
	p.layers = []layer{{clock: clock{Speed: 1}}}
	for i := range nodes {
		p.rest[i] = withDefaults(m.Nodes[i].Pose)
	}
	for i := range m.Bindings {
		d, err := newDeformer(m, &m.Bindings[i], nodes)
		if err != nil {
			return nil, fmt.Errorf("animation: binding %d of a model: %w", i, err)
		}
		p.deformers = append(p.deformers, d)
	}
	p.byNode = make(map[int]*deformer, len(p.deformers))
	for i := range p.deformers {
		p.byNode[p.deformers[i].index] = &p.deformers[i]
	}
	return p, p.Deform()
}

// withDefaults writes out what the zero fields of a pose mean.
func withDefaults(pose hp.Pose) hp.Pose {
	pose.Scale = cmp.Or(pose.Scale, mgl64.Vec3{1, 1, 1})
	rotation := cmp.Or(pose.Rotation, mgl64.QuatIdent())
	pose.Rotation = rotation.Scale(1 / rotation.Len())
	return pose
}

// Clips lists the model's animations, in the order of its file.
func (p *Player) Clips() []Clip {
	if p.model == nil {
		return nil
	}
	clips, taken := make([]Clip, len(p.model.Animations)), map[string]bool{"": true}
	for i := range clips {
		a := &p.model.Animations[i]
		if clips[i] = (Clip{a.Name, a.Duration()}); taken[a.Name] {
			clips[i].Name = strconv.Itoa(i)
		}
		taken[a.Name] = true
	}
	return clips
}

// maxLayers bounds the cost of fades that interrupt each other. The oldest is cut short.
const maxLayers = 8

// Play replaces what is playing, and poses the model at once.
func (p *Player) Play(pb Playback) error {
	if p.model == nil {
		return errNoPlayer
	}
	next := layer{
		Clips: slices.Clone(pb.Clips), Once: pb.Once, FadeFrom: p.world.Time(), Fade: pb.Fade,
		clock: clock{Since: p.world.Time(), Position: pb.Start, Speed: cmp.Or(pb.Speed, 1), Paused: pb.Paused},
	}
	if err := p.prepare(&next); err != nil {
		return err
	}
	if pb.Once && pb.Speed < 0 && pb.Start == 0 {
		next.Position = next.duration
	}
	if len(p.layers) == maxLayers {
		p.layers[1].Fade = 0
	}
	p.layers = append(p.layers, next)
	p.findTracks()
	return p.update()
}

// Time returns how far into its clips the player is, in seconds. A loop goes back to zero with its longest clip.
func (p *Player) Time() float64 {
	if p.model == nil {
		return 0
	}
	l := p.current()
	return l.within(l.at(p.world.Time()), l.duration)
}

// Finished reports whether clips that play once have reached their end.
func (p *Player) Finished() bool {
	if p.model == nil {
		return false
	}
	l := p.current()
	return l.Once && (l.Speed > 0 && p.Time() == l.duration || l.Speed < 0 && p.Time() == 0)
}

// Seek goes to a time in the clips, in seconds.
func (p *Player) Seek(seconds float64) error {
	return p.adjust(func(c *clock) { c.Position = seconds })
}

// SetSpeed changes the rate from here on. Below zero plays backward.
func (p *Player) SetSpeed(speed float64) error {
	return p.adjust(func(c *clock) { c.Speed = speed })
}

// SetPaused holds the clips still, or lets them go on.
func (p *Player) SetPaused(paused bool) error {
	return p.adjust(func(c *clock) { c.Paused = paused })
}

func (p *Player) adjust(change func(*clock)) error {
	if p.model == nil {
		return errNoPlayer
	}
	l, now := p.current(), p.world.Time()
	c := l.clock
	if c.Since, c.Position = now, l.at(now); l.Once {
		c.Position = p.Time()
	}
	change(&c)
	if err := c.check(); err != nil {
		return err
	}
	l.clock = c
	return p.update()
}

// SetWeight sets the weight that a morph target has while no clip changes it. Target is a
// name, or an index as in "0". Node is one of the model's, or zero for all that have the target.
func (p *Player) SetWeight(node hp.Transform, target string, weight float64) error {
	if !(math.Abs(weight) <= maxMagnitude) {
		return fmt.Errorf("animation: a morph weight of %v; use a number within ±%g", weight, maxMagnitude)
	}
	var names []string
	found := false
	for i := range p.deformers {
		d := &p.deformers[i]
		if node != (hp.Transform{}) && node != d.node {
			continue
		}
		names = append(names, d.names...)
		if at := lookUp(target, len(d.defaults), slices.Index(d.names, target)); at >= 0 {
			d.defaults[at], d.weights[at], d.changed, found = weight, weight, true, true
		}
	}
	if !found {
		return fmt.Errorf("animation: there is no morph target %.60q; %s", target, choices(names))
	}
	return p.update()
}

// Step poses the nodes for a time of the world's clock.
func (p *Player) Step(time, _ float64) error {
	if p.Expired() { // a node that was taken out of the model stays as it is
		return nil
	}
	return p.pose(time)
}

// Expired reports whether the model has been removed.
func (p *Player) Expired() bool { return p.holder.Stale() }

func (p *Player) current() *layer { return &p.layers[len(p.layers)-1] }

func (p *Player) update() error { return errors.Join(p.pose(p.world.Time()), p.Deform()) }

// lookUp returns the index that a name was found at, or else the one that it spells, or else -1.
func lookUp(name string, count, foundAt int) int {
	if index, err := strconv.Atoi(name); foundAt < 0 && err == nil && index >= 0 && index < count {
		return index
	}
	return foundAt
}

// choices ends the message about a name that was not found.
func choices(names []string) string {
	const most = 12
	var quoted []string
	for _, name := range names {
		if q := fmt.Sprintf("%.60q", name); len(quoted) == most {
			quoted = append(quoted, "...")
			break
		} else if !slices.Contains(quoted, q) {
			quoted = append(quoted, q)
		}
	}
	if quoted == nil {
		return "the model names none"
	}
	return "use one of " + strings.Join(quoted, ", ")
}
