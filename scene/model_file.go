package scene

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"example.com/farplane/assets"
	"example.com/farplane/hp"
	"example.com/farplane/hp/wgs84"
)

type modelKeys struct {
	Model string   `key:"model" doc:"A glTF, GLB or OBJ model, or a GPX or CSV track. The path is relative to the scene file."`
	Up    string   `key:"up" enum:"y|z" doc:"The model's up axis. Left out, it is detected."`
	Geo   *geoSpec `key:"geo" doc:"Places a top-level object on the WGS84 ellipsoid, with +X east and +Y up. Position and rotation are then along those axes."`
}

type geoSpec struct {
	Lat    float64 `key:"lat" required:"" min:"-90" max:"90" doc:"Degrees north."`
	Lon    float64 `key:"lon" required:"" min:"-360" max:"360" doc:"Degrees east."`
	Height length  `key:"height" doc:"Above the ellipsoid."`
}

// carries reports whether the object has axes of its own for textures to follow.
func (k *modelKeys) carries() bool { return k.Geo != nil }

type modelBuilder struct {
	loaded      map[modelFile]loadedModel // a file that is used twice is read once
	copiedNodes int
	geographic  bool // something in the scene is placed on the Earth
}

type modelFile struct {
	path string
	up   assets.Axis
}

type loadedModel struct {
	model *assets.Model
	track *assets.Track // nil unless the model is its ribbon
}

// maxCopiedNodes limits the nodes that a scene file adds by naming a model again.
// The first use of each is limited by its reader, in step with its size.
const maxCopiedNodes = 500_000

func isTrack(path string) bool {
	return slices.Contains([]string{".gpx", ".csv", ".tsv", ".txt"}, strings.ToLower(filepath.Ext(path)))
}

func isModelOrTrack(path string) bool {
	return isTrack(path) || slices.Contains([]string{".gltf", ".glb", ".obj"}, strings.ToLower(filepath.Ext(path)))
}

// loadModelOrTrack makes the world of a scene file that holds just this one.
func loadModelOrTrack(path string, opts assets.ReadOptions) (*World, error) {
	b := builder{world: New(), spec: new(sceneSpec), folder: filepath.Dir(path), read: opts}
	w := b.world
	w.source = path
	holder, err := w.Add(Object{Name: filepath.Base(path)})
	if err == nil {
		err = b.addModel(&objectSpec{modelKeys: modelKeys{Model: filepath.Base(path)}}, holder)
	}
	if err == nil {
		err = b.finishModels()
	}
	if err == nil {
		err = w.standOnGround()
	}
	if err != nil {
		return nil, errors.Join(err, w.Close())
	}
	return w, nil
}

func (b *builder) addModel(spec *objectSpec, node hp.Transform) error {
	if spec.Model == "" {
		return nil
	}
	w, file := b.world, modelFile{filepath.FromSlash(strings.ReplaceAll(spec.Model, `\`, "/")), b.read.Up}
	if !filepath.IsAbs(file.path) {
		file.path = filepath.Join(b.folder, file.path)
	}
	if spec.Up != "" {
		file.up = map[string]assets.Axis{"y": assets.YUp, "z": assets.ZUp}[spec.Up]
	}
	loaded, err := b.readModel(file)
	if err != nil {
		return err
	}
	holder := node
	if spec.Shape != "" || len(spec.Children) > 0 { // the holder's facts must be those of the model alone
		if holder, err = w.Add(Object{Parent: node}); err != nil {
			return err
		}
	}
	if loaded.track != nil {
		w.addRoute(holder, loaded.track)
	}
	if loaded.model.Geographic && spec.Geo == nil {
		b.onEarth()
	}
	return w.fillWithModel(holder, loaded.model)
}

func (b *builder) readModel(file modelFile) (loaded loadedModel, err error) {
	if loaded, known := b.loaded[file]; known {
		if b.copiedNodes += len(loaded.model.Nodes); b.copiedNodes > maxCopiedNodes {
			return loaded, fmt.Errorf("further uses of models add more than %d nodes in all; use fewer, or merge each model's nodes", maxCopiedNodes)
		}
		return loaded, nil
	}
	w, opts := b.world, b.read
	opts.Up = file.up
	var warnings []string
	if isTrack(file.path) {
		if loaded.track, err = assets.ReadTrack(file.path, opts); err != nil {
			return loaded, err
		}
		loaded.model, warnings = loaded.track.Model(), loaded.track.Warnings
	} else if loaded.model, err = assets.ReadModel(file.path, opts); err != nil {
		return loaded, err
	}
	for _, warning := range slices.Concat(warnings, loaded.model.Warnings) {
		if !strings.Contains(warning, filepath.Base(file.path)) {
			warning = file.path + ": " + warning
		}
		if !slices.Contains(w.Warnings, warning) {
			w.Warnings = append(w.Warnings, warning)
		}
	}
	if b.loaded == nil {
		b.loaded = map[modelFile]loadedModel{}
	}
	b.loaded[file], w.files = loaded, append(w.files, file.path)
	return loaded, nil
}

func (b *builder) placeOnEarth(spec *objectSpec, o *Object) error {
	if spec.Geo == nil {
		return nil
	}
	if o.Parent != (hp.Transform{}) {
		return errors.New("geo places an object on the Earth, so it cannot be a child; move it to the top level, or use position")
	}
	ground := wgs84.Geo{Lat: spec.Geo.Lat, Lon: spec.Geo.Lon, Height: float64(spec.Geo.Height)}.Pose()
	o.Pose.Position = ground.Position.Add(ground.Rotation.Rotate(o.Pose.Position))
	o.Pose.Rotation = ground.Rotation.Mul(o.Pose.Rotation)
	b.onEarth()
	return nil
}

// onEarth makes the Earth the ground, unless the file names another.
func (b *builder) onEarth() {
	if b.geographic = true; b.spec.Ground == "" {
		b.world.Environment.Ground = Earth
	}
}

// finishModels gives a scene what its file left to be worked out from its contents.
func (b *builder) finishModels() error {
	w := b.world
	framed := b.spec.Camera != nil || len(b.spec.Sites) > 0
	if framed && !b.geographic {
		return nil
	}
	contents := w.Contents()
	if contents.Triangles == 0 {
		return nil
	}
	if b.geographic && b.spec.Ground == "" {
		w.raiseEarth(contents)
	}
	if !framed {
		w.frame(contents, b.spec.Visibility == 0)
	}
	if b.geographic && b.spec.Sun == nil {
		eye, err := w.Camera.UniversePosition()
		if err != nil {
			return err
		}
		w.Environment.Sun = wgs84.FromUniverse(eye).Pose().Rotation.Rotate(defaultSun)
	}
	return nil
}
