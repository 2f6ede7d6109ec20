package scene

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/farplane/assets"
	"example.com/farplane/assets/heights"
	"example.com/farplane/scene/internal/scenefile"
)

// Settings is a set of the settings that apply to some kinds of file only. Each layer says which it obeys,
// so that one that has no effect can be refused.
type Settings uint16

// The settings.
const (
	UpSetting           Settings = 1 << iota // the up axis
	CRSSetting                               // a coordinate system
	HeightsSetting                           // what heights are measured from
	HeightOffsetSetting                      // a length to add to them
	RasterSetting                            // what a raster holds
	ColorSetting                             // what colours a point cloud
	DetailSetting                            // the error and the memory of [World.Streaming]
	NetworkSetting                           // the headers and the hosts of a client
)

// settingUses says of each setting what it is for, and its key if it has one.
var settingUses = [...]struct {
	Settings
	key, use string
}{
	{UpSetting, "up", "models and point clouds"},
	{CRSSetting, "crs", "models, point clouds, rasters, vector files, and tables of eastings and northings"},
	{HeightsSetting, "heights", "layers that have heights on the Earth"},
	{HeightOffsetSetting, "height_offset", "layers that have heights on the Earth"},
	{RasterSetting, "raster", "rasters"},
	{ColorSetting, "", "point clouds"},
	{DetailSetting, "", "3D Tiles, point clouds, and what is drawn on the ground"},
	{NetworkSetting, "", "3D Tiles and web map tiles"},
}

// AppliesTo names the kinds of layer that obey a setting.
func (s Settings) AppliesTo() string {
	var uses []string
	for _, one := range settingUses {
		if s&one.Settings != 0 {
			uses = append(uses, one.use)
		}
	}
	return strings.Join(slices.Compact(uses), "; ")
}

// Obeyed returns the settings of its loader that at least one of a world's layers obeys. An option does not
// reach a layer whose own key replaces it, nor the layers of a save that was made with another.
func (w *World) Obeyed() Settings { return w.obeyed }

// obeyed returns the settings that a layer has obeyed, given the options that its file was read with.
func (l *Layer) obeyed(path string, opts assets.ReadOptions) Settings {
	all := l.Obeys | when(l.Projection != nil, CRSSetting) | when(l.Heights.Applies(), HeightsSetting|HeightOffsetSetting)
	if all == 0 && l.Track == nil { // its format does not say
		return UpSetting | CRSSetting | HeightOffsetSetting
	}
	if opts.Heights != heights.Unstated && opts.Heights != l.Heights.From { // as shapes with no heights stay on the ground
		all &^= HeightsSetting
	}
	if l.Projection != nil && namesSystem(opts.CRS) && !opts.OverrideCRS { // the file may name another system, or add a vertical one
		if given, err := opts.Projection(path, ""); err != nil || given == nil || !strings.HasPrefix(l.Projection.Name(), given.Name()) {
			all &^= CRSSetting
		}
	}
	return all
}

// readSettings are the read options that are plain data. A file is read once for each value of them.
type readSettings struct {
	up          assets.Axis
	crs         string
	overrideCRS bool
	heights     heights.Reference
	offset      float64
	zeroOffset  bool // an offset of 0 was asked for
	raster      assets.RasterKind
}

func settingsOf(o *assets.ReadOptions) readSettings {
	return readSettings{o.Up, o.CRS, o.OverrideCRS, o.Heights, o.HeightOffset, o.ZeroHeightOffset, o.Raster}
}

// in returns the options with these settings.
func (s readSettings) in(o assets.ReadOptions) assets.ReadOptions {
	o.Up, o.CRS, o.OverrideCRS, o.Raster = s.up, s.crs, s.overrideCRS, s.raster
	o.Heights, o.HeightOffset, o.ZeroHeightOffset = s.heights, s.offset, s.zeroOffset
	return o
}

// differences returns the settings that are not the same in both.
func (s readSettings) differences(other readSettings) Settings {
	return when(s.up != other.up, UpSetting) | when(s.crs != other.crs, CRSSetting) | when(s.heights != other.heights, HeightsSetting) |
		when(s.offset != other.offset || s.zeroOffset != other.zeroOffset, HeightOffsetSetting) | when(s.raster != other.raster, RasterSetting)
}

func when(condition bool, s Settings) Settings {
	if condition {
		return s
	}
	return 0
}

