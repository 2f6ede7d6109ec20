package raster

import (
	"context"
	"image"
	"math"
	"regexp"
	"slices"
	"strings"

	"example.com/farplane/assets"
	"example.com/farplane/internal/gdal"
)

// steepest is the slope, of 72°, beyond which ground is a wall.
const steepest = 3

// Kind tells whether a raster is elevation or an image: from what the file says, or else from its values, with a note.
func (r *Raster) Kind(ctx context.Context) (assets.RasterKind, error) {
	if kind := r.file.statedKind(); kind != 0 {
		return kind, nil
	}
	const (
		unsaid  = "it does not say what its values are, so it is shown as "
		orElse  = "; --raster elevation makes them heights"
		highest = 9000 // metres
		// A town's mean slope may be steeper than any land's, but it rises less than this from cell to cell, in the mean.
		tallestStep = 10
	)
	kind := r.file.Bands[0].Type
	switch kind {
	case gdal.Byte, gdal.Int8:
		r.note(unsaid + "an image, since they have 8 bits" + orElse)
		return assets.ImageRaster, nil
	case gdal.UInt16, gdal.Int16: // satellites' images and elevation models both come so
	default:
		return assets.ElevationRaster, nil
	}
	median, step, err := r.survey(ctx)
	switch {
	case err != nil:
		return 0, err
	case median > highest:
		r.note(unsaid + "an image, since as heights they would be above any land" + orElse)
		return assets.ImageRaster, nil
	case step > max(steepest*r.pixelMetres, tallestStep):
		r.note(unsaid + "an image, since as heights they would be steeper than any land" + orElse)
		return assets.ImageRaster, nil
	case kind == gdal.UInt16:
		r.note(unsaid + "elevation; --raster image shows it as a picture")
	}
	return assets.ElevationRaster, nil
}

var (
	heightName = regexp.MustCompile(`(?i)(^|[^a-z])(elev(ation)?|height|altitude|depth|bathymetry|dem|dsm|dtm)([^a-z]|$)`)
	// otherUnit matches the units of what is not a length.
	otherUnit = regexp.MustCompile(`(?i)[/%°]|-\d|^(k|c|kelvin|celsius|fahrenheit|deg.*|db|dn|h?pa|percent|.*reflectance|.*radiance)$`)
)

// heightBand returns the band that is named for heights, or -1.
func (f *File) heightBand() int {
	return slices.IndexFunc(f.Bands, func(b gdal.Band) bool { return heightName.MatchString(b.Name) })
}

// alphaBand returns the band that says how opaque the others are, or -1.
func (f *File) alphaBand() int {
	if i := slices.IndexFunc(f.Bands, func(b gdal.Band) bool { return b.Role == gdal.Alpha }); i > 0 {
		return i
	}
	return -1
}

// statedKind returns what the file says that it is, or 0. Colours come first, since an orthophoto may well name a vertical system.
func (f *File) statedKind() assets.RasterKind {
	first, bands := &f.Bands[0], len(f.Bands)
	if f.alphaBand() >= 0 {
		bands--
	}
	switch {
	case first.Palette != nil || first.Role > gdal.Gray:
		return assets.ImageRaster
	case f.heightBand() >= 0:
		return assets.ElevationRaster
	case bands >= 3 || metresIn(first.Unit) == 0 && otherUnit.MatchString(first.Unit):
		return assets.ImageRaster
	case metresIn(first.Unit) != 0 || f.System != "" && gdal.ParseVertical(f.System).Kind != gdal.Unknown,
		slices.Contains([]string{"DTED", "SRTMHGT", "USGSDEM"}, f.Format), f.Format == "GPKG" && first.Type != gdal.Byte:
		return assets.ElevationRaster
	case bands == 2 || f.Sensed || first.Bits != 0 && first.Type <= gdal.UInt16:
		return assets.ImageRaster
	}
	return 0
}

// ReadAsInFirstSaves keeps a layer where a save of version 1 had it: it returns the kind that the file was then
// taken for, and forgets what was not read then, which band holds the heights and that they point down.
func (f *File) ReadAsInFirstSaves() assets.RasterKind {
	first := &f.Bands[0]
	if first.Type == gdal.Byte || first.Palette != nil || len(f.Bands) > 1 && f.alphaBand() != 1 {
		return assets.ImageRaster
	}
	first.Name, f.upward = "height", true
	return assets.ElevationRaster
}

// unitDatum matches what may follow a unit, as in "m a.s.l." or "feet (NAVD88)".
var unitDatum = regexp.MustCompile(`\s*\(.*|\s+(above|below|a\.?m?\.?s\.?l|msl|navd|ngvd|egm).*`)

// metresIn returns the metres in a unit of length, or 0 if it is none that is known.
func metresIn(unit string) float64 {
	unit = strings.NewReplacer("meter", "metre", "feet", "foot", "_", " ", "-", " ").Replace(strings.ToLower(unit))
	if words := strings.Fields(strings.NewReplacer("(", " ", ")", " ").Replace(unit)); unit == "ftus" || unit == "usft" ||
		(slices.Contains(words, "foot") || slices.Contains(words, "ft")) && (slices.Contains(words, "us") || slices.Contains(words, "survey")) {
		return 1200.0 / 3937
	}
	return map[string]float64{
		"m": 1, "metre": 1, "masl": 1, "dm": 0.1, "decimetre": 0.1, "cm": 0.01, "centimetre": 0.01, "mm": 0.001, "millimetre": 0.001,
		"km": 1000, "kilometre": 1000, "ft": 0.3048, "foot": 0.3048, "international foot": 0.3048, "fathom": 1.8288,
	}[strings.NewReplacer("metres", "metre", "fathoms", "fathom").Replace(unitDatum.ReplaceAllString(unit, ""))]
}

// survey reads some windows of the first band at full detail, as heights. It returns their median, and the mean metres from one to the next.
func (r *Raster) survey(ctx context.Context) (median, step float64, err error) {
	const side, across = 64, 3
	band, whole := &r.file.Bands[0], image.Rectangle{Max: r.file.Size}
	_, unit := r.projection.Units()
	var heights []float64
	var rise, steps float64
	for i := range across * across {
		middle := image.Pt(whole.Dx()*(i%across+1), whole.Dy()*(i/across+1)).Div(across + 1)
		w := thinned(image.Rectangle{middle, middle}.Inset(-side/2).Intersect(whole), 1)
		values, err := r.read(ctx, []int{0}, w)
		if err != nil {
			return 0, 0, err
		}
		valid := func(k int) bool { v := values[0][k]; return !math.IsNaN(float64(v)) && !isMark(v) }
		for k, v := range values[0] {
			if !valid(k) {
				continue
			}
			heights = append(heights, (float64(v)*band.Scale+band.Offset)*unit)
			if left, up := k-1, k-w.size.X; k%w.size.X > 0 && up >= 0 && valid(left) && valid(up) {
				rise, steps = rise+math.Hypot(float64(v-values[0][left]), float64(v-values[0][up])), steps+1
			}
		}
	}
	if steps == 0 {
		return 0, 0, nil
	}
	slices.Sort(heights)
	return heights[len(heights)/2], rise / steps * math.Abs(band.Scale) * unit, nil
}
