package viewer

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/hp"
	"example.com/farplane/hp/wgs84"
	"example.com/farplane/internal/hud"
	"example.com/farplane/scene"
)

// timeline is the one clock of all tracks that have times.
type timeline struct {
	craft       []craft
	first, last time.Time
	now         time.Time
	rate        float64 // its seconds for each of the user's
	playing     bool
	chased      int // the index of a craft, or -1

	timeText, rateText []byte
}

// craft is whatever made a track, or a part of one.
type craft struct {
	name  string
	node  hp.Transform // of its layer
	fixes []timedFix   // in order of time
}

type timedFix struct {
	*assets.Fix
	segment int
}

// open takes the tracks of a world. It keeps the time if they still cover it, as after a reload.
func (t *timeline) open(w *scene.World, wanted bool) {
	old := *t
	*t = timeline{chased: -1}
	for _, l := range w.Layers() {
		if l.Track != nil && wanted {
			t.craft = append(t.craft, craftOf(l, layerName(w, l))...)
		}
	}
	for i, c := range t.craft {
		if first := c.fixes[0].Time; i == 0 || first.Before(t.first) {
			t.first = first
		}
		if last := c.fixes[len(c.fixes)-1].Time; i == 0 || last.After(t.last) {
			t.last = last
		}
	}
	if !t.last.After(t.first) {
		t.craft = nil
		return
	}
	const playTime = 60 // seconds, at most, for the whole at the first rate
	t.now, t.rate = t.first, math.Exp2(max(0, math.Ceil(math.Log2(t.seconds()/playTime))))
	if !old.now.Before(t.first) && !old.now.After(t.last) {
		t.now, t.rate, t.playing = old.now, old.rate, old.playing
	}
}

// craftOf splits a layer's track by craft, and leaves out what has no time.
func craftOf(l scene.PlacedLayer, name string) (all []craft) {
	ids := l.Track.Craft
	for i, segment := range l.Track.Segments {
		if i == 0 || ids != nil && ids[i] != ids[i-1] {
			if all = append(all, craft{name: name, node: l.Node}); ids != nil {
				all[len(all)-1].name = cmp.Or(ids[i], name)
			}
		}
		c := &all[len(all)-1]
		for j := range segment {
			if !segment[j].Time.IsZero() {
				c.fixes = append(c.fixes, timedFix{&segment[j], i})
			}
		}
	}
	for _, c := range all {
		slices.SortStableFunc(c.fixes, func(a, b timedFix) int { return a.Time.Compare(b.Time) })
	}
	return slices.DeleteFunc(all, func(c craft) bool { return len(c.fixes) == 0 })
}

// at returns where the craft is at a time, in its layer's space. It waits at the ends of its track, and through gaps between segments.
func (c *craft) at(now time.Time) mgl64.Vec3 {
	i, exact := slices.BinarySearchFunc(c.fixes, now, func(f timedFix, now time.Time) int { return f.Time.Compare(now) })
	if exact || i == 0 {
		return c.fixes[i].Universe()
	}
	from := c.fixes[i-1]
	if i == len(c.fixes) || c.fixes[i].segment != from.segment {
		return from.Universe()
	}
	to := c.fixes[i]
	part := now.Sub(from.Time).Seconds() / to.Time.Sub(from.Time).Seconds()
	between := wgs84.FromUniverse(from.Universe().Mul(1 - part).Add(to.Universe().Mul(part)))
	between.Height = from.Height + part*(to.Height-from.Height) // over the Earth's curve, as the ribbon goes
	return between.Universe()
}

// inUniverse is at, for the universe.
func (c *craft) inUniverse(now time.Time) mgl64.Vec3 {
	universeFromLayer, _ := hp.Between(hp.Transform{}, c.node) // callers have seen that it is visible
	return universeFromLayer.Point(c.at(now))
}

func (t *timeline) seconds() float64 { return t.last.Sub(t.first).Seconds() }

// seek goes to a part of the whole, from 0 to 1.
func (t *timeline) seek(part float64) {
	if t.now = t.last; part < 1 {
		t.now = t.first.Add(time.Duration(max(part, 0) * float64(t.last.Sub(t.first))))
	}
}

func (t *timeline) progress() float64 { return t.now.Sub(t.first).Seconds() / t.seconds() }

