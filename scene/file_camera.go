package scene

import (
	"cmp"
	"errors"
	"fmt"

	"example.com/farplane/hp"
	"example.com/farplane/origin"
	"example.com/farplane/scene/internal/flight"
	"example.com/farplane/scene/internal/scenefile"
	"example.com/farplane/scene/internal/strict"
)

const maxSites = 100_000

func (b *builder) addCameras() (err error) {
	w := b.world
	if len(b.file.Sites) > maxSites {
		return b.file.Sites[maxSites].Errorf("there are more than %d sites; remove some", maxSites)
	}
	if b.file.Camera != nil {
		if w.Camera, err = b.camera(b.file.Camera, Camera{}); err != nil {
			return err
		}
	}
	taken := map[string]bool{}
	for i := range b.file.Sites {
		spec := &b.file.Sites[i]
		if taken[spec.Name] {
			return spec.Errorf("a second site is named %q; rename one", spec.Name)
		}
		camera, err := b.camera(&spec.Camera, w.Camera)
		if err != nil {
			return err
		}
		w.Sites, taken[spec.Name] = append(w.Sites, Site{spec.Name, camera}), true
	}
	if b.file.Camera == nil && len(w.Sites) > 0 {
		w.Camera = w.Sites[0].Camera
	}
	return nil
}

// camera makes a camera, with the lens of another where the file gives none.
func (b *builder) camera(spec *scenefile.Camera, lens Camera) (Camera, error) {
	c := Camera{
		Position: standing, Scope: spec.Scope,
		FOV: cmp.Or(spec.FOV, lens.FOV), Near: cmp.Or(float64(spec.Near), lens.Near), Far: cmp.Or(float64(spec.Far), lens.Far),
	}
	var err error
	if spec.Parent != "" {
		if c.Parent, err = b.find(spec.Parent); err != nil {
			return c, spec.Wrap(err)
		}
	}
	if spec.Position != nil {
		c.Position = spec.Position.Vec()
	}
	if spec.LookAt != nil {
		if spec.LookAt.Vec() == c.Position {
			return c, spec.Errorf("look_at is the same point as position; move one, or far out give the camera a parent there and use small numbers")
		}
		c.LookAt(spec.LookAt.Vec(), b.world.Up(c))
	}
	_, err = c.lens(1, 1)
	return c, spec.Wrap(errors.Join(err, b.world.enterScope(new(frameState), c.Scope)))
}

// find returns the object with a name that the file refers to.
func (b *builder) find(name string) (hp.Transform, error) {
	if object, found := b.world.Find(name); found {
		return object, nil
	}
	names := b.world.store.Names()
	if len(names) == 0 {
		return hp.Transform{}, fmt.Errorf("no object is named %q; give one that name", name)
	}
	return hp.Transform{}, fmt.Errorf("no object is named %q; did you mean %q?", name, strict.Nearest(name, names))
}

func (b *builder) addTour() error {
	plan := b.world.flightPlan()
	for _, spec := range b.file.Tour {
		leg := flight.Leg{
			Site: spec.Site, Flight: cmp.Or(spec.Flight, "drift"), Seconds: cmp.Or(float64(spec.Seconds), flight.DefaultLegSeconds),
			Glide: float64(spec.Glide), Caption: spec.Caption, Show: spec.Show,
		}
		if _, err := b.world.Site(spec.Site); err != nil && spec.Site != "" {
			return spec.Wrap(err)
		}
		if leg.Glide > leg.Seconds {
			return spec.Errorf("glide takes %v s of a leg of %v s; shorten it, or raise seconds", leg.Glide, leg.Seconds)
		}
		var err error
		if leg.Split, err = parseSplit(spec.Split); err != nil {
			return spec.Wrap(err)
		}
		plan.Tour = append(plan.Tour, leg)
	}
	return nil
}

// parseSplit returns the strategies that a split key names.
func parseSplit(names []string) (strategies []origin.Strategy, err error) {
	if len(names) > 2 {
		return nil, fmt.Errorf("split names %d strategies; give one or two", len(names))
	}
	for _, name := range names {
		strategy, err := origin.Parse(name)
		if err != nil {
			return nil, err
		}
		strategies = append(strategies, strategy)
	}
	return strategies, nil
}
