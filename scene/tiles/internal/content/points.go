package content

import (
	"fmt"
	"image/color"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/hp"
	"example.com/farplane/internal/scalar"
	"example.com/farplane/scene/tiles/internal/decode"
)

// pointPixels is the width of a point. A tile does not say how far apart its points are.
const pointPixels = 2

func (r *reader) readPoints(data []byte) error {
	t, err := r.split(data, 28)
	if err != nil {
		return err
	}
	count := t.count("POINTS_LENGTH", maxPoints-r.points)
	r.points += count
	r.decompress(t, count)
	position := t.positions(count)
	normal := t.directions(count, "NORMAL", "NORMAL_OCT16P", scalar.Uint8)
	ids := t.array("BATCH_ID", count, scalar.Uint16)
	if t.err != nil || count == 0 {
		return t.err
	}
	mesh := &assets.Mesh{Mode: assets.Points, SizePixels: pointPixels, Positions: make([]mgl32.Vec3, count)}
	s := surface{mesh: mesh, features: features{table: t.batchTable(), id: noFeature, byVertex: true}}
	if mesh.Colors, s.color = pointColors(t, count); t.err != nil {
		return t.err
	}
	s.material.Blend = s.color.A < 255 || slices.ContainsFunc(mesh.Colors, func(c color.NRGBA) bool { return c.A < 255 })
	var center mgl64.Vec3
	for i := range count {
		p := position(i)
		if !hp.Finite(p) {
			return fmt.Errorf("point %d is at %v, which is not a place", i, p)
		}
		center = center.Add(p.Mul(1 / float64(count)))
	}
	s.tileFromMesh = mgl64.Translate3D(center.Elem())
	for i := range count {
		mesh.Positions[i] = narrow(position(i).Sub(center))
	}
	if normal != nil {
		mesh.Normals = make([]mgl32.Vec3, count)
		for i := range count {
			if mesh.Normals[i] = narrow(normal(i)); !(mesh.Normals[i].LenSqr() > 0) {
				mesh.Normals[i] = mgl32.Vec3{0, 0, 1}
			}
		}
	}
	if ids.Len() > 0 && t.batch != nil {
		s.features.ofVertex = make([]uint32, count)
		for i := range count {
			s.features.ofVertex[i] = uint32(ids.At(i))
		}
	}
	return r.add([]surface{s}, []instance{{r.SourceFromTile, noFeature}}, nil)
}

// pointColors returns a colour for each point, or else one for all.
func pointColors(t *tables, count int) (each []color.NRGBA, all color.NRGBA) {
	var values decode.Array
	width := 1
	switch {
	case t.has("RGBA"):
		values, width = t.array("RGBA", 4*count, scalar.Uint8), 4
	case t.has("RGB"):
		values, width = t.array("RGB", 3*count, scalar.Uint8), 3
	case t.has("RGB565"):
		values = t.array("RGB565", count, scalar.Uint16)
	case t.has("CONSTANT_RGBA"):
		c := t.global("CONSTANT_RGBA", 4, scalar.Uint8)
		return nil, color.NRGBA{uint8(c[0]), uint8(c[1]), uint8(c[2]), uint8(c[3])}
	default:
		return nil, color.NRGBA{169, 169, 169, 255}
	}
	each = make([]color.NRGBA, values.Len()/width)
	for i := range each {
		if width == 1 {
			packed := uint32(values.At(i))
			each[i] = color.NRGBA{uint8(packed >> 11 * 255 / 31), uint8(packed >> 5 & 63 * 255 / 63), uint8(packed & 31 * 255 / 31), 255}
			continue
		}
		channels := [4]uint8{3: 255}
		for c := range width {
			channels[c] = uint8(values.At(width*i + c))
		}
		each[i] = color.NRGBA{channels[0], channels[1], channels[2], channels[3]}
	}
	return each, color.NRGBA{255, 255, 255, 255}
}

// narrow rounds a direction, or a position relative to the centre of its mesh.
func narrow(v mgl64.Vec3) mgl32.Vec3 { return mgl32.Vec3{float32(v[0]), float32(v[1]), float32(v[2])} }
