package flight

import (
	"errors"
	"fmt"

	"example.com/farplane/scene/internal/save"
)

type record struct {
	Name  string      `json:"name"`
	Start save.Camera `json:"start"`
	Began float64     `json:"began"`
	Leg   int         `json:"leg"`
	Rate  float64     `json:"rate,omitempty"`
}

// Records is what a save keeps of the flight that has the camera.
func Records() save.Records { return save.Records{Write: write, Read: read} }

func write(w *save.Writer) {
	if d, flying := w.World.Driver.(*driver); flying {
		w.Put("flight", record{d.name, w.Camera(d.start), d.began, d.leg, d.rate})
	}
}

func read(r *save.Reader) error {
	return save.Each(r, "flight", func(saved *record) error {
		plan := PlanOf(r.World)
		switch {
		case plan.check(saved.Name) != nil:
			return fmt.Errorf("there is no flight %.40q", saved.Name)
		case saved.Rate < 0:
			return errors.New("the flight runs backward")
		case saved.Began < 0 || saved.Began > r.World.Time:
			return errors.New("the flight begins at a time that has not come")
		}
		start, err := r.Camera(&saved.Start)
		r.World.Driver = &driver{plan: plan, name: saved.Name, start: start, began: saved.Began, leg: saved.Leg, rate: saved.Rate}
		r.World.HoldCamera()
		return err
	})
}
