package scene

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"example.com/farplane/hp"
	"example.com/farplane/scene/internal/strict"
)

type cameraSpec struct {
	strict.Place
	Position *point  `key:"position" doc:"Where it is. Default [0, 1.7, 0]."`
	LookAt   *point  `key:"look_at" doc:"A point that it faces. Left out, it looks along -Z."`
	FOV      float64 `key:"fov" min:"0.001" below:"180" doc:"The vertical field of view in degrees. Default: the camera's, or 60."`
	Near     length  `key:"near" min:"1e-6" doc:"Nothing nearer is drawn. Default: the camera's, or 5mm."`
	Far      length  `key:"far" above:"0" doc:"Nothing further is drawn. Default: the camera's, or no limit."`
	Parent   string  `key:"parent" doc:"The object that carries it. Position, look_at and up are then in that object's space."`
	Scope    string  `key:"scope" doc:"The key of the scope that it is in."`
}

type siteSpec struct {
	Name string `key:"name" required:"" doc:"The name that --site and the tour know it by."`
	cameraSpec
}

const maxSites = 100_000

func (b *builder) addCameras() (err error) {
	w := b.world
	if len(b.spec.Sites) > maxSites {
		return b.spec.Sites[maxSites].Errorf("there are more than %d sites; remove some", maxSites)
	}
	if b.spec.Camera != nil {
		if w.Camera, err = b.camera(b.spec.Camera, Camera{}); err != nil {
			return err
		}
	}
	taken := map[string]bool{}
	for i := range b.spec.Sites {
		spec := &b.spec.Sites[i]
		if taken[spec.Name] {
			return spec.Errorf("a second site is named %q; rename one", spec.Name)
		}
		camera, err := b.camera(&spec.cameraSpec, w.Camera)
		if err != nil {
			return err
		}
		w.Sites, taken[spec.Name] = append(w.Sites, Site{spec.Name, camera}), true
	}
	if b.spec.Camera == nil && len(w.Sites) > 0 {
		w.Camera = w.Sites[0].Camera
	}
	return nil
}

// camera makes a camera, with the lens of another where the file gives none.
func (b *builder) camera(spec *cameraSpec, lens Camera) (Camera, error) {
	c := Camera{
		Position: standing, Scope: spec.Scope,
		FOV: take(&spec.FOV, lens.FOV), Near: take(&spec.Near, lens.Near), Far: take(&spec.Far, lens.Far),
	}
	var err error
	if spec.Parent != "" {
		if c.Parent, err = b.find(spec.Parent); err != nil {
			return c, spec.Wrap(err)
		}
	}
	if spec.Position != nil {
		c.Position = spec.Position.vec()
	}
	if spec.LookAt != nil {
		if spec.LookAt.vec() == c.Position {
			return c, spec.Errorf("look_at is the same point as position; move one, or far out give the camera a parent there and use small numbers")
		}
		c.LookAt(spec.LookAt.vec(), b.world.Up(c))
	}
	_, err = c.lens(1, 1)
	return c, spec.Wrap(errors.Join(err, b.world.enterScope(new(shot), c.Scope)))
}

// find returns the object with a name that the file refers to.
func (b *builder) find(name string) (hp.Transform, error) {
	if object, found := b.world.Find(name); found {
		return object, nil
	}
	if len(b.world.named) == 0 {
		return hp.Transform{}, fmt.Errorf("no object is named %q; give one that name", name)
	}
	return hp.Transform{}, fmt.Errorf("no object is named %q; did you mean %q?", name, strict.Nearest(name, slices.Sorted(maps.Keys(b.world.named))))
}
