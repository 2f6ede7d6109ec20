package earthtest

import (
	"encoding/binary"
	"maps"
	"slices"
	"testing"

	"example.com/farplane/internal/must"
)

// The tags of TIFF, GeoTIFF and GDAL that tests set.
const (
	Photometric    = 262
	ExtraSamples   = 338
	PixelScale     = 33550
	Tiepoints      = 33922
	Transformation = 34264
	GeoKeys        = 34735
	Metadata       = 42112
	NoData         = 42113
)

// The GeoKeys that tests set.
const (
	ModelType     = 1024
	RasterType    = 1025
	GeographicCRS = 2048
	ProjectedCRS  = 3072
	VerticalCRS   = 4096
	VerticalUnit  = 4099
)

// Tags holds the tags of a TIFF file. A value is a []uint16, a []uint32, a []float64 or a string.
type Tags map[uint16]any

// Keys returns a GeoKey directory of version 1.1.
func Keys(keys map[uint16]uint16) []uint16 {
	directory := []uint16{1, 1, 1, uint16(len(keys))}
	for _, key := range slices.Sorted(maps.Keys(keys)) {
		directory = append(directory, key, 0, 1, keys[key])
	}
	return directory
}

// Sample is a type that a raster's values may have.
type Sample interface {
	uint8 | int8 | uint16 | int16 | int32 | float32 | float64
}

// GeoTIFF writes a raster byte by byte, with no library, in one strip. Unless the tags say otherwise, it is in EPSG:4326,
// its top left corner is at 0° N, 0° E, and its cells are 0.0001° wide. A tag whose value is nil is left out.
func GeoTIFF[T Sample](t testing.TB, width, height, bands int, at func(column, row, band int) T, tags Tags) string {
	t.Helper()
	values := make([]T, width*height*bands)
	for i := range values {
		values[i] = at(i/bands%width, i/bands/width, i%bands)
	}
	le := binary.LittleEndian
	file, err := binary.Append([]byte("II*\x00\x00\x00\x00\x00"), le, values)
	must.OK(t, err)
	format := uint16(2) // signed
	switch any(values[0]).(type) {
	case uint8, uint16:
		format = 1
	case float32, float64:
		format = 3
	}
	each := func(v uint16) []uint16 { return slices.Repeat([]uint16{v}, bands) }
	all := Tags{
		256: []uint32{uint32(width)}, 257: []uint32{uint32(height)}, 258: each(uint16(8 * binary.Size(values[0]))), Photometric: []uint16{1},
		273: []uint32{8}, 277: []uint16{uint16(bands)}, 279: []uint32{uint32(len(file) - 8)}, 339: each(format),
		PixelScale: []float64{1e-4, 1e-4, 0}, Tiepoints: make([]float64, 6),
		GeoKeys: Keys(map[uint16]uint16{ModelType: 2, GeographicCRS: 4326}),
	}
	if bands > 1 {
		all[ExtraSamples] = make([]uint16, bands-1)
	}
	maps.Copy(all, tags)
	maps.DeleteFunc(all, func(_ uint16, value any) bool { return value == nil })
	directory := le.AppendUint16(nil, uint16(len(all)))
	for _, tag := range slices.Sorted(maps.Keys(all)) {
		value, kind, size := all[tag], uint16(12), 8
		switch v := value.(type) {
		case string:
			value, kind, size = append([]byte(v), 0), 2, 1
		case []uint16:
			kind, size = 3, 2
		case []uint32:
			kind, size = 4, 4
		}
		data, err := binary.Append(nil, le, value)
		must.OK(t, err)
		directory = le.AppendUint32(le.AppendUint16(le.AppendUint16(directory, tag), kind), uint32(len(data)/size))
		if len(data) > 4 {
			file, data = append(file, data...), le.AppendUint32(nil, uint32(len(file)))
		}
		directory = append(directory, append(data, 0, 0, 0)[:4]...)
	}
	le.PutUint32(file[4:], uint32(len(file)))
	return Write(t, "raster.tif", le.AppendUint32(append(file, directory...), 0))
}
