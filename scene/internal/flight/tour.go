package flight

import (
	"math"

	"example.com/farplane/origin"
	"example.com/farplane/scene/internal/optics"
)

// Leg is one part of a scene's tour.
type Leg struct {
	Site    string // "" for where the tour began
	Flight  string // flown from the site
	Seconds float64
	// Glide is how many of those seconds go on flying from the end of the leg before. With none, the camera jumps.
	Glide   float64
	Caption string
	// Split, if not empty, is the strategies that the leg wants shown side by side.
	Split []origin.Strategy
	// Show names the aids that it wants: graph, magnifier, root, cells or lattice.
	Show []string
}

// defaultLegSeconds is how long a leg lasts if nothing else is said.
const defaultLegSeconds = 8

// legAt returns the leg at a time, the seconds into it, and how many have gone before. The tour loops.
func (p *Plan) legAt(t float64) (leg Leg, into float64, number int) {
	if len(p.Tour) == 0 { // circle each site in turn
		sites := *p.world.Sites
		number = int(t / defaultLegSeconds)
		leg = Leg{Flight: "orbit", Seconds: defaultLegSeconds}
		if len(sites) == 0 {
			return leg, t, 0
		}
		leg.Site = sites[number%len(sites)].Name
		leg.Caption = leg.Site
		return leg, t - float64(number)*defaultLegSeconds, number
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
	for _, site := range *p.world.Sites {
		if site.Name == leg.Site && !site.Camera.Parent.Stale() {
			start = site.Camera
		}
	}
	c, _ := p.flown(leg.Flight, start, max(into-leg.Glide, 0))
	return c
}
