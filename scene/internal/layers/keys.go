package layers

import (
	"cmp"
	"errors"
	"path"
	"path/filepath"
	"reflect"
	"slices"

	"example.com/farplane/hp"
	"example.com/farplane/internal/fileformat"
	"example.com/farplane/scene/internal/models"
	"example.com/farplane/scene/internal/scenefile"
	"example.com/farplane/scene/internal/strict"
)

type objectKeys struct {
	Model        string                `key:"model" doc:"A model, a track, a tileset, a point cloud, a raster, a vector file or web map tiles. The path is relative to the scene file."`
	Up           string                `key:"up" enum:"y|z" doc:"The model's up axis. If omitted, it is detected."`
	CRS          string                `key:"crs" doc:"The file's [coordinate system](data.md#coordinate-systems): a code such as EPSG:32632 or WKT, which replaces one that the file names, or auto for the .prj beside it. Default: the file's, or else the scene's."`
	Heights      string                `key:"heights" enum:"sea|ellipsoid|ground" doc:"What the file's [heights](data.md#heights) are measured from. Default: what it says, or else sea level."`
	HeightOffset *scenefile.Length     `key:"height_offset" doc:"Added to the heights of a file on the Earth. If nothing says what they are measured from, it is then the ellipsoid."`
	Raster       string                `key:"raster" enum:"elevation|image" doc:"What a raster holds. If omitted, it is detected."`
	Animation    *models.AnimationKeys `key:"animation" doc:"Which of the model's [animations](animation.md) plays, and how. Default: the first, in a loop."`
}

// object is an object of a scene file, with its keys for layers.
type object struct {
	*scenefile.Object
	objectKeys
}

func objectOf(spec *scenefile.Object) object {
	if keys := strict.Extra[objectKeys](spec.More); keys != nil {
		return object{spec, *keys}
	}
	return object{Object: spec}
}

// reader adds the files of one scene.
type reader struct {
	*scenefile.Builder
	set            *Set
	sceneCRS       string
	sceneCRSObeyed bool
	known          []string                // the addresses that the scene may have public names for
	loaded         map[modelFile]*readFile // a file that is used twice is read once
	terrain        []*Data                 // those that hold elevation, from the top down
	terrainKeys    []string                // one for each of those, in the order of reading
	isGround       map[string]bool         // by name: the option to measure from the ground means these, so it does not apply to them
	copiedNodes    int
	animationCost  int
	cameras        []modelCamera
	unplaced       []string // files that are neither on the Earth nor given a place
}

// maxCopiedNodes limits the nodes that a scene file adds by naming a model again.
// The first use of each is limited by its reader, in step with its size.
const maxCopiedNodes = 500_000

// Keys reads the key model, and those that say how.
func Keys(builder *scenefile.Builder) scenefile.Keys {
	b := &reader{Builder: builder}
	return scenefile.Keys{
		Object:  reflect.TypeFor[objectKeys](),
		Begin:   func() error { b.begin(); return nil },
		Prepare: b.readTerrain,
		Add:     func(o *scenefile.Placed) error { return b.addModel(objectOf(o.Object), o.Node) },
		Frame:   b.finish,
	}
}

// AddLone fills a world as a scene file would that holds just its source, and stands that on the ground.
func AddLone(builder *scenefile.Builder) error {
	b, spec := &reader{Builder: builder}, objectOf(new(scenefile.Object))
	if spec.Model = b.Source.Name; !fileformat.IsAddress(spec.Model) {
		spec.Model = filepath.Base(spec.Model)
	}
	b.begin()
	holder, err := b.World.AddEmpty(scenefile.ShortName(spec.Model), hp.Transform{})
	if err == nil {
		err = b.addModel(spec, holder)
	}
	if err == nil {
		err = b.finish()
	}
	if err != nil {
		return err
	}
	return b.set.standOnGround()
}

func (b *reader) begin() {
	b.set, b.isGround, b.sceneCRS = Of(b.World), map[string]bool{}, b.File.CRS
	b.known, b.set.Addresses = b.set.Addresses, nil
	b.liftSharedCRS()
}

