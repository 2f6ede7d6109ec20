package gdal

import (
	"fmt"
	"strings"

	"github.com/go-gl/mathgl/mgl64"
)

//nolint:revive // the names are the library's
type vectorAPI struct {
	GDALGetDatasetDriver       func(dataset handle) handle
	GDALGetDriverShortName     func(driver handle) string
	GDALDatasetGetLayerCount   func(dataset handle) int32
	GDALDatasetGetLayer        func(dataset handle, index int32) handle
	OGR_L_GetName              func(layer handle) string
	OGR_L_GetSpatialRef        func(layer handle) handle
	OGR_L_GetNextFeature       func(layer handle) handle
	OGR_F_Destroy              func(feature handle)
	OGR_F_GetGeometryRef       func(feature handle) handle
	OGR_F_GetFieldCount        func(feature handle) int32
	OGR_F_GetFieldDefnRef      func(feature handle, index int32) handle
	OGR_F_IsFieldSetAndNotNull func(feature handle, index int32) int32
	OGR_F_GetFieldAsString     func(feature handle, index int32) string
	OGR_Fld_GetNameRef         func(field handle) string
	OGR_G_GetGeometryType      func(geometry handle) uint32
	OGR_GT_Flatten             func(kind uint32) uint32
	OGR_G_Is3D                 func(geometry handle) int32
	OGR_G_HasCurveGeometry     func(geometry handle, onlyNonLinear int32) int32
	OGR_G_GetLinearGeometry    func(geometry handle, stepDegrees float64, options uintptr) handle
	OGR_G_DestroyGeometry      func(geometry handle)
	OGR_G_GetGeometryCount     func(geometry handle) int32
	OGR_G_GetGeometryRef       func(geometry handle, index int32) handle
	OGR_G_GetPointCount        func(geometry handle) int32
	OGR_G_GetPoints            func(geometry handle, x *float64, xStride int32, y *float64, yStride int32, z *float64, zStride int32) int32
}

// Feature is one feature of a vector file, in its layer's coordinates. A feature may have shapes of all three kinds.
type Feature struct {
	Layer    string
	CRS      *CRS // nil if the layer names none
	Fields   []Field
	Points   []mgl64.Vec3
	Lines    [][]mgl64.Vec3
	Polygons [][][]mgl64.Vec3 // each is its outer ring, and then its holes
	HasZ     bool
	KML      bool // it is from a KML file, whose field altitudeMode says how its heights are meant
}

// Field is an attribute of a feature that has a value.
type Field struct{ Name, Value string }

// ReadVector calls visit for each feature of each layer of a file, until that returns an error. Errors do not name the file.
func ReadVector(path string, visit func(*Feature) error) error {
	g, err := load()
	if err != nil {
		return fmt.Errorf("reading a vector file %w", err)
	}
	return g.call(func() error {
		dataset, err := g.openFile(path, openVector)
		if err != nil {
			return err
		}
		defer g.GDALClose(dataset)
		kml := strings.HasSuffix(g.GDALGetDriverShortName(g.GDALGetDatasetDriver(dataset)), "KML")
		for i := range g.GDALDatasetGetLayerCount(dataset) {
			if err := g.readLayer(g.GDALDatasetGetLayer(dataset, i), kml, visit); err != nil {
				return err
			}
		}
		return nil
	})
}

func (g *api) readLayer(layer handle, kml bool, visit func(*Feature) error) (err error) {
	name := g.OGR_L_GetName(layer)
	var crs *CRS
	if srs := g.OGR_L_GetSpatialRef(layer); srs != 0 {
		if crs, err = g.newCRS(srs); err != nil {
			return err
		}
	}
	var names []string
	for number := 1; ; number++ {
		g.CPLErrorReset()
		next := g.OGR_L_GetNextFeature(layer)
		if g.failed() {
			err = fmt.Errorf("feature %d of the layer %.60q is damaged or cut off%s; copy or export the file again", number, name, g.because())
		}
		if next == 0 {
			return err
		}
		f := Feature{Layer: name, CRS: crs, KML: kml}
		for i := int32(len(names)); i < g.OGR_F_GetFieldCount(next); i++ {
			names = append(names, g.OGR_Fld_GetNameRef(g.OGR_F_GetFieldDefnRef(next, i)))
		}
		for i, field := range names {
			if g.OGR_F_IsFieldSetAndNotNull(next, int32(i)) != 0 {
				f.Fields = append(f.Fields, Field{field, g.OGR_F_GetFieldAsString(next, int32(i))})
			}
		}
		g.addGeometry(&f, g.OGR_F_GetGeometryRef(next))
		if g.OGR_F_Destroy(next); err == nil {
			err = visit(&f)
		}
		if err != nil {
			return err
		}
	}
}

func (g *api) addGeometry(f *Feature, geometry handle) {
	if geometry == 0 {
		return
	}
	if f.HasZ = g.OGR_G_Is3D(geometry) != 0; g.OGR_G_HasCurveGeometry(geometry, 0) != 0 {
		if geometry = g.OGR_G_GetLinearGeometry(geometry, 0, 0); geometry == 0 {
			return
		}
		defer g.OGR_G_DestroyGeometry(geometry)
	}
	g.addShapes(f, geometry)
}

func (g *api) addShapes(f *Feature, geometry handle) {
	const point, line, polygon, triangle = 1, 2, 3, 17
	switch g.OGR_GT_Flatten(g.OGR_G_GetGeometryType(geometry)) {
	case point:
		f.Points = append(f.Points, g.points(geometry)...)
	case line:
		f.Lines = append(f.Lines, g.points(geometry))
	case polygon, triangle:
		var rings [][]mgl64.Vec3
		for i := range g.OGR_G_GetGeometryCount(geometry) {
			rings = append(rings, g.points(g.OGR_G_GetGeometryRef(geometry, i)))
		}
		f.Polygons = append(f.Polygons, rings)
	default:
		for i := range g.OGR_G_GetGeometryCount(geometry) {
			g.addShapes(f, g.OGR_G_GetGeometryRef(geometry, i))
		}
	}
}

func (g *api) points(geometry handle) []mgl64.Vec3 {
	const stride = 3 * 8
	points := make([]mgl64.Vec3, g.OGR_G_GetPointCount(geometry))
	if len(points) > 0 {
		g.OGR_G_GetPoints(geometry, &points[0][0], stride, &points[0][1], stride, &points[0][2], stride)
	}
	return points
}
