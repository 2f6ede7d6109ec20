// Package earthtest writes small rasters for tests, and loads scenes of them.
package earthtest

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/farplane/assets"
	"example.com/farplane/hp/wgs84"
	"example.com/farplane/internal/must"
	"example.com/farplane/scene"
	"example.com/farplane/scene/earth"
)

// Square is where a raster lies: its south-west corner and the width of a cell, in its own coordinates, and its cells along each side.
type Square struct {
	X, Y, Cell float64
	Cells      int
}

func (s Square) middleOf(column, row int) (x, y float64) {
	return s.X + (float64(column)+0.5)*s.Cell, s.Y + (float64(s.Cells-row)-0.5)*s.Cell
}

// Write writes a file in a folder of its own, and returns its path.
func Write(t testing.TB, name string, data []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	must.OK(t, os.WriteFile(path, data, 0o666))
	return path
}

// Elevation writes an ASCII grid. A height of NaN is missing.
func Elevation(t testing.TB, s Square, height func(x, y float64) float64) string {
	t.Helper()
	text := fmt.Appendf(nil, "ncols %d\nnrows %[1]d\nxllcorner %v\nyllcorner %v\ncellsize %v\nNODATA_value -5000\n", s.Cells, s.X, s.Y, s.Cell)
	for i := range s.Cells * s.Cells {
		h := height(s.middleOf(i%s.Cells, i/s.Cells))
		if math.IsNaN(h) {
			h = -5000
		}
		text = fmt.Appendf(text, "%.4f\n", h)
	}
	return Write(t, "heights.asc", text)
}

// PNG returns a square picture.
func PNG(t testing.TB, side int, at func(column, row int) color.NRGBA) []byte {
	t.Helper()
	picture := image.NewNRGBA(image.Rect(0, 0, side, side))
	for i := range side * side {
		picture.SetNRGBA(i%side, i/side, at(i%side, i/side))
	}
	var data bytes.Buffer
	must.OK(t, (&png.Encoder{CompressionLevel: png.NoCompression}).Encode(&data, picture))
	return data.Bytes()
}

// Imagery writes a PNG and its world file.
func Imagery(t testing.TB, s Square, at func(x, y float64) color.NRGBA) string {
	t.Helper()
	path := Write(t, "picture.png", PNG(t, s.Cells, func(column, row int) color.NRGBA { return at(s.middleOf(column, row)) }))
	x, y := s.middleOf(0, 0)
	must.OK(t, os.WriteFile(strings.TrimSuffix(path, "png")+"pgw", fmt.Appendf(nil, "%v\n0\n0\n%v\n%v\n%v\n", s.Cell, -s.Cell, x, y), 0o666))
	return path
}

// Load returns a world with a layer for each file, named by its number from 0. crs is for those that name none.
func Load(t testing.TB, format earth.Format, crs string, files ...string) (*scene.World, error) {
	return LoadWith(t, format, assets.ReadOptions{CRS: crs}, files...)
}

// LoadWith is Load with any options.
func LoadWith(t testing.TB, format earth.Format, opts assets.ReadOptions, files ...string) (*scene.World, error) {
	text := "version: 1\nobjects:\n"
	for i, file := range files {
		text += fmt.Sprintf("- {name: '%d', model: '%s'}\n", i, file)
	}
	w, err := scene.Loader{Formats: []scene.Format{format}, Options: opts}.Parse(t.Context(), "layers.yaml", []byte(text))
	if err == nil {
		t.Cleanup(func() { must.OK(t, w.Close()) })
	}
	return w, err
}

// Look points the camera at a place, from some metres above it and a part of that to the south.
func Look(w *scene.World, at wgs84.Geo, above, south float64) {
	_, north, up := at.ENU()
	c := scene.Camera{Position: at.Universe().Add(up.Sub(north.Mul(south)).Mul(above))}
	c.LookAt(at.Universe(), north.Add(up))
	w.Camera = c
}
