package raster

import (
	"cmp"
	"context"
	"image"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"example.com/farplane/internal/fileformat"
	"example.com/farplane/internal/gdal"
	"example.com/farplane/scene/earth/internal/raster/asciigrid"
)

// File is an open raster file. Close it.
type File struct {
	gdal.RasterInfo
	cells

	upward bool // its values are taken for heights, though it says that they are depths
}

// cells reads a file's values, as [gdal.Raster] does.
type cells interface {
	Read(ctx context.Context, bands []int, window image.Rectangle, size image.Point) ([][]float32, error)
	Warnings() []string
	Close()
}

// Open opens a file, or one of its Tables. progress is told of the work, if there is much. Errors do not name the file.
func Open(ctx context.Context, path, table string, progress func(done, total int)) (*File, error) {
	if fileformat.HasExtension(path, ".asc") || asciigrid.Resembles(path) {
		return openASCII(ctx, path, progress)
	}
	file, err := gdal.OpenRaster(ctx, path, table)
	if err != nil {
		return nil, err
	}
	return &File{RasterInfo: file.RasterInfo, cells: file}, nil
}

func openASCII(ctx context.Context, path string, progress func(done, total int)) (*File, error) {
	g, err := asciigrid.Read(ctx, path, progress)
	if err != nil {
		return nil, err
	}
	f := &File{RasterInfo: gdal.RasterInfo{Format: "AAIGrid", Size: g.Size, Transform: g.Transform}, cells: asciiCells{g}}
	f.Bands = []gdal.Band{{Type: gdal.Float32, Scale: 1, NoData: g.NoData}}
	f.readSidecars(ctx, path)
	return f, nil
}

// readSidecars has GDAL read the files beside an ASCII grid, since it knows their dialects.
func (f *File) readSidecars(ctx context.Context, path string) {
	exists := func(path string) bool { _, err := os.Stat(path); return err == nil }
	stem, aux := strings.TrimSuffix(path, filepath.Ext(path)), path+".aux.xml"
	if !slices.ContainsFunc([]string{stem + ".prj", stem + ".PRJ", aux}, exists) {
		return
	}
	described, err := gdal.OpenRaster(ctx, path, "")
	if err != nil || len(described.Bands) == 0 { // a .prj file that holds WKT is still read later
		if exists(aux) {
			f.Notes = append(f.Notes, "its .aux.xml file is not used, since GDAL cannot open the grid; save the grid as plain ASCII")
		}
		return
	}
	defer described.Close()
	band := described.Bands[0]
	band.Type, band.NoData = gdal.Float32, f.Bands[0].NoData
	band.Unit = cmp.Or(band.Unit, zUnits(stem+".prj"), zUnits(stem+".PRJ"))
	f.System, f.Bands[0], f.Notes = described.System, band, described.Warnings()
	if math.Abs(described.Transform[1]*3600/f.Transform[1]-1) < 1e-9 { // the .prj file says that it is in seconds of arc
		f.Transform = described.Transform
	}
}

var zUnitsLine = regexp.MustCompile(`(?im)^Zunits[ \t]+(\S+)`)

// zUnits returns the unit of heights that a .prj file in ArcInfo's form gives, which GDAL leaves out, or "".
func zUnits(path string) string {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() > 1<<20 {
		return ""
	}
	text, _ := os.ReadFile(path) // the system is missing then, which is an error of its own
	if line := zUnitsLine.FindSubmatch(text); line != nil && !strings.EqualFold(string(line[1]), "NO") {
		return string(line[1])
	}
	return ""
}

type asciiCells struct{ *asciigrid.Grid }

func (g asciiCells) Read(_ context.Context, _ []int, window image.Rectangle, size image.Point) ([][]float32, error) {
	values, err := g.Window(window, size)
	return [][]float32{values}, err
}

func (asciiCells) Warnings() []string { return nil }
