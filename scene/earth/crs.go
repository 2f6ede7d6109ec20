package earth

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"example.com/farplane/assets"
	"example.com/farplane/internal/gdal"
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
		crs, err := gdal.ParseCRS(strings.TrimPrefix(string(text), "\uFEFF"))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", filepath.Base(beside), err)
		}
		return crs, nil
	}
	return nil, errNoSystem
}

// heightNotes says what was assumed of the heights that a system has placed.
func heightNotes(crs *gdal.CRS, opts assets.ReadOptions) []string {
	switch {
	case crs.Vertical == "" && opts.HeightOffset == 0:
		return []string{"it names no height datum, so its heights are taken to be above the WGS84 ellipsoid; --height-offset moves them"}
	case crs.Geoid() == gdal.EGM96Geoid:
		return []string{fmt.Sprintf("PROJ has no model of %.60q, so its heights are taken to be above the EGM96 geoid, which is within a metre or two", crs.Vertical)}
	}
	return nil
}
