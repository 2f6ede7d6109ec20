package viewer

import (
	"cmp"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/hp"
	"example.com/farplane/hp/wgs84"
	"example.com/farplane/scene"
)

// vehicle is whatever made a track, or a part of one.
type vehicle struct {
	name  string
	node  hp.Transform // of its layer
	fixes []timedFix   // in order of time
}

type timedFix struct {
	*assets.Fix
	segment int
}

// vehiclesOf splits a layer's track by vehicle, and leaves out what has no time.
func vehiclesOf(l scene.PlacedLayer, name string) (all []vehicle) {
	ids := l.Track.Craft
	for i, segment := range l.Track.Segments {
		if i == 0 || ids != nil && ids[i] != ids[i-1] {
			if all = append(all, vehicle{name: name, node: l.Node}); ids != nil {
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
	return slices.DeleteFunc(all, func(c vehicle) bool { return len(c.fixes) == 0 })
}

// at returns where the vehicle is at a time, in its layer's space. It waits at the ends of its track, and through gaps between segments.
func (c *vehicle) at(now time.Time) mgl64.Vec3 {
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
func (c *vehicle) inUniverse(now time.Time) mgl64.Vec3 {
	universeFromLayer, _ := hp.Between(hp.Transform{}, c.node) // callers have seen that it is visible
	return universeFromLayer.Point(c.at(now))
}
