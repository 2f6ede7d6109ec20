package flight

import (
	"math"

	"example.com/farplane/origin"
	"example.com/farplane/scene/internal/optics"
)

// Leg is scene.Leg, which describes its fields.
type Leg struct {
	Site    string
	Flight  string
	Seconds float64
	Glide   float64
	Caption string
	Split   []origin.Strategy
	Show    []string
}

// DefaultLegSeconds is how long a leg lasts if nothing else is said.
const DefaultLegSeconds = 8

// legAt returns the leg at a time, the seconds into it, and how many have gone before. The tour loops.
func (p *Plan) legAt(t float64) (leg Leg, into float64, number int) {
	if len(p.Tour) == 0 { // circle each site in turn
		number = int(t / DefaultLegSeconds)
		leg = Leg{Flight: "orbit", Seconds: DefaultLegSeconds}
		if p.World.SiteCount() == 0 {
			return leg, t, 0
		}
		leg.Site, _ = p.World.SiteAt(number % p.World.SiteCount())
		leg.Caption = leg.Site
		return leg, t - float64(number)*DefaultLegSeconds, number
	}
	total := 0.0
	for _, leg := range p.Tour {
		total += leg.Seconds
	}
	into, number = math.Mod(t, total), int(t/total)*len(p.Tour)
	for _, leg = range p.Tour {
		if into < leg.Seconds {
			break
		}
		into, number = into-leg.Seconds, number+1
	}
	return leg, into, number
}

// toured returns the camera at a time of the tour, and the number of the last leg that began with a jump.
func (p *Plan) toured(start optics.Camera, t float64) (optics.Camera, int) {
	leg, into, number := p.legAt(t)
	c := p.onLeg(leg, start, into)
	if into < leg.Glide && number > 0 {
		before := p.Tour[(number-1)%len(p.Tour)]
		c = p.glide(p.onLeg(before, start, before.Seconds), c, into/leg.Glide)
	} else if into < leg.Glide {
		c = p.glide(start, c, into/leg.Glide)
	}
	for range p.Tour {
		if number == 0 || p.Tour[number%len(p.Tour)].Glide == 0 {
			return c, number
		}
		number--
	}
	if len(p.Tour) > 0 { // every leg glides
		return c, 0
	}
	return c, number
}

// onLeg returns the camera some seconds into a leg. Its flight waits for its glide to end.
func (p *Plan) onLeg(leg Leg, start optics.Camera, into float64) optics.Camera {
	for i := range p.World.SiteCount() {
		if name, site := p.World.SiteAt(i); name == leg.Site && !site.Parent.Stale() {
			start = site
		}
	}
	c, _ := p.flown(leg.Flight, start, max(into-leg.Glide, 0))
	return c
}
