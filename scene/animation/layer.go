package animation

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets/rig"
	"example.com/farplane/internal/keyframe"
)

// maxMagnitude bounds times, speeds and weights, so that their products stay finite.
const maxMagnitude = 1e15

// clock maps the world's time to a time in some clips.
type clock struct {
	Since    float64 `json:"since"` // the world's time at Position
	Position float64 `json:"position"`
	Speed    float64 `json:"speed"`
	Paused   bool    `json:"paused,omitempty"`
}

func (c *clock) at(time float64) float64 {
	if c.Paused {
		return c.Position
	}
	return c.Position + float64(c.Speed*(time-c.Since)) // rounded, so that no processor fuses the two
}

func (c *clock) check() error {
	if !(math.Abs(c.Position) <= maxMagnitude && math.Abs(c.Speed) <= maxMagnitude && math.Abs(c.Since) <= maxMagnitude) {
		return fmt.Errorf("animation: a time of %v s and a speed of %v; use numbers within ±%g", c.Position, c.Speed, maxMagnitude)
	}
	return nil
}

// layer is one call of Play. Its exported fields are kept in saves.
type layer struct {
	Clips []string `json:"clips,omitempty"`
	clock
	Once     bool    `json:"once,omitempty"`
	FadeFrom float64 `json:"fadeFrom,omitempty"` // the world's time
	Fade     float64 `json:"fade,omitempty"`

	clips    []playing
	duration float64  // of the longest
	sources  []source // one for each of the player's tracks
	weight   float64  // as of the last pose
}

type playing struct {
	*rig.Animation
	duration, time float64
}

// source is where a layer gets a track's value. With no channel, that is the rest value.
type source struct {
	channel *rig.Channel
	clip    *playing
}

// within brings a time into a clip.
func (l *layer) within(time, duration float64) float64 {
	switch {
	case time >= 0 && time < duration:
		return time
	case l.Once || duration == 0 || l.Paused && time == duration:
		return min(max(time, 0), duration)
	}
	return max(time-float64(duration*math.Floor(time/duration)), 0)
}

// advance sets the layer's weight and its clips' times.
func (l *layer) advance(time float64) {
	if l.weight = 1; time < l.FadeFrom+l.Fade {
		l.weight = max(time-l.FadeFrom, 0) / l.Fade
	}
	position := l.at(time)
	for i := range l.clips {
		l.clips[i].time = l.within(position, l.clips[i].duration)
	}
}

// prepare checks a layer, and finds its clips.
func (p *Player) prepare(l *layer) error {
	if !(l.Fade >= 0 && l.Fade <= maxMagnitude) || l.FadeFrom > p.world.Time() {
		return fmt.Errorf("animation: a fade of %v s; use a finite time of zero or more", l.Fade)
	}
	for _, name := range l.Clips {
		a, err := p.clip(name)
		if err != nil {
			return err
		}
		duration := a.Duration()
		l.clips = append(l.clips, playing{Animation: a, duration: duration})
		l.duration = max(l.duration, duration)
	}
	return l.check()
}

func (p *Player) clipIndex(name string) int {
	all := p.model.Animations
	return lookUp(name, len(all), slices.IndexFunc(all, func(a rig.Animation) bool { return a.Name == name }))
}

func (p *Player) clip(name string) (*rig.Animation, error) {
	at := p.clipIndex(name)
	if at < 0 {
		var names []string
		for _, clip := range p.Clips() {
			names = append(names, clip.Name)
		}
		return nil, fmt.Errorf("animation: there is no clip %.60q; %s", name, choices(names))
	}
	a := &p.model.Animations[at]
	for i := range a.Channels {
		c, targets := &a.Channels[i], 0
		if c.Node < 0 || c.Node >= len(p.nodes) {
			return nil, fmt.Errorf("animation: channel %d of clip %.60q moves node %d; use an index below %d", i, name, c.Node, len(p.nodes))
		}
		if d := p.deformerOf(c); d != nil {
			targets = len(d.weights)
		}
		if err := c.Check(targets); err != nil {
			return nil, fmt.Errorf("animation: channel %d of clip %.60q: %w", i, name, err)
		}
	}
	return a, nil
}

