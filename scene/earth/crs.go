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
	"example.com/farplane/scene/earth/internal/georef"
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
// The result is an assets.HeightProjection.
func (Format) Projection(path, named string, opts assets.ReadOptions) (assets.Projection, error) {
	p, err := georef.New(path, named, opts)
	if errors.Is(err, georef.ErrNoSystem) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	return p, nil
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

func (projection) Notes() []string { return nil }
