package gdal

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"math"
	"runtime"
	"sync"
)

type rasterAPI struct {
	GDALGetRasterXSize               func(dataset handle) int32
	GDALGetRasterYSize               func(dataset handle) int32
	GDALGetRasterCount               func(dataset handle) int32
	GDALGetGeoTransform              func(dataset handle, out *float64) int32
	GDALGetSpatialRef                func(dataset handle) handle
	GDALGetRasterBand                func(dataset handle, number int32) handle
	GDALGetRasterDataType            func(band handle) int32
	GDALGetRasterColorInterpretation func(band handle) int32
	GDALGetRasterColorTable          func(band handle) handle
	GDALGetColorEntryCount           func(table handle) int32
	GDALGetColorEntryAsRGB           func(table handle, index int32, out *int16) int32
	GDALGetRasterNoDataValue         func(band handle, has *int32) float64
	GDALGetRasterScale               func(band handle, has uintptr) float64
	GDALGetRasterOffset              func(band handle, has uintptr) float64
	GDALGetRasterUnitType            func(band handle) string
	GDALGetBlockSize                 func(band handle, width, height *int32)
	GDALGetMaskFlags                 func(band handle) int32
	GDALGetMaskBand                  func(band handle) handle
	GDALRasterIO                     func(band handle, write, x, y, width, height int32, out *float32, outWidth, outHeight, kind, pixelBytes, rowBytes int32) int32
}

// Raster is an open raster file. It is safe for concurrent use.
type Raster struct {
	Size image.Point
	// Transform takes a pixel (column, row), from the top left corner, to the coordinates
	// (T[0] + column·T[1] + row·T[2], T[3] + column·T[4] + row·T[5]).
	Transform [6]float64
	CRS       *CRS // nil if the file names none
	Bands     []Band

	g       *api
	mu      sync.Mutex
	dataset handle // 0 once closed
}

// Band describes one band of a raster.
type Band struct {
	Role          Role
	Bytes         bool          // its values are 8-bit
	Palette       []color.NRGBA // if its values are indices
	Scale, Offset float64       // from a value to what it stands for
	Unit          string        // of that, or ""
	NoData        float32       // the value that stands for none, or NaN

	handle, mask handle // mask is 0 unless it says more than NoData does
}

// Role is what a band's values are, with GDAL's numbers.
type Role int32

// The roles that matter here.
const (
	Red   Role = 3
	Green Role = 4
	Blue  Role = 5
	Alpha Role = 6
)

// The limits of a raster. GDAL reads a whole block at once, whatever is asked for.
const (
	maxRasterSide  = 1 << 20
	maxBlockPixels = 1 << 26
	maxBands       = 16 // any more are left out
)

// ErrNoRaster is wrapped by the error for a file that opens, and holds no raster.
var ErrNoRaster = errors.New("it holds no raster")

// OpenRaster opens a raster that knows where it lies. Close it. Errors do not name the file.
func OpenRaster(path string) (*Raster, error) {
	g, err := load()
	if err != nil {
		return nil, fmt.Errorf("reading a raster %w", err)
	}
	r := &Raster{g: g}
	if err := g.call(func() (err error) {
		if r.dataset, err = g.openFile(path, openRaster); err != nil {
			return err
		}
		return r.describe()
	}); err != nil {
		r.Close()
		return nil, err
	}
	runtime.SetFinalizer(r, (*Raster).Close) // a layer that is read and never added to a world has no one to close it
	return r, nil
}