// track is one property of one node, which some layer changes.
type track struct {
	target
	deformer *deformer // for Weights
}

type target struct {
	node     int
	property rig.Property
}

// findTracks lists what the layers change, and where each of them gets it.
func (p *Player) findTracks() {
	p.tracks = p.tracks[:0]
	index := map[target]int{}
	p.eachChannel(func(_ *layer, s source) {
		t := target{s.channel.Node, s.channel.Property}
		if _, listed := index[t]; !listed {
			index[t], p.tracks = 0, append(p.tracks, track{t, p.deformerOf(s.channel)})
			p.scratch = slices.Grow(p.scratch, s.channel.Width())
		}
	})
	slices.SortStableFunc(p.tracks, func(a, b track) int { return cmp.Compare(a.node, b.node) })
	for i, t := range p.tracks {
		index[t.target] = i
	}
	for i := range p.layers {
		p.layers[i].sources = make([]source, len(p.tracks))
	}
	p.eachChannel(func(l *layer, s source) { l.sources[index[target{s.channel.Node, s.channel.Property}]] = s })
}

func (p *Player) eachChannel(visit func(*layer, source)) {
	for i := range p.layers {
		l := &p.layers[i]
		for k := range l.clips {
			for c := range l.clips[k].Channels {
				visit(l, source{&l.clips[k].Channels[c], &l.clips[k]})
			}
		}
	}
}

// pose sets every track for a time of the world. It leaves alone what no layer changes.
func (p *Player) pose(time float64) error {
	lowest := 0 // the layers below it are fully covered
	for i := range p.layers {
		if p.layers[i].advance(time); p.layers[i].weight == 1 {
			lowest = i
		}
	}
	for i := 0; i < len(p.tracks); {
		index := p.tracks[i].node
		node, rest := p.nodes[index], &p.rest[index]
		local, stale := node.Local()
		moved := false
		for ; i < len(p.tracks) && p.tracks[i].node == index; i++ {
			t := &p.tracks[i]
			switch moved = moved || t.property != rig.Weights; t.property {
			case rig.Translation:
				p.blend(i, lowest, rest.Position[:], local.Position[:])
			case rig.Rotation:
				from, q := rest.Rotation.V.Vec4(rest.Rotation.W), mgl64.Vec4{}
				p.blend(i, lowest, from[:], q[:])
				local.Rotation = mgl64.Quat{V: q.Vec3(), W: q[3]}
			case rig.Scale:
				p.blend(i, lowest, rest.Scale[:], local.Scale[:])
				local.Scale = keyframe.UsableScale(local.Scale)
			case rig.Weights:
				p.blend(i, lowest, t.deformer.defaults, t.deformer.weights)
				t.deformer.changed = true
			}
		}
		if moved && stale == nil {
			if err := node.SetLocal(local); err != nil {
				return fmt.Errorf("animation: node %.60q: %w", p.model.Nodes[index].Name, err)
			}
		}
	}
	if lowest > 0 { // what only they changed is back at rest by now
		p.layers = slices.Delete(p.layers, 0, lowest)
		p.findTracks()
	}
	return nil
}

// blend writes a track's value into out.
func (p *Player) blend(track, lowest int, rest, out []float64) {
	p.layers[lowest].sources[track].sample(rest, out)
	for i := lowest + 1; i < len(p.layers); i++ {
		next, weight := p.scratch[:len(out)], p.layers[i].weight
		p.layers[i].sources[track].sample(rest, next)
		if p.tracks[track].property == rig.Rotation {
			*(*[4]float64)(out) = keyframe.Slerp([4]float64(out), [4]float64(next), weight)
			continue
		}
		for k := range out {
			out[k] += weight * (next[k] - out[k])
		}
	}
}

func (s source) sample(rest, out []float64) {
	if s.channel == nil {
		copy(out, rest)
	} else {
		s.channel.Sample(s.clip.time, out)
	}
}
