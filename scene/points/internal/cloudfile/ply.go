package cloudfile

import (
	"errors"
	"io"

	"example.com/farplane/internal/ply"
)

// plyVertex says where a record has each value. An index is -1 for one that is missing.
type plyVertex struct {
	position, color  [3]int
	colored, splat   bool
	intensity, class int
}

func (s *scan) readPLY() error {
	r, err := ply.NewReader(io.NewSectionReader(s.Data, 0, s.Size))
	if err != nil {
		return err
	}
	vertices := r.Element("vertex")
	if vertices == nil {
		return errors.New(`the header has no "element vertex"; export the file again`)
	}
	layout, err := findPLYVertex(vertices)
	for i := 0; err == nil && &r.Elements[i] != vertices; i++ {
		err = r.Skip(&r.Elements[i])
	}
	if layout.splat {
		s.warnf("Gaussian splats are drawn as points, in their base colour")
	}
	for n := int64(0); err == nil && n < vertices.Count; n++ {
		switch err = r.Next(vertices); {
		case err == nil:
			p := layout.point(r.Values)
			err = s.add(&p, r, r.Offset())
		case errors.Is(err, ply.ErrBadRecord):
			err = s.reject(r, err, r.Offset())
		case errors.Is(err, ply.ErrCutOff):
			s.warnf("the file is cut off: it holds %d of its %d points", n, vertices.Count)
			return nil
		}
	}
	return err
}

func findPLYVertex(e *ply.Element) (v plyVertex, err error) {
	var placed bool
	if v.position, placed = e.Triple("x", "y", "z"); !placed {
		return v, errors.New("the vertices need the properties x, y and z; export the file again")
	}
	if v.color, v.colored = e.Color(); !v.colored {
		v.color, v.splat = e.Triple("f_dc_0", "f_dc_1", "f_dc_2")
	}
	v.intensity = e.Find("intensity", "scalar_intensity", "reflectance", "scalar_reflectance")
	v.class = e.Find("classification", "scalar_classification", "class", "scalar_class")
	return v, nil
}

func (v *plyVertex) point(values []float64) (p Point) {
	const firstHarmonic = 0.28209479177387814 // 1 / (2 sqrt(pi))
	for i := range 3 {
		p.Position[i] = values[v.position[i]]
		if v.colored {
			p.Color[i] = attribute(values[v.color[i]])
		} else if v.splat {
			p.Color[i] = min(attribute(0.5+firstHarmonic*values[v.color[i]]), 1)
		}
	}
	if v.intensity >= 0 {
		p.Intensity = attribute(values[v.intensity])
	}
	if v.class >= 0 {
		p.Class = class(values[v.class])
	}
	return p
}
