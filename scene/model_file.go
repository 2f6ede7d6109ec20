package scene

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"example.com/farplane/assets"
	"example.com/farplane/hp"
	"example.com/farplane/hp/wgs84"
	"example.com/farplane/internal/fileformat"
	"example.com/farplane/scene/internal/scenefile"
)

type modelBuilder struct {
	loaded        map[modelFile]*Layer // a file that is used twice is read once
	copiedNodes   int
	animationCost int
	cameras       []modelCamera
	shaders       scenefile.Shaders
	unplaced      []string // files that are neither on the Earth nor given a place
}

type modelFile struct {
	path         string
	up           assets.Axis
	crs          string
	heightOffset float64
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
	layer, err := b.readLayer(spec.Model, b.readOptions(spec))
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
	if geographic := layer.Geographic || layer.Model != nil && layer.Model.Geographic; geographic && spec.Geo == nil {
		b.onEarth()
	} else if spec.Geo == nil && node.Parent() == (hp.Transform{}) && spec.Position == (scenefile.Point{}) {
		b.unplaced = append(b.unplaced, nameInSave(spec.Model))
	}
	b.noteLayer(spec, node, layer)
	if err := b.world.addLayer(holder, layer); err != nil {
		return err
	}
	b.noteCameras(holder, layer.Model)
	return b.startAnimation(spec, node, holder, layer.Model)
}

// readOptions returns the loader's options, with what the file says of one object.
func (b *builder) readOptions(spec *scenefile.Object) assets.ReadOptions {
	opts := b.loader.Options
	if spec.Up != "" {
		opts.Up = map[string]assets.Axis{"y": assets.YUp, "z": assets.ZUp}[spec.Up]
	}
	if opts.CRS = cmp.Or(spec.CRS, b.file.CRS, opts.CRS); spec.Geo != nil && spec.CRS == "" {
		opts.CRS = "" // geo has placed it
	}
	if spec.HeightOffset != nil {
		opts.HeightOffset = float64(*spec.HeightOffset)
	}
	for _, format := range b.loader.Formats {
		if projector, is := format.(assets.Projector); is && opts.Projector == nil {
			opts.Projector = projector
		}
	}
	return opts
}

// readLayer reads a file, given its name as the scene has it.
func (b *builder) readLayer(name string, opts assets.ReadOptions) (*Layer, error) {
	w, file := b.world, modelFile{name, opts.Up, opts.CRS, opts.HeightOffset}
	if !fileformat.IsAddress(name) {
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
	format := b.loader.FormatOf(file.path)
	if format == nil && fileformat.IsAddress(name) {
		return nil, fmt.Errorf("%s: no format reads this address; download the file, and give its path", nameInSave(name))
	} else if format == nil {
		format = modelFormat{} // which says what is wrong
	}
	if err := b.ctx.Err(); err != nil {
		return nil, err
	}
	layer, err := format.Read(b.ctx, file.path, opts)
	if err != nil {
		return nil, err
	} else if layer == nil {
		return nil, fmt.Errorf("%s: the format %T returned neither a layer nor an error", nameInSave(name), format)
	}
	b.noteWarnings(file.path, layer)
	_, statErr := os.Stat(file.path) // a pattern of paths is no file
	if b.loaded == nil {
		b.loaded = map[modelFile]*Layer{}
	}
	if b.loaded[file] = layer; statErr == nil {
		w.files, w.needs = append(w.files, file.path), append(w.needs, name)
	}
	return layer, nil
}

func (b *builder) noteWarnings(file string, layer *Layer) {
	w, warnings := b.world, layer.Warnings
	if layer.Model != nil {
		warnings = slices.Concat(warnings, layer.Model.Warnings)
	}
	if fileformat.IsAddress(file) {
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
	if b.world.geographic = true; b.file.Ground == "" {
		b.world.Environment.Ground = Earth
	}
}

// finishModels gives a scene what its file left to be worked out from its contents.
func (b *builder) finishModels() error {
	for i := 0; b.world.geographic && i < len(b.unplaced); i++ {
		b.world.Warnings = append(b.world.Warnings, b.unplaced[i]+": it has no coordinate system, so it is nowhere near the layers on the Earth; name one with --crs, as in --crs EPSG:32632, or put a .prj file beside it")
	}
	if err := b.frameContents(); err != nil {
		return err
	}
	return b.addModelSites()
}

func (b *builder) frameContents() error {
	w := b.world
	framed := b.file.Camera != nil || len(b.file.Sites) > 0
	if framed && !b.world.geographic {
		return nil
	}
	contents := w.Contents()
	if contents.Triangles == 0 && contents.Points == 0 && contents.Min == contents.Max {
		return nil
	}
	if b.world.geographic && b.file.Ground == "" {
		w.raiseEarth(contents)
	}
	if !framed {
		w.frame(contents, b.file.Visibility == 0)
	}
	if b.world.geographic && b.file.Sun == nil {
		eye, err := w.Camera.UniversePosition()
		if err != nil {
			return err
		}
		w.Environment.Sun = wgs84.FromUniverse(eye).Pose().Rotation.Rotate(defaultSun)
	}
	return nil
}