// runTimeline lets dt seconds pass, and keeps the camera with the craft that it chases.
func (s *Session) runTimeline(dt float64) {
	t, w := &s.timeline, s.Loop.World
	if t.playing {
		t.seek(t.progress() + dt*t.rate/t.seconds())
		t.playing = t.now.Before(t.last)
	}
	if t.chased >= 0 && w.Driver() == s.mapCamera && w.Visible(t.craft[t.chased].node) {
		s.mapCamera.Follow(t.craft[t.chased].inUniverse(t.now))
	} else {
		t.chased = -1
	}
}

func (s *Session) hasTimeline() bool { return len(s.timeline.craft) > 0 }

func (s *Session) togglePlaying(command) error {
	t := &s.timeline
	if t.playing = !t.playing && s.hasTimeline(); t.playing && t.now.Equal(t.last) {
		t.now = t.first
	}
	return nil
}

func (s *Session) changeRate(key command) error {
	t := &s.timeline
	t.rate = mgl64.Clamp(t.rate*[...]float64{0.5, 2}[key.index], 0.25, 1<<30)
	return nil
}

func (s *Session) scrub(bar hud.Control, at mgl64.Vec2) {
	s.timeline.seek((at[0] - float64(bar.Rect.Min.X)) / float64(bar.Rect.Dx()))
}

// chaseNext chases the next visible craft, or after the last none. The camera starts behind and above it.
func (s *Session) chaseNext(key command) error {
	t, w := &s.timeline, s.Loop.World
	if !s.hasTimeline() {
		return nil
	}
	next := t.chased
	for {
		next = cycleIndex(next+1, key.step, len(t.craft)+1) - 1
		if next < 0 || w.Visible(t.craft[next].node) {
			break
		}
	}
	if t.chased = -1; next < 0 {
		s.toast("Chase: off")
		return nil
	}
	c := &t.craft[next]
	const lead = 50 // a fiftieth of its journey gives its course, and how far back to stand
	step := c.fixes[len(c.fixes)-1].Time.Sub(c.fixes[0].Time) / lead
	at, course := c.inUniverse(t.now), c.inUniverse(t.now.Add(step)).Sub(c.inUniverse(t.now.Add(-step)))
	_, north, up := localAxes(w, at)
	if course = course.Sub(up.Mul(course.Dot(up))); course.Len() < 0.01 {
		course = north
	}
	camera := w.Camera
	camera.Parent, camera.Scope = hp.Transform{}, ""
	camera.Position = at.Add(up.Mul(0.45).Sub(course.Normalize()).Mul(max(4*course.Len(), 30)))
	camera.LookAt(at, up)
	if err := s.stopWalking(); err != nil {
		return err
	}
	s.mapping = true
	s.goTo(camera)
	t.chased = next
	s.toast("Chase: %s", c.name)
	return nil
}

func (t *timeline) describe(s *hud.State, shown bool) {
	if s.Timeline = (hud.Timeline{}); shown && len(t.craft) > 0 {
		t.timeText = t.now.AppendFormat(t.timeText[:0], "2006-01-02 15:04:05 UTC")
		t.rateText = append(strconv.AppendFloat(t.rateText[:0], t.rate, 'f', -1, 64), "×"...)
		s.Timeline = hud.Timeline{Time: t.timeText, Rate: t.rateText, Progress: t.progress(), Playing: t.playing, Chasing: t.chased >= 0}
	}
}

// mark puts a marker on the chased craft, and on the first others that are in view.
func (t *timeline) mark(g *guides, w *scene.World) {
	const mostTried = 2000
	for n, shown := 0, 0; n < min(len(t.craft), mostTried) && shown < mostLabelsShown; n++ {
		i := (n + max(t.chased, 0)) % len(t.craft)
		c := &t.craft[i]
		viewFromLayer, err := g.camera.Root().From(c.node)
		if err != nil || !w.Visible(c.node) {
			continue
		}
		at := viewFromLayer.Point(c.at(t.now))
		if i == t.chased && g.labelInView(c.name, at) || i != t.chased && g.labelOnGround(w, len(w.Labels)+i, c.name, at) {
			g.state.Labels[len(g.state.Labels)-1].Marker = true
			shown++
		}
	}
}
