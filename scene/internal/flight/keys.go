package flight

import (
	"cmp"
	"fmt"
	"reflect"

	"example.com/farplane/scene/internal/scenefile"
	"example.com/farplane/scene/internal/strict"
)

type sceneKeys struct {
	Tour []legKeys `key:"tour" doc:"The legs of the tour flight. If omitted, it circles each site in turn."`
}

// legKeys is one part of the tour.
type legKeys struct {
	strict.Place
	Site    string            `key:"site" doc:"Where the leg is. Default: where the tour began."`
	Flight  string            `key:"flight" enum:"still|drift|walk|orbit|sprint|border" doc:"How the camera moves there. Default drift."`
	Seconds scenefile.Seconds `key:"seconds" min:"0.01" max:"1e9" doc:"How long the leg lasts. Default 8."`
	Glide   scenefile.Seconds `key:"glide" min:"0" max:"1e9" doc:"How much of that time is spent flying there from the previous leg. If omitted, the camera jumps."`
	Caption string            `key:"caption" doc:"Text to show during the leg."`
	Split   []string          `key:"split" doc:"One strategy to show, or two to show side by side."`
	Show    []string          `key:"show" enum:"graph|magnifier|root|cells|lattice" doc:"Visual aids to show during the leg."`
}

// Keys reads the key tour.
func Keys(b *scenefile.Builder) scenefile.Keys {
	return scenefile.Keys{Scene: reflect.TypeFor[sceneKeys](), Finish: func() error {
		for _, spec := range cmp.Or(strict.Extra[sceneKeys](b.File.More), new(sceneKeys)).Tour {
			if err := PlanOf(b.World).addLeg(&spec); err != nil {
				return spec.Wrap(err)
			}
		}
		return nil
	}}
}

func (p *Plan) addLeg(spec *legKeys) (err error) {
	leg := Leg{
		Site: spec.Site, Flight: cmp.Or(spec.Flight, "drift"), Seconds: cmp.Or(float64(spec.Seconds), defaultLegSeconds),
		Glide: float64(spec.Glide), Caption: spec.Caption, Show: spec.Show,
	}
	if _, err := p.world.Site(spec.Site); err != nil && spec.Site != "" {
		return err
	}
	if leg.Glide > leg.Seconds {
		return fmt.Errorf("glide takes %v s of a leg of %v s; shorten it, or raise seconds", leg.Glide, leg.Seconds)
	}
	leg.Split, err = scenefile.ParseSplit(spec.Split)
	p.Tour = append(p.Tour, leg)
	return err
}
