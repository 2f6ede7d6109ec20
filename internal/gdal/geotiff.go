package gdal

import (
	"context"
	"fmt"
	"runtime"
)

type memoryAPI struct {
	VSIFileFromMemBuffer func(name string, data *byte, size uint64, takeOwnership int32) handle
	VSIFCloseL           func(file handle) int32
	VSIUnlink            func(name string) int32
}

// GeoTIFFSystem returns the coordinate system of a GeoTIFF that is in memory, as WKT, and GDAL's
// warnings. It returns "" if there is none. path is that of the file that its keys are from.
func GeoTIFFSystem(ctx context.Context, path string, tiff []byte) (wkt string, warnings []string, err error) {
	f, err := newFile(path, shared)
	if err != nil {
		return "", nil, fmt.Errorf("reading a coordinate system %w", err)
	}
	defer f.close()
	wkt, err = geoTIFFJob.run(ctx, f, tiff)
	return wkt, f.warnings(), err
}

var geoTIFFJob = newJob("GeoTIFF system", func(w *worker, tiff []byte) (string, error) {
	const name = "/vsimem/GeoKeys"
	if err := w.checkDatabase(); err != nil {
		return "", err
	}
	var pinner runtime.Pinner
	defer pinner.Unpin()
	pinner.Pin(&tiff[0])
	w.VSIFCloseL(w.VSIFileFromMemBuffer(name, &tiff[0], uint64(len(tiff)), 0))
	defer w.VSIUnlink(name)
	// Where keys change the system that a code names, they are what the file means.
	w.CPLSetThreadLocalConfigOption("GTIFF_SRS_SOURCE", cString("GEOKEYS"))
	defer w.CPLSetThreadLocalConfigOption("GTIFF_SRS_SOURCE", nil)
	dataset := w.GDALOpenEx(name, openRaster, cStrings(&pinner, "GTiff"), nil, 0)
	if dataset == 0 {
		return "", fmt.Errorf("its GeoKeys are damaged%s", w.because())
	}
	defer w.GDALClose(dataset)
	return w.wkt(w.GDALGetSpatialRef(dataset))
})
