package scene

import (
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"example.com/farplane/assets"
	"example.com/farplane/hp"
	"example.com/farplane/hp/wgs84"
	"example.com/farplane/scene/internal/scenefile"
)

type modelBuilder struct {
	loaded        map[modelFile]*Layer // a file that is used twice is read once
	copiedNodes   int
	animationCost int
	cameras       []modelCamera
	shaders       scenefile.Shaders
	geographic    bool // something in the scene is placed on the Earth
}

type modelFile struct {
	path string
	up   assets.Axis
}

// maxCopiedNodes limits the nodes that a scene file adds by naming a model again.
// The first use of each is limited by its reader, in step with its size.
const maxCopiedNodes = 500_000

func (b *builder) addModel(spec *scenefile.Object, node hp.Transform) error {
	if spec.Model == "" && spec.Animation != nil {
		return spec.Animation.Errorf("animation needs a model; give this object one, or move the key to the object that has it")
	}
	if spec.Model == "" {
		return nil
	}
	up := b.loader.Options.Up
	if spec.Up != "" {
		up = map[string]assets.Axis{"y": assets.YUp, "z": assets.ZUp}[spec.Up]
	}
	layer, err := b.readLayer(spec.Model, up)
	if err == nil {
		layer, err = b.shaded(layer, spec.Shader)
	}
	if err != nil {
		return err
	}
	holder := node
	if spec.Shape != "" || len(spec.Children) > 0 { // the holder's contents must be those of the model alone
		if holder, err = b.world.Add(Object{Parent: node}); err != nil {
			return err
		}
	}
	if (layer.Geographic || layer.Model != nil && layer.Model.Geographic) && spec.Geo == nil {
		b.onEarth()
	}
	if err := b.world.addLayer(holder, layer); err != nil {
		return err
	}
	b.noteCameras(holder, layer.Model)
	return b.startAnimation(spec, node, holder, layer.Model)
}

// readLayer reads a file, given its name as the scene has it.
func (b *builder) readLayer(name string, up assets.Axis) (*Layer, error) {
	w, file := b.world, modelFile{name, up}
	if !isAddress(name) {
		name = path.Clean(strings.ReplaceAll(name, `\`, "/"))
		file.path = joinSlashed(b.folder, name)
	}
	if layer, known := b.loaded[file]; known {
		if layer.Model != nil {
			b.copiedNodes += len(layer.Model.Nodes)
		}
		if b.copiedNodes > maxCopiedNodes {
			return nil, fmt.Errorf("further uses of models add more than %d nodes in all; use fewer, or merge each model's nodes", maxCopiedNodes)
		}
		return layer, nil
	}
	format, opts := b.loader.FormatOf(file.path), b.loader.Options
	if opts.Up = up; format == nil && isAddress(name) {
		return nil, fmt.Errorf("%s: no format reads this address; download the file, and give its path", nameInSave(name))
	} else if format == nil {
		format = modelFormat{} // which says what is wrong
	}
	layer, err := format.Read(file.path, opts)
	if err != nil {
		return nil, err
	}
	b.noteWarnings(file.path, layer)
	if b.loaded == nil {
		b.loaded = map[modelFile]*Layer{}
	}
	if b.loaded[file] = layer; !isAddress(name) {
		w.files, w.needs = append(w.files, file.path), append(w.needs, name)
	}
	return layer, nil
}

func (b *builder) noteWarnings(file string, layer *Layer) {
	w, warnings := b.world, layer.Warnings
	if layer.Model != nil {
		warnings = slices.Concat(warnings, layer.Model.Warnings)
	}
	if isAddress(file) {
		file = nameInSave(file)
	}
	for _, warning := range warnings {
		if !strings.Contains(warning, filepath.Base(file)) {
			warning = file + ": " + warning
		}
		if !slices.Contains(w.Warnings, warning) {
			w.Warnings = append(w.Warnings, warning)
		}
	}
}

func (b *builder) placeOnEarth(spec *scenefile.Object, o *Object) error {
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
	if b.geographic = true; b.file.Ground == "" {
		b.world.Environment.Ground = Earth
	}
}

// finishModels gives a scene what its file left to be worked out from its contents.
func (b *builder) finishModels() error {
	if err := b.frameContents(); err != nil {
		return err
	}
	return b.addModelSites()
}

func (b *builder) frameContents() error {
	w := b.world
	framed := b.file.Camera != nil || len(b.file.Sites) > 0
	if framed && !b.geographic {
		return nil
	}
	contents := w.Contents()
	if contents.Triangles == 0 && contents.Min == contents.Max {
		return nil
	}
	if b.geographic && b.file.Ground == "" {
		w.raiseEarth(contents)
	}
	if !framed {
		w.frame(contents, b.file.Visibility == 0)
	}
	if b.geographic && b.file.Sun == nil {
		eye, err := w.Camera.UniversePosition()
		if err != nil {
			return err
		}
		w.Environment.Sun = wgs84.FromUniverse(eye).Pose().Rotation.Rotate(defaultSun)
	}
	return nil
}
