package scene

import (
	"cmp"
	"errors"

	"example.com/farplane/hp"
	"example.com/farplane/hp/wgs84"
	"example.com/farplane/scene/internal/scenefile"
)

type modelBuilder struct {
	loaded         map[modelFile]*readFile // a file that is used twice is read once
	terrain        []*Layer                // those that hold elevation, from the top down
	isGround       map[string]bool         // by name: the option to measure from the ground means these, so it does not apply to them
	sceneCRSObeyed bool
	warned         map[string]bool
	copiedNodes    int
	animationCost  int
	cameras        []modelCamera
	shaders        scenefile.Shaders
	unplaced       []string // files that are neither on the Earth nor given a place
}

// maxCopiedNodes limits the nodes that a scene file adds by naming a model again.
// The first use of each is limited by its reader, in step with its size.
const maxCopiedNodes = 500_000

func (b *builder) addModel(spec *scenefile.Object, node hp.Transform) error {
	if spec.Model == "" && spec.Animation != nil {
		return spec.Animation.Errorf("animation needs a model; give this object one, or move the key to the object that has it")
	}
	if spec.Model == "" {
		return b.checkKeys(spec, keysOf(spec))
	}
	file, err := b.useFile(spec)
	if err != nil {
		return err
	}
	layer, err := b.shaded(file.Layer, spec.Shader)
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
	if err := cmp.Or(b.world.addLayer(holder, layer), file.ground.failure(nameInSave(spec.Model))); err != nil {
		return err
	}
	b.noteLayer(spec, node, file)
	b.noteCameras(holder, layer.Model)
	return b.startAnimation(spec, node, holder, layer.Model)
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
	b.releaseProbes()
	b.checkOldHeights()
	b.world.hideKeysOfLayers()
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
	} else if w.Environment.Ground == Earth {
		w.lowerEarth(contents)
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