func (r *Raster) describe() (err error) {
	g := r.g
	r.Size = image.Pt(int(g.GDALGetRasterXSize(r.dataset)), int(g.GDALGetRasterYSize(r.dataset)))
	t := &r.Transform
	switch {
	case g.GDALGetRasterCount(r.dataset) == 0:
		return fmt.Errorf("%w, or several; write the one that you want to a file of its own with gdal_translate", ErrNoRaster)
	case max(r.Size.X, r.Size.Y) > maxRasterSide:
		return fmt.Errorf("it is %d by %d pixels; use at most %d a side", r.Size.X, r.Size.Y, maxRasterSide)
	case g.GDALGetGeoTransform(r.dataset, &t[0]) != 0:
		return errors.New("it does not say where it lies; give it a world file, or georeference it with gdalwarp or QGIS")
	case !(math.Abs(t[1]*t[5]-t[2]*t[4]) > 0) || math.IsInf(t[0]+t[1]+t[2]+t[3]+t[4]+t[5], 0) || math.IsNaN(t[0]+t[3]):
		return errors.New("its pixels have no size or no place; georeference it again")
	}
	if srs := g.GDALGetSpatialRef(r.dataset); srs != 0 {
		if r.CRS, err = g.newCRS(srs); err != nil {
			return err
		}
	}
	for number := range min(g.GDALGetRasterCount(r.dataset), maxBands) {
		band := g.GDALGetRasterBand(r.dataset, number+1)
		var width, height int32
		if g.GDALGetBlockSize(band, &width, &height); int64(width)*int64(height) > maxBlockPixels {
			return fmt.Errorf(`it is stored in blocks of %d by %d pixels; store it in tiles, as with "gdal_translate -of COG"`, width, height)
		}
		r.Bands = append(r.Bands, g.describeBand(band))
	}
	return nil
}

func (g *api) describeBand(band handle) Band {
	const byteType, perDataset, fromAlpha = 1, 0x02, 0x04
	b := Band{
		handle: band, Role: Role(g.GDALGetRasterColorInterpretation(band)), Bytes: g.GDALGetRasterDataType(band) == byteType,
		Scale: g.GDALGetRasterScale(band, 0), Offset: g.GDALGetRasterOffset(band, 0), Unit: g.GDALGetRasterUnitType(band),
	}
	var has int32
	if b.NoData = float32(g.GDALGetRasterNoDataValue(band, &has)); has == 0 {
		b.NoData = float32(math.NaN())
	}
	if g.GDALGetMaskFlags(band)&(perDataset|fromAlpha) == perDataset {
		b.mask = g.GDALGetMaskBand(band)
	}
	if table := g.GDALGetRasterColorTable(band); table != 0 {
		for i := range g.GDALGetColorEntryCount(table) {
			var c [4]int16
			g.GDALGetColorEntryAsRGB(table, i, &c[0])
			b.Palette = append(b.Palette, color.NRGBA{uint8(c[0]), uint8(c[1]), uint8(c[2]), uint8(c[3])})
		}
	}
	return b
}

// Read returns a window of a band, row by row, thinned out to a size by taking the nearest pixels
// of the band or of an overview. A missing value is NaN.
func (r *Raster) Read(band int, window image.Rectangle, size image.Point) (values []float32, err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.dataset == 0 {
		return nil, errors.New("it has been closed")
	}
	b := &r.Bands[band]
	var mask []float32
	err = r.g.call(func() (err error) {
		if values, err = r.g.read(b.handle, window, size); err == nil && b.mask != 0 {
			mask, err = r.g.read(b.mask, window, size)
		}
		return err
	})
	for i, v := range values {
		if v == b.NoData || mask != nil && mask[i] == 0 {
			values[i] = float32(math.NaN())
		}
	}
	return values, err
}

func (g *api) read(band handle, window image.Rectangle, size image.Point) ([]float32, error) {
	const float32Type = 6
	values := make([]float32, size.X*size.Y)
	if g.GDALRasterIO(band, 0, int32(window.Min.X), int32(window.Min.Y), int32(window.Dx()), int32(window.Dy()), &values[0], int32(size.X), int32(size.Y), float32Type, 0, 0) != 0 {
		return nil, fmt.Errorf("rows %d to %d are damaged or cut off%s; copy or export it again", window.Min.Y, window.Max.Y-1, g.because())
	}
	return values, nil
}

// Close closes the file. It may be called again.
func (r *Raster) Close() {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.dataset != 0 {
		_ = r.g.call(func() error { r.g.GDALClose(r.dataset); return nil }) // it was only read
		r.dataset = 0
	}
}