// The values of the keys up, heights and raster, which a save has too.
var (
	axisNames    = []string{assets.YUp: "y", assets.ZUp: "z"}
	heightsNames = []string{heights.Sea: "sea", heights.Ellipsoid: "ellipsoid", heights.Ground: "ground"}
	rasterNames  = []string{assets.ElevationRaster: "elevation", assets.ImageRaster: "image"}
)

// nameOf returns "" for a value that has no name.
func nameOf[T ~uint8](names []string, value T) string {
	if int(value) >= len(names) {
		return ""
	}
	return names[value]
}

// named returns zero for a name that is not known.
func named[T ~uint8](names []string, name string) T { return T(max(slices.Index(names, name), 0)) }

func namesSystem(crs string) bool { return crs != "" && !strings.EqualFold(crs, "auto") }

// settingsFor returns the loader's settings, with what the file says of one object.
func (b *builder) settingsFor(spec *scenefile.Object) readSettings {
	s := settingsOf(&b.loader.Options)
	s.up = cmp.Or(named[assets.Axis](axisNames, spec.Up), s.up)
	if s.heights == heights.Ground && b.isGround[spec.Model] {
		s.heights = heights.Unstated
	}
	s.heights = cmp.Or(named[heights.Reference](heightsNames, spec.Heights), s.heights)
	s.raster = cmp.Or(named[assets.RasterKind](rasterNames, spec.Raster), s.raster)
	switch {
	case spec.CRS != "":
		s.crs, s.overrideCRS = spec.CRS, true
	case spec.Geo != nil: // which has placed it
		s.crs = ""
	case b.file.Version != 0: // a scene file, and no lone one
		s.crs, s.overrideCRS = cmp.Or(b.file.CRS, s.crs), false
	}
	s.overrideCRS = s.overrideCRS && namesSystem(s.crs) && !b.hasOldHeights(spec)
	if spec.HeightOffset != nil {
		s.offset, s.zeroOffset = float64(*spec.HeightOffset), *spec.HeightOffset == 0
	}
	return s
}

// keysOf returns the settings that an object has keys for.
func keysOf(spec *scenefile.Object) Settings {
	return when(spec.Up != "", UpSetting) | when(spec.CRS != "", CRSSetting) | when(spec.Heights != "", HeightsSetting) |
		when(spec.HeightOffset != nil, HeightOffsetSetting) | when(spec.Raster != "", RasterSetting)
}

// noteObeyed records which of the loader's settings a file has obeyed, and checks its object's keys.
func (b *builder) noteObeyed(spec *scenefile.Object, file *readFile) error {
	if file.settings.crs == b.file.CRS && file.obeyed&CRSSetting != 0 {
		b.sceneCRSObeyed = true
	}
	b.world.obeyed |= file.obeyed &^ file.settings.differences(settingsOf(&b.loader.Options))
	if b.hasOldHeights(spec) { // its keys are those that the save was made with
		return nil
	}
	return b.checkKeys(spec, keysOf(spec)&^(file.obeyed|when(!namesSystem(spec.CRS), CRSSetting)))
}

// checkKeys refuses the keys that have no effect on an object. Those that a released scene file may hold cost a warning.
func (b *builder) checkKeys(spec *scenefile.Object, idle Settings) error {
	const released = UpSetting | CRSSetting | HeightOffsetSetting
	what := "an object without a model"
	if spec.Model != "" {
		what = nameInSave(spec.Model)
	}
	for _, one := range settingUses {
		if idle&one.Settings == 0 {
			continue
		}
		problem := fmt.Errorf("the key %s has no effect on %s, since it is for %s; remove it", one.key, what, one.use)
		if one.Settings&released == 0 {
			return problem
		}
		b.warnAt(spec.Place, problem.Error())
	}
	if keys := spec.ShapeKeys(); spec.Model != "" && spec.Shape == "" && keys != nil {
		b.warnAt(spec.Place, fmt.Sprintf("only a shape obeys %s, so there is no effect on %s", strings.Join(keys, " and "), what))
	}
	return nil
}

// checkSceneCRS warns of a key crs at the top of the file that placed nothing.
func (b *builder) checkSceneCRS() {
	if namesSystem(b.file.CRS) && !b.sceneCRSObeyed && b.world.oldHeights == nil {
		b.warnAt(b.file.Place, "the scene's key crs has no effect, since no file is without a coordinate system; to replace a file's own, give the key to its object")
	}
}
