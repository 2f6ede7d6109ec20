// Package lascrs works out the coordinate system of a LAS file from its WKT and its GeoKeys.
// The horizontal system and the heights are read apart, so that a fault in one never costs the other.
package lascrs

import (
	"cmp"
	"context"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp/wgs84"
	"example.com/farplane/internal/gdal"
)

// Records holds a file's records of its coordinate system. Any may be empty.
type Records struct {
	WKT         string
	WKTByLibLAS bool // it is from where that library kept it before LAS 1.4
	WKTFirst    bool // the header says that the WKT counts, and not the keys
	// The contents of GeoTIFF's GeoKeyDirectoryTag, GeoDoubleParamsTag and GeoAsciiParamsTag.
	Keys, Doubles, ASCII []byte
}

// Empty reports whether there are none.
func (records Records) Empty() bool { return records.WKT == "" && len(records.Keys) == 0 }

// System is what a file's records come to.
type System struct {
	// Text is a code or WKT, or "". Unless Placed is set, it is a vertical system alone.
	Text   string
	Placed bool
	// Fault says why a horizontal system that the file has cannot be used.
	Fault          error
	HorizontalUnit float64 // the metres in a unit of x and y, if a key gives that
	Warnings       []string
}

// description is what the WKT says, or what the keys do.
type description struct {
	source     string    // for messages
	horizontal string    // a code or WKT, perhaps with heights too
	crs        *gdal.CRS // that of horizontal
	fault      error
	vertical   string  // a code or WKT
	unit       float64 // of z, in metres, or 0
}

// reader is one reading of a file's records.
type reader struct {
	path     string
	sample   mgl64.Vec3 // one of its points
	warnings []string
}

func (r *reader) warnf(format string, args ...any) {
	r.warnings = append(r.warnings, fmt.Sprintf(format, args...))
}

// Read reads the records of the file at a path. sample is one of its points.
func (records Records) Read(ctx context.Context, path string, sample mgl64.Vec3) System {
	r, keys := reader{path: path, sample: sample}, readDirectory(records)
	first, second := r.describeKeys(ctx, keys), r.describeWKT(records.WKT)
	if records.WKTFirst {
		first, second = second, first
	}
	s := r.merge(first, second)
	s.HorizontalUnit, s.Warnings = r.unit(keys, linearUnitsKey), r.warnings
	return s
}

// Units returns the metres in a unit of x and y, and of z, of a file whose keys give units and nothing else of x and y. It needs no GDAL.
func (records Records) Units() (horizontal, height float64) {
	var r reader
	keys := readDirectory(records)
	if records.WKT != "" || keys.namesSystem() {
		return 0, 0
	}
	horizontal = r.unit(keys, linearUnitsKey)
	return horizontal, cmp.Or(r.unit(keys, verticalUnitsKey), horizontal)
}

// merge takes each part from the first description that has it.
func (r *reader) merge(first, second description) (s System) {
	placing := first
	switch {
	case first.crs == nil && second.crs == nil:
		s.Fault = cmp.Or(first.fault, second.fault)
	case first.crs == nil:
		if placing = second; first.fault != nil {
			r.warnf("it is placed by its %s, since its %s cannot be used: %v", second.source, first.source, first.fault)
		}
	case second.crs != nil && r.differ(first.crs, second.crs):
		r.warnf("its WKT and its GeoKeys name different systems; %.60q, of its %s, is used, and not %.60q", first.crs.Name, first.source, second.crs.Name)
	}
	if first.unit != 0 && second.unit != 0 && !(math.Abs(first.unit/second.unit-1) < 1e-4) {
		r.warnf("its WKT and its GeoKeys give its heights different units; that of its %s is used, which is %.4g m", first.source, first.unit)
	}
	s.Text, s.Placed = placing.horizontal, placing.crs != nil
	vertical, unit := cmp.Or(first.vertical, second.vertical), cmp.Or(first.unit, second.unit)
	if s.Placed {
		own := placing.crs.Heights
		if placing.crs.Geocentric || own.Kind != gdal.Unknown && vertical == placing.vertical && unit == own.Unit {
			return s
		}
		if vertical != "" && unit == 0 {
			unit = placing.crs.Unit
		}
	}
	if vertical == "" && unit == 0 {
		return s
	}
	joined, err := gdal.Compound(s.Text, cmp.Or(vertical, verticalWKT("unknown")), unit)
	if err == nil {
		s.Text = joined
	} else if s.Placed {
		r.warnf("what it says of its heights cannot be used: %v", err)
	}
	return s
}

// place returns where a system puts the sample.
func (r *reader) place(crs *gdal.CRS) wgs84.Geo {
	points := []mgl64.Vec3{r.sample}
	crs.ToWGS84(points)
	return wgs84.Geo{Lon: points[0][0], Lat: points[0][1]}
}

// differ reports whether two systems put the sample in different places, or only one covers it.
func (r *reader) differ(a, b *gdal.CRS) bool {
	const metres = 5 // two shifts of one datum may differ by so much
	p, q := r.place(a).Universe(), r.place(b).Universe()
	return math.IsNaN(p[0]) != math.IsNaN(q[0]) || p.Sub(q).Len() > metres
}

// setHorizontal takes a system, with its heights if it has any.
func (d *description) setHorizontal(text string) {
	if d.crs, d.fault = gdal.ParseCRS(text); d.fault != nil {
		return
	}
	if d.horizontal = text; d.crs.Heights.Kind == gdal.Ellipsoidal {
		d.vertical = verticalWKT(ellipsoidal)
	} else if d.crs.Heights.Kind != gdal.Unknown {
		d.vertical = node(d.crs.WKT(), verticalKeyword)
	}
	d.unit = d.crs.Heights.Unit
}
