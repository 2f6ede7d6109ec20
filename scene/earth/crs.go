package earth

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/internal/gdal"
	"example.com/farplane/internal/textfile"
)

var errNoSystem = errors.New("it names no coordinate system; give one with --crs or the key crs, as in EPSG:32632, or put a .prj file beside it")

// systemOf returns the system that a file names, or else the one that the options give, or else that of the .prj file beside it.
func systemOf(path string, named *gdal.CRS, opts assets.ReadOptions) (*gdal.CRS, error) {
	if named != nil {
		return named, nil
	}
	if opts.CRS != "" && opts.CRS != "auto" {
		return gdal.ParseCRS(opts.CRS)
	}
	for _, extension := range [...]string{".prj", ".PRJ"} {
		beside := strings.TrimSuffix(path, filepath.Ext(path)) + extension
		if info, err := os.Stat(beside); err != nil || !info.Mode().IsRegular() || info.Size() > 1<<20 {
			continue
		}
		text, err := os.ReadFile(beside)
		if err != nil {
			return nil, err
		}
		crs, err := gdal.ParseCRS(string(textfile.Decode(text)))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", filepath.Base(beside), err)
		}
		return crs, nil
	}
	return nil, errNoSystem
}

// Projection implements assets.Projector, so that a loader with this format can place models, tables and point clouds too.
func (Format) Projection(path, named string, opts assets.ReadOptions) (assets.Projection, error) {
	if named != "" {
		opts.CRS = named
	}
	crs, err := systemOf(path, nil, opts)
	if errors.Is(err, errNoSystem) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	return projection{crs, opts.HeightOffset}, nil
}

// projection is a system whose heights are moved by some metres.
type projection struct {
	crs    *gdal.CRS
	offset float64
}

func (p projection) Name() string { return p.crs.Name }

func (p projection) ToWGS84(points []mgl64.Vec3) {
	p.crs.ToWGS84(points)
	for i := range points {
		points[i][2] += p.offset
	}
}

func (p projection) FromWGS84(points []mgl64.Vec3) {
	given := slices.Clone(points)
	if p.crs.FromWGS84(points); p.crs.Geocentric {
		return
	}
	zeros := slices.Clone(points) // where the system's own height is 0
	for i := range zeros {
		zeros[i][2] = 0
	}
	p.ToWGS84(zeros)
	for i := range points {
		points[i][2] = (given[i][2] - zeros[i][2]) / p.crs.HeightUnit
	}
}

// Notes says what was assumed of the heights that the system has placed.
func (p projection) Notes() []string {
	switch crs := p.crs; {
	case crs.Vertical == "" && !crs.Geocentric && p.offset == 0:
		return []string{"it names no height datum, so its heights are taken to be above the WGS84 ellipsoid; --height-offset moves them"}
	case crs.Geoid() == gdal.EGM96Geoid:
		return []string{fmt.Sprintf("PROJ has no model of %.60q, so its heights are taken to be above the EGM96 geoid, within a metre or two; or without PROJ's egm96_15 grid, above the ellipsoid", crs.Vertical)}
	}
	return nil
}
