// Package vector reads the points, lines and polygons of a vector file. Those that have no
// height of their own are painted on the ground, and the rest become objects.
package vector

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/internal/gdal"
	"example.com/farplane/scene/earth/internal/surface"
)

// The limits of one file.
const (
	maxVertices = 10_000_000
	maxLabels   = 1000
	maxRaised   = 200_000 // shapes that have heights
)

// File is the shapes of a vector file, in longitude, latitude and metres.
type File struct {
	Bounds    surface.Rect
	Low, High float64 // of the shapes that lie at their own heights; Low is above High if there are none
	Points    int
	Warnings  []string

	draped   Drape
	raised   []shape
	labels   []label
	vertices int
	eastward surface.Rect // the bounds with longitudes from 0 to 360, which are narrower for shapes on both sides of 180°
}

type kind uint8

const (
	dot kind = iota
	line
	polygon
)

// shape is a point, a line, or the rings of a polygon with the outer one first.
type shape struct {
	kind     kind
	paths    [][]mgl64.Vec3
	relative bool // its heights are above the ground
}

type label struct {
	text     string
	at       mgl64.Vec3
	relative bool
}

// Placer returns the system to read coordinates in, given the one that a layer names, which may be nil.
type Placer func(named *gdal.CRS) (*gdal.CRS, error)

// Read reads a file. offset is added to the heights that are its own. Errors do not name the file.
func Read(path string, place Placer, offset float64) (*File, error) {
	f := &File{Bounds: surface.NoRect(), eastward: surface.NoRect(), Low: math.Inf(1), High: math.Inf(-1)}
	count, lost, firstLost := 0, 0, 0
	err := gdal.ReadVector(path, func(feature *gdal.Feature) error {
		crs, err := place(feature.CRS)
		if count++; err != nil {
			return err
		}
		if !f.add(feature, crs, offset) {
			if lost++; lost == 1 {
				firstLost = count
			}
		}
		if f.vertices > maxVertices || len(f.raised) > maxRaised {
			return fmt.Errorf("it has more than %d vertices, or %d shapes with heights; cut it down, as with ogr2ogr -spat or -simplify", maxVertices, maxRaised)
		}
		return nil
	})
	switch {
	case err != nil:
		return nil, err
	case lost > count/2:
		return nil, fmt.Errorf("%d of its %d features, from number %d on, are not on the Earth; if they are in another coordinate system, name it with ogr2ogr -a_srs", lost, count, firstLost)
	case f.vertices == 0:
		return nil, errors.New("it holds no points, lines or polygons; export it again with its geometry")
	case lost > 0:
		f.Warnings = append(f.Warnings, fmt.Sprintf("features that are not on the Earth were left out: %d, the first being number %d", lost, firstLost))
	}
	if len(f.labels) > maxLabels {
		f.labels, f.Warnings = f.labels[:maxLabels], append(f.Warnings, fmt.Sprintf("only its first %d names are shown", maxLabels))
	}
	if e := f.eastward; e.East-e.West < f.Bounds.East-f.Bounds.West-1e-6 {
		turn := 360 * math.Round(e.West/360)
		f.Bounds.West, f.Bounds.East = e.West-turn, e.East-turn
	}
	if f.Bounds.East-f.Bounds.West > 360 {
		f.Bounds.West, f.Bounds.East = -180, 180
	}
	return f, nil
}

func field(f *gdal.Feature, names ...string) string {
	for _, name := range names {
		if i := slices.IndexFunc(f.Fields, func(field gdal.Field) bool { return strings.EqualFold(field.Name, name) }); i >= 0 {
			return f.Fields[i].Value
		}
	}
	return ""
}

func shapesOf(f *gdal.Feature) (shapes []shape) {
	for _, p := range f.Points {
		shapes = append(shapes, shape{kind: dot, paths: [][]mgl64.Vec3{{p}}})
	}
	for _, path := range f.Lines {
		shapes = append(shapes, shape{kind: line, paths: [][]mgl64.Vec3{path}})
	}
	for _, rings := range f.Polygons {
		shapes = append(shapes, shape{kind: polygon, paths: rings})
	}
	for i := range shapes {
		shapes[i].paths = slices.DeleteFunc(shapes[i].paths, func(path []mgl64.Vec3) bool { return len(path) == 0 })
	}
	return slices.DeleteFunc(shapes, func(s shape) bool { return len(s.paths) == 0 })
}

// add takes in a feature, and reports whether it is on the Earth.
func (f *File) add(feature *gdal.Feature, crs *gdal.CRS, offset float64) bool {
	shapes := shapesOf(feature)
	// A height of 0 throughout is what programs write for none. KML says how its heights are meant.
	mode, raised := field(feature, "altitudeMode"), false
	for _, s := range shapes {
		for _, path := range s.paths {
			raised = raised || slices.ContainsFunc(path, func(p mgl64.Vec3) bool { return p[2] != 0 })
			if crs.ToWGS84(path); slices.ContainsFunc(path, func(p mgl64.Vec3) bool {
				return !hp.Finite(p) || math.Abs(p[0]) > 360 || math.Abs(p[1]) > 90 || math.Abs(p[2]) > 1e9
			}) {
				return false
			}
		}
	}
	relative := strings.HasPrefix(mode, "relativeTo")
	raised = raised && (!feature.KML || mode == "absolute" || relative)
	for i := range shapes {
		s := &shapes[i]
		s.relative = relative || !raised
		f.include(s, raised, offset)
	}
	if name := strings.TrimSpace(field(feature, "name", "title", "label")); name != "" && len(shapes) > 0 && len(f.labels) <= maxLabels {
		f.labels = append(f.labels, label{name, shapes[0].middle(), shapes[0].relative})
	}
	return true
}

func (f *File) include(s *shape, raised bool, offset float64) {
	turn := 360 * math.Floor(s.paths[0][0][0]/360)
	for _, path := range s.paths {
		unwrap(path, s.paths[0][0][0])
		for i := range path {
			p := &path[i]
			if !raised {
				p[2] = 0
			} else if !s.relative {
				p[2] += offset
				f.Low, f.High = min(f.Low, p[2]), max(f.High, p[2])
			}
			f.Bounds.Include(p[0], p[1])
			f.eastward.Include(p[0]-turn, p[1])
		}
		f.vertices += len(path)
	}
	if s.kind == dot {
		f.Points++
	}
	if raised {
		f.raised = append(f.raised, *s)
	} else {
		f.draped.add(s)
	}
}

// unwrap keeps a path that crosses 180° in one piece, near a longitude. An edge from one side of the map to the other is meant as it is.
func unwrap(path []mgl64.Vec3, near float64) {
	for i := range path {
		if lon := path[i][0]; math.Abs(lon-near) > 180 && (math.Abs(lon) != 180 || math.Abs(near) != 180) {
			path[i][0] -= 360 * math.Round((lon-near)/360)
		}
		near = path[i][0]
	}
}

// middle returns where the shape's name goes: on the middle vertex of a line, or amid the outline of a polygon.
func (s *shape) middle() mgl64.Vec3 {
	path := s.paths[0]
	if s.kind != polygon || len(path) < 2 {
		return path[len(path)/2]
	}
	var sum mgl64.Vec3
	for _, p := range path[1:] { // the first is there again as the last
		sum = sum.Add(p)
	}
	return sum.Mul(1 / float64(len(path)-1))
}
