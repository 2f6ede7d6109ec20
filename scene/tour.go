package scene

import (
	"cmp"
	"math"

	"example.com/farplane/origin"
	"example.com/farplane/scene/internal/strict"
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

const defaultLegSeconds = 8

// Leg returns the leg that the tour is on, if the tour is being flown.
func (w *World) Leg() (leg Leg, touring bool) {
	if w.flight.name != "tour" {
		return Leg{}, false
	}
	leg, _, _ = w.legAt(w.time - w.flight.began)
	return leg, true
}

// legAt returns the leg at a time, the seconds into it, and how many have gone before. The tour loops.
func (w *World) legAt(t float64) (leg Leg, into float64, number int) {
	if len(w.tour) == 0 { // circle each site in turn
		number = int(t / defaultLegSeconds)
		leg = Leg{Flight: "orbit", Seconds: defaultLegSeconds}
		if len(w.Sites) == 0 {
			return leg, t, 0
		}
		leg.Site = w.Sites[number%len(w.Sites)].Name
		leg.Caption = leg.Site
		return leg, t - float64(number)*defaultLegSeconds, number
	}
	total := 0.0
	for _, leg := range w.tour {
		total += leg.Seconds
	}
	into, number = math.Mod(t, total), int(t/total)*len(w.tour)
	for _, leg = range w.tour {
		if into < leg.Seconds {
			break
		}
		into, number = into-leg.Seconds, number+1
	}
	return leg, into, number
}

// toured returns the camera at a time of the tour, and the number of the last leg that began with a jump.
func (w *World) toured(start Camera, t float64) (Camera, int) {
	leg, into, number := w.legAt(t)
	c := w.onLeg(leg, start, into)
	if into < leg.Glide && number > 0 {
		before := w.tour[(number-1)%len(w.tour)]
		c = w.glide(w.onLeg(before, start, before.Seconds), c, into/leg.Glide)
	} else if into < leg.Glide {
		c = w.glide(start, c, into/leg.Glide)
	}
	for range w.tour {
		if number == 0 || w.tour[number%len(w.tour)].Glide == 0 {
			return c, number
		}
		number--
	}
	if len(w.tour) > 0 { // every leg glides
		return c, 0
	}
	return c, number
}

// onLeg returns the camera some seconds into a leg. Its flight waits for its glide to end.
func (w *World) onLeg(leg Leg, start Camera, into float64) Camera {
	for _, site := range w.Sites {
		if site.Name == leg.Site && site.Camera.Parent.Alive() {
			start = site.Camera
		}
	}
	c, _ := w.flown(leg.Flight, start, max(into-leg.Glide, 0))
	return c
}

type tourKeys struct {
	Tour []legSpec `key:"tour" doc:"The legs of the tour flight. Left out, it circles each site in turn."`
}

type legSpec struct {
	strict.Place
	Site    string   `key:"site" doc:"Where the leg is. Left out: where the tour began."`
	Flight  string   `key:"flight" enum:"still|drift|walk|orbit|sprint|border" doc:"How the camera moves there. Default drift."`
	Seconds seconds  `key:"seconds" min:"0.01" max:"1e9" doc:"How long the leg lasts. Default 8."`
	Glide   seconds  `key:"glide" min:"0" max:"1e9" doc:"How much of that time goes on flying there from the leg before. Left out, the camera jumps."`
	Caption string   `key:"caption" doc:"Words to show."`
	Split   []string `key:"split" doc:"One strategy to show, or two to show side by side."`
	Show    []string `key:"show" enum:"graph|magnifier|root|cells|lattice" doc:"Aids to show."`
}

func (b *builder) addTour() error {
	for _, spec := range b.spec.Tour {
		leg := Leg{
			Site: spec.Site, Flight: cmp.Or(spec.Flight, "drift"), Seconds: cmp.Or(float64(spec.Seconds), defaultLegSeconds),
			Glide: float64(spec.Glide), Caption: spec.Caption, Show: spec.Show,
		}
		if _, err := b.world.Site(spec.Site); err != nil && spec.Site != "" {
			return spec.Wrap(err)
		}
		if leg.Glide > leg.Seconds {
			return spec.Errorf("glide takes %v s of a leg of %v s; shorten it, or raise seconds", leg.Glide, leg.Seconds)
		}
		if len(spec.Split) > 2 {
			return spec.Errorf("split names %d strategies; give one or two", len(spec.Split))
		}
		for _, name := range spec.Split {
			strategy, err := origin.Parse(name)
			if err != nil {
				return spec.Wrap(err)
			}
			leg.Split = append(leg.Split, strategy)
		}
		b.world.tour = append(b.world.tour, leg)
	}
	return nil
}
