package gdal

import (
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"math"
	"runtime"
)

// RasterInfo is what a raster file says of itself.
type RasterInfo struct {
	Format string // the short name of GDAL's driver
	Size   image.Point
	// Transform takes a pixel (column, row), from the top left corner, to the coordinates
	// (T[0] + column·T[1] + row·T[2], T[3] + column·T[4] + row·T[5]).
	Transform [6]float64
	System    string // the coordinate system as WKT, or "" if the file names none
	Bands     []Band
	// Tables names the rasters of a GeoPackage that has several. It has no bands of its own then.
	Tables []string
	// Features says that it has tables of features too.
	Features bool

	AboveSea bool     // its header, and not its coordinate system, says that heights are above sea level
	Sensed   bool     // it has the metadata of a satellite's or an aircraft's camera
	Notes    []string // what is left out or assumed
}

// Band describes one band of a raster.
type Band struct {
	Name          string // or ""
	Role          Role
	Type          SampleType
	Bits          int           // of a value, if the file says that they are fewer than the type's; or 0
	Palette       []color.NRGBA // if its values are indices
	Scale, Offset float64       // from a value to what it stands for
	Unit          string        // of that, or ""
	Down          bool          // greater values are deeper
	NoData        float32       // the value that stands for none, or NaN
}

// Role is what a band's values are, with GDAL's numbers.
type Role int32

// The roles that matter here. Those up to Gray say nothing, since they are every format's default. All above are colours of some kind.
const (
	Gray  Role = 1
	Red   Role = 3
	Green Role = 4
	Blue  Role = 5
	Alpha Role = 6
)

// SampleType is how a band's values are stored, with GDAL's numbers.
type SampleType int32

// The types that matter here.
const (
	Byte    SampleType = 1
	UInt16  SampleType = 2
	Int16   SampleType = 3
	Float32 SampleType = 6
	Int8    SampleType = 14
)

// MaxRasterSide is the most pixels that a raster may have along a side.
const MaxRasterSide = 1 << 20

// Raster is an open raster file, which a child process reads. It is safe for concurrent use.
type Raster struct {
	RasterInfo

	file  *file
	table string
}

// ErrNoRaster is the error for a file that opens, and holds no raster.
var ErrNoRaster = errors.New("it holds no raster; check what it does hold with ogrinfo")

// OpenRaster opens a raster that knows where it lies. table is "", or one of the file's Tables. Close it. Errors do not name the file.
func OpenRaster(ctx context.Context, path, table string) (*Raster, error) {
	f, err := newFile(path, shared)
	if err != nil {
		return nil, fmt.Errorf("reading a raster %w", err)
	}
	info, err := describeRasterJob.run(ctx, f, table)
	if err == nil && info.Bands == nil && info.Tables == nil {
		err = ErrNoRaster
	}
	if err != nil {
		f.close()
		return nil, err
	}
	r := &Raster{info, f, table}
	runtime.AddCleanup(r, func(f *file) { go f.close() }, f) // a layer that is read and never added to a world has no one to close it
	return r, nil
}

// Read returns a window of some bands, each row by row, thinned out to a size by taking the nearest pixels
// of the band or of an overview. A missing value is NaN.
func (r *Raster) Read(ctx context.Context, bands []int, window image.Rectangle, size image.Point) ([][]float32, error) {
	read, err := readRasterJob.run(ctx, r.file, readRequest{r.table, r.Size, bands, window, size})
	runtime.KeepAlive(r)
	if err != nil {
		return nil, err
	}
	values := make([][]float32, len(read))
	for i, band := range read {
		values[i] = band.values(r.Bands[bands[i]].NoData)
	}
	return values, nil
}

// Warnings returns what GDAL has said of the file so far. The list only grows.
func (r *Raster) Warnings() []string { return r.file.warnings() }

// Close closes the file. It may be called again.
func (r *Raster) Close() { r.file.close() }

type readRequest struct {
	Table  string
	Whole  image.Point // the raster's size when it was first opened
	Bands  []int
	Window image.Rectangle
	Size   image.Point
}

// samples is a window of one band, as it crosses between the processes.
type samples struct {
	Bytes  []byte // or else
	Floats packed[float32]
	Mask   []byte // 0 where there is no value; nil if the no-data value says it all
}

func (s samples) values(noData float32) []float32 {
	values := s.Floats
	if s.Bytes != nil {
		values = make([]float32, len(s.Bytes))
		for i, v := range s.Bytes {
			values[i] = float32(v)
		}
	}
	for i, v := range values {
		if v == noData || s.Mask != nil && s.Mask[i] == 0 {
			values[i] = float32(math.NaN())
		}
	}
	return values
}