// liftSharedCRS migrates a list of several layers as the first release wrote it. That named each object after its file, and gave
// each the one crs that was meant for the files that name none. An object's crs replaces its file's, so it becomes the scene's.
func (b *reader) liftSharedCRS() {
	objects := b.File.Objects
	if b.sceneCRS != "" || len(objects) < 2 {
		return
	}
	shared := objectOf(&objects[0]).CRS
	for i := range objects {
		if o := objectOf(&objects[i]); shared == "" || o.CRS != shared || o.Name != o.Model && o.Name != path.Base(o.Model) {
			return
		}
	}
	b.sceneCRS = shared
	for i := range objects {
		strict.Extra[objectKeys](objects[i].More).CRS = ""
	}
}

func (b *reader) addModel(spec object, node hp.Transform) error {
	if spec.Model == "" && spec.Animation != nil {
		return spec.Animation.Errorf("animation needs a model; give this object one, or move the key to the object that has it")
	}
	if spec.Model == "" && spec.Shape == "" && spec.Shader != nil {
		return errors.New("a shader needs a shape or a model to draw; give the object one")
	}
	if spec.Model == "" {
		return b.checkKeys(spec, keysOf(spec))
	}
	file, err := b.useFile(spec)
	if err != nil {
		return err
	}
	layer, err := b.shaded(file.Data, spec.Shader)
	if err != nil {
		return err
	}
	holder := node
	if spec.Shape != "" || len(spec.Children) > 0 { // the holder's contents must be those of the model alone
		if holder, err = b.World.AddEmpty("", node); err != nil {
			return err
		}
	}
	if geographic := layer.Geographic || layer.Model != nil && layer.Model.Geographic; geographic && spec.Geo == nil {
		b.OnEarth()
	} else if spec.Geo == nil && node.Parent() == (hp.Transform{}) && spec.Position == (scenefile.Point{}) {
		b.unplaced = append(b.unplaced, scenefile.ShortName(spec.Model))
	}
	if err := cmp.Or(b.set.add(holder, layer), file.ground.failure(scenefile.ShortName(spec.Model))); err != nil {
		return err
	}
	b.noteLayer(spec, node, file)
	b.noteCameras(holder, layer.Model)
	return spec.Animation.Start(b.World, node, holder, layer.Model, &b.animationCost)
}

// shaded returns a layer with a shader, if there are keys for one, in every material of its model.
func (b *reader) shaded(layer *Data, keys *scenefile.Shader) (*Data, error) {
	shader, err := b.Shader(keys)
	if shader == nil || err != nil {
		return layer, err
	}
	if layer.Model == nil {
		return nil, errors.New("streamed data cannot have a shader; remove the key")
	}
	own, model := *layer, *layer.Model
	own.Model, model.Nodes = &model, slices.Clone(model.Nodes)
	for i := range model.Nodes {
		model.Nodes[i].Material.Shader = shader
	}
	return &own, nil
}

func (b *reader) noteLayer(spec object, node hp.Transform, file *readFile) {
	l := Placed{
		Path: spec.Model, Node: node, Projection: file.Projection, Track: file.Track, Heights: file.Heights,
		Warnings: b.noteWarnings(spec.Model, file), bounds: file.bounds(),
	}
	l.placed = node.Parent() != hp.Transform{} || spec.Carries() || spec.Scale != nil ||
		spec.Position != scenefile.Point{} || spec.Rotation != scenefile.Angles{}
	l.entry, l.sceneCRS = file.entry(b.hasOldHeights(spec))
	l.entry.Name = spec.Name
	b.set.layers = append(b.set.layers, l)
}

// finish gives a scene what its file left to be worked out from its contents.
func (b *reader) finish() error {
	b.releaseProbes()
	b.checkOldHeights()
	b.set.hideKeys()
	for i := 0; b.Source.Geographic && i < len(b.unplaced); i++ {
		b.World.Warn(b.unplaced[i] + ": it has no coordinate system, so it is nowhere near the layers on the Earth; name one with --crs, as in --crs EPSG:32632, or put a .prj file beside it")
	}
	if err := b.frameContents(); err != nil {
		return err
	}
	b.checkSceneCRS()
	return b.addModelSites()
}

// hideKeys gives each layer that has an address a name without its secrets, and unlike that of any other address.
func (s *Set) hideKeys() {
	paths := make([]string, len(s.layers))
	for i := range s.layers {
		paths[i] = s.layers[i].Path
	}
	names := fileformat.PublicNames(paths...)
	for i, path := range paths {
		s.layers[i].Path = cmp.Or(names[path], path)
	}
}
