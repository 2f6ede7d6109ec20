package scenefile

import (
	"cmp"
	"errors"
	"fmt"

	"example.com/farplane/hp"
	"example.com/farplane/scene/internal/core"
	"example.com/farplane/scene/internal/optics"
	"example.com/farplane/scene/internal/strict"
)

// Camera is a point of view.
type Camera struct {
	strict.Place
	Position *Point  `key:"position" doc:"Where it is. Default [0, 1.7, 0]."`
	LookAt   *Point  `key:"look_at" doc:"A point that it faces. If omitted, it looks along -Z."`
	FOV      float64 `key:"fov" min:"0.001" below:"180" doc:"The vertical field of view in degrees. Default: the camera's, or 60."`
	Near     Length  `key:"near" min:"1e-6" doc:"Nothing nearer is drawn. Default: the camera's, or 5mm."`
	Far      Length  `key:"far" above:"0" doc:"Nothing further is drawn. Default: the camera's, or no limit."`
	Parent   string  `key:"parent" doc:"The object that carries it. Position, look_at and up are then in that object's space."`
	Scope    string  `key:"scope" doc:"The key of the scope that it is in."`
}

// Site is a camera with a name.
type Site struct {
	Name string `key:"name" required:"" doc:"The name that --site and the tour know it by."`
	Camera
}

func (b *Builder) addCameras() (err error) {
	w, file := b.World, b.File
	if len(file.Sites) > core.MaxSites {
		return file.Sites[core.MaxSites].Errorf("there are more than %d sites; remove some", core.MaxSites)
	}
	if file.Camera != nil {
		if *w.Camera, err = b.camera(file.Camera, optics.Camera{}); err != nil {
			return err
		}
	}
	taken := map[string]bool{}
	for i := range file.Sites {
		spec := &file.Sites[i]
		if taken[spec.Name] {
			return spec.Errorf("a second site is named %q; rename one", spec.Name)
		}
		camera, err := b.camera(&spec.Camera, *w.Camera)
		if err != nil {
			return err
		}
		*w.Sites, taken[spec.Name] = append(*w.Sites, core.Site{Name: spec.Name, Camera: camera}), true
	}
	if file.Camera == nil && len(*w.Sites) > 0 {
		*w.Camera = (*w.Sites)[0].Camera
	}
	return nil
}

func (b *Builder) addInset() error {
	spec := b.File.Inset
	if spec == nil {
		return nil
	}
	camera, err := b.camera(&spec.Camera, *b.World.Camera)
	*b.World.Inset = &core.Site{Name: spec.Name, Camera: camera}
	return err
}

// camera makes a camera, with the lens of another where the file gives none.
func (b *Builder) camera(spec *Camera, lens optics.Camera) (optics.Camera, error) {
	c := optics.Camera{
		Position: core.Standing(), Scope: spec.Scope,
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
		c.LookAt(spec.LookAt.Vec(), b.World.Up(c))
	}
	_, err = optics.Lens(c, 1, 1)
	return c, spec.Wrap(errors.Join(err, b.World.CheckScope(c.Scope)))
}

// find returns the object with a name that the file refers to.
func (b *Builder) find(name string) (hp.Transform, error) {
	if object, found := b.World.Store.Find(name); found {
		return object, nil
	}
	names := b.World.Store.Names()
	if len(names) == 0 {
		return hp.Transform{}, fmt.Errorf("no object is named %q; give one that name", name)
	}
	return hp.Transform{}, fmt.Errorf("no object is named %q; did you mean %q?", name, strict.Nearest(name, names))
}

// noteFarCamera remembers what puts the camera so far out that a strategy's cells may not reach it.
func (b *Builder) noteFarCamera() {
	const far = 1e12 // metres
	if eye, err := b.World.Camera.UniversePosition(); err == nil && eye.Len() > far {
		b.Source.farCamera = fmt.Sprintf("%s: this starts the camera %.3g m out", b.nameOf(b.File.cameraPlace()), eye.Len())
	}
}

// cameraPlace returns where the file says where the camera starts: at the camera,
// at the first site, or else at the furthest object, which the camera has to face.
func (spec *Scene) cameraPlace() strict.Place {
	switch {
	case spec.Camera != nil:
		return spec.Camera.Place
	case len(spec.Sites) > 0:
		return spec.Sites[0].Place
	}
	at, furthest := spec.Place, -1.0
	var visit func([]Object)
	visit = func(objects []Object) {
		for i := range objects {
			if distance := objects[i].Position.Vec().Len(); distance > furthest {
				at, furthest = objects[i].Place, distance
			}
			visit(objects[i].Children)
		}
	}
	visit(spec.Objects)
	return at
}
